package peer

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pennant/pennant/xds"
)

func TestAMirrorBacksOffAndKnowsThatItIsUnfed(t *testing.T) {
	for name, test := range map[string]struct {
		failure     error
		least, most int32 // calls in five minutes
	}{
		"refused":             {errors.New("refused"), 300, 610},
		"updates that misfit": {nil, 10, 20},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var calls atomic.Int32
				var broken atomic.Bool
				var hangUp atomic.Value
				m := NewMirror(xds.NewCache())
				background(t, func(ctx context.Context) {
					m.run(ctx, quiet, func(ctx context.Context) (transport, error) {
						calls.Add(1)
						l, c := &line{reports: make(chan []byte, 1)}, change{Fleet: "a", UID: "1"}
						if broken.Load() {
							if c.Difference = []byte("damaged"); test.failure != nil {
								return nil, test.failure
							}
						}
						ctx, cancel := context.WithCancel(ctx)
						hangUp.Store(cancel)
						return serverEnd{l, ctx}, send(serverEnd{line: l}, update{Changes: []change{c}})
					})
				})
				expect := func(after time.Duration, unfed bool) {
					t.Helper()
					if time.Sleep(after); m.Unfed() != unfed {
						t.Fatalf("unfed is %t", !unfed)
					}
				}
				expect(time.Minute, false)
				broken.Store(true)
				hangUp.Load().(context.CancelFunc)()
				expect(9*time.Second, false)
				expect(2*time.Second, true)
				expect(289*time.Second, true)
				if got := calls.Load(); got < test.least || got > test.most {
					t.Errorf("it called %d times, want %d to %d", got, test.least, test.most)
				}
				broken.Store(false)
				expect(32*time.Second, false)
			})
		})
	}
}

func TestTheLeaderHearsThatARelayIsUnfed(t *testing.T) {
	t.Parallel()
	a := newAuthority()
	c, relay := newCentral(a).start(t), NewReporter()
	c.publish(mine, "a", nil)
	background(t, c.Register.Run)
	var unfed atomic.Value
	unfed.Store("")
	relay.Unfed = func() string { return unfed.Load().(string) }
	relay.Observe(connected(1, "idle"))
	background(t, func(ctx context.Context) {
		relay.Run(ctx, func(context.Context) (string, error) { return c.address, nil }, holderOf(a.IssueRelay(mine)), quiet)
	})
	c.await(t, "idle:open")
	for _, want := range []string{"contour-x7", ""} {
		unfed.Store(want)
		eventually(t, func() error {
			if got := c.sighting("idle").Unfed; got != want {
				return fmt.Errorf("the leader has heard %q, want %q", got, want)
			}
			return nil
		})
	}
}
