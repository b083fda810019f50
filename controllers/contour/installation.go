package contour

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// installation is what a Contour gets. Its workload is nil where what runs is
// to be left as it is.
type installation struct {
	verdict
	obstacle status.Fault // why an accepted spec cannot be acted on yet
	awaited  status.Fault // what holds the finalizer of one that is leaving
	move     provision.Move
}

func install(
	verdicts *graph.Collection[fleet.ID, verdict], obstacles *graph.Collection[fleet.ID, provision.Obstacle], services *graph.Collection[frontend.Name, *corev1.Service],
) *graph.Collection[fleet.ID, installation] {
	return graph.Map(verdicts, graph.Deep, func(r *graph.Reader, id fleet.ID, v verdict) (installation, bool) {
		obstacle, granted := obstacles.Get(r, id)
		in := installation{verdict: v}
		switch {
		case v.leaving:
			in.workload, in.awaited = nil, status.Fault(obstacle)
		case !granted || obstacle != provision.Obstacle{}:
			in.workload, in.obstacle = nil, status.Fault(obstacle)
		case v.moving && v.held != "":
			in.move.From = v.held
			in.workload, in.move.AwaitAddress = beside(ownService(r, services, v.owner, v.held), v.workload)
		default:
			in.held = in.wanted
		}
		return in, true
	})
}

// namespace returns where the fleet is, or is about to be. A Contour that has
// none has no fleet: it serves nothing, and its objects go.
func (in installation) namespace() (string, bool) {
	if in.move.From != "" || in.held == "" && in.obstacle.Exists() {
		return in.wanted, true
	}
	return in.held, in.held != ""
}

func fleetsOf(installations *graph.Collection[fleet.ID, installation]) *graph.Collection[fleet.ID, frontend.Fleet] {
	return graph.Map(installations, graph.Deep, func(_ *graph.Reader, id fleet.ID, in installation) (frontend.Fleet, bool) {
		namespace, exists := in.namespace()
		return frontend.Fleet{
			Owner: in.owner, Relay: in.owner, Site: siteOf(id, namespace, in.move), Workload: in.workload,
			Counter: status.OwnSlot(id),
		}, exists
	})
}

func edgesOf(installations *graph.Collection[fleet.ID, installation], services *graph.Collection[frontend.Name, *corev1.Service]) *graph.Collection[fleet.ID, edge] {
	return graph.Map(installations, graph.Deep, func(r *graph.Reader, _ fleet.ID, in installation) (edge, bool) {
		namespace, exists := in.namespace()
		if !exists {
			return edge{}, false
		}
		// In a move, the old Service has the clients for as long as it exists.
		service := cmp.Or(ownService(r, services, in.owner, in.held), ownService(r, services, in.owner, namespace))
		e := edge{contour: in.contour, service: service, http: defaultHTTPPort, https: defaultHTTPSPort}
		// The Service may be frozen, refused or yet to be written, and Envoy has to listen where it sends.
		for _, ports := range [][]operatorv1.ContainerPort{targetPorts(service), in.contour.Spec.NetworkPublishing.Envoy.ContainerPorts} {
			if len(ports) == 2 && len(validateContainerPorts(ports)) == 0 {
				e.http, e.https = listeningPorts(ports)
				break
			}
		}
		if len(validateStatusAddresses(in.contour.Spec.IngressStatusAddresses)) > 0 {
			e.contour = in.contour.DeepCopy()
			e.contour.Spec.IngressStatusAddresses = soundAddresses(e.contour.Spec.IngressStatusAddresses)
		}
		return e, true
	})
}

func targetPorts(service *corev1.Service) (ports []operatorv1.ContainerPort) {
	if service == nil {
		return nil
	}
	for _, port := range service.Spec.Ports {
		if (port.Name == httpName || port.Name == httpsName) && port.TargetPort.IntVal != 0 {
			ports = append(ports, operatorv1.ContainerPort{Name: port.Name, PortNumber: port.TargetPort.IntVal})
		}
	}
	return ports
}
