package frontend_test

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/xds"
)

var owner = fleet.Owner{APIVersion: "v1", Kind: "ConfigMap", Namespace: "default", Name: "web", UID: "1"}

// toy is the least that a front end can be: a ConfigMap is a fleet, with whatever resources the test sets.
type toy struct {
	*frontend.Pipeline
	t        *testing.T
	cache    *xds.Cache
	messages []proto.Message
	state    frontend.State
}

func newToy(t *testing.T) *toy {
	y := &toy{t: t, cache: xds.NewCache()}
	declare := func(b *frontend.Builder) {
		objects := frontend.Watch(b, &corev1.ConfigMap{})
		fleets := graph.FlatMap(objects, graph.Deep, func(*graph.Reader, frontend.Name, *corev1.ConfigMap) map[fleet.ID]frontend.Fleet {
			return map[fleet.ID]frontend.Fleet{owner.ID(): {Owner: owner, Relay: owner}}
		})
		resources := graph.FlatMap(objects, frontend.Resource.Equal, func(*graph.Reader, frontend.Name, *corev1.ConfigMap) map[frontend.ResourceKey]frontend.Resource {
			resources := map[frontend.ResourceKey]frontend.Resource{}
			for _, m := range y.messages {
				value := xdstest.Resource(t, m)
				resources[frontend.ResourceKey{Fleet: owner.ID(), Ref: value.Ref()}] = frontend.Resource{Value: value}
			}
			return resources
		})
		graph.Watch(b.Serve("configmap", fleets, resources, nil), func(_ fleet.ID, state frontend.State, _ bool) { y.state = state })
	}
	y.Pipeline = frontend.NewPipeline([]frontend.FrontEnd{{Declare: declare}}, frontend.Options{Cache: y.cache, Log: slog.New(slog.DiscardHandler)})
	return y
}

func (y *toy) serve(messages ...proto.Message) frontend.State {
	y.messages = messages
	y.Sources.Put(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: owner.Namespace, Name: owner.Name}})
	return y.settle()
}

func (y *toy) settle() frontend.State {
	if err := y.Graph.Settle(y.t.Context()); err != nil {
		y.t.Fatal(err)
	}
	return y.state
}

func TestASnapshotThatWouldStallEnvoyIsNotPublished(t *testing.T) {
	y := newToy(t)
	sound := []proto.Message{xdstest.Cluster("a", time.Second), xdstest.Endpoints("a"), xdstest.TCPListener("l", 80, "a")}
	y.serve(sound...)
	want := xdstest.Snapshot(t, sound...).Hash()
	for _, extra := range []proto.Message{xdstest.Cluster("no-endpoints", time.Second), xdstest.HTTPListener("m", 81, "no-routes"), xdstest.TCPListener("m", 80, "a")} {
		state := y.serve(append(sound[:3:3], extra)...)
		if y.cache.Snapshot(owner.ID().String()).Hash() != want || state.Resources.Reason != "InvalidConfiguration" || state.Proven {
			t.Errorf("with %v: the snapshot changed, or the state is %+v", extra, state)
		}
	}
	if state := y.serve(sound...); state.Resources.Exists() {
		t.Errorf("the fault stays: %v", state.Resources)
	}
}

func TestAReconnectDoesNotUnsetProgrammed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		y := newToy(t)
		y.serve()
		observe := func(stream uint64, connected, accepted bool) {
			proxy := xds.ProxyState{Fleet: owner.ID().String(), UID: "1", Node: "pod", Stream: stream, Connected: connected}
			if accepted {
				proxy.Config = xdstest.Snapshot(t).ConfigHash()
			}
			y.Proxies.Observe(proxy)
		}
		expect := func(when, reason string, proxies int32) {
			t.Helper()
			if state := y.settle(); state.Programmed.Reason != reason || state.ConnectedProxies != proxies {
				t.Fatalf("%s: %d proxies and %+v, want %d and %q", when, state.ConnectedProxies, state.Programmed, proxies, reason)
			}
		}
		observe(1, true, false)
		expect("on connecting", "Pending", 1)
		observe(1, true, true)
		observe(1, false, true)
		expect("between streams", "", 1)
		observe(2, true, false)
		expect("on reconnecting", "", 1)
		observe(2, true, true)
		expect("once back", "", 1)
		observe(2, false, true)
		time.Sleep(time.Minute) // of the test's own clock
		expect("when gone for good", "NoProxies", 0)
	})
}

func TestStuckAndSingleTypeStreams(t *testing.T) {
	y := newToy(t)
	y.serve()
	stream := xds.ProxyState{Fleet: owner.ID().String(), UID: "1", Node: "pod", Connected: true}
	single, rejecting, stuck := stream, stream, stream
	single.Stream, single.SingleType, single.Config = 1, true, xdstest.Snapshot(t).ConfigHash()
	rejecting.Stream, rejecting.SingleType, rejecting.Rejection.Message = 1, true, "no"
	stuck.Stream, stuck.Stuck = 2, true
	for i, step := range []struct {
		stream xds.ProxyState
		reason string
	}{{single, "NoProxies"}, {stuck, "Stuck"}, {rejecting, "Rejected"}, {single, "Stuck"}} {
		y.Proxies.Observe(step.stream)
		if got := y.settle().Programmed; got.Reason != step.reason {
			t.Fatalf("step %d: got %v, want %s", i, got, step.reason)
		}
	}
}
