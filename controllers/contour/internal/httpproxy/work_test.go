package httpproxy_test

import (
	"slices"
	"testing"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/controllers/contour/internal/httpproxy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
)

// meter is the translation of HTTPProxies, with a record of its work.
type meter struct {
	*frontendtest.World
	grown   []string
	lookups int // of a delegation, by one who only asks for certs/shared
	routes  map[string]int
}

// newMeter leaves a Secret unfetched for as long as an ExtensionService has its name.
func newMeter(t *testing.T, manifests ...string) *meter {
	m, frontEnd := &meter{routes: map[string]int{}}, contour.FrontEnd()
	frontEnd.Declare = func(b *frontend.Builder) {
		servers := graph.FlatMap(frontend.Watch(b, &operatorv1.Contour{}), graph.Deep, func(*graph.Reader, frontend.Name, *operatorv1.Contour) map[fleet.ID]claims.Server {
			return map[fleet.ID]claims.Server{{}: {}}
		})
		services, delegations := b.Endpoints(), claims.NewDelegations(b)
		graph.Map(servers, graph.Same, func(r *graph.Reader, _ fleet.ID, _ claims.Server) (bool, bool) {
			m.lookups++
			return delegations.Fault(r, frontend.Name{Namespace: "certs", Name: "shared"}, "default").Exists(), true
		})
		sources := httpproxy.Watch(b, claims.NewClasses(servers), delegations)
		certificates := routing.NewCertificates(b, graph.Map(sources.Secrets, graph.Same, func(r *graph.Reader, name frontend.Name, _ struct{}) (struct{}, bool) {
			_, unfetched := sources.Pools.Get(r, name)
			return struct{}{}, !unfetched
		}))
		proxies := sources.Translate(services, certificates)
		proxies.OnGrowth(func(root string) { m.grown = append(m.grown, root) })
		graph.Watch(claims.Merge(certificates, proxies.Entrant).Hosts, func(key routing.HostKey, h routing.Host, _ bool) {
			m.routes[key.Listener+" "+key.Host] = len(h.Routes)
		})
	}
	m.World = frontendtest.New(t, frontEnd, append(manifests, edge(""), web)...)
	return m
}

func (m *meter) expectGrown(what, manifest string, want ...string) {
	m.T.Helper()
	m.grown = nil
	m.Apply(manifest)
	expect(m.T, "the roots translated after "+what, slices.Sorted(slices.Values(m.grown)), want)
}

func TestAnEditTranslatesOnlyTheHostsThatReachIt(t *testing.T) {
	const written = "\nstatus: {conditions: [{type: Valid, status: 'True', reason: Valid, message: '', lastTransitionTime: '2020-01-01T00:00:00Z'}]}"
	a, leaf, auth, grant := proxy("a", host(hostA, "tls: {secretName: certs/shared}", authorized), linked("leaf")),
		proxy("leaf", routes(under("/v2")+toWeb)), extension("auth", toWeb), delegation("shared", "default")
	m := newMeter(t, append(chain(40, linked, routes(toWeb)), a, auth, grant, certificate(t, "shared, namespace: certs"),
		proxy("b", host("b.example.com"), linked("middle")), proxy("c", host("c.example.com"), includes("name: later", "name: n1")),
		proxy("middle", linked("leaf")), proxy("leaf", routes(toWeb)))...)

	m.expectGrown("an edit of what two reach", leaf, "a", "b")
	m.expectGrown("an edit of what one reaches", proxy("middle", includes("name: leaf")), "b")
	m.expectGrown("the coming of what was missing", proxy("later", routes(toWeb)), "c")
	m.expectGrown("an edit at the limit of a chain", proxy("n32", linked("n33"), routes(toWeb)), "c")
	m.expectGrown("an edit past that limit", proxy("n33", routes(toWeb)))
	m.expectGrown("an orphan", proxy("orphan", routes(toWeb)))
	m.expectGrown("a renewal", certificate(t, "shared, namespace: certs"))
	m.expectGrown("an endpoint", frontendtest.Slice("web", "web", "IPv4", "{name: http, port: 8080}", "{addresses: [10.0.0.1]}"))

	m.lookups = 0
	for _, manifest := range []string{a, leaf, auth, grant} {
		m.expectGrown("a write of status", manifest+written)
	}
	expect(t, "the lookups after a write of a delegation's status", m.lookups, 0)
	m.expectGrown("the end of a grant", delegation("shared", "other"), "a")
	expect(t, "the lookups after the end of a grant", m.lookups, 1)
}

func TestAHostStaysAsItIsUntilItsSecretIsFetched(t *testing.T) {
	two, delay := routes(toWeb, under("/b")+toWeb), extension("next", toWeb)
	m := newMeter(t, delay, certificate(t, "cert"), certificate(t, "next"),
		proxy("a", host(hostA, withTLS), routes(toWeb)), proxy("b", host("b.example.com"), routes(toWeb)))

	m.Apply(proxy("a", host(hostA, "tls: {secretName: next}"), two), proxy("b", host("b.example.com"), two))
	expect(t, "the routes meanwhile", m.routes, map[string]int{"http " + hostA: 1, "https " + hostA: 1, "http b.example.com": 2})

	m.Remove(delay)
	expect(t, "the routes afterwards", m.routes, map[string]int{"http " + hostA: 2, "https " + hostA: 2, "http b.example.com": 2})
}
