package frontend_test

import (
	"log/slog"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

var base, otherBase = fleet.ID{Kind: "pod", Namespace: "one"}, fleet.ID{Kind: "pod", Namespace: "two"}

// layers is a front end whose fleets and resources the test sets. A ConfigMap's event has them read.
type layers struct {
	*frontend.Pipeline
	t         *testing.T
	cache     *xds.Cache
	fleets    map[fleet.ID]frontend.Fleet
	resources map[frontend.ResourceKey]frontend.Resource
	stateOf   func(fleet.ID) (frontend.State, bool)
}

func newLayers(t *testing.T) *layers {
	l := &layers{t: t, cache: xds.NewCache(), fleets: map[fleet.ID]frontend.Fleet{}, resources: map[frontend.ResourceKey]frontend.Resource{}}
	declare := func(b *frontend.Builder) {
		events := frontend.Watch(b, &corev1.ConfigMap{})
		l.stateOf = graph.Mirror(b.ServePods(
			graph.FlatMap(events, graph.Deep, func(*graph.Reader, frontend.Name, *corev1.ConfigMap) map[fleet.ID]frontend.Fleet { return l.fleets }),
			graph.FlatMap(events, frontend.Resource.Equal, func(*graph.Reader, frontend.Name, *corev1.ConfigMap) map[frontend.ResourceKey]frontend.Resource {
				return l.resources
			})))
	}
	l.Pipeline = frontend.NewPipeline([]frontend.FrontEnd{{Declare: declare}}, frontend.Options{Cache: l.cache, Log: slog.New(slog.DiscardHandler)})
	return l
}

func (l *layers) lay(name string, over fleet.ID) fleet.ID {
	o := fleet.Owner{Kind: "pod", Namespace: "default", Name: name, UID: "1"}
	l.fleets[o.ID()] = frontend.Fleet{Owner: o, Base: over}
	return o.ID()
}

func (l *layers) put(id fleet.ID, messages ...proto.Message) {
	for _, m := range messages {
		value := xdstest.Resource(l.t, m)
		l.resources[frontend.ResourceKey{Fleet: id, Ref: value.Ref()}] = frontend.Resource{Value: value}
	}
}

func (l *layers) remove(id fleet.ID, t snapshot.Type, name string) {
	delete(l.resources, frontend.ResourceKey{Fleet: id, Ref: snapshot.Ref{Type: t, Name: name}})
}

func (l *layers) expect(id fleet.ID, reason string, messages ...proto.Message) {
	l.t.Helper()
	l.Sources.Put(&corev1.ConfigMap{})
	if err := l.Graph.Settle(l.t.Context()); err != nil {
		l.t.Fatal(err)
	}
	got, want := l.cache.Snapshot(id.String()), xdstest.Snapshot(l.t, messages...)
	for _, t := range snapshot.Types() {
		for has, wanted := range got.Diff(want, t) {
			l.t.Errorf("%s has %v, want %v", id, has, wanted)
		}
	}
	if state, _ := l.stateOf(id); state.Resources.Reason != reason {
		l.t.Errorf("%s has the fault %v, want the reason %q", id, state.Resources, reason)
	}
}

func TestAFleetsOwnResourcesAreLaidOverItsBase(t *testing.T) {
	l := newLayers(t)
	common, special := xdstest.Cluster("a", time.Second), xdstest.Cluster("a", time.Minute)
	before, after, listener := xdstest.Endpoints("a"), xdstest.Endpoints("a", xdstest.Loopback(1)), xdstest.TCPListener("l", 80, "a")
	plain, fancy := l.lay("plain", base), l.lay("fancy", base)
	l.put(base, common, before)
	l.put(fancy, special, listener)
	l.expect(plain, "", common, before)
	l.expect(fancy, "", special, before, listener)
	if l.cache.Snapshot(base.String()) != nil {
		t.Error("the base itself is served")
	}

	l.put(base, after)
	l.expect(plain, "", common, after)
	l.expect(fancy, "", special, after, listener)
	ref := snapshot.Ref{Type: snapshot.Endpoint, Name: "a"}
	if l.cache.Snapshot(plain.String()).Get(ref) != l.cache.Snapshot(fancy.String()).Get(ref) {
		t.Error("each fleet has its own copy of the base's resource")
	}

	l.remove(fancy, snapshot.Cluster, "a")
	l.expect(fancy, "", common, after, listener)

	l.put(otherBase, special, before)
	l.expect(l.lay("fancy", otherBase), "", special, before, listener)
	l.expect(plain, "", common, after)
}

func TestAFleetIsJudgedTogetherWithItsBase(t *testing.T) {
	l := newLayers(t)
	cluster, endpoints := xdstest.Cluster("a", time.Second), xdstest.Endpoints("a")
	needy, plain := l.lay("needy", base), l.lay("plain", base)
	l.put(base, endpoints)
	l.put(needy, cluster)
	l.expect(needy, "", cluster, endpoints)

	// Without its assignment the cluster would stall Envoy, so that fleet alone keeps what it has.
	l.remove(base, snapshot.Endpoint, "a")
	l.expect(needy, "InvalidConfiguration", cluster, endpoints)
	l.expect(plain, "")

	l.resources[frontend.ResourceKey{Fleet: base, Ref: snapshot.Ref{Type: snapshot.Listener, Name: "l"}}] = frontend.Resource{Fault: status.Faultf("Broken", "it is")}
	l.expect(plain, "Broken")
}
