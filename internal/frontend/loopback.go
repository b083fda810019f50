package frontend

import (
	corev1 "k8s.io/api/core/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// localPorts finds the ports to which a fleet's listeners were moved.
type localPorts = graph.Index[fleet.ID, ResourceKey, pennantv1.PortStatus]

// moveToLoopback rewrites the listeners of every front end alike, so that
// proxies can run side by side as plain processes.
func moveToLoopback(
	resources *graph.Collection[ResourceKey, Resource], localPort func(fleet.ID, model.Protocol, uint16) (uint16, error),
) (*graph.Collection[ResourceKey, Resource], *localPorts) {
	type moved struct {
		Resource
		port pennantv1.PortStatus
	}
	all := graph.Map(resources, graph.Never, func(_ *graph.Reader, key ResourceKey, resource Resource) (moved, bool) {
		m := moved{Resource: resource}
		if key.Type != snapshot.Listener || resource.Value == nil {
			return m, true
		}
		var err error
		m.Value, err = envoy.MoveToLoopback(resource.Value, func(protocol model.Protocol, port uint16) (uint16, error) {
			local, err := localPort(key.Fleet, protocol, port)
			m.port = pennantv1.PortStatus{Protocol: corev1.Protocol(protocol), Port: int32(port), LocalPort: int32(local)}
			return local, err
		})
		if err != nil {
			m.Fault = status.Faultf("NoLocalPort", "listener %s: %v", key.Name, err)
		}
		return m, true
	})
	ports := graph.Map(all, graph.Same, func(_ *graph.Reader, _ ResourceKey, m moved) (pennantv1.PortStatus, bool) {
		return m.port, m.port.LocalPort != 0
	})
	return graph.Map(all, Resource.Equal, func(_ *graph.Reader, _ ResourceKey, m moved) (Resource, bool) {
		return m.Resource, true
	}), graph.NewIndex(ports, fleetOf)
}
