package envoy_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
	"github.com/pennant/pennant/xds"
)

var testFleet = fleet.Owner{Kind: "Contour", Namespace: "edge", Name: "edge"}.ID()

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// edge is a real Envoy with a plain and a TLS listener, and what it is to serve.
type edge struct {
	*testenv.FleetProxy
	webtest.Client

	proxyHeader model.ProxyHeader
	hosts       []model.VirtualHost  // on the plain listener, and with TLS if secured has them
	secured     map[string]model.TLS // by host
	others      map[snapshot.Ref]*snapshot.Resource

	t     *testing.T
	cache *xds.Cache
	state atomic.Pointer[xds.ProxyState]
}

func newEdge(t *testing.T) *edge {
	t.Helper()
	e := &edge{t: t, cache: xds.NewCache(), secured: map[string]model.TLS{}, others: map[snapshot.Ref]*snapshot.Resource{}}
	e.HTTP, e.HTTPS = testenv.Loopback(testkit.FreePort(t)), testenv.Loopback(testkit.FreePort(t))
	e.state.Store(&xds.ProxyState{})
	e.cache.Publish(testFleet.String(), "uid", nil)
	server, err := xds.NewServer(e.cache, xds.Options{Insecure: true, OnProxy: func(s xds.ProxyState) { e.state.Store(&s) }})
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _ = server.Serve(ctx, listener) })
	t.Cleanup(func() {
		cancel()
		running.Wait()
	})
	dir := t.TempDir()
	must(t, bootstrap.WriteDir(dir, bootstrap.Options{Fleet: testFleet, XDSAddress: listener.Addr().String(), Insecure: true}, nil))
	e.FleetProxy = testenv.EnvoyIn(t, dir, "--file-flush-interval-msec", "50", "--drain-time-s", "1", "--drain-strategy", "immediate")
	return e
}

func (e *edge) add(r *snapshot.Resource, err error) {
	e.t.Helper()
	must(e.t, err)
	e.others[r.Ref()] = r
}

// cluster adds a cluster of backends.
func (e *edge) cluster(c model.HTTPCluster, backends ...*webtest.Backend) {
	e.t.Helper()
	var addresses []netip.AddrPort
	for _, b := range backends {
		addresses = append(addresses, b.Address)
	}
	e.add(envoy.HTTPCluster(c))
	e.add(envoy.Assignment(c.Name, addresses))
}

// backend adds a cluster of one plain backend, which has its name.
func (e *edge) backend(name string) *webtest.Backend {
	e.t.Helper()
	b := (&webtest.Backend{Name: name}).Start(e.t)
	e.cluster(model.HTTPCluster{Cluster: model.Cluster{Name: name}}, b)
	return b
}

func (e *edge) host(name string, routes ...model.Route) {
	e.hosts = append(e.hosts, model.VirtualHost{Host: name, Routes: routes})
}

// secure gives a host a new certificate, and returns it.
func (e *edge) secure(host string, tls model.TLS) string {
	e.t.Helper()
	chain, key := webtest.Certificate(e.t, host)
	tls.Certificate = "certificate/" + host
	e.add(envoy.Certificate(tls.Certificate, chain, key))
	e.secured[host] = tls
	return string(chain)
}

func (e *edge) snapshot() *snapshot.Snapshot {
	t := e.t
	t.Helper()
	var resources []*snapshot.Resource
	keep := func(r *snapshot.Resource, err error) {
		must(t, err)
		resources = append(resources, r)
	}
	var hosts, chains []*snapshot.Part
	for _, h := range e.hosts {
		part, err := envoy.VirtualHost(h)
		must(t, err)
		hosts = append(hosts, part)
		if tls, secured := e.secured[h.Host]; secured {
			part, err = envoy.TLSChain("https", h.Host, tls, model.Settings{})
			must(t, err)
			chains = append(chains, part)
			keep(envoy.TLSRouteTable("https", h, nil))
		}
	}
	var none *snapshot.Parts
	keep(envoy.RouteTable("http", none.Apply(hosts, nil)))
	keep(e.listener(model.HTTPListener{Name: "http"}, e.HTTP, nil))
	keep(e.listener(model.HTTPListener{Name: "https", TLS: true}, e.HTTPS, none.Apply(chains, nil)))
	for _, r := range e.others {
		keep(r, nil)
	}
	s, err := snapshot.New(resources...)
	must(t, err)
	return s
}

func (e *edge) listener(l model.HTTPListener, address string, chains *snapshot.Parts) (*snapshot.Resource, error) {
	l.Port, l.ProxyHeader = netip.MustParseAddrPort(address).Port(), e.proxyHeader
	listener, err := envoy.HTTPListener(l, chains)
	if err != nil {
		return nil, err
	}
	return envoy.MoveToLoopback(listener, func(_ model.Protocol, port uint16) (uint16, error) { return port, nil })
}

// offer publishes a snapshot, and returns Envoy's objection to it.
func (e *edge) offer(s *snapshot.Snapshot) (objection error) {
	e.t.Helper()
	e.cache.Publish(testFleet.String(), "uid", s)
	testkit.Eventually(e.t, func() error {
		must(e.t, e.Err())
		switch state := e.state.Load(); s.ConfigHash() {
		case state.Rejection.Config:
			objection = errors.New(state.Rejection.Message)
		case state.Config:
		default:
			return fmt.Errorf("Envoy has not answered: %+v", state)
		}
		return nil
	})
	return objection
}

// serve publishes the edge's configuration, and waits until the URLs have their outcomes.
func (e *edge) serve(want map[string]string) {
	e.t.Helper()
	must(e.t, e.offer(e.snapshot()))
	e.Await(e.t, want)
}

// shows waits until an admin page has every text, with its white space removed.
func (e *edge) shows(page string, texts ...string) {
	e.t.Helper()
	testkit.Eventually(e.t, func() error {
		body, err := e.Ask(page)
		body = strings.Join(strings.Fields(body), "")
		for _, text := range texts {
			if !strings.Contains(body, text) {
				return cmp.Or(err, fmt.Errorf("%s lacks %s: %.3000s", page, text, body))
			}
		}
		return nil
	})
}

// dial opens a connection that ends with the test.
func (e *edge) dial(url string) *webtest.Conn {
	e.t.Helper()
	conn, err := e.Dial(url)
	must(e.t, err)
	e.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// to sends the requests under a path to a cluster.
func to(cluster, prefix string) model.Route {
	return model.Route{
		Match:   model.Match{Path: model.Path{Kind: model.SegmentPrefix, Value: prefix}},
		Forward: &model.Forward{Backends: []model.Backend{{Cluster: cluster}}},
	}
}

// answer responds with a status to the requests that match.
func answer(status int, m model.Match) model.Route {
	return model.Route{Match: m, Respond: &model.Respond{Status: status}}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}
