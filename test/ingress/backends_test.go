//go:build linux

package ingress_test

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

var (
	ready   = discoveryv1.EndpointConditions{Ready: new(true)}
	unready = discoveryv1.EndpointConditions{Ready: new(false), Serving: new(false)}
	leaving = discoveryv1.EndpointConditions{Ready: new(false), Serving: new(true), Terminating: new(true)}
	gone    = discoveryv1.EndpointConditions{Ready: new(false), Serving: new(false), Terminating: new(true)}
)

// expectShared waits until a round of requests goes to just these backends.
func (x *tenant) expectShared(url string, backends ...string) {
	x.Helper()
	edgetest.Becomes(x, "the backends of "+url, func() string {
		seen := map[string]bool{}
		for range 6 {
			seen[x.Edge.Get(url).Outcome()] = true
		}
		return strings.Join(slices.Sorted(maps.Keys(seen)), " ")
	}, strings.Join(backends, " "))
}

func testEndpoints(x *tenant) {
	a, b := x.Backend("a"), x.Backend("b")
	x.Service("web", func(s *corev1.Service) {
		s.Spec.Ports = []corev1.ServicePort{
			{Name: "dns", Port: 80, Protocol: corev1.ProtocolUDP},
			{Name: "http", Port: 80, TargetPort: intstr.FromString("container")},
			{Name: "admin", Port: 81},
		}
	})
	x.Service("unnamed", func(s *corev1.Service) { s.Spec.Ports[0].Name = "" })
	x.Slice("unnamed", "a", "", a, ready)
	x.Slice("web", "admin", "admin", x.Backend("admin"), ready)
	x.ingress("web", prefix("endpoints.test/", "web:80"), prefix("endpoints.test/named", "web:http"),
		prefix("endpoints.test/admin", "web:admin"), prefix("endpoints.test/81", "web:81"), prefix("endpoints.test/unnamed", "unnamed"))
	x.Expect(outcomes{
		"http://endpoints.test/": "503", "http://endpoints.test/admin": "admin", "http://endpoints.test/81": "admin", "http://endpoints.test/unnamed": "a",
	})

	for _, step := range []struct {
		a, b discoveryv1.EndpointConditions
		want []string
	}{
		{ready, ready, []string{"a", "b"}},
		{ready, unready, []string{"a"}},
		{leaving, ready, []string{"b"}},
		{leaving, unready, []string{"a"}},
		{gone, unready, []string{"503"}},
		{gone, ready, []string{"b"}},
	} {
		// A named target port may have another number in each Pod.
		x.Slice("web", "a", "http", a, step.a)
		x.Slice("web", "b", "http", b, step.b)
		x.expectShared("http://endpoints.test/", step.want...)
		x.expectShared("http://endpoints.test/named", step.want...)
	}
	x.Delete(&discoveryv1.EndpointSlice{ObjectMeta: x.Meta("web-b")})
	x.Expect(outcomes{"http://endpoints.test/": "503"})
}

func testAddressFamilies(x *tenant) {
	// The API server has only IPv4 to give, but a headless Service needs none.
	headless := func(families ...corev1.IPFamily) func(*corev1.Service) {
		return func(s *corev1.Service) {
			s.Spec.ClusterIP, s.Spec.IPFamilies, s.Spec.IPFamilyPolicy = corev1.ClusterIPNone, families, new(corev1.IPFamilyPolicySingleStack)
			if len(families) > 1 {
				s.Spec.IPFamilyPolicy = new(corev1.IPFamilyPolicyRequireDualStack)
			}
		}
	}
	four, six := x.Backend("four"), (&webtest.Backend{Name: "six", IP: testenv.PodIPv6}).Start(x)
	x.Service("six", headless(corev1.IPv6Protocol))
	x.Service("four-first", headless(corev1.IPv4Protocol, corev1.IPv6Protocol))
	x.Service("six-first", headless(corev1.IPv6Protocol, corev1.IPv4Protocol))
	x.Slice("six", "6", "http", six, ready)
	for _, name := range []string{"four-first", "six-first"} {
		x.Slice(name, "4", "http", four, ready)
		x.Slice(name, "6", "http", six, ready)
	}
	x.OwnContour("edge", operatorv1.ContourSpec{Proxies: &pennantv1.Proxies{
		Service: &pennantv1.Service{IPFamilyPolicy: corev1.IPFamilyPolicyPreferDualStack},
	}})
	x.Issue("tls")
	x.ingress("web", secured("tls", "families.test"),
		prefix("families.test/", "six"), prefix("families.test/4", "four-first"), prefix("families.test/6", "six-first"))
	x.expectShared("http://families.test/", "six")
	x.expectShared("http://families.test/4", "four")
	x.expectShared("http://families.test/6", "six")

	overIPv6 := strings.NewReplacer("127.0.0.1", "[::1]")
	client := webtest.Client{HTTP: overIPv6.Replace(x.Edge.HTTP), HTTPS: overIPv6.Replace(x.Edge.HTTPS)}
	client.Await(x, outcomes{"http://families.test/4": "four", "https://families.test/4": "four"})
	edgetest.Same(x, "the client", client.Get("http://families.test/").Seen.Header.Get("X-Envoy-External-Address"), "::1")
}

func testBackendProtocols(x *tenant) {
	plain, secure := x.Backend("web"), (&webtest.Backend{Name: "web", IP: testenv.PodIPv4, TLS: true}).Start(x)
	cases := map[string]struct {
		annotation, ports, appProtocol string
		tls                            bool
		version                        string
	}{
		"h2":         {"h2", "http", "", true, "HTTP/2.0"},
		"h2c":        {"h2c", "443, 80", "", false, "HTTP/2.0"},
		"tls":        {"tls", "other,http", "", true, "HTTP/1.1"},
		"other-port": {"h2", "8080,https", "", false, "HTTP/1.1"},
		"app-h2c":    {"tls", "80", "kubernetes.io/h2c", false, "HTTP/2.0"},
		"app-https":  {"h2c", "80", "https", true, "HTTP/1.1"},
		"app-other":  {"h2", "80", "kubernetes.io/ws", false, "HTTP/1.1"},
	}
	var parts []part
	served := outcomes{}
	for name, c := range cases {
		x.Service(name, serviceAnnotation("upstream-protocol."+c.annotation, c.ports), func(s *corev1.Service) {
			if c.appProtocol != "" {
				s.Spec.Ports[0].AppProtocol = &c.appProtocol
			}
		})
		x.Slice(name, "a", "http", map[bool]*webtest.Backend{false: plain, true: secure}[c.tls], ready)
		parts, served["http://protocols.test/"+name] = append(parts, prefix("protocols.test/"+name, name)), "web"
	}
	x.ingress("web", parts...)
	x.Expect(served)
	for name, c := range cases {
		edgetest.Same(x, name, x.Edge.Get("http://protocols.test/"+name).Seen.Proto, c.version)
	}

	x.Service("h2c")
	edgetest.Becomes(x, "without the annotation", func() string { return x.Edge.Get("http://protocols.test/h2c").Seen.Proto }, "HTTP/1.1")
}

func testLimits(x *tenant) {
	limits := []string{"max-connections", "max-pending-requests", "max-requests", "max-retries"}
	x.Apps("set", "junk")
	var set, junk []func(*corev1.Service)
	for i, name := range limits {
		set = append(set, serviceAnnotation(name, fmt.Sprint(11+i)))
		junk = append(junk, serviceAnnotation(name, []string{"many", "-1", "4294967296", ""}[i]))
	}
	x.Service("set", set...)
	x.Service("junk", junk...)
	narrow := x.Apps("narrow")
	x.Service("narrow", serviceAnnotation("per-host-max-connections", "1"), serviceAnnotation("max-pending-requests", "1"))
	x.ingress("web", annotation("response-timeout", "infinity"),
		prefix("limits.test/set", "set"), prefix("limits.test/junk", "junk"), prefix("limits.test/narrow", "narrow"))
	x.Expect(outcomes{"http://limits.test/set": "set", "http://limits.test/junk": "junk", "http://limits.test/narrow": "narrow"})

	for service, values := range map[string][]int{"set": {11, 12, 13, 14}, "junk": {1024, 1024, 1024, 3}, "narrow": {1024, 1, 1024, 3}} {
		for i, name := range limits {
			line := fmt.Sprintf("limits/%s/80::default_priority::%s::%d\n", service, strings.ReplaceAll(name, "-", "_"), values[i])
			edgetest.Becomes(x, "Envoy reports "+line, func() bool {
				page, _ := x.Edge.Ask("/clusters")
				return strings.Contains(page, line)
			}, true)
		}
	}

	// One request takes the only connection, one waits for it, and a third is turned away.
	hold := func() {
		_, err := io.WriteString(x.Dial("http://limits.test"), "GET /narrow?hold HTTP/1.1\r\nHost: limits.test\r\n\r\n")
		x.Must(err)
	}
	hold()
	edgetest.Becomes(x, "held requests", func() int { return narrow.Attempts("/narrow?hold") }, 1)
	hold()
	x.Edge.AwaitStat("cluster.limits/narrow/80.upstream_rq_pending_active", 1)
	edgetest.Same(x, "the third", x.Edge.Get("http://limits.test/narrow").Header.Get("X-Envoy-Overloaded"), "true")
}

func testExternalNames(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{})
	x.Apps("root")
	outside := x.Backend("outside")
	external := func(service, name string) {
		port := int32(outside.Address.Port())
		x.Service(service, func(s *corev1.Service) {
			s.Spec.Type, s.Spec.ExternalName, s.Spec.Ports[0].Port = corev1.ServiceTypeExternalName, name, port
		})
		x.ingress(service, prefix("external.test/"+service, service+":http"))
	}
	external("outside", testenv.PodIPv4)
	x.ingress("root", prefix("external.test/", "root"))
	x.expectEvent("outside", "InvalidService", "enableExternalNameService")
	x.Expect(outcomes{"http://external.test/outside": "root"})

	x.EditContour(func(spec *operatorv1.ContourSpec) { spec.EnableExternalNameService = true })
	x.Expect(outcomes{"http://external.test/outside": "outside"})
	edgetest.Same(x, "Host", x.Edge.Get("http://external.test/outside").Seen.Host, "external.test")

	// Were one of these admitted, it would lead to the tests' own backend port, on this sealed network.
	for i, name := range []string{"localhost", "localhost.", "localhost.localdomain", "local.projectcontour.io.", "127.0.0.2", "0.0.0.0"} {
		service := fmt.Sprint("refused-", i)
		external(service, name)
		x.expectEvent(service, "InvalidService", "spec.externalName")
		x.Expect(outcomes{"http://external.test/" + service: "root"})
	}

	// A name that does not resolve fails only its own path.
	external("unresolved", "nowhere.invalid")
	x.Apps("after")
	x.ingress("after", prefix("external.test/after", "after"))
	x.Expect(outcomes{"http://external.test/unresolved": "503", "http://external.test/after": "after"})
}
