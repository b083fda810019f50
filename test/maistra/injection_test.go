package maistra_test

import (
	"cmp"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/test/testkit"
)

const (
	optIn   = "labels: {sidecar.istio.io/inject: 'true'}"
	viaGRPC = optIn + ", annotations: {inject.istio.io/templates: grpc-agent}"
)

// createPod takes the fields of its metadata and of its spec, in YAML's flow style.
func (s *site) createPod(namespace, metadata, spec string, options ...client.CreateOption) (*corev1.Pod, error) {
	s.Helper()
	pod := &corev1.Pod{}
	must(s.T, yaml.UnmarshalStrict([]byte("{metadata: {"+metadata+"}, spec: {"+spec+"}}"), pod))
	pod.Namespace, pod.GenerateName, pod.Spec.Containers = namespace, "web-", []corev1.Container{{Name: "web", Image: "web"}}
	pod.Spec.ServiceAccountName = cmp.Or(pod.Spec.ServiceAccountName, "default") // that plug-in of the API server is off
	return pod, s.api.Client.Create(s.Context(), pod, options...)
}

// injects checks the kind of fleet that a Pod would join, if any.
func (s *site) injects(namespace, metadata, spec, kind string) error {
	s.Helper()
	pod, err := s.createPod(namespace, metadata, spec, client.DryRunAll)
	return errors.Join(err, differs("the kind of {"+metadata+"} {"+spec+"}", pod.Labels["pennant.dev/injected"], kind),
		differs("it has more containers", len(pod.Spec.InitContainers) > 0, kind != ""))
}

// awaitInjection allows for the API server's copy of the namespace, which lags.
func (s *site) awaitInjection(namespace, metadata, kind string) {
	s.Helper()
	testkit.Eventually(s.T, func() error { return s.injects(namespace, metadata, "", kind) })
}

func testInjection(s *site) {
	shop, outside := s.namespace(), s.namespace()
	s.start(shop)
	cases := []struct{ metadata, spec, optedIn, all string }{
		{"", "", "", "sidecar"},
		{"labels: {app: web}, annotations: {note: x}", "", "", "sidecar"},
		{optIn, "", "sidecar", "sidecar"},
		{"annotations: {sidecar.istio.io/inject: 'Yes'}", "", "sidecar", "sidecar"},
		{"annotations: {sidecar.istio.io/inject: 'false'}", "", "", ""},
		{"labels: {sidecar.istio.io/inject: 'false'}, annotations: {sidecar.istio.io/inject: 'true'}", "", "", ""},
		{optIn + ", annotations: {sidecar.istio.io/inject: 'false'}", "", "sidecar", "sidecar"},
		{viaGRPC, "", "grpcclient", "grpcclient"},
		{"", "hostNetwork: true", "", ""},
		{"labels: {pennant.dev/owner-kind: loadbalancer}", "", "", ""},
	}
	s.awaitInjection(shop, optIn, "sidecar")
	for _, c := range cases {
		must(s.T, s.injects(shop, c.metadata, c.spec, c.optedIn))
	}
	must(s.T, errors.Join(s.injects(outside, optIn, "", ""), s.injects(s.home, optIn, "", "")))
	for spec, message := range map[string]string{"hostNetwork: true": "spec.hostNetwork", "securityContext: {runAsUser: 1337}": "runAsUser"} {
		_, err := s.createPod(shop, optIn, spec)
		must(s.T, refusal(err, message))
	}

	s.setPlane("istio: {global: {proxy: {autoInject: enabled}}, " + noGateway + "}")
	s.awaitInjection(shop, "", "sidecar")
	for _, c := range cases {
		must(s.T, s.injects(shop, c.metadata, c.spec, c.all))
	}

	s.label(shop, `"maistra.io/ignore-namespace": ""`)
	s.awaitInjection(shop, optIn, "")
	s.label(shop, `"maistra.io/ignore-namespace": null, "istio-injection": "enabled"`)
	s.awaitInjection(shop, optIn, "sidecar")
	s.label(shop, `"istio-injection": "disabled"`)
	s.awaitInjection(shop, optIn, "")
}
