package snapshot_test

import (
	"slices"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

func TestRebaseEqualsDerivingAgainOrFails(t *testing.T) {
	type resources = []*snapshot.Resource
	cluster := func(name string) resources { return resources{xdstest.Resource(t, xdstest.Cluster(name, time.Second))} }
	moved := resources{xdstest.Resource(t, xdstest.Endpoints("a", xdstest.Loopback(1)))}
	listener := resources{xdstest.Resource(t, xdstest.TCPListener("l", 80, "a"))}
	from := xdstest.Snapshot(t, xdstest.Cluster("a", time.Second), xdstest.Endpoints("a"), xdstest.Endpoints("b"))
	without := func(name string) *snapshot.Snapshot {
		return from.Apply(nil, []snapshot.Ref{{Type: snapshot.Endpoint, Name: name}})
	}
	for name, test := range map[string]struct {
		own resources
		to  *snapshot.Snapshot
		ok  bool
	}{
		"an endpoint moves":            {listener, from.Apply(moved, nil), true},
		"needed endpoints go":          {listener, without("a"), true},
		"a cluster comes":              {listener, from.Apply(cluster("b"), nil), false},
		"it has its own endpoints":     {moved, without("b"), false},
		"it alone needs those that go": {cluster("b"), without("b"), false},
	} {
		got, ok := from.Apply(test.own, nil).Rebase(from, test.to)
		want := test.to.Apply(test.own, nil)
		if ok != test.ok || ok && (got.Hash() != want.Hash() || !slices.Equal(got.Missing(), want.Missing())) {
			t.Errorf("%s: got %s lacking %v (%t), want %s lacking %v (%t)", name, got.Hash(), got.Missing(), ok, want.Hash(), want.Missing(), test.ok)
		}
	}
}
