//go:build linux

package httpproxy_test

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/test/edgetest"
)

func testStatus(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{Shadow: true})
	x.Assign(corev1.LoadBalancerIngress{IP: "198.51.100.1"})
	x.Apps("web")
	x.Issue("tls")
	x.proxy("child", `routes: [{to: web}]`)
	x.host("a", `tls: {secretName: tls}`, `routes: [{to: web}, {at: /missing, to: missing}]`)
	x.expect(outcomes{"https://a": "web"})
	x.API.AwaitEvent(x, x.Namespace, "HTTPProxy", "a", "ServiceUnresolvedReference")
	// A live Contour's write shows how far the writer of status has come.
	x.apply("HTTPProxy", "witness", `routes: [{to: web}]`)
	x.expectVerdict("witness", "orphaned Orphaned")
	root := x.expectVerdict("a", "NotReconciled")
	x.Must(x.API.Client.Status().Patch(x.Context(), root, client.RawPatch(types.MergePatchType, []byte(
		`{"status": {"conditions": [{"type": "example.com/Seen", "status": "True", "reason": "Seen", "message": "", "lastTransitionTime": "2020-01-01T00:00:00Z"}]}}`,
	)), client.FieldOwner("other-controller")))
	conditions := func(p *contourv1.HTTPProxy) (all string) {
		for _, c := range p.Status.Conditions {
			all += fmt.Sprint(c.Type, "=", c.Status, ",", c.Reason, " ")
		}
		return all
	}

	x.EditContour(func(spec *operatorv1.ContourSpec) { spec.Shadow = false })
	root = x.expectVerdict("a", "invalid ServiceUnresolvedReference")
	edgetest.Same(x, "the conditions", conditions(root), "example.com/Seen=True,Seen Valid=False,ErrorPresent ")
	edgetest.Same(x, "the description names the field", strings.HasPrefix(root.Status.Description, "spec.routes[1].services[0]: "), true)
	x.expectVerdict("child", "orphaned Orphaned")

	x.host("a", `tls: {secretName: tls}`, `includes: [{name: child}], routes: [{at: /idle, directResponsePolicy: {statusCode: 200}, enableWebsockets: true}]`)
	edgetest.Same(x, "the conditions", conditions(x.expectVerdict("a", "valid ~IgnoredField")), "example.com/Seen=True,Seen Valid=True,Valid ")
	x.expectVerdict("child", "valid")
	edgetest.Becomes(x, "the address", func() string {
		return fmt.Sprint(x.expectVerdict("a", "valid ~IgnoredField").Status.LoadBalancer.Ingress)
	}, fmt.Sprint([]corev1.LoadBalancerIngress{{IP: "198.51.100.1"}}))
	for _, short := range []string{"proxy", "proxies"} {
		edgetest.Same(x, "the table", strings.Join(strings.Fields(x.API.Kubectl(x, "", "get", short, "a", "-n", x.Namespace)), " "),
			"NAME FQDN TLS SECRET STATUS STATUS DESCRIPTION a a.status.test tls valid Valid HTTPProxy")
	}

	x.Class = "another"
	x.host("a", `tls: {secretName: tls}`, `includes: [{name: child}]`)
	root = x.expectVerdict("a", "NotReconciled")
	edgetest.Same(x, "what is left", fmt.Sprint(conditions(root), root.Status.LoadBalancer.Ingress), "example.com/Seen=True,Seen []")
	x.expectVerdict("child", "orphaned Orphaned")
	x.expect(outcomes{"https://a": closed})
}

func testDuplicateRoots(x *tenant) {
	rival := x.neighbour("a-duplicate")
	x.Apps("first")
	rival.Apps("second")
	x.routes(`{to: first}`)
	first := x.expectVerdict("root", "valid")
	edgetest.Outlive(first)
	rival.proxy("root", `virtualhost: {fqdn: duplicates.test}, routes: [{to: second}, {at: /more, to: second}]`)
	rival.expectVerdict("root", "invalid DuplicateVhost")
	x.expect(outcomes{"/": "first", "/more": "first"})

	x.routes("")
	x.expectVerdict("root", "invalid NothingDefined")
	x.expect(outcomes{"/": "404"})
	x.Delete(first)
	rival.expectVerdict("root", "valid")
	x.expect(outcomes{"/": "second"})
}

func testMerging(x *tenant) {
	x.Apps("proxy", "ingress")
	x.Issue("older")
	certificate := x.Issue("tls")
	const backend = `backend: {service: {name: ingress, port: {number: 80}}}`
	x.apply("Ingress", "web", `tls: [{hosts: [a.$HOST], secretName: older}], rules: [{host: a.$HOST, http: {paths: [
		{path: /same, pathType: Exact, `+backend+`}, {path: /own, pathType: Prefix, `+backend+`}]}}]`)
	const routes = `routes: [{to: proxy}, {conditions: [{exact: /same}], to: proxy}]`
	x.host("a", `tls: {secretName: tls}`, routes)
	x.expect(outcomes{"https://a": "proxy", "https://a/same": "proxy", "https://a/own": "ingress", "http://a/own": "ingress", "http://a": "301"})
	x.ExpectCertificate("a.merging.test", certificate)

	x.host("a", `tls: {secretName: tls}, ipDenyPolicy: [{source: Peer, cidr: 127.0.0.1}]`, routes)
	x.expect(outcomes{"https://a/own": "403", "http://a/own": "403"})
	x.host("a", `tls: {secretName: tls, clientValidation: {caSecret: missing}}`, routes)
	x.expect(outcomes{"https://a/own": closed, "http://a/own": "ingress", "http://a": "404", "http://a/same": "404"})
}
