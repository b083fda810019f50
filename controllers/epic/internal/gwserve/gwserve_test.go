package gwserve_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/controllers/epic/internal/gwserve"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/snapshot"
)

var owner = fleet.Owner{Kind: "GWProxy", Namespace: "default", Name: "gw"}

// frontEnd serves all routes on the GWProxy gw, less the fixed resources, and notes its last configuration.
func frontEnd(last **gwserve.Config) frontend.FrontEnd {
	return frontend.FrontEnd{AddToScheme: epicv1.AddToScheme, Declare: func(b *frontend.Builder) {
		routes := graph.NewIndex(frontend.Watch(b, &epicv1.GWRoute{}), func(frontend.Name, *epicv1.GWRoute) []bool { return []bool{true} })
		configs := graph.FlatMap(frontend.Watch(b, &epicv1.GWProxy{}), graph.Never,
			func(r *graph.Reader, _ frontend.Name, proxy *epicv1.GWProxy) map[fleet.ID]*gwserve.Config {
				all := routes.List(r, true, func(a, b *epicv1.GWRoute) int { return cmp.Compare(a.Name, b.Name) })
				for i, route := range all {
					all[i], _ = gwroute.Check(route)
				}
				config, err := gwserve.Render(proxy.Name, proxy.Spec.Gateway.Listeners, all, gwserve.Settings{Namespace: proxy.Namespace})
				if err != nil {
					panic(err)
				}
				*last = config
				return map[fleet.ID]*gwserve.Config{owner.ID(): config}
			})
		b.Serve("gwproxy", graph.Map(configs, graph.Deep, func(*graph.Reader, fleet.ID, *gwserve.Config) (frontend.Fleet, bool) {
			return frontend.Fleet{Owner: owner}, true
		}), gwserve.Serve(b, configs), nil)
	}}
}

func proxy(listeners ...string) string {
	return "apiVersion: epic.acnodal.io/v1\nkind: GWProxy\nmetadata: {name: gw}\nspec: {gateway: {listeners: [" + strings.Join(listeners, ", ") + "]}}"
}

func route(name, spec string) string {
	return fmt.Sprintf("apiVersion: epic.acnodal.io/v1\nkind: GWRoute\nmetadata: {name: %s}\nspec: {%s}", name, spec)
}

// httpRoute sends a prefix of some hosts of a listener to the backend that has the route's name.
func httpRoute(name, section, hosts, prefix string) string {
	return route(name, fmt.Sprintf("http: {parentRefs: [{name: gw, sectionName: %q}], hostnames: [%s], rules: [{matches: [{path: {value: %s}}], backendRefs: [{name: %s}]}]}",
		section, hosts, prefix, name))
}

const (
	plain  = "{name: web, port: 80, protocol: HTTP}"
	secure = "{name: secure, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: tls}]}}"
)

func TestAListenerFailsAlone(t *testing.T) {
	secret, _ := frontendtest.TLSSecret(t, "name: tls")
	foreign, _ := frontendtest.TLSSecret(t, "name: tls, namespace: other")
	for _, c := range []struct{ listener, reason, field string }{
		{"port: 81, protocol: SCTP", "UnsupportedProtocol", "protocol"},
		{"port: 19001, protocol: TCP", "PortUnavailable", "port"},
		{"port: 80, protocol: TCP", "ProtocolConflict", "protocol"},
		{"port: 80, protocol: HTTPS, tls: {certificateRefs: [{name: tls}]}", "ProtocolConflict", "protocol"},
		{"port: 80, protocol: HTTP, hostname: 10.0.0.1", "InvalidListener", "hostname"},
		{"port: 81, protocol: HTTP, tls: {certificateRefs: [{name: tls}]}", "InvalidListener", "tls"},
		{"port: 443, protocol: HTTPS", "InvalidCertificateRef", "tls.certificateRefs"},
		{"port: 443, protocol: HTTPS, tls: {mode: Passthrough, certificateRefs: [{name: tls}]}", "InvalidListener", "tls.mode"},
		{"port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: tls, namespace: other}]}", "InvalidCertificateRef", "tls.certificateRefs[0]"},
		{"port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: tls, kind: ConfigMap}]}", "InvalidCertificateRef", "tls.certificateRefs[0]"},
	} {
		var config *gwserve.Config
		w := frontendtest.New(t, frontEnd(&config), secret, foreign, proxy(plain, "{name: bad, "+c.listener+"}"),
			httpRoute("public", "web", "", "/public"), httpRoute("private", "bad", "", "/private"))
		if f := config.Listening; f.Reason != c.reason || !strings.HasPrefix(f.Message, "spec.gateway.listeners[1]."+c.field+": ") {
			t.Errorf("%s: got %+v", c.listener, f)
		}
		if printed := w.Printed(owner.ID().String()); !strings.Contains(printed, "/public") || strings.Contains(printed, "/private") || strings.Contains(printed, "secrets:") {
			t.Errorf("%s: got\n%s", c.listener, printed)
		}
	}
}

func TestListenersAndClustersAreNamedForWhatTheyServe(t *testing.T) {
	var config *gwserve.Config
	w := frontendtest.New(t, frontEnd(&config),
		proxy(plain, secure, "{name: t, port: 53, protocol: TCP}", "{name: u, port: 53, protocol: UDP}", "{name: v, port: 19001, protocol: UDP}"),
		httpRoute("a", "", "", "/"), route("b", "tcp: {parentRefs: [{name: gw}], rules: [{backendRefs: [{name: a}, {name: idle, weight: 0}]}]}"),
		httpRoute("http-on-tcp", "t", "", "/"), route("tcp-on-http", "tcp: {parentRefs: [{name: gw, sectionName: web}]}"))
	var names []string
	for _, resource := range slices.AppendSeq(config.Fixed, w.Cache.Snapshot(owner.ID().String()).All(snapshot.Listener)) {
		names = append(names, resource.Ref().Name)
	}
	slices.Sort(names)
	if got, want := fmt.Sprint(names, config.Backends), "[HTTP-80 HTTPS-443 TCP-53 UDP-19001 UDP-53 http/a tcp/a udp/a] map[http/a:a tcp/a:a udp/a:a]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if u := config.Unserved; len(u) != 2 || !strings.HasPrefix(u["http-on-tcp"].Message, "spec.http: ") || !strings.HasPrefix(u["tcp-on-http"].Message, "spec.tcp: ") {
		t.Errorf("not served: %v", u)
	}
}

func TestAHostsRequestsStayWithTheClosestListener(t *testing.T) {
	w := frontendtest.New(t, frontEnd(new(*gwserve.Config)), proxy(plain, "{name: shop, port: 80, protocol: HTTP, hostname: '*.Shop.test'}"),
		httpRoute("broad", "web", "", "/broad"), httpRoute("intruder", "web", "a.shop.test", "/intruder"), httpRoute("own", "shop", "a.shop.test", "/own"))
	printed := w.Printed(owner.ID().String())
	for text, want := range map[string]int{"prefix: /broad": 1, "prefix: /intruder": 0, "prefix: /own": 1, "name: '*.shop.test'": 1} {
		if got := strings.Count(printed, text); got != want {
			t.Errorf("%q is there %d times, want %d:\n%s", text, got, want, printed)
		}
	}
}

func TestIncrementalEqualsFromScratch(t *testing.T) {
	secret, _ := frontendtest.TLSSecret(t, "name: tls")
	renewed, _ := frontendtest.TLSSecret(t, "name: tls")
	frontendtest.CheckIncremental(t, frontEnd(new(*gwserve.Config)), []string{
		secret, renewed, "apiVersion: v1\nkind: Secret\nmetadata: {name: tls}\ntype: Opaque",
		proxy(plain), proxy(plain, secure), proxy(secure, "{name: web, port: 443, protocol: TLS, hostname: a.test}"),
		httpRoute("a", "", "", "/"), httpRoute("a", "web", "a.test", "/a"), httpRoute("b", "secure", "'*.test'", "/b"),
		route("b", "tcp: {parentRefs: [{name: gw}], rules: [{backendRefs: [{name: b}]}]}"),
	})
}
