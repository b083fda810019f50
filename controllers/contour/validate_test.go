package contour_test

import (
	"testing"

	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
)

func TestAnInvalidSpecNamesItsField(t *testing.T) {
	const publishing, parameters = "spec.networkPublishing.envoy.", "spec.networkPublishing.envoy.loadBalancer.providerParameters."
	envoy := func(text string) string { return "networkPublishing: {envoy: {" + text + "}}" }
	provider := func(text string) string { return envoy("loadBalancer: {providerParameters: {" + text + "}}") }
	w := frontendtest.New(t, contour.FrontEnd())
	for _, c := range []struct{ spec, field string }{
		{"namespace: {name: a.b}", "spec.namespace.name"},
		{envoy("containerPorts: [{name: web, portNumber: 1}, {name: https, portNumber: 2}]"), publishing + "containerPorts[0].name"},
		{envoy("containerPorts: [{name: http, portNumber: 1}, {name: http, portNumber: 2}]"), publishing + "containerPorts[1].name"},
		{envoy("containerPorts: [{name: http, portNumber: 1}, {name: https, portNumber: 1}]"), publishing + "containerPorts[1].portNumber"},
		{envoy("containerPorts: [{name: http, portNumber: 1}, {name: https, portNumber: 9001}]"), publishing + "containerPorts[1].portNumber"},
		{envoy("type: NodePortService, nodePorts: [{name: http, portNumber: 30001}, {name: https, portNumber: 30001}]"), publishing + "nodePorts[1].portNumber"},
		{envoy("type: NodePortService, nodePorts: [{name: http}, {name: tls}]"), publishing + "nodePorts[1].name"},
		{envoy("type: NodePortService, nodePorts: [{name: http}, {name: https}]"), ""},
		{provider("type: Azure, azure: {address: example.com}"), parameters + "azure.address"},
		{provider("type: GCP, gcp: {address: 192.0.2.256}"), parameters + "gcp.address"},
		{provider("gcp: {}"), parameters + "gcp"},
		{provider("type: Azure, aws: {}"), parameters + "aws"},
		{"nodePlacement: {contour: {nodeSelector: {'a b': c}}}", "spec.nodePlacement.contour.nodeSelector"},
		{"nodePlacement: {envoy: {tolerations: [{key: a, operator: Sometimes}]}}", "spec.nodePlacement.envoy.tolerations[0].operator"},
		{"nodePlacement: {envoy: {tolerations: [{operator: Exists}, {effect: NoSchedule}]}}", "spec.nodePlacement.envoy.tolerations[1].key"},
		{"proxies: {tolerations: [{key: a, effect: Never}]}", "spec.proxies.tolerations[0].effect"},
		{"nodePlacement: {envoy: {nodeSelector: {pool: a}}}, proxies: {nodeSelector: {pool: b}}", "spec.proxies.nodeSelector[pool]"},
		{"proxies: {service: {type: ClusterIP}}", "spec.proxies.service.type"},
		{envoy("type: ClusterIPService") + ", proxies: {service: {type: ClusterIP}}", ""},
		{envoy("type: NodePortService") + ", proxies: {service: {loadBalancerSourceRanges: [192.0.2.0/24]}}", "spec.proxies.service.loadBalancerSourceRanges"},
		{
			envoy("loadBalancer: {scope: Internal}") + ", proxies: {service: {annotations: {service.beta.kubernetes.io/aws-load-balancer-internal: 'false'}}}",
			"spec.proxies.service.annotations[service.beta.kubernetes.io/aws-load-balancer-internal]",
		},
		{"proxies: {resources: {limits: {memory: 1Mi}}}", "spec.proxies.resources.limits.memory"},
		{"ingressStatusAddresses: [192.0.2.1, '2001:db8::1', lb.example.com]", ""},
		{"ingressStatusAddresses: [192.0.2.1, 192.0.2.256]", "spec.ingressStatusAddresses[1]"},
		{"ingressStatusAddresses: ['https://lb.example.com']", "spec.ingressStatusAddresses[0]"},
	} {
		if w.Apply(edgeContour(c.spec)); c.field == "" {
			w.ExpectFault("Contour/edge", "")
		} else {
			w.ExpectFault("Contour/edge", "InvalidSpec", c.field+": ")
		}
	}
}
