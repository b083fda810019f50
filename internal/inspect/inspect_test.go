package inspect

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// standIn is a replica with fixed fleets.
type standIn struct {
	*httptest.Server
	leads atomic.Bool
}

func start(t *testing.T, ready bool, fleets ...Fleet) *standIn {
	signal := make(chan struct{})
	if ready {
		close(signal)
	}
	r, service := &standIn{}, NewService(signal)
	Handle(service, roleRoute, func(context.Context, struct{}) (Role, error) { return Role{Leads: r.leads.Load()}, nil })
	Handle(service, statusRoute, func(context.Context, Query) (Report, error) { return Report{Fleets: fleets}, nil })
	r.Server = httptest.NewServer(service)
	t.Cleanup(r.Close)
	return r
}

func (r *standIn) address() string { return r.Listener.Addr().String() }

func fleetWith(id string, proxies ...Proxy) Fleet {
	return Fleet{ID: id, ConnectedProxies: len(proxies), Proxies: proxies}
}

func TestTheLeaderSpeaksForAllAndOthersAreMerged(t *testing.T) {
	x, y, z := Proxy{Node: "x", Replica: "two"}, Proxy{Node: "y", Replica: "one"}, Proxy{Node: "z", Replica: "two"}
	one, two := start(t, true, fleetWith("b", y)), start(t, true, fleetWith("a", z), fleetWith("b", x, y))
	replicas := At("tcp", start(t, false).address(), one.address(), two.address())
	defer replicas.Close()
	for _, step := range []struct {
		leads bool
		want  []Fleet
	}{
		{false, []Fleet{fleetWith("a", z), fleetWith("b", x, y)}},
		{true, []Fleet{fleetWith("b", y)}},
		{false, []Fleet{fleetWith("a", z), fleetWith("b", x, y)}},
	} {
		one.leads.Store(step.leads)
		report, err := replicas.Status(t.Context(), Query{})
		if diff := cmp.Diff(step.want, report.Fleets); err != nil || diff != "" {
			t.Errorf("with a leader %t: %v\n%s", step.leads, err, diff)
		}
	}
}

func TestAReplicaThatCannotAnswerSaysWhy(t *testing.T) {
	for want, replica := range map[string]*standIn{"is not ready": start(t, false), "of another release": start(t, true)} {
		replicas := At("tcp", replica.address())
		if _, err := replicas.Dump(t.Context(), "a"); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), replica.address()) {
			t.Errorf("got %v, want the address and %q", err, want)
		}
		replicas.Close()
	}
}

func TestOnlyCommandsAtTheLoopbackAreAnswered(t *testing.T) {
	service := start(t, true).Config.Handler
	for _, c := range []struct {
		host, origin, body string
		want               int
	}{
		{"localhost", "", "{}", http.StatusOK},
		{"127.0.0.1:18001", "", "{}", http.StatusOK},
		{"[::1]:18001", "", "{}", http.StatusOK},
		{"localhost", "", "{", http.StatusBadRequest},
		{"rebound.example:18001", "", "{}", http.StatusForbidden},
		{"localhost.example", "", "{}", http.StatusForbidden},
		{"localhost", "https://page.example", "{}", http.StatusForbidden},
	} {
		request, response := httptest.NewRequest(http.MethodPost, "/v1/status", strings.NewReader(c.body)), httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		if service.ServeHTTP(response, request); response.Code != c.want {
			body, _ := io.ReadAll(response.Body)
			t.Errorf("%+v: got %d %s", c, response.Code, body)
		}
	}
}

func TestAProxyIsSyncedOnlyOnFreshWord(t *testing.T) {
	current := snapshot.Hash{1}
	running := xds.ProxyState{Config: current}
	for name, c := range map[string]struct {
		sighting peer.Sighting
		config   snapshot.Hash
		want     State
	}{
		"current":          {peer.Sighting{ProxyState: running}, current, Synced},
		"behind":           {peer.Sighting{ProxyState: running}, snapshot.Hash{2}, Pending},
		"silent":           {peer.Sighting{ProxyState: running, Contact: peer.Silent}, current, Pending},
		"unfed":            {peer.Sighting{ProxyState: running, Unfed: "relay"}, current, Pending},
		"nothing to serve": {peer.Sighting{}, snapshot.Hash{}, Pending},
		"bad endpoints":    {peer.Sighting{ProxyState: xds.ProxyState{Config: current, Rejection: xds.Rejection{Type: snapshot.Endpoint, Message: "no"}}}, current, Rejected},
	} {
		if got := proxyOf(c.sighting, c.config, "here").State; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestARelaysTextIsHarmlessInEveryFormat(t *testing.T) {
	const text = "a\u009b\x1bb"
	got := proxyOf(peer.Sighting{
		Witness: peer.Witness{Process: "p", Relay: xds.Identity{Fleet: "contour/a/b"}}, Host: text,
		ProxyState: xds.ProxyState{Node: text, EnvoyVersion: text, Rejection: xds.Rejection{Type: snapshot.Cluster, Message: text}},
	}, snapshot.Hash{1}, "here")
	want := Proxy{Node: "a  b", Replica: "a  b", Relay: true, EnvoyVersion: "a  b", Unsupported: true, State: Rejected, Message: "cluster: a  b"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheTableKeepsOthersTextHarmless(t *testing.T) {
	f := fleetWith("contour/a/b",
		Proxy{Node: "n\x1b[2J", Replica: "r\tr", Relay: true, EnvoyVersion: "1.2.3", Unsupported: true, State: Rejected, Message: "no\r\nway\u202e\u009b!"},
		Proxy{Node: "grpc", State: Synced})
	f.Version, f.Hash = 7, "0123456789abcdef"
	want := `FLEET         VERSION   HASH           PROXIES
contour/a/b   7         0123456789ab   1 synced, 1 rejected
contour/a/c   -         -              0

FLEET         PROXY   REPLICA       ENVOY                 STATE      MESSAGE
contour/a/b   n [2J   r r (relay)   1.2.3 (unsupported)   rejected   no  way  !
contour/a/b   grpc    -             -                     synced

This Pennant supports Envoy 2 to 3.
`
	if diff := cmp.Diff(want, Report{SupportedEnvoy: "2 to 3", Fleets: []Fleet{f, fleetWith("contour/a/c")}}.Table()); diff != "" {
		t.Error(diff)
	}
}
