package marin3r

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/origin"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// plan is a config and what it serves. It follows from stored objects alone,
// so replicas and restarts agree on it.
type plan struct {
	config
	spec   candidate
	choice revision.Choice
	served candidate // zero unless the choice renders
}

// candidate is a revision with its secrets, by their names in Envoy.
type candidate struct {
	*content
	resolved    map[string]frontend.Resource
	secretFault status.Fault
}

func choosePlans(
	configs *graph.Collection[fleet.ID, config], contents *graph.Collection[frontend.Name, *content], secrets origin.Secrets,
) *graph.Collection[fleet.ID, plan] {
	return graph.Map(configs, graph.Never, func(r *graph.Reader, id fleet.ID, c config) (plan, bool) {
		candidates := make([]candidate, len(c.options))
		var lastGood, accepted candidate
		for i, option := range c.options {
			next := &candidates[i]
			if next.content = contents.Need(r, c.stored(option.Name)); next.content == nil {
				return plan{}, true // the key waits
			}
			next.resolved, next.secretFault = secrets.Resolve(r, id.Namespace, next.secrets)
			if option.Name == c.past.LastGood {
				lastGood = *next
			}
			if option.Name == c.past.AcceptedRevision {
				accepted = *next
			}
		}
		p := plan{config: c, spec: candidates[0]}
		p.choice, p.served = revision.Choose(c.past, func(yield func(revision.Option, candidate) bool) {
			for i, next := range candidates {
				option := revision.Option{Revision: c.options[i].Name, Wanted: i == 0, Renders: !next.fault.Exists()}
				if option.Renders {
					option.Config, option.Complete = next.hash(), !next.breaks(lastGood)
					option.Accepted = next.sharesConfig(accepted)
					option.OnlyEndpoints = option.Accepted && next.sharesConfig(lastGood) &&
						next.written.Version(snapshot.Endpoint) != accepted.written.Version(snapshot.Endpoint)
				}
				if !yield(option, next) {
					return
				}
			}
		})
		return p, true
	})
}

func (c candidate) sharesConfig(other candidate) bool {
	return other.content != nil && !other.fault.Exists() && c.hash() == other.hash()
}

// breaks says whether c, for want of a Secret, would fail traffic that before
// serves: Envoy puts a listener or a cluster in service without its secret. One
// that lacks a Secret already, or an added listener, costs nothing and so holds back no other edit.
func (c candidate) breaks(before candidate) bool {
	if !c.secretFault.Exists() || before.content == nil || before.fault.Exists() {
		return false
	}
	keepsListeners := true
	for listener := range before.written.All(snapshot.Listener) {
		keepsListeners = keepsListeners && c.written.Get(listener.Ref()) != nil
	}
	for ref := range c.origins {
		isAdded := ref.Type == snapshot.Listener && keepsListeners && before.written.Get(ref) == nil
		if c.lacksSecret(ref) && !before.lacksSecret(ref) && !isAdded {
			return true
		}
	}
	return false
}

func (c candidate) lacksSecret(user snapshot.Ref) bool {
	resource := c.written.Get(user)
	return resource != nil && slices.ContainsFunc(resource.References(), func(ref snapshot.Ref) bool {
		return ref.Type == snapshot.Secret && c.resolved[ref.Name].Value == nil
	})
}

// fault is what is wrong with the spec and with any fallback, given the fault of the resources that are served.
func (p plan) fault(served status.Fault) status.Fault {
	own := cmp.Or(p.spec.fault, status.Worst(p.spec.deadEnd, p.spec.secretFault))
	if p.choice.Fallback() {
		return p.choice.WithFallback(own, served)
	}
	return status.Worst(own, served)
}

// published names the revision that is served, if that is sound.
func (p plan) published() string {
	if !p.choice.Renders || p.choice.Tainted {
		return ""
	}
	return p.choice.Revision
}

func (p plan) fleet() frontend.Fleet {
	return frontend.Fleet{
		Owner: p.owner, Hold: !p.choice.Renders,
		Credentials: !p.leaving, // or the Secret that the garbage collector deletes would be made again
		Counter:     status.OwnSlot(p.owner.ID()),
	}
}

func servedResources(plans *graph.Collection[fleet.ID, plan], catalogue *endpoints.Catalogue) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	sets := graph.Map(plans, graph.Same, func(_ *graph.Reader, _ fleet.ID, p plan) (*origin.Set, bool) {
		if !p.choice.Renders {
			return nil, false
		}
		return &p.served.origins, true
	})
	sameSecrets := func(a, b map[string]frontend.Resource) bool { return maps.EqualFunc(a, b, frontend.Resource.Equal) }
	secrets := graph.Map(plans, sameSecrets, func(_ *graph.Reader, _ fleet.ID, p plan) (map[string]frontend.Resource, bool) {
		return p.served.resolved, p.choice.Renders
	})
	return origin.Resources(catalogue, inSpec, sets, secrets)
}
