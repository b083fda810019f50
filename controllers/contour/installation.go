package contour

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// counterKey is the one key of a Contour's counters.
const counterKey = "fleet"

// installation is what a Contour gets. Its workload is nil where what runs is
// to be left as it is.
type installation struct {
	verdict
	obstacle status.Fault // why an accepted spec cannot be acted on yet
}

func install(verdicts *graph.Collection[fleet.ID, verdict], obstacles *graph.Collection[fleet.ID, provision.Obstacle]) *graph.Collection[fleet.ID, installation] {
	return graph.Map(verdicts, graph.Deep, func(r *graph.Reader, id fleet.ID, v verdict) (installation, bool) {
		obstacle, granted := obstacles.Get(r, id)
		in := installation{verdict: v, obstacle: status.Fault(obstacle)}
		if granted && !in.obstacle.Exists() {
			in.held = in.wanted
		} else {
			in.workload = nil
		}
		return in, true
	})
}

// namespace returns where the fleet is, or is about to be. A Contour that has
// none has no fleet: it serves nothing, and its objects go.
func (in installation) namespace() (string, bool) {
	if in.held == "" && in.obstacle.Exists() {
		return in.wanted, true
	}
	return in.held, in.held != ""
}

func fleetsOf(installations *graph.Collection[fleet.ID, installation]) *graph.Collection[fleet.ID, frontend.Fleet] {
	return graph.Map(installations, graph.Deep, func(_ *graph.Reader, id fleet.ID, in installation) (frontend.Fleet, bool) {
		namespace, exists := in.namespace()
		return frontend.Fleet{
			Owner: in.owner, Relay: in.owner, Site: siteOf(id, namespace), Workload: in.workload,
			Counter: status.Slot{Object: frontend.Name{Namespace: id.Namespace, Name: id.Name}, Key: counterKey},
		}, exists
	})
}

func edgesOf(installations *graph.Collection[fleet.ID, installation], services *graph.Collection[frontend.Name, *corev1.Service]) *graph.Collection[fleet.ID, edge] {
	return graph.Map(installations, graph.Deep, func(r *graph.Reader, _ fleet.ID, in installation) (edge, bool) {
		namespace, exists := in.namespace()
		if !exists {
			return edge{}, false
		}
		e := edge{contour: in.contour, service: ownService(r, services, in.owner, namespace), http: defaultHTTPPort, https: defaultHTTPSPort}
		if publishing := &in.contour.Spec.NetworkPublishing.Envoy; len(validateContainerPorts(publishing.ContainerPorts)) == 0 {
			e.http, e.https = listeningPorts(publishing.ContainerPorts)
		}
		// While the Service is left as it is, Envoy has to listen where that sends.
		if in.workload == nil && e.service != nil {
			if http, https := targetPort(e.service, httpName), targetPort(e.service, httpsName); http != 0 && https != 0 && http != https {
				e.http, e.https = http, https
			}
		}
		if len(validateStatusAddresses(in.contour.Spec.IngressStatusAddresses)) > 0 {
			e.contour = in.contour.DeepCopy()
			e.contour.Spec.IngressStatusAddresses = soundAddresses(e.contour.Spec.IngressStatusAddresses)
		}
		return e, true
	})
}

func targetPort(service *corev1.Service, name string) uint16 {
	for _, port := range service.Spec.Ports {
		if port.Name == name {
			return uint16(port.TargetPort.IntVal)
		}
	}
	return 0
}
