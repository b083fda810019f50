package xds_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

// tally is an observer that remembers everything.
type tally struct {
	mu             sync.Mutex
	sent, rejected []snapshot.Type
	accepted       map[snapshot.Type][]time.Duration
}

func (o *tally) Sent(t snapshot.Type) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sent = append(o.sent, t)
}

func (o *tally) Rejected(t snapshot.Type) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.rejected = append(o.rejected, t)
}

func (o *tally) Accepted(t snapshot.Type, after time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.accepted[t] = append(o.accepted[t], after)
}

// observed is a server with one proxy.
type observed struct {
	*testing.T
	*server
	tally *tally
}

func observe(t *testing.T) observed {
	o := &tally{accepted: map[snapshot.Type][]time.Duration{}}
	return observed{t, serve(t, xds.Options{Observer: xds.Observer{Sent: o.Sent, Accepted: o.Accepted, Rejected: o.Rejected}}), o}
}

// span holds the instant of a publish between two readings of the clock, so
// that what is measured from it has bounds which no load on the machine breaks.
type span struct{ before, after time.Time }

func (o observed) publish(s *snapshot.Snapshot) span {
	before := time.Now()
	o.Publish("edge", "1", s)
	return span{before, time.Now()}
}

func (o observed) awaitHealth(ok func(xds.StreamHealth) bool) {
	o.Helper()
	testkit.Eventually(o.T, func() error {
		if all := slices.Collect(o.ads.Streams()); len(all) != 1 || !ok(all[0]) {
			return fmt.Errorf("the streams are %+v", all)
		}
		return nil
	})
}

func inSync(h xds.StreamHealth) bool { return h.Behind == 0 && !h.Rejecting }

func (o observed) wantBehindSince(change span) {
	o.Helper()
	least := time.Since(change.after)
	behind := slices.Collect(o.ads.Streams())[0].Behind
	if most := time.Since(change.before); behind < least || behind > most {
		o.Errorf("the proxy is %v behind, want %v to %v", behind, least, most)
	}
}

// accept acknowledges a response, and wants it to be the nth change of its type.
func (o observed) accept(c *xdstest.Client, r *xdstest.Response, n int, change span) {
	o.Helper()
	least := time.Since(change.after)
	must(o.T, c.Ack(r))
	var got []time.Duration
	testkit.Eventually(o.T, func() error {
		o.tally.mu.Lock()
		defer o.tally.mu.Unlock()
		if got = slices.Clone(o.tally.accepted[r.Type]); len(got) < n {
			return fmt.Errorf("the accepted changes are %v, want %d", got, n)
		}
		return nil
	})
	if most := time.Since(change.before); len(got) != n || got[n-1] < least || got[n-1] > most {
		o.Errorf("the accepted changes are %v, want %d, the last from %v to %v", got, n, least, most)
	}
}

func TestAChangeIsTimedFromItsPublish(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		o := observe(t)
		at := func(port int) *snapshot.Snapshot {
			return xdstest.Snapshot(t, xdstest.Endpoints("web", xdstest.Loopback(port)))
		}
		o.publish(at(1))
		c := subscribe(t, o.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Endpoint, "web")
		first := receive(t, c, "web")
		o.awaitHealth(func(h xds.StreamHealth) bool { return h.Behind > 0 })
		must(t, c.Ack(first))
		o.awaitHealth(inSync)

		// One reply to two responses counts from the older, and leaves the proxy behind by the third alone.
		oldest := o.publish(at(2))
		receive(t, c, "web")
		o.publish(at(3))
		second := receive(t, c, "web")
		newest := o.publish(at(4))
		third := receive(t, c, "web")
		o.wantBehindSince(oldest)
		o.accept(c, second, 1, oldest)
		o.wantBehindSince(newest)
		o.accept(c, third, 2, newest)
		o.awaitHealth(inSync)

		// A repeated rejection counts once.
		o.publish(at(5))
		bad := receive(t, c, "web")
		must(t, c.Nack(bad, "no"))
		must(t, c.Nack(bad, "no"))
		o.awaitHealth(func(h xds.StreamHealth) bool { return h.Rejecting && h.Behind == 0 })
		mended := o.publish(at(6))
		o.accept(c, receive(t, c, "web"), 3, mended)
		o.awaitHealth(inSync)

		o.stop()
		if sent, rejected := o.tally.sent, o.tally.rejected; len(sent) != 6 || !slices.Equal(rejected, []snapshot.Type{snapshot.Endpoint}) {
			t.Errorf("sent %v and rejected %v, want six and one of endpoints", sent, rejected)
		}
		if left := slices.Collect(o.ads.Streams()); len(left) > 0 {
			t.Errorf("a stopped server has the streams %+v", left)
		}
	})
}

func TestAHeldRouteIsTimedWithItsWait(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		o := observe(t)
		a, b := xdstest.Cluster("a", time.Second), xdstest.Cluster("b", time.Second)
		o.publish(xdstest.Snapshot(t, a, xdstest.Routes("web", "a")))
		c := subscribe(t, o.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Cluster)
		must(t, c.Ack(receive(t, c, "a")))
		must(t, c.Subscribe(snapshot.Route, "web"))
		must(t, c.Ack(receive(t, c, "web")))
		o.awaitHealth(inSync)

		move := o.publish(xdstest.Snapshot(t, a, b, xdstest.Routes("web", "b")))
		clusters, err := c.Recv()
		must(t, err)
		o.accept(c, clusters, 1, move)
		o.wantBehindSince(move)
		o.accept(c, receive(t, c, "web"), 1, move)
	})
}
