package epic

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

func checkPorts(ports []epicv1.PublicPort) status.Fault {
	for i, port := range ports {
		protocol := protocolOf(port.Protocol)
		if protocol != corev1.ProtocolTCP && protocol != corev1.ProtocolUDP {
			return status.Faultf(status.ReasonInvalidSpec, "spec.public-ports[%d].protocol: %q is neither TCP nor UDP", i, port.Protocol)
		}
		if hasPort(ports[:i], protocol, port.Port) {
			return status.Faultf(status.ReasonInvalidSpec, "spec.public-ports[%d]: %s port %d is listed twice", i, protocol, port.Port)
		}
	}
	return status.Fault{}
}

func hasPort(ports []epicv1.PublicPort, protocol corev1.Protocol, number int32) bool {
	return slices.ContainsFunc(ports, func(p epicv1.PublicPort) bool { return p.Port == number && protocolOf(p.Protocol) == protocol })
}

// listenersOf returns a GWProxy's listeners, and its public ports with one added for each open listener that has none.
func listenersOf(spec *epicv1.GWProxySpec) (listeners []epicv1.Listener, ports []epicv1.PublicPort, fault status.Fault) {
	listeners, ports = spec.Gateway.Listeners, slices.Clip(spec.PublicPorts)
	if len(listeners) == 0 {
		if len(ports) == 0 {
			return nil, nil, status.Faultf(status.ReasonInvalidSpec, "spec.gateway.listeners: either this or spec.public-ports is required")
		}
		listeners = []epicv1.Listener{{Name: "compatibility", Protocol: "HTTP", Port: ports[0].Port}}
	}
	open, closed := gwroute.Open(listeners)
	if len(open) == 0 {
		return nil, nil, status.Faultf(status.ReasonInvalidSpec, "%s", closed.Message)
	}
	for _, l := range open {
		transport, _ := gwroute.Transport(l.Protocol)
		if !hasPort(ports, transport, l.Port) {
			ports = append(ports, epicv1.PublicPort{Name: l.Name, Protocol: transport, Port: l.Port})
		}
	}
	return listeners, ports, status.Fault{}
}

func withPorts(workload *provision.Workload, ports []epicv1.PublicPort) *provision.Workload {
	w := *workload
	for _, p := range ports {
		w.Ports = append(w.Ports, provision.Port{
			Name: p.Name, Protocol: protocolOf(p.Protocol), Number: p.Port, NodePort: p.NodePort, AppProtocol: p.AppProtocol,
		})
	}
	return &w
}

func protocolOf(written corev1.Protocol) corev1.Protocol {
	return cmp.Or(corev1.Protocol(strings.ToUpper(string(written))), corev1.ProtocolTCP)
}

func isIPv6(address string) bool {
	parsed, _ := netip.ParseAddr(address)
	return parsed.Unmap().Is6()
}
