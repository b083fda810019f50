package contour_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

const (
	aws   = "service.beta.kubernetes.io/aws-load-balancer-"
	azure = "service.beta.kubernetes.io/azure-load-balancer-"
)

func portsOf(service *corev1.Service) (ports []string) {
	for _, port := range service.Spec.Ports {
		ports = append(ports, fmt.Sprintf("%s %d:%s", port.Name, port.Port, port.TargetPort.String()))
	}
	return ports
}

func annotationsOf(service *corev1.Service) map[string]string {
	theirs := map[string]string{}
	for key, value := range service.Annotations {
		if !strings.HasPrefix(key, "pennant.dev/") {
			theirs[key] = value
		}
	}
	return theirs
}

func testDefaults(s *site) {
	s.apply("{apiVersion: operator.projectcontour.io/v1alpha1, kind: Contour, metadata: {namespace: default, name: defaults, labels: {team: edge}}}")
	contour := s.await("Ready", "RollingOut", "")
	same(s, "finalizers", contour.Finalizers, []string{"contour.operator.projectcontour.io/finalizer"})
	same(s, "generation", contour.Generation, 1)
	same(s, "status.namespace", contour.Status.Namespace, "projectcontour")
	same(s, "status.unsupported", contour.Status.Unsupported, nil)

	s.name = "projectcontour"
	same(s, "the namespace's owner", s.namespace().Labels["contour.operator.projectcontour.io/owning-contour-name"], "defaults")
	for name, object := range s.awaitObjects(allObjects...) {
		same(s, name+": owner references", object.GetOwnerReferences(), nil)
		got := object.GetLabels()
		delete(got, "pennant.dev/authority")
		same(s, name+": labels", got, map[string]string{
			"contour.operator.projectcontour.io/owning-contour-name": "defaults", "contour.operator.projectcontour.io/owning-contour-namespace": "default",
			"app.kubernetes.io/name": "contour", "app.kubernetes.io/instance": "defaults",
			"app.kubernetes.io/component": "ingress-controller", "app.kubernetes.io/managed-by": "pennant",
			"pennant.dev/owner-kind": "contour", "pennant.dev/owner-name": "defaults",
			"pennant.dev/owner-namespace": "default", "pennant.dev/owner-uid": string(contour.UID),
			"app": strings.TrimSuffix(object.GetName(), "cert"),
		})
	}

	envoys, relays := get(s, "envoy", &appsv1.DaemonSet{}).Spec, get(s, "contour", &appsv1.Deployment{}).Spec
	service, xds := get(s, "envoy", &corev1.Service{}), get(s, "contour", &corev1.Service{})
	same(s, "ports", portsOf(service), []string{"http 80:8080", "https 443:8443"})
	same(s, "the relays' ports", portsOf(xds), []string{"xds 8001:8001"})
	same(s, "type", fmt.Sprint(service.Spec.Type, " ", service.Spec.ExternalTrafficPolicy), "LoadBalancer Local")
	same(s, "annotations", annotationsOf(service), map[string]string{aws + "backend-protocol": "tcp", aws + "proxy-protocol": "*"})
	for _, c := range []struct {
		selector    map[string]string
		own, others corev1.PodTemplateSpec
	}{{service.Spec.Selector, envoys.Template, relays.Template}, {xds.Spec.Selector, relays.Template, envoys.Template}} {
		selector := labels.SelectorFromSet(c.selector)
		same(s, "the selector's owner", c.selector["pennant.dev/owner-uid"], string(contour.UID))
		same(s, "it selects its own Pods", selector.Matches(labels.Set(c.own.Labels)), true)
		same(s, "it selects the others", selector.Matches(labels.Set(c.others.Labels)), false)
		same(s, "an API token", *c.own.Spec.AutomountServiceAccountToken, false)
	}
	rolling := envoys.UpdateStrategy.RollingUpdate
	same(s, "surge and unavailable", rolling.MaxSurge.String()+" "+rolling.MaxUnavailable.String(), "25% 0")
	same(s, "readiness port", envoys.Template.Spec.Containers[0].ReadinessProbe.HTTPGet.Port.IntVal, 8002)
	same(s, "scraped port", envoys.Template.Annotations["prometheus.io/port"], "8002")
	bootstrap := get(s, "envoy", &corev1.ConfigMap{}).Data["envoy.yaml"]
	for _, text := range []string{"address: contour.projectcontour.svc", "port_value: 8001", "port_value: 8002", "port_value: 9001"} {
		same(s, "the bootstrap has "+text, strings.Contains(bootstrap, text), true)
	}
	relay := relays.Template.Spec.Containers[0]
	same(s, "relays", *relays.Replicas, 2)
	same(s, "a relay's command", strings.Join(slices.Concat([]string{relay.Image}, relay.Command, relay.Args), " "),
		"pennant:1 /pennant relay --upstream pennant.pennant-system.svc:18000 --credentials /etc/pennant/credentials --xds-address :8001 --health-address :8000 --metrics-address :8080 --log-format json")

	// The API server judges the Pods.
	s.patch(s.namespace(), `{"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "restricted"}}}`)
	s.startPod("envoy", envoys.Template)
	s.startPod("relay", relays.Template)
}

// testPublishing edits one Contour, so each case also takes back the last.
func testPublishing(s *site) {
	s.provision("")
	s.patch(get(s, "envoy", &corev1.Service{}), `{"metadata": {"annotations": {"example.com/mine": "kept"}}}`)
	const parameters = "spec.networkPublishing.envoy.loadBalancer.providerParameters."
	for _, c := range []struct {
		publishing, proxies, service string
		annotations                  map[string]string
		unsupported                  []string
	}{{
		publishing: "loadBalancer: {scope: Internal, providerParameters: {aws: {allocationIds: [a]}}}", service: "LoadBalancer Local ",
		annotations: map[string]string{aws + "backend-protocol": "tcp", aws + "proxy-protocol": "*", aws + "internal": "true"},
		unsupported: []string{parameters + "aws.allocationIds"},
	}, {
		proxies: "proxyProtocol: {fromClients: false}, service: {externalTrafficPolicy: Cluster, annotations: {a: b}}", service: "LoadBalancer Cluster ",
		annotations: map[string]string{aws + "backend-protocol": "tcp", "a": "b"},
	}, {
		publishing: "loadBalancer: {providerParameters: {aws: {type: NLB, allocationIds: [a, b]}}}", service: "LoadBalancer Local ",
		annotations: map[string]string{aws + "type": "nlb", aws + "eip-allocations": "a,b"},
	}, {
		publishing: "loadBalancer: {scope: Internal, providerParameters: {aws: {type: NLB, allocationIds: [a]}}}", service: "LoadBalancer Local ",
		annotations: map[string]string{aws + "type": "nlb", aws + "internal": "true"}, unsupported: []string{parameters + "aws.allocationIds"},
	}, {
		publishing: "loadBalancer: {providerParameters: {type: Azure, azure: {address: 192.0.2.1, resourceGroup: g, subnet: s}}}", service: "LoadBalancer Local 192.0.2.1",
		annotations: map[string]string{azure + "resource-group": "g"}, unsupported: []string{parameters + "azure.subnet"},
	}, {
		publishing: "loadBalancer: {scope: Internal, providerParameters: {type: Azure, azure: {resourceGroup: g, subnet: s}}}", service: "LoadBalancer Local ",
		annotations: map[string]string{azure + "internal": "true", azure + "internal-subnet": "s"}, unsupported: []string{parameters + "azure.resourceGroup"},
	}, {
		publishing: "loadBalancer: {scope: Internal, providerParameters: {type: GCP, gcp: {address: '2001:db8::1', subnet: s}}}", service: "LoadBalancer Local 2001:db8::1",
		annotations: map[string]string{
			"networking.gke.io/load-balancer-type": "Internal", "cloud.google.com/load-balancer-type": "Internal", "networking.gke.io/internal-load-balancer-subnet": "s",
		},
	}, {
		publishing: "loadBalancer: {providerParameters: {type: GCP, gcp: {subnet: s}}}", service: "LoadBalancer Local ",
		annotations: map[string]string{}, unsupported: []string{parameters + "gcp.subnet"},
	}, {
		publishing: "type: ClusterIPService, loadBalancer: {scope: Internal}, nodePorts: [{name: a}, {name: b}]", service: "ClusterIP  ",
		annotations: map[string]string{}, unsupported: []string{"spec.networkPublishing.envoy.loadBalancer", "spec.networkPublishing.envoy.nodePorts"},
	}, {
		// The API server chooses other node ports from the upper part of its range.
		publishing: "type: NodePortService, nodePorts: [{name: https, portNumber: 30043}, {name: http}]," +
			"containerPorts: [{name: https, portNumber: 8080}, {name: http, portNumber: 80}]", service: "NodePort Local ", annotations: map[string]string{},
	}} {
		var unsupported []string
		for _, u := range s.provision(fmt.Sprintf("networkPublishing: {envoy: {%s}}, proxies: {workers: 2, %s}", c.publishing, c.proxies)).Status.Unsupported {
			unsupported = append(unsupported, u.Field)
		}
		service := get(s, "envoy", &corev1.Service{})
		c.annotations["example.com/mine"] = "kept"
		same(s, c.publishing, annotationsOf(service), c.annotations)
		same(s, c.publishing, fmt.Sprintf("%s %s %s", service.Spec.Type, service.Spec.ExternalTrafficPolicy, service.Spec.LoadBalancerIP), c.service)
		same(s, c.publishing, unsupported, c.unsupported)
	}
	service := get(s, "envoy", &corev1.Service{})
	same(s, "ports", portsOf(service), []string{"http 80:80", "https 443:8080"})
	same(s, "the pinned node port", service.Spec.Ports[1].NodePort, 30043)
	same(s, "container ports", get(s, "envoy", &appsv1.DaemonSet{}).Spec.Template.Spec.Containers[0].Ports, []corev1.ContainerPort{
		{Name: "http", ContainerPort: 80, Protocol: "TCP"}, {Name: "https", ContainerPort: 8080, Protocol: "TCP"}, {Name: "metrics", ContainerPort: 8002, Protocol: "TCP"},
	})
}

func testPlacement(s *site) {
	s.provision(`replicas: 1, gatewayClassRef: a,
		nodePlacement: {contour: {nodeSelector: {pool: system}, tolerations: [{key: c}]}, envoy: {nodeSelector: {pool: edge}, tolerations: [{key: a}]}},
		proxies: {nodeSelector: {os: linux, pool: edge}, tolerations: [{key: b}], imagePullSecrets: [{name: registry}]}`)
	s.await("FullySupported", "UnsupportedFields", "spec.gatewayClassRef")
	s.awaitObjects(append([]string{"Deployment/contour", "Secret/contourcert", "Service/contour"}, envoyObjects...)...)
	envoys, relays := get(s, "envoy", &appsv1.DaemonSet{}).Spec.Template.Spec, get(s, "contour", &appsv1.Deployment{}).Spec.Template.Spec
	same(s, "Envoys' nodes", envoys.NodeSelector, map[string]string{"pool": "edge", "os": "linux"})
	same(s, "Envoys' tolerations", envoys.Tolerations, []corev1.Toleration{{Key: "a"}, {Key: "b"}})
	same(s, "relays' nodes", relays.NodeSelector, map[string]string{"pool": "system"})
	same(s, "relays' tolerations", relays.Tolerations, []corev1.Toleration{{Key: "c"}})
	same(s, "relays' pull secrets", relays.ImagePullSecrets, []corev1.LocalObjectReference{{Name: "registry"}})
}

func testDrift(s *site) {
	s.provision("")
	s.patch(get(s, "envoy", &corev1.Service{}), `{"metadata": {"annotations": {"`+aws+`proxy-protocol": null}}, "spec": {"ports": [{"name": "http", "port": 81}]}}`)
	s.patch(get(s, "contour", &corev1.Service{}), `{"spec": {"ports": [{"name": "xds", "port": 1}]}}`)
	s.patch(get(s, "contour", &appsv1.Deployment{}), `{"spec": {"replicas": 7}}`)
	// A second handler is invalid beside Pennant's, and an apply cannot remove it.
	set := get(s, "envoy", &appsv1.DaemonSet{})
	set.Spec.Template.Spec.Containers[0].ReadinessProbe.ProbeHandler = corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"true"}}}
	must(s, s.api.Client.Update(s.Context(), set))
	secret := get(s, "contourcert", &corev1.Secret{})
	must(s, s.api.Client.Delete(s.Context(), secret))

	get(s, "envoy", &corev1.Service{}, func(service *corev1.Service) bool {
		return service.Annotations[aws+"proxy-protocol"] == "*" && slices.Equal(portsOf(service), []string{"http 80:8080", "https 443:8443"})
	})
	get(s, "contour", &corev1.Service{}, func(service *corev1.Service) bool { return slices.Equal(portsOf(service), []string{"xds 8001:8001"}) })
	get(s, "contour", &appsv1.Deployment{}, func(d *appsv1.Deployment) bool { return *d.Spec.Replicas == 2 })
	get(s, "envoy", &appsv1.DaemonSet{}, func(d *appsv1.DaemonSet) bool {
		return d.Spec.Template.Spec.Containers[0].ReadinessProbe.HTTPGet != nil
	})
	get(s, "contourcert", &corev1.Secret{}, func(next *corev1.Secret) bool { return next.UID != secret.UID })
}

func testSwitchOfWorkload(s *site) {
	common := []string{"ConfigMap/envoy", "Secret/envoycert", "Service/envoy"}
	s.provision("replicas: 0")
	s.reportDaemonSet(2)

	s.provision("replicas: 0, envoy: {workloadType: Deployment, replicas: 3}")
	s.reportDeployment("envoy", 1, corev1.ConditionFalse)
	contour := s.await("Ready", "RollingOut", "DaemonSet envoy stays until every Pod of Deployment envoy is available")
	same(s, "available Envoys", contour.Status.AvailableEnvoys, 3)
	s.awaitObjects(append(common, "DaemonSet/envoy", "Deployment/envoy", "PodDisruptionBudget/envoy")...)
	s.reportDeployment("envoy", 3, corev1.ConditionTrue)
	s.awaitObjects(append(common, "Deployment/envoy", "PodDisruptionBudget/envoy")...)

	s.provision("replicas: 0")
	s.reportDaemonSet(1)
	s.await("Ready", "RollingOut", "Deployment envoy stays until")
	s.awaitObjects(append(common, "DaemonSet/envoy", "Deployment/envoy")...)
	s.reportDaemonSet(2)
	s.awaitObjects(envoyObjects...)
}

func testRelaysOutlastTheirEnvoys(s *site) {
	s.provision("")
	before := get(s, "envoy", &appsv1.DaemonSet{})
	s.provision("replicas: 3")
	same(s, "more relays roll the Envoys", get(s, "envoy", &appsv1.DaemonSet{}).Generation != before.Generation, false)

	before.Spec.Template.Finalizers = []string{"example.com/draining"}
	s.startPod("a-relay", get(s, "contour", &appsv1.Deployment{}).Spec.Template)
	old := s.startPod("old", before.Spec.Template)
	s.await("Programmed", "Disconnected", "Pod old ")

	s.want("replicas: 0")
	direct := get(s, "envoy", &appsv1.DaemonSet{}, func(d *appsv1.DaemonSet) bool { return d.Generation > before.Generation })
	same(s, "the bootstrap names Pennant", strings.Contains(get(s, "envoy", &corev1.ConfigMap{}).Data["envoy.yaml"], "address: pennant.pennant-system.svc"), true)
	must(s, s.api.Client.Delete(s.Context(), old))
	s.startPod("replacement", direct.Spec.Template)
	s.await("Programmed", "Disconnected", "Pod replacement ")
	s.reportDaemonSet(2)
	s.await("Available", "ContourAvailable", "")
	s.awaitObjects(allObjects...)

	s.patch(old, `{"metadata": {"finalizers": null}}`)
	s.awaitObjects(envoyObjects...)
}

func testDocumentedExample(s *site) {
	page, err := os.ReadFile("../../docs/contour.md")
	must(s, err)
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(page, -1)
	same(s, "examples", len(examples), 1)
	s.api.Kubectl(s.T, string(examples[0][1]), "apply", "--namespace", admins, "-f", "-")
	s.name = "internal"
	same(s, "unsupported", s.await("Ready", "RollingOut", "").Status.Unsupported, nil)
}
