package xds

import (
	"net"
	"testing"
	"testing/synctest"
	"time"
)

// backlog always has a connection waiting.
type backlog struct{ net.Listener }

func (backlog) Accept() (net.Conn, error) { return nil, nil }

func TestACrowdSlowsAcceptingAndNeverStopsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, f := &admission{limits: defaultLimits}, &fleet{}
		d := newDoor(backlog{}, a)
		expect := func(when string, want time.Duration) {
			t.Helper()
			start := time.Now() // on the test's own clock
			if _, err := d.Accept(); err != nil || time.Since(start) != want {
				t.Errorf("%s, accepting took %v, want %v: %v", when, time.Since(start), want, err)
			}
		}
		var turns []*turn
		for range a.limits.FleetTurns + crowdSize - 1 {
			turns = append(turns, a.enqueue(f, false))
		}
		expect("with a short queue", 0)
		a.enqueue(f, false)
		expect("with a crowd that stays", 20*time.Millisecond)
		time.AfterFunc(3*time.Millisecond, turns[0].release)
		expect("with a crowd that thins", 3*time.Millisecond)
		expect("afterwards", 0)
	})
}
