package epic

import (
	"cmp"
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// slice is the backends of a GWEndpointSlice.
type slice struct {
	name, parent string
	// terminating has those that still serve.
	ready, terminating []backend
	fault              status.Fault
}

// sliceIndex finds slices by their namespace and the name that routes know them by.
type sliceIndex = graph.Index[frontend.Name, frontend.Name, slice]

// readSlices also reports on them. Churn costs no write of their status.
func readSlices(b *frontend.Builder) *sliceIndex {
	objects, policy := frontend.Watch(b, &epicv1.GWEndpointSlice{}), b.Endpoints().Policy
	read := graph.Map(objects, graph.Deep, func(_ *graph.Reader, _ frontend.Name, object *epicv1.GWEndpointSlice) (slice, bool) {
		return sliceOf(object, policy), object.DeletionTimestamp == nil
	})
	shape := status.Plain(func(object *epicv1.GWEndpointSlice) *pennantv1.Status { return &object.Status })
	shape.Churns = true
	frontend.Report(b, objects, shape, func(r *graph.Reader, object *epicv1.GWEndpointSlice) pennantv1.Status {
		var conditions []metav1.Condition
		if s, _ := read.Get(r, source.NameOf(object)); s.fault.Exists() {
			conditions = append(conditions, status.Condition(pennantv1.ConditionAccepted, s.fault))
		}
		var unsupported []pennantv1.UnsupportedField
		if len(object.Spec.NodeAddresses) > 0 {
			unsupported = append(unsupported, pennantv1.UnsupportedField{Field: "spec.nodeAddresses", Reason: noTunnels})
		}
		return status.Of(unsupported, conditions...)
	})
	return graph.NewIndex(read, func(name frontend.Name, s slice) []frontend.Name {
		return []frontend.Name{{Namespace: name.Namespace, Name: s.parent}}
	})
}

func sliceOf(object *epicv1.GWEndpointSlice, policy endpoints.Policy) slice {
	spec := &object.Spec
	s := slice{name: object.Name, parent: spec.ParentRef.UID}
	switch {
	case s.parent == "" || s.parent == gwroute.NoBackend:
		s.fault = status.Faultf(status.ReasonInvalidSpec, "spec.parentRef.uid: must be the name by which routes refer to these backends")
		return s
	case len(spec.Endpoints) == 0:
		return s
	case len(spec.Ports) == 0 || ptr.Deref(spec.Ports[0].Port, 0) < 1 || *spec.Ports[0].Port > 65535:
		s.fault = status.Faultf(status.ReasonInvalidSpec, "spec.ports[0].port: must be from 1 to 65535")
		return s
	}
	port, protocol := uint16(*spec.Ports[0].Port), protocolOf(ptr.Deref(spec.Ports[0].Protocol, corev1.ProtocolTCP))
	if protocol != corev1.ProtocolTCP && protocol != corev1.ProtocolUDP {
		s.fault = status.Faultf(status.ReasonInvalidSpec, "spec.ports[0].protocol: %q is neither TCP nor UDP", protocol)
		return s
	}
	for i, endpoint := range spec.Endpoints {
		for j, text := range endpoint.Addresses {
			address, err := policy.Parse(text)
			b := backend{address: netip.AddrPortFrom(address, port), protocol: protocol, node: spec.NodeAddresses[ptr.Deref(endpoint.NodeName, "")]}
			switch ready, draining := endpoints.Readiness(endpoint.Conditions); {
			case err != nil:
				s.fault = cmp.Or(s.fault, status.Faultf("InvalidAddress", "spec.endpoints[%d].addresses[%d]: %v", i, j, err))
			case ready:
				s.ready = append(s.ready, b)
			case draining:
				s.terminating = append(s.terminating, b)
			}
		}
	}
	return s
}

// backendsIn returns the ready backends. With none, it returns those that are
// terminating but still serve, as for a Service.
func backendsIn(pooled []slice) []backend {
	var ready, terminating []backend
	for _, s := range pooled {
		ready, terminating = append(ready, s.ready...), append(terminating, s.terminating...)
	}
	if len(ready) == 0 {
		return terminating
	}
	return ready
}
