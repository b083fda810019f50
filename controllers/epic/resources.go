package epic

import (
	"context"
	"fmt"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/origin"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// part is one resource of a rendering that is served.
type part struct {
	provenance
	recipe    recipeKey
	templated *templated
	secret    frontend.Resource // where provenance is zero
}

// equal looks past a new rendering of one recipe, as after an edit of a route.
// Within a recipe, a resource's name and its pool's settle how it is made.
func (p part) equal(other part) bool {
	samePool := p.pool == other.pool || p.pool != nil && other.pool != nil && p.pool.name == other.pool.name
	return p.recipe == other.recipe && samePool && (p.slices == nil) == (other.slices == nil) &&
		p.fixed.Equal(other.fixed) && p.secret.Equal(other.secret)
}

// assignmentKey holds the recipe, so that new clusters never go out with the old template's endpoints.
type assignmentKey struct {
	recipe recipeKey
	name   string
}

// assignmentJob is the backends of one cluster, on their way to a resource.
type assignmentJob struct {
	part
	backends []backend
	spread   *endpoints.Spread
	fault    status.Fault
}

// resolveResources fills in each resource by itself, so that a backend that changes costs one resource.
func resolveResources(served *graph.Collection[fleet.ID, serving], backends backendFinder) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	parts := graph.FlatMap(served, part.equal, func(_ *graph.Reader, id fleet.ID, s serving) map[frontend.ResourceKey]part {
		parts := map[frontend.ResourceKey]part{}
		for ref, o := range s.origins {
			parts[frontend.ResourceKey{Fleet: id, Ref: ref}] = part{provenance: o, recipe: s.key, templated: s.templated}
		}
		for name, secret := range s.secrets {
			parts[frontend.ResourceKey{Fleet: id, Ref: snapshot.Ref{Type: snapshot.Secret, Name: name}}] = part{secret: secret}
		}
		return parts
	})
	jobs := graph.FlatMap(parts, graph.Never, func(r *graph.Reader, key frontend.ResourceKey, p part) map[assignmentKey]assignmentJob {
		if p.pool == nil {
			return nil
		}
		job := assignmentJob{part: p}
		if p.templated != nil && p.templated.template.HasAssignment() { // which knows of no tiers
			job.backends, job.fault = backends.nearest(r, key.Fleet, p.pool)
		} else {
			job.backends, job.fault = backends.list(r, nameOf(p.recipe.member), p.pool)
			job.spread = backends.Spread(r, key.Fleet, p.pool.services...)
		}
		return map[assignmentKey]assignmentJob{{p.recipe, key.Name}: job}
	})
	assignments := graph.Background(jobs, frontend.Resource.Equal, laneOfAssignment,
		func(_ context.Context, key assignmentKey, job assignmentJob) frontend.Resource {
			return job.assignment(key.name)
		})

	return graph.Map(parts, frontend.Resource.Equal, func(r *graph.Reader, key frontend.ResourceKey, p part) (frontend.Resource, bool) {
		switch {
		case p.fixed != nil:
			return frontend.Resource{Value: p.fixed}, true
		case p.pool != nil:
			return assignments.Need(r, assignmentKey{p.recipe, key.Name}), true
		case p.slices != nil:
			addresses, spread, fault := backends.SelectedOrSpread(r, key.Fleet, p.slices.Selector, p.slices.TargetPort)
			return origin.Assignment(key.Name, addresses, spread, fault.At(inTemplate(p.slices.Field))), true
		default:
			return p.secret, true
		}
	})
}

// assignmentPool bounds what a namespace's templates take at once, and keeps plain lists from waiting for them.
type assignmentPool struct {
	namespace string
	templated bool
}

// laneOfAssignment gives a template one turn, however many members follow it.
func laneOfAssignment(key assignmentKey, job assignmentJob) graph.Lane[assignmentPool, string] {
	member := key.recipe.member
	return graph.Lane[assignmentPool, string]{Pool: assignmentPool{member.Namespace, job.rendersTemplate()}, Name: member.Name, Team: key.recipe.revision}
}

func (job assignmentJob) rendersTemplate() bool {
	return job.templated != nil && job.templated.template.HasAssignment() && len(job.backends) > 0
}

// assignment renders the template's endpoints entry. If that fails for these
// backends, having passed on samples, they are still served, in a plain list.
func (job assignmentJob) assignment(name string) frontend.Resource {
	t, fault := job.templated, job.fault
	if job.rendersTemplate() {
		value, err := t.template.Assignment(t.member, job.pool.name, objectsOf(job.pool.name, job.backends))
		if err == nil && value.Ref().Name != name {
			err = fmt.Errorf("the endpoints of cluster %q are named %q for these backends, and %q for others", job.pool.name, value.Ref().Name, name)
		}
		if err == nil {
			return frontend.Resource{Value: value, Fault: fault}
		}
		fault = status.Faultf(status.ReasonInvalidTemplate, "%s", inTemplate(err.Error()))
	}
	return origin.Assignment(name, addressesOf(job.backends), job.spread, fault)
}
