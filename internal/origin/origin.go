// Package origin turns raw configuration into a fleet's resources. Each is
// written out, or follows a Secret or EndpointSlices at the cost of that one resource.
package origin

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/snapshot"
)

// Origin says where one resource comes from. One of the pointers is set.
type Origin struct {
	Field  string // the path in the spec, for messages
	Fixed  *snapshot.Resource
	Slices *rawconfig.SliceSource
	Secret *rawconfig.SecretSource
}

// Set is the resources of a fleet.
type Set map[snapshot.Ref]Origin

// NewSet returns a set with the resources that are made from Kubernetes objects.
func NewSet(secrets []rawconfig.SecretSource, endpointSlices []rawconfig.SliceSource) Set {
	s := Set{}
	for _, source := range secrets {
		s[snapshot.Ref{Type: snapshot.Secret, Name: source.Name}] = Origin{Field: source.Field, Secret: &source}
	}
	for _, source := range endpointSlices {
		s[snapshot.Ref{Type: snapshot.Endpoint, Name: source.ClusterName}] = Origin{Field: source.Field, Slices: &source}
	}
	return s
}

// Add adds a resource that is written out, unless its name is taken. An exact repeat is harmless.
func (s Set) Add(field string, resource *snapshot.Resource) error {
	ref := resource.Ref()
	switch other, taken := s[ref]; {
	case bootstrap.Defines(ref):
		return fmt.Errorf("the name %.100q is taken by the proxies' bootstrap", ref.Name)
	case !taken:
		s[ref] = Origin{Field: field, Fixed: resource}
	case !resource.Equal(other.Fixed):
		return fmt.Errorf("a different %s named %.100q comes from %s", ref.Type, ref.Name, other.Field)
	}
	return nil
}

// Written returns the resources that are written out. Its ConfigHash is that of the whole.
func (s Set) Written() *snapshot.Snapshot {
	var written []*snapshot.Resource
	for _, o := range s {
		if o.Fixed != nil {
			written = append(written, o.Fixed)
		}
	}
	return new(snapshot.Snapshot).Apply(written, nil)
}

// Dangling yields each reference that neither the set nor the bootstrap
// satisfies, with the resource that has it, in a fixed order.
func (s Set) Dangling() iter.Seq2[Origin, snapshot.Ref] {
	return func(yield func(Origin, snapshot.Ref) bool) {
		for _, from := range slices.SortedFunc(maps.Keys(s), compareRefs) {
			o := s[from]
			if o.Fixed == nil {
				continue
			}
			for _, ref := range o.Fixed.References() {
				if _, given := s[ref]; !given && !bootstrap.Defines(ref) && !yield(o, ref) {
					return
				}
			}
		}
	}
}

func compareRefs(a, b snapshot.Ref) int {
	return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Name, b.Name))
}

// Check refuses a message that would take the proxies' own port, or dial a backend that policy refuses.
func Check(message proto.Message, policy endpoints.Policy) error {
	if listener, ok := message.(*listenerv3.Listener); ok && envoy.Binds(listener, model.TCP, bootstrap.HealthPort) {
		return &snapshot.FieldError{Path: []string{"address"}, Reason: fmt.Sprintf("TCP port %d is taken by the proxies' readiness listener", bootstrap.HealthPort)}
	}
	return rawconfig.CheckBackends(message, policy)
}
