package origin

import (
	"cmp"
	"net/netip"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// Secrets makes each Envoy secret once, however many fleets and revisions ask for it.
type Secrets struct {
	made *graph.Collection[secretKey, frontend.Resource]
}

type secretKey struct {
	namespace string
	source    rawconfig.SecretSource
}

// NewSecrets follows the Secrets that sourcesOf finds in configs. path precedes the field in a message.
func NewSecrets[K comparable, V any](
	b *frontend.Builder, path string, configs *graph.Collection[K, V], sourcesOf func(K, V) (namespace string, _ []rawconfig.SecretSource),
) Secrets {
	keys := graph.Distinct(configs, func(key K, config V) (keys []secretKey) {
		namespace, sources := sourcesOf(key, config)
		for _, source := range sources {
			keys = append(keys, secretKey{namespace, source})
		}
		return keys
	})
	objects := b.Secrets(graph.Distinct(keys, func(key secretKey, _ struct{}) []frontend.Name {
		return []frontend.Name{{Namespace: key.namespace, Name: key.source.Secret}}
	}))
	return Secrets{graph.Map(keys, frontend.Resource.Equal, func(r *graph.Reader, key secretKey, _ struct{}) (frontend.Resource, bool) {
		resolved, _ := frontend.ResolveSecrets(r, objects, key.namespace, path, []rawconfig.SecretSource{key.source})
		return resolved[key.source.Name], true
	})}
}

// Resolve returns the secrets of one of the configs, by their names in Envoy, and the worst of their faults.
func (s Secrets) Resolve(r *graph.Reader, namespace string, sources []rawconfig.SecretSource) (resolved map[string]frontend.Resource, worst status.Fault) {
	resolved = make(map[string]frontend.Resource, len(sources))
	for _, source := range sources {
		secret := s.made.Need(r, secretKey{namespace, source})
		resolved[source.Name], worst = secret, status.Worst(worst, secret.Fault)
	}
	return resolved, worst
}

// Resources returns the resources of each fleet, given its set and what
// [Secrets.Resolve] made of that. path precedes the field in a message.
func Resources(
	catalogue *endpoints.Catalogue, path string,
	sets *graph.Collection[fleet.ID, *Set], secrets *graph.Collection[fleet.ID, map[string]frontend.Resource],
) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	origins := graph.FlatMap(sets, graph.Same, func(_ *graph.Reader, id fleet.ID, set *Set) map[frontend.ResourceKey]Origin {
		byKey := make(map[frontend.ResourceKey]Origin, len(*set))
		for ref, o := range *set {
			byKey[frontend.ResourceKey{Fleet: id, Ref: ref}] = o
		}
		return byKey
	})
	written := graph.Map(origins, frontend.Resource.Equal, func(_ *graph.Reader, _ frontend.ResourceKey, o Origin) (frontend.Resource, bool) {
		return frontend.Resource{Value: o.Fixed}, o.Fixed != nil
	})
	fromSecrets := graph.FlatMap(secrets, frontend.Resource.Equal, func(_ *graph.Reader, id fleet.ID, byName map[string]frontend.Resource) map[frontend.ResourceKey]frontend.Resource {
		byKey := make(map[frontend.ResourceKey]frontend.Resource, len(byName))
		for name, secret := range byName {
			byKey[frontend.ResourceKey{Fleet: id, Ref: snapshot.Ref{Type: snapshot.Secret, Name: name}}] = secret
		}
		return byKey
	})
	return graph.Join(written, fromSecrets, assignments(catalogue, path, origins))
}

// assignments finds backends apart from encoding them, since a selector may have to look at every slice of its namespace.
func assignments(
	catalogue *endpoints.Catalogue, path string, origins *graph.Collection[frontend.ResourceKey, Origin],
) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	type backends struct {
		addresses []netip.AddrPort
		spread    *endpoints.Spread
		fault     status.Fault
	}
	found := graph.Map(origins, graph.Deep, func(r *graph.Reader, key frontend.ResourceKey, o Origin) (backends, bool) {
		if o.Slices == nil {
			return backends{}, false
		}
		addresses, spread, fault := catalogue.SelectedOrSpread(r, key.Fleet, o.Slices.Selector, o.Slices.TargetPort)
		return backends{addresses, spread, fault.At(path + o.Field)}, true
	})
	return graph.Map(found, frontend.Resource.Equal, func(_ *graph.Reader, key frontend.ResourceKey, b backends) (frontend.Resource, bool) {
		return Assignment(key.Name, b.addresses, b.spread, b.fault), true
	})
}

// Assignment is [frontend.Assignment], with the fault that was met in finding the backends.
func Assignment(name string, addresses []netip.AddrPort, spread *endpoints.Spread, fault status.Fault) frontend.Resource {
	assignment, err := frontend.Assignment(name, envoy.Group{Backends: addresses}, spread)
	if assignment.Fault = fault; err != nil {
		assignment.Fault = cmp.Or(fault, status.Faultf(status.ReasonInvalidSpec, "the endpoints of cluster %q: %v", name, err))
	}
	return assignment
}
