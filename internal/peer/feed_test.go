package peer

import (
	"context"
	"fmt"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// clusters returns those numbered from first to last.
func clusters(t *testing.T, first, last int) *snapshot.Snapshot {
	var messages []proto.Message
	for i := first; i <= last; i++ {
		name := fmt.Sprint("cluster-", i)
		messages = append(messages, xdstest.Cluster(name, time.Second), xdstest.Endpoints(name, xdstest.Loopback(i+1)))
	}
	return xdstest.Snapshot(t, messages...)
}

func (c *central) publish(owner fleet.Owner, name string, s *snapshot.Snapshot) {
	c.Feeds.Publish(pki.IdentityOf(owner), name, "uid", s)
}

func startMirror(t *testing.T, c *central, own pki.Holder) *Mirror {
	m, address := NewMirror(xds.NewCache()), c.address
	background(t, func(ctx context.Context) { m.Run(ctx, address, own, quiet) })
	return m
}

func awaitSnapshot(t *testing.T, m *Mirror, name string, want *snapshot.Snapshot) {
	t.Helper()
	eventually(t, func() error {
		if got := m.cache.Snapshot(name); (got == nil) != (want == nil) || got.Hash() != want.Hash() {
			return fmt.Errorf("%s has the snapshot %s, want %s", name, got.Hash(), want.Hash())
		}
		return nil
	})
}

func subscribe(t *testing.T, c *central, own pki.Holder, s subscription) transport {
	stream := must(open(t.Context(), c.address, methodFeed, own))
	_ = send(stream, s)
	return stream
}

func TestARelayHasItsOwnersFleetsAndNoOthers(t *testing.T) {
	t.Parallel()
	a, one, two, none := newAuthority(), clusters(t, 0, 3), clusters(t, 2, 5), &snapshot.Snapshot{}
	c := newCentral(a).start(t)
	c.publish(mine, "a", one)
	c.publish(mine, "held", nil)
	c.publish(mine, "empty", none)
	c.publish(theirs, "b", two)
	m := startMirror(t, c, holderOf(a.IssueRelay(mine)))
	if grace, _ := m.Await(t.Context()); grace != time.Hour {
		t.Errorf("the removal grace is %v, want the replica's", grace)
	}
	if m.cache.Snapshot("a").Hash() != one.Hash() || m.cache.Snapshot("empty") == nil || m.cache.Snapshot("held") != nil || m.cache.Snapshot("b") != nil {
		t.Fatal("the relay is whole, but does not have exactly its own snapshots")
	}

	c.publish(mine, "held", two)
	awaitSnapshot(t, m, "held", two)
	c.publish(mine, "a", two)
	awaitSnapshot(t, m, "a", two)
	c.Feeds.Publish(pki.IdentityOf(mine), "a", "another uid", one)
	awaitSnapshot(t, m, "a", one)
	c.publish(theirs, "a", one)
	awaitSnapshot(t, m, "a", nil)
	c.publish(mine, "b", two)
	awaitSnapshot(t, m, "b", two)
}

func TestARelayWithNothingToServeIsNotWhole(t *testing.T) {
	m := NewMirror(xds.NewCache())
	for i, c := range []change{{Fleet: "a", UID: "1"}, {Fleet: "a", UID: "1", Afresh: true, Difference: new(snapshot.Snapshot).Difference(clusters(t, 0, 0))}} {
		if err := m.apply(c, nil); err != nil {
			t.Fatal(err)
		}
		m.checkWhole(0)
		if whole := isClosed(m.whole); whole != (i == 1) {
			t.Errorf("after change %d, whole is %t", i, whole)
		}
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func TestARelayResumesAtAReplicaThatHasNoHistory(t *testing.T) {
	t.Parallel()
	a, before, after := newAuthority(), clusters(t, 0, 199), clusters(t, 2, 201)
	first := newCentral(a).start(t)
	first.publish(mine, "changes", before)
	first.publish(mine, "stays", before)
	first.publish(mine, "goes", before)
	m := startMirror(t, first, holderOf(a.IssueRelay(mine)))
	m.Await(t.Context())
	first.stop()

	// This one does not know the owner yet, which must not pass for a removal.
	second := newCentral(a)
	second.address = first.address
	second.start(t)
	eventually(t, func() error {
		if second.written.Load() == 0 {
			return fmt.Errorf("the relay has not come back")
		}
		return nil
	})
	second.stop()
	awaitSnapshot(t, m, "goes", before)

	third := newCentral(a)
	third.address = first.address
	third.publish(mine, "changes", after)
	third.publish(mine, "stays", before)
	third.start(t)
	awaitSnapshot(t, m, "changes", after)
	awaitSnapshot(t, m, "goes", nil)
	awaitSnapshot(t, m, "stays", before)
	if whole, resumed := first.written.Load()/3, third.written.Load(); resumed > whole/3 {
		t.Errorf("resuming took %d bytes, and one whole snapshot %d", resumed, whole)
	}
}

func TestASlowRelaySkipsToTheNewest(t *testing.T) {
	t.Parallel()
	a := newAuthority()
	c := newCentral(a).start(t)
	c.publish(mine, "a", clusters(t, 0, 0))
	stream, m := subscribe(t, c, holderOf(a.IssueRelay(mine)), subscription{}), NewMirror(xds.NewCache())
	for _, last := range []int{0, 5} {
		if err := m.apply(must(receive[update](stream)).Changes[0], nil); err != nil {
			t.Fatal(err)
		}
		if got := m.cache.Snapshot("a").Len(snapshot.Cluster); got != last+1 {
			t.Fatalf("the relay has %d clusters, want %d", got, last+1)
		}
		for i := 1; i <= 5; i++ {
			c.publish(mine, "a", clusters(t, 0, i))
		}
		_ = send(stream, empty{})
	}
}

func TestARelayThatCannotApplyADifferenceStartsAfresh(t *testing.T) {
	t.Parallel()
	a, want := newAuthority(), clusters(t, 0, 5)
	c := newCentral(a).start(t)
	c.publish(mine, "a", clusters(t, 0, 3))
	m := startMirror(t, c, holderOf(a.IssueRelay(mine)))
	m.Await(t.Context())
	m.cache.Publish("a", "uid", clusters(t, 7, 9))
	c.publish(mine, "a", want)
	awaitSnapshot(t, m, "a", want)
}

func TestOnlyAnOwnersRelayIsServed(t *testing.T) {
	t.Parallel()
	a, earlier := newAuthority(), mine
	earlier.UID = "0"
	c := newCentral(a).start(t)
	c.publish(mine, "a", clusters(t, 0, 0))
	background(t, c.Register.Run)
	foreign := must(newAuthority().IssueRelay(mine))
	foreign["ca.crt"] = must(a.Issue(mine))["ca.crt"]
	for name, test := range map[string]struct {
		own          pki.Holder
		feed, report codes.Code
	}{
		"its relay":                 {holderOf(a.IssueRelay(mine)), codes.OK, codes.OK},
		"its Envoy":                 {holderOf(a.Issue(mine)), codes.PermissionDenied, codes.PermissionDenied},
		"a replica":                 {a.Own, codes.PermissionDenied, codes.OK},
		"an earlier owner's relay":  {holderOf(a.IssueRelay(earlier)), codes.NotFound, codes.NotFound},
		"a relay of no known owner": {holderOf(a.IssueRelay(theirs)), codes.NotFound, codes.NotFound},
		"a relay of another CA":     {holderOf(foreign, nil), codes.Unavailable, codes.Unavailable},
	} {
		stream, err := open(t.Context(), c.address, methodFeed, test.own)
		if err == nil {
			_ = send(stream, subscription{})
			_, err = receive[update](stream)
		}
		expectCode(t, name+", fed", err, test.feed)
		_, err = introduce(t.Context(), c.address, test.own, introduction{Process: name})
		expectCode(t, name+", reporting", err, test.report)
	}
}

func TestARelaysStreamsEndWithItsOwnerOrCertificate(t *testing.T) {
	t.Parallel()
	for _, want := range []codes.Code{codes.NotFound, codes.Unauthenticated} {
		a := newAuthority()
		c := newCentral(a).start(t)
		c.publish(mine, "a", clusters(t, 0, 0))
		background(t, c.Register.Run)
		must(c.Own.ClientTLS()) // The replica's own certificate is to last.
		if want == codes.Unauthenticated {
			a.LeafLifetime = 4 * time.Second
		}
		own := holderOf(a.IssueRelay(mine))
		feed, reports := subscribe(t, c, own, subscription{}), must(introduce(t.Context(), c.address, own, introduction{Process: "p"}))
		must(receive[update](feed))
		_ = send(feed, empty{})
		if want == codes.NotFound {
			c.Feeds.Publish(xds.Identity{}, "a", "", nil)
			if last := must(receive[update](feed)); !last.Changes[0].Removed {
				t.Errorf("the last update is %+v, want a removal", last)
			}
			_ = send(feed, empty{})
		}
		expectCode(t, "the feed", awaitEnd(feed), want)
		expectCode(t, "the report", awaitEnd(reports), want)
	}
}

func TestAnOwnersCallsAreBounded(t *testing.T) {
	var feeds Feeds
	feeds.Publish(pki.IdentityOf(mine), "a", "1", nil)
	feeds.Publish(pki.IdentityOf(theirs), "b", "1", nil)
	admit := func(owner fleet.Owner, want codes.Code) func() {
		t.Helper()
		_, leave, err := feeds.admit(pki.IdentityOf(owner), methodFeed)
		expectCode(t, owner.Name, err, want)
		return leave
	}
	var leave func()
	for range 256 {
		leave = admit(mine, codes.OK)
	}
	admit(mine, codes.ResourceExhausted)
	admit(theirs, codes.OK)
	leave()
	admit(mine, codes.OK)
}

func TestAStaleReplicaFeedsOnlyARelayThatHasNothing(t *testing.T) {
	t.Parallel()
	a := newAuthority()
	c, own := newCentral(a).start(t), holderOf(a.IssueRelay(mine))
	c.publish(mine, "a", clusters(t, 0, 0))
	holder := subscription{Holdings: []holding{{Fleet: "a", UID: "uid", Hash: clusters(t, 0, 1).Hash()}}}
	fed := func(s subscription) transport {
		stream := subscribe(t, c, own, s)
		if first := must(receive[update](stream)); first.Changes[0].Difference == nil {
			t.Errorf("the first update is %+v, want a snapshot", first)
		}
		_ = send(stream, empty{})
		return stream
	}
	expectEnd := func(what string, stream transport) {
		t.Helper()
		_, err := receive[update](stream)
		expectCode(t, what, err, codes.Unavailable)
	}
	earlier := fed(holder)
	c.Feeds.SetStale(true)
	expectEnd("an open feed", earlier)
	expectEnd("a relay that has a snapshot", subscribe(t, c, own, holder))
	expectEnd("an empty relay, once fed", fed(subscription{}))
	c.Feeds.SetStale(false)
	fed(holder)
}
