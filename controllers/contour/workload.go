package contour

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/provision"
)

// These names and numbers are contour-operator's, on which users' monitoring and policies rely.
const (
	envoysName, relaysName           = "envoy", "contour"
	envoySecretName, relaySecretName = "envoycert", "contourcert"
	httpName, httpsName              = "http", "https"

	healthPort, adminPort             = 8002, 9001
	defaultHTTPPort, defaultHTTPSPort = 8080, 8443
	defaultNamespace                  = "projectcontour"
	defaultReplicas                   = 2
)

func namespaceOf(spec *operatorv1.ContourSpec) string {
	return cmp.Or(spec.Namespace.Name, defaultNamespace)
}

func siteOf(id fleet.ID, namespace string, move provision.Move) *provision.Site {
	all := operatorLabels(id)
	all["app.kubernetes.io/name"] = "contour"
	all["app.kubernetes.io/instance"] = provision.LabelValue(id.Name)
	all["app.kubernetes.io/component"] = "ingress-controller"
	return &provision.Site{
		Namespace: namespace, Labels: all, Move: move,
		Envoys: envoysName, EnvoySecret: envoySecretName, Relays: relaysName, RelaySecret: relaySecretName,
	}
}

// workloadOf lowers a valid spec.
func workloadOf(spec *operatorv1.ContourSpec, clusterPrefersIPv6 bool) *provision.Workload {
	publishing, proxies := &spec.NetworkPublishing.Envoy, proxiesOf(spec)
	relays, _ := placements(spec)
	w := &provision.Workload{
		DaemonSet:  spec.Envoy == nil || spec.Envoy.WorkloadType != operatorv1.Deployment,
		Ports:      portsOf(publishing),
		Address:    balancerOf(spec).address,
		IPv6:       clusterPrefersIPv6 || frontend.IsDualStack(proxies),
		Proxies:    proxies,
		Notes:      notesOf(proxies),
		HealthPort: healthPort, AdminPort: adminPort,
		Relays: provision.Relays{Replicas: ptr.Deref(spec.Replicas, defaultReplicas), NodeSelector: relays.NodeSelector, Tolerations: relays.Tolerations},
	}
	if !w.DaemonSet {
		w.Replicas = ptr.Deref(spec.Envoy.Replicas, defaultReplicas)
	}
	return w
}

// fromClientsNote records proxyProtocol.fromClients on the Service, so that the
// listeners change their mind about the header only when the balancer is told to.
const fromClientsNote = "pennant.dev/proxy-protocol-from-clients"

func notesOf(proxies pennantv1.Proxies) map[string]string {
	if wish := proxies.ProxyProtocol; wish != nil && wish.FromClients != nil {
		return map[string]string{fromClientsNote: strconv.FormatBool(*wish.FromClients)}
	}
	return nil
}

// proxiesOf adds nodePlacement and networkPublishing to spec.proxies.
// Validation has refused any two that disagree.
func proxiesOf(spec *operatorv1.ContourSpec) pennantv1.Proxies {
	proxies := ptr.Deref(spec.Proxies, pennantv1.Proxies{})
	_, envoys := placements(spec)
	proxies.NodeSelector = labels.Merge(envoys.NodeSelector, proxies.NodeSelector)
	proxies.Tolerations = slices.Concat(envoys.Tolerations, proxies.Tolerations)

	service := ptr.Deref(proxies.Service, pennantv1.Service{})
	service.Type = serviceType(&spec.NetworkPublishing.Envoy)
	service.Annotations = labels.Merge(balancerOf(spec).annotations, service.Annotations)
	proxies.Service = &service
	return proxies
}

func placements(spec *operatorv1.ContourSpec) (relays, envoys operatorv1.Placement) {
	both := ptr.Deref(spec.NodePlacement, operatorv1.NodePlacement{})
	return ptr.Deref(both.Contour, operatorv1.Placement{}), ptr.Deref(both.Envoy, operatorv1.Placement{})
}

func serviceType(publishing *operatorv1.EnvoyNetworkPublishing) corev1.ServiceType {
	switch publishing.Type {
	case operatorv1.NodePortService:
		return corev1.ServiceTypeNodePort
	case operatorv1.ClusterIPService:
		return corev1.ServiceTypeClusterIP
	default:
		return corev1.ServiceTypeLoadBalancer
	}
}

func portsOf(publishing *operatorv1.EnvoyNetworkPublishing) []provision.Port {
	http, https := listeningPorts(publishing.ContainerPorts)
	ports := []provision.Port{
		{Name: httpName, Protocol: corev1.ProtocolTCP, Number: 80, Target: int32(http)},
		{Name: httpsName, Protocol: corev1.ProtocolTCP, Number: 443, Target: int32(https)},
	}
	for i := range ports {
		for _, pinned := range publishing.NodePorts {
			if pinned.Name == ports[i].Name && publishing.Type == operatorv1.NodePortService {
				ports[i].NodePort = ptr.Deref(pinned.PortNumber, 0)
			}
		}
	}
	return ports
}

func listeningPorts(ports []operatorv1.ContainerPort) (http, https uint16) {
	http, https = defaultHTTPPort, defaultHTTPSPort
	for _, port := range ports {
		if port.Name == httpName {
			http = uint16(port.PortNumber)
		} else {
			https = uint16(port.PortNumber)
		}
	}
	return http, https
}
