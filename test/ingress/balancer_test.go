//go:build linux

package ingress_test

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

// addressed gives an Ingress the address of some other controller.
func (x *tenant) addressed(ingress *networkingv1.Ingress, ip string) {
	x.Helper()
	before := ingress.DeepCopy()
	ingress.Status.LoadBalancer.Ingress = []networkingv1.IngressLoadBalancerIngress{{IP: ip}}
	x.Must(x.API.Client.Status().Patch(x.Context(), ingress, client.MergeFrom(before), client.FieldOwner("other-controller")))
}

func (x *tenant) expectAddresses(name string, want ...string) {
	x.Helper()
	edgetest.Becomes(x, "the addresses of "+name, func() string {
		var ingress networkingv1.Ingress
		x.Must(x.API.Client.Get(x.Context(), client.ObjectKey{Namespace: x.Namespace, Name: name}, &ingress))
		var got []string
		for _, address := range ingress.Status.LoadBalancer.Ingress {
			if address.IP != "" {
				got = append(got, "ip:"+address.IP)
			} else {
				got = append(got, address.Hostname)
			}
		}
		return strings.Join(got, " ")
	}, strings.Join(want, " "))
}

func testAddresses(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{})
	x.Apps("web")
	route := prefix("addresses.test/", "web")
	x.addressed(x.ingress("foreign", route, className("nginx")), "198.51.100.9")
	x.ingress("refused", prefix("addresses.test/admin", "web"), annotation("nginx.ingress.kubernetes.io/auth-type", "basic"))
	x.ingress("web", route)
	x.ingress("leaves", prefix("addresses.test/leaves", "web"))

	x.Assign(corev1.LoadBalancerIngress{IP: "198.51.100.1"}, corev1.LoadBalancerIngress{Hostname: "edge.example.com"})
	x.expectAddresses("web", "ip:198.51.100.1", "edge.example.com")
	x.Assign(corev1.LoadBalancerIngress{IP: "2001:db8::2"})
	x.expectAddresses("web", "ip:2001:db8::2")
	x.expectAddresses("leaves", "ip:2001:db8::2")

	x.ingress("leaves", route, className("nginx"))
	x.expectAddresses("leaves")

	x.EditContour(func(spec *operatorv1.ContourSpec) {
		spec.IngressStatusAddresses = []string{"203.0.113.1", "cdn.example.com"}
	})
	x.expectAddresses("web", "ip:203.0.113.1", "cdn.example.com")

	x.EditContour(func(spec *operatorv1.ContourSpec) {
		spec.IngressStatusAddresses, spec.NetworkPublishing.Envoy.Type = nil, operatorv1.NodePortService
	})
	x.expectAddresses("web")
	x.expectAddresses("refused")
	x.expectAddresses("foreign", "ip:198.51.100.9")
}

func testShadow(x *tenant) {
	// A live Contour's writes show how far the writer of status has come.
	witness := x.neighbour("shadow-witness")
	witness.OwnContour("edge", operatorv1.ContourSpec{})
	witness.ingress("web", defaultBackend("web"))

	x.OwnContour("edge", operatorv1.ContourSpec{Shadow: true})
	x.Assign(corev1.LoadBalancerIngress{IP: "198.51.100.1"})
	x.Apps("web")
	x.addressed(x.ingress("running", prefix("shadow.test/running", "web")), "198.51.100.9")
	x.ingress("new", prefix("shadow.test/new", "web"), prefix("shadow.test/faulty", "missing"))
	x.Expect(outcomes{"http://shadow.test/running": "web", "http://shadow.test/new": "web"})
	x.expectEvent("new", "ServiceNotFound") // A trial is for finding these.

	witness.Assign(corev1.LoadBalancerIngress{IP: "198.51.100.2"})
	witness.expectAddresses("web", "ip:198.51.100.2")
	x.expectAddresses("running", "ip:198.51.100.9")
	x.expectAddresses("new")

	x.EditContour(func(spec *operatorv1.ContourSpec) { spec.Shadow = false })
	x.expectAddresses("running", "ip:198.51.100.1")
	x.expectAddresses("new", "ip:198.51.100.1")
}

func testProxyHeader(x *tenant) {
	const claimed, direct, refused = "203.0.113.7", "127.0.0.1", ""
	x.OwnContour("edge", operatorv1.ContourSpec{})
	x.Apps("web")
	x.Issue("tls")
	x.ingress("web", prefix("proxy.test/", "web"), secured("tls", "proxy.test"))
	balancer := x.Edge.Client
	balancer.Preface = "PROXY TCP4 " + claimed + " 192.0.2.1 4000 80\r\n"
	expectClients := func(when, withHeader, without string) {
		x.Helper()
		for _, url := range []string{"http://proxy.test", "https://proxy.test"} {
			edgetest.Becomes(x, "the clients of "+url+" "+when, func() [2]string {
				const header = "X-Envoy-External-Address"
				return [2]string{balancer.Get(url).Seen.Header.Get(header), x.Edge.Get(url).Seen.Header.Get(header)}
			}, [2]string{withHeader, without})
		}
	}
	expectClients("with no address", refused, direct)

	aws := corev1.LoadBalancerIngress{Hostname: "a1b2-123.eu-west-1.elb.amazonaws.com"}
	for _, other := range []corev1.LoadBalancerIngress{{IP: "198.51.100.1"}, {Hostname: "a.elb.amazonaws.com.example.com"}} {
		x.Assign(aws)
		expectClients("behind AWS", claimed, direct)
		x.Assign(other)
		expectClients("at "+other.IP+other.Hostname, refused, direct)
	}

	x.Assign(aws)
	expectClients("behind AWS", claimed, direct)
	x.EditContour(func(spec *operatorv1.ContourSpec) {
		spec.NetworkPublishing.Envoy.LoadBalancer.ProviderParameters.AWS = &operatorv1.AWSParameters{Type: operatorv1.NLB}
	})
	expectClients("behind an NLB, which sends no header", refused, direct)

	x.EditContour(func(spec *operatorv1.ContourSpec) {
		spec.Proxies = &pennantv1.Proxies{ProxyProtocol: &pennantv1.ProxyProtocol{FromClients: new(true)}}
	})
	expectClients("with fromClients", claimed, refused)

	x.Slice("web", "a", "http", (&webtest.Backend{Name: "web", IP: testenv.PodIPv4, ProxyHeader: true}).Start(x), ready)
	x.EditContour(func(spec *operatorv1.ContourSpec) { spec.Proxies.ProxyProtocol.ToBackends = pennantv1.ProxyProtocolV1 })
	edgetest.Becomes(x, "the client in the backend's header", func() string { return balancer.Get("https://proxy.test").Seen.Peer }, claimed+":4000")
}
