package epic

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// part is one resource of a rendering that is served.
type part struct {
	origin
	of *rendering
}

// assignmentJob is the backends of one cluster, on their way to a resource.
type assignmentJob struct {
	part
	backends []backend
	fault    status.Fault
}

// resolveResources fills in each resource by itself, so that a backend or a
// Secret that changes costs one resource.
func resolveResources(
	served *graph.Collection[fleet.ID, *rendering], backends backendFinder, secrets *graph.Collection[frontend.Name, *corev1.Secret],
) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	parts := graph.FlatMap(served, graph.Same, func(_ *graph.Reader, id fleet.ID, rendered *rendering) map[frontend.ResourceKey]part {
		parts := make(map[frontend.ResourceKey]part, len(rendered.origins))
		for ref, o := range rendered.origins {
			parts[frontend.ResourceKey{Fleet: id, Ref: ref}] = part{o, rendered}
		}
		return parts
	})
	jobs := graph.Map(parts, graph.Never, func(r *graph.Reader, key frontend.ResourceKey, p part) (job assignmentJob, isPool bool) {
		if job.part = p; p.pool != nil {
			job.backends, job.fault = backends.list(r, memberOf(key.Fleet), p.pool)
		}
		return job, p.pool != nil
	})
	assignments := graph.Background(jobs, frontend.Resource.Equal,
		func(key frontend.ResourceKey, _ assignmentJob) fleet.ID { return key.Fleet },
		func(_ context.Context, key frontend.ResourceKey, job assignmentJob) frontend.Resource {
			return job.assignment(key.Name)
		})

	return graph.Map(parts, frontend.Resource.Equal, func(r *graph.Reader, key frontend.ResourceKey, p part) (frontend.Resource, bool) {
		switch {
		case p.pool != nil:
			return assignments.Get(r, key)
		case p.secret != nil:
			return resolveSecret(r, secrets, key.Fleet.Namespace, *p.secret), true
		case p.slices != nil:
			addresses, fault := backends.Selected(r, key.Fleet.Namespace, p.slices.Selector, p.slices.TargetPort)
			if fault.Exists() {
				fault.Message = inTemplate(p.slices.Field) + ": " + fault.Message
			}
			return plainAssignment(key.Name, addresses, fault), true
		default:
			return frontend.Resource{Value: p.fixed}, true
		}
	})
}

// assignment renders the template's endpoints entry. If that fails for these
// backends, having passed on samples, they are still served, in a plain list.
func (job assignmentJob) assignment(name string) frontend.Resource {
	t, fault := job.of.templated, job.fault
	if t != nil && t.template.HasAssignment() && len(job.backends) > 0 {
		value, err := t.template.Assignment(t.member, job.pool.name, objectsOf(job.backends))
		if err == nil && value.Ref().Name != name {
			err = fmt.Errorf("the endpoints of cluster %q are named %q for these backends, and %q for others", job.pool.name, value.Ref().Name, name)
		}
		if err == nil {
			return frontend.Resource{Value: value, Fault: fault}
		}
		fault = status.Faultf(reasonInvalidTemplate, "%s", inTemplate(err.Error()))
	}
	return plainAssignment(name, addressesOf(job.backends), fault)
}

func plainAssignment(name string, addresses []netip.AddrPort, fault status.Fault) frontend.Resource {
	value, err := envoy.Assignment(name, addresses)
	if err != nil {
		fault = cmp.Or(fault, status.Faultf(reasonInvalidSpec, "the endpoints of cluster %q: %v", name, err))
	}
	return frontend.Resource{Value: value, Fault: fault}
}

func memberOf(id fleet.ID) frontend.Name {
	return frontend.Name{Namespace: id.Namespace, Name: id.Name}
}

func fleetOf(member frontend.Name) fleet.ID {
	return fleet.ID{Kind: memberKind, Namespace: member.Namespace, Name: member.Name}
}
