package peer

import (
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

func connected(stream uint64, node string) xds.ProxyState {
	return xds.ProxyState{Fleet: "a", UID: "1", Stream: stream, Node: node, Connected: true}
}

func TestEachLeaderHearsFollowersAndTheirRelays(t *testing.T) {
	t.Parallel()
	a := newAuthority()
	first, second, follower := newCentral(a).start(t), newCentral(a).start(t), newCentral(a).start(t)
	follower.publish(mine, "a", nil)
	var leader atomic.Pointer[central]
	leader.Store(first)
	endTerm := background(t, first.Register.Run)
	background(t, func(ctx context.Context) {
		follower.Reporter.Run(ctx, func(context.Context) (string, error) { return leader.Load().address, nil }, a.Own, quiet)
	})
	relay := NewReporter()
	relay.Host = "contour-0"
	stopRelay := background(t, func(ctx context.Context) {
		relay.Run(ctx, func(context.Context) (string, error) { return follower.address, nil }, holderOf(a.IssueRelay(mine)), quiet)
	})

	rejecting, single := connected(1, "relayed"), connected(2, "single")
	rejecting.Config, rejecting.Stuck, single.SingleType = snapshot.Hash{1}, true, true
	rejecting.Rejection = xds.Rejection{Type: snapshot.Route, Config: snapshot.Hash{2}, Message: "no"}
	rejecting.EnvoyVersion = "1.39.2"
	relay.Observe(single)
	relay.Observe(rejecting)
	follower.Reporter.Observe(connected(1, "direct"))
	first.await(t, "direct:open", "relayed:open")

	leader.Store(second)
	background(t, second.Register.Run)
	endTerm()
	first.await(t, "direct:lost", "relayed:lost")
	second.await(t, "direct:open", "relayed:open")
	want := Sighting{ProxyState: rejecting, Host: "contour-0", Witness: Witness{Process: relay.process, Relay: xds.Identity{Fleet: "contour/edge/mine", UID: "1"}}}
	if diff := cmp.Diff(want, second.sighting("relayed")); diff != "" {
		t.Error(diff)
	}

	rejecting.Connected = false
	relay.Observe(rejecting)
	stopRelay()
	second.await(t, "direct:open", "relayed:ended")
}

func TestARelayCannotChooseWhomItSpeaksFor(t *testing.T) {
	t.Parallel()
	a := newAuthority()
	c := newCentral(a).start(t)
	c.publish(mine, "a", nil)
	background(t, c.Register.Run)
	for node, who := range map[string]introduction{"as a follower": {Process: "p"}, "as another": {Process: "q", Owner: "contour/edge/theirs", OwnerUID: "2"}} {
		stream := must(introduce(t.Context(), c.address, holderOf(a.IssueRelay(mine)), who))
		_ = send(stream, report{Proxies: []proxy{proxyOf(connected(1, node))}})
		eventually(t, func() error {
			if got := c.sighting(node).Witness.Relay; got != pki.IdentityOf(mine) {
				return fmt.Errorf("%s, it speaks for %+v", node, got)
			}
			return nil
		})
	}
}

// line is a call of Report on the test's own clock.
type line struct {
	reports chan []byte
	ended   chan error
}

func call(t *testing.T, g *Register, w Witness) *line {
	l := &line{make(chan []byte, 100), make(chan error, 1)}
	go func() { l.ended <- g.serve(t.Context(), w, serverEnd{l, t.Context()}) }()
	synctest.Wait()
	return l
}

func (l *line) say(whole bool, states ...xds.ProxyState) {
	r := report{Whole: whole}
	for _, s := range states {
		r.Proxies = append(r.Proxies, proxyOf(s))
	}
	_ = send(serverEnd{line: l}, &r)
	synctest.Wait()
}

type serverEnd struct {
	*line
	ctx context.Context
}

// SendMsg queues the test's own messages, and drops the register's.
func (e serverEnd) SendMsg(m any) error {
	if e.ctx == nil {
		e.reports <- m.(*wrapperspb.BytesValue).GetValue()
	}
	return nil
}

func (e serverEnd) RecvMsg(m any) error {
	select {
	case m.(*wrapperspb.BytesValue).Value = <-e.reports:
		return nil
	case <-e.ctx.Done():
		return io.EOF
	}
}

func leading(t *testing.T) (*Register, *ears) {
	e := &ears{}
	g := NewRegister(e.hear)
	background(t, g.Run)
	synctest.Wait()
	return g, e
}

func TestSilenceIsNoticedAndThenForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, e := leading(t)
		expect := func(after time.Duration, want ...string) {
			t.Helper()
			time.Sleep(after)
			synctest.Wait()
			if err := e.says(want...); err != nil {
				t.Fatal(err)
			}
		}
		l := call(t, g, Witness{Process: "p"})
		l.say(true, connected(1, "a"), connected(2, "b"))
		for range 30 {
			expect(2*time.Second, "a:open", "b:open")
			l.say(false)
		}
		expect(7*time.Second, "a:broken", "b:broken")
		expectCode(t, "the call", <-l.ended, codes.DeadlineExceeded)
		expect(5*time.Second, "a:silent", "b:silent")

		l = call(t, g, Witness{Process: "p"})
		l.say(false, connected(1, "a"))
		expect(0, "a:open", "b:silent")
		l.say(true)
		expect(0, "a:open", "b:ended")

		newer := call(t, g, Witness{Process: "p"})
		expectCode(t, "the older call", <-l.ended, codes.Aborted)
		newer.say(true, connected(1, "a"))
		expect(5*time.Second, "a:open", "b:ended")
		expect(50*time.Second, "a:silent", "b:ended")
		expect(2*time.Second, "a:lost", "b:ended")
		g.mu.Lock()
		defer g.mu.Unlock()
		if len(g.files)+len(g.quotas) > 0 {
			t.Errorf("%d files and %d quotas are left", len(g.files), len(g.quotas))
		}
	})
}

func TestWhatAnOwnersRelaysReportIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, e := leading(t)
		relay := func(n int) Witness { return Witness{Process: fmt.Sprint(n), Relay: pki.IdentityOf(mine)} }
		many := make([]xds.ProxyState, 10_000)
		for i := range many {
			many[i] = connected(uint64(i), "many")
		}
		call(t, g, relay(0)).say(true, many...)
		call(t, g, relay(1)).say(true, many...)
		l := call(t, g, relay(2))
		l.say(true, connected(1, "over"))
		expectCode(t, "one stream more", <-l.ended, codes.ResourceExhausted)
		for n := 2; n < 256; n++ {
			call(t, g, relay(n))
		}
		expectCode(t, "one relay more", <-call(t, g, relay(256)).ended, codes.ResourceExhausted)

		long := connected(1, strings.Repeat("n", 1<<20))
		long.Rejection = xds.Rejection{Type: 200, Message: strings.Repeat("m", 1<<20)}
		call(t, g, Witness{Process: "0", Relay: pki.IdentityOf(theirs)}).say(true, long)
		if got := e.sighting(long.Node[:512]).Rejection; len(got.Message) != 1024 || got.Type.String() == "" {
			t.Errorf("another owner's rejection has %d bytes", len(got.Message))
		}
	})
}

// These bytes were written by hand. If they stop being understood, so does an earlier release.
func TestMessagesOfOtherReleasesAreUnderstood(t *testing.T) {
	const hash, unknown = "50 07000000000000000000000000000000", "1863 82 6178 a10101" // 99: ["x", {1: 1}]
	expectDecoded(t, "a2 01 81 a4 016161 026131 03"+hash+"04 4109"+unknown,
		subscription{Holdings: []holding{{Fleet: "a", UID: "1", Hash: snapshot.Hash{7}, Inventory: []byte{9}}}})
	expectDecoded(t, "a2 01 81 a7 016161 026131 03f5 04f5 054101 064102"+unknown+"02 1903e8",
		update{Changes: []change{{Fleet: "a", UID: "1", Removed: true, Afresh: true, Keep: []byte{1}, Difference: []byte{2}}}, RemovalGrace: 1000})
	expectDecoded(t, "a4 016170 026161 036131"+unknown, introduction{Process: "p", Owner: "a", OwnerUID: "1"})
	expectDecoded(t, "a2 01 81 ad 0c6172 0105 026161 036131 04616e 05f5 06f5 07f5 08"+hash+"09616d 0a03 0b"+hash+unknown+"02f5",
		report{Whole: true, Proxies: []proxy{{
			Stream: 5, Fleet: "a", UID: "1", Node: "n", Connected: true, SingleType: true, Stuck: true, Config: snapshot.Hash{7},
			Rejection: "m", RejectedType: snapshot.Route, RejectedConfig: snapshot.Hash{7}, Unfed: "r",
		}}})
	expectDecoded(t, "a1"+unknown, empty{})
}

func expectDecoded[M any](t *testing.T, text string, want M) {
	t.Helper()
	end := serverEnd{&line{reports: make(chan []byte, 2)}, t.Context()}
	encoded := must(hex.DecodeString(strings.ReplaceAll(text, " ", "")))
	end.reports <- encoded
	if got, err := receive[M](end); err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
	end.reports <- encoded[:len(encoded)-1]
	_, err := receive[M](end)
	expectCode(t, "a message that is cut short", err, codes.InvalidArgument)
}
