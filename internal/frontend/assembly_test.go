package frontend

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

func TestPastTheLimitOnlyEndpointsChange(t *testing.T) {
	const limit = 3
	changes := func(present bool, messages ...proto.Message) (all []graph.Change[ResourceKey, Resource]) {
		for _, m := range messages {
			value := xdstest.Resource(t, m)
			change := graph.Change[ResourceKey, Resource]{Key: ResourceKey{Ref: value.Ref()}, Present: present}
			if present {
				change.Value.Value = value
			}
			all = append(all, change)
		}
		return all
	}
	expect := func(a assembly, reason string, want *snapshot.Snapshot) {
		t.Helper()
		if got, fault := a.publishable(); fault.Reason != reason || (got == nil) != (want == nil) || got.Hash() != want.Hash() {
			t.Fatalf("got %v and %v, want %v and %q", got.Hash(), fault, want.Hash(), reason)
		}
	}
	cluster, edited, listener := xdstest.Cluster("a", time.Second), xdstest.Cluster("a", time.Minute), xdstest.TCPListener("l", 80, "a")
	moved, extra := xdstest.Endpoints("a", xdstest.Loopback(1)), []proto.Message{xdstest.Cluster("b", time.Second), xdstest.Endpoints("b")}

	a := assembly{}.with(changes(true, cluster, xdstest.Endpoints("a"), listener), limit)
	expect(a, "", xdstest.Snapshot(t, cluster, xdstest.Endpoints("a"), listener))
	a = a.with(changes(true, extra...), limit).with(changes(true, edited, moved), limit)
	expect(a, "ResourceLimitExceeded", xdstest.Snapshot(t, cluster, moved, listener))
	expect(a.with(changes(false, extra...), limit), "", xdstest.Snapshot(t, edited, moved, listener))

	// A process that starts past the limit must not send an empty configuration.
	expect(assembly{}.with(changes(true, append(extra, cluster, moved)...), limit), "ResourceLimitExceeded", nil)
}
