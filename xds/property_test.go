package xds

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"

	"github.com/pennant/pennant/snapshot"
)

// model is a proxy that treats responses as Envoy does, behind a network that
// delays both directions.
type model struct {
	*wire
	bad    map[snapshot.Hash]bool
	outbox []proto.Message

	held     map[snapshot.Ref]*snapshot.Resource
	warming  map[string]bool // clusters that await their endpoints
	active   map[string]bool // clusters that can take requests
	names    map[snapshot.Type][]string
	nonces   map[snapshot.Type]string
	withheld []*status.Status // verdicts on clusters, while any warms
	heldBack []string         // and their nonces

	clustersDue bool // this stream has not asked for clusters yet
}

func (m *model) connect() {
	m.reconnect()
	m.outbox, m.withheld, m.heldBack = nil, nil, nil
	m.clustersDue = true
	m.answerClusters()
	for _, t := range []snapshot.Type{snapshot.Endpoint, snapshot.Listener, snapshot.Route} {
		m.open(t)
	}
}

// open sends the first request of a type on a stream.
func (m *model) open(t snapshot.Type) {
	if m.variant == stateOfTheWorld {
		m.outbox = append(m.outbox, &discoveryv3.DiscoveryRequest{TypeUrl: t.URL(), ResourceNames: m.names[t], ResponseNonce: m.nonces[t], VersionInfo: "earlier"})
		return
	}
	listed := map[string]string{}
	for ref, r := range m.held {
		if ref.Type == t {
			listed[ref.Name] = r.Hash().String()
		}
	}
	m.outbox = append(m.outbox, &discoveryv3.DeltaDiscoveryRequest{TypeUrl: t.URL(), ResourceNamesSubscribe: m.names[t], InitialResourceVersions: listed})
}

func (m *model) deliverRequest() {
	r := m.outbox[0]
	m.outbox = m.outbox[1:]
	m.t.Logf("> %v", r)
	m.request(r)
}

func (m *model) deliverResponse() {
	r := m.inbox[0]
	m.inbox = m.inbox[1:]
	m.t.Logf("< %s %s %v removing %v", r.nonce, r.typ, r.resources, r.removed)
	gone := r.removed
	if m.variant == stateOfTheWorld {
		for ref := range m.held {
			if ref.Type == r.typ && !slices.ContainsFunc(r.resources, func(x *snapshot.Resource) bool { return x.Ref() == ref }) {
				gone = append(gone, ref.Name)
			}
		}
	}
	for _, name := range gone {
		if r.typ == snapshot.Endpoint && m.variant == delta && m.warming[name] {
			delete(m.warming, name) // It goes live with no hosts.
		}
		if isRoot(r.typ) {
			delete(m.held, snapshot.Ref{Type: r.typ, Name: name})
			delete(m.warming, name)
			delete(m.active, name)
		}
	}
	var failure *status.Status
	for _, resource := range r.resources {
		if m.bad[resource.Hash()] {
			failure = &status.Status{Message: "bad"}
		} else if isRoot(r.typ) || failure == nil && slices.Contains(m.names[r.typ], resource.Ref().Name) {
			m.apply(resource)
		}
	}
	m.follow(snapshot.Endpoint)
	m.follow(snapshot.Route)
	if r.typ == snapshot.Cluster {
		m.withheld, m.heldBack = append(m.withheld, failure), append(m.heldBack, r.nonce)
	}
	m.answerClusters()
	if r.typ != snapshot.Cluster {
		m.reply(r.typ, r.nonce, failure)
	}
}

func (m *model) apply(r *snapshot.Resource) {
	ref := r.Ref()
	switch {
	case ref.Type == snapshot.Cluster && !r.Equal(m.held[ref]):
		m.warming[ref.Name] = true
	case ref.Type == snapshot.Endpoint && m.warming[ref.Name]:
		delete(m.warming, ref.Name)
		m.active[ref.Name] = true
	}
	m.held[ref] = r
}

func (m *model) answerClusters() {
	if len(m.warming) > 0 {
		return
	}
	if m.clustersDue {
		m.clustersDue = false
		m.open(snapshot.Cluster)
	}
	var merged *status.Status
	for i, failure := range m.withheld {
		if failure != nil || m.variant == delta {
			merged = failure
		}
		if m.variant == delta || i == len(m.withheld)-1 {
			m.reply(snapshot.Cluster, m.heldBack[i], merged)
		}
	}
	m.withheld, m.heldBack = nil, nil
}

func (m *model) reply(t snapshot.Type, nonce string, failure *status.Status) {
	if m.nonces[t] = nonce; m.variant == delta {
		m.outbox = append(m.outbox, &discoveryv3.DeltaDiscoveryRequest{TypeUrl: t.URL(), ResponseNonce: nonce, ErrorDetail: failure})
	} else {
		m.outbox = append(m.outbox, &discoveryv3.DiscoveryRequest{TypeUrl: t.URL(), ResourceNames: m.names[t], ResponseNonce: nonce, ErrorDetail: failure})
	}
}

// follow subscribes to the children that held resources name.
func (m *model) follow(t snapshot.Type) {
	wanted := map[string]bool{}
	for _, r := range m.held {
		for _, ref := range r.References() {
			if ref.Type == t {
				wanted[ref.Name] = true
			}
		}
	}
	before, after := m.names[t], slices.Sorted(maps.Keys(wanted))
	if m.names[t] = after; slices.Equal(before, after) {
		return
	}
	for _, name := range without(before, after) {
		delete(m.held, snapshot.Ref{Type: t, Name: name})
	}
	if m.variant == stateOfTheWorld {
		m.reply(t, m.nonces[t], nil)
		return
	}
	m.outbox = append(m.outbox, &discoveryv3.DeltaDiscoveryRequest{
		TypeUrl: t.URL(), ResourceNamesSubscribe: without(after, before), ResourceNamesUnsubscribe: without(before, after),
	})
}

// checkRoutes is the promise that no request fails.
func (m *model) checkRoutes() {
	for _, r := range m.held {
		for _, ref := range r.References() {
			if ref.Type == snapshot.Cluster && !m.active[ref.Name] {
				m.t.Fatalf("%s names %s, which cannot take requests", r, ref)
			}
		}
	}
}

// keepsCreditedCluster reports whether a removed cluster was never acknowledged.
// Such a cluster can go at the end of its grace period while routes are held.
func (m *model) keepsCreditedCluster() bool {
	clusters := &m.session.subs[snapshot.Cluster]
	for name := range clusters.kept {
		if clusters.unacked[name].credited {
			return true
		}
	}
	return false
}

func (m *model) drain(check func()) {
	for steps := 0; len(m.inbox)+len(m.outbox) > 0; steps++ {
		if steps > 10000 {
			m.t.Fatalf("the exchange does not end")
		}
		if len(m.outbox) > 0 {
			m.deliverRequest()
		} else {
			m.deliverResponse()
		}
		check()
	}
}

// drawSnapshot returns a snapshot with nothing missing. Revision 9 is rejected.
func drawSnapshot(t *rapid.T, resource func(string) *snapshot.Resource, revisions []int) *snapshot.Snapshot {
	var resources []*snapshot.Resource
	add := func(format string, args ...any) {
		spec := strings.Replace(fmt.Sprintf(format, args...), "@", fmt.Sprint("@", rapid.SampledFrom(revisions).Draw(t, "revision")), 1)
		resources = append(resources, resource(spec))
	}
	some := func(names ...string) []string {
		return rapid.SliceOfNDistinct(rapid.SampledFrom(names), 1, -1, rapid.ID).Draw(t, "names")
	}
	clusters := some("w", "x", "y", "z")
	for _, name := range clusters {
		add("cluster/%s@", name)
		resources = append(resources, resource(fmt.Sprintf("endpoint/%s@%d", name, rapid.IntRange(0, 1).Draw(t, "endpoints"))))
	}
	for _, name := range some("1", "2", "3") {
		cluster := rapid.SampledFrom(clusters).Draw(t, "cluster")
		if name == "3" {
			add("listener/l%s@:8%[1]s>cluster/%s", name, cluster)
		} else {
			add("listener/l%s@:8%[1]s>route/r%[1]s", name)
			add("route/r%s@>cluster/%s", name, cluster)
		}
	}
	t.Logf("publish %v", resources)
	return (*snapshot.Snapshot)(nil).Apply(resources, nil)
}

func TestAnyHistoryEndsInTheCurrentSnapshot(t *testing.T) {
	built, decoded := map[string]*snapshot.Resource{}, map[string]*snapshot.Resource{}
	for label, v := range variants {
		t.Run(label, rapid.MakeCheck(func(rt *rapid.T) {
			m := &model{
				wire: newWire(rt, v), bad: map[snapshot.Hash]bool{}, held: map[snapshot.Ref]*snapshot.Resource{},
				warming: map[string]bool{}, active: map[string]bool{}, names: map[snapshot.Type][]string{}, nonces: map[snapshot.Type]string{},
			}
			m.decoded = decoded
			runHistory(rt, m, func(spec string) *snapshot.Resource {
				if built[spec] == nil {
					built[spec], _ = build(t, spec)
				}
				m.bad[built[spec].Hash()] = strings.Contains(spec, "@9")
				return built[spec]
			})
		}))
	}
}

func runHistory(t *rapid.T, m *model, resource func(string) *snapshot.Resource) {
	good := []int{0, 0, 1}
	revisions := rapid.SampledFrom([][]int{good, {0, 0, 0, 1, 1, 9}}).Draw(t, "revisions")
	// A state-of-the-world proxy may serve a rejected cluster in a form that it
	// never acknowledged. The rejection then stays for the cluster's grace period.
	prompt := m.variant == delta || len(revisions) == len(good)
	// Nor does it say which clusters it has when it reconnects. If a rejection
	// kept one beyond its grace period, the server no longer knows of it.
	overdue, promised := false, true
	check := func() {
		if promised {
			m.checkRoutes()
		}
	}
	m.publish(drawSnapshot(t, resource, good))
	m.connect()
	for range rapid.IntRange(0, 150).Draw(t, "steps") {
		switch action := rapid.IntRange(0, 19).Draw(t, "action"); {
		case action < 7 && len(m.outbox) > 0:
			m.deliverRequest()
		case action < 14 && len(m.inbox) > 0:
			m.deliverResponse()
		case action == 14:
			m.drain(check)
		case action == 15:
			m.drain(check) // The grace period is long beside the network's delay.
			overdue = m.variant == stateOfTheWorld && m.last.rejection != Rejection{}
			promised = promised && (!overdue || !m.keepsCreditedCluster())
			m.wait(testGrace / 2)
		case action == 16:
			promised = promised && !overdue
			m.connect()
		case action > 16:
			m.publish(drawSnapshot(t, resource, revisions))
		}
		check()
	}
	final := drawSnapshot(t, resource, good)
	m.publish(final)
	m.drain(check)
	checkReport := func() {
		if m.last.config != final.ConfigHash() || m.last.rejection != (Rejection{}) {
			t.Fatalf("the proxy is reported as %+v, want it to run %s", m.last, final.ConfigHash())
		}
	}
	if prompt {
		checkReport()
	}
	m.wait(testGrace + time.Second)
	m.drain(check)
	checkReport()
	if got := (*snapshot.Snapshot)(nil).Apply(slices.Collect(maps.Values(m.held)), nil); got.Hash() != final.Hash() || len(m.warming) > 0 {
		t.Fatalf("the proxy holds %v with %v warming, which is not the current snapshot", m.held, m.warming)
	}
	for _, sub := range m.session.subs {
		if len(sub.pending)+len(sub.kept)+len(sub.unacked)+len(sub.flights)+len(sub.retries) > 0 {
			t.Fatalf("state is left over: %+v", sub)
		}
	}
}
