package xds

import (
	"net"
	"time"

	"golang.org/x/time/rate"
)

const (
	// crowdSize is the number of requests waiting for a turn at which accepting slows down.
	crowdSize = 32
	// A connection's requests join the queue only after its handshake, so
	// accepting without a pace would be over before the queue showed.
	connectionsPerSecond = 1000
)

// door leaves a storm's connections in the kernel's backlog while syncs queue.
// Once accepted, a connection's requests take memory whether or not they have a turn.
type door struct {
	net.Listener
	admission *admission
	pace      *rate.Limiter
}

func newDoor(l net.Listener, a *admission) door {
	return door{l, a, rate.NewLimiter(connectionsPerSecond, crowdSize)}
}

// Accept never stops for long: no handshake has said whose the next connection
// is, and one fleet's queue must not shut out the others.
func (d door) Accept() (net.Conn, error) {
	time.Sleep(d.pace.Reserve().Delay())
	if relieved := d.admission.crowded(); relieved != nil {
		select {
		case <-relieved:
		case <-time.After(d.admission.limits.AcceptPause):
		}
	}
	return d.Listener.Accept()
}
