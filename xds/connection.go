package xds

import (
	"context"
	"math/rand/v2"
	"net"
	"time"

	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/peer"
)

// connection is what a call knows of the connection that it came on.
type connection struct {
	credentials.TLSInfo // zero in plain text
	raw                 net.Conn
	retireAt            time.Time
	// spare keeps the connection open when the server starts to drain.
	spare func() bool
}

// greeter is transport security that lets a call reach its connection.
type greeter struct {
	credentials.TransportCredentials
	serving context.Context
	age     lifespan
}

func (g greeter) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	// gRPC starts to stop only when every handshake is over, so a drain closes
	// the young connections that have not made a call.
	spare := context.AfterFunc(g.serving, func() { _ = raw.Close() })
	time.AfterFunc(handshakeTimeout, func() { spare() })
	conn, info, err := g.TransportCredentials.ServerHandshake(raw)
	tlsInfo, _ := info.(credentials.TLSInfo)
	return conn, connection{tlsInfo, raw, time.Now().Add(g.age.retirement()), spare}, err
}

// connectionOf returns a call's connection, which a drain then leaves open.
func connectionOf(ctx context.Context) connection {
	p, _ := peer.FromContext(ctx)
	c := p.AuthInfo.(connection) // Every connection has passed the greeter.
	c.spare()
	return c
}

// hangUp closes the connection once the stream's status has had time to leave.
func (c connection) hangUp() {
	time.AfterFunc(time.Second, func() { _ = c.raw.Close() })
}

// lifespan is a maximum connection age. gRPC sends GOAWAY, which turns new
// streams to a new connection, but it would then leave the open ones until it cut
// them off, and it does not tell a handler. So the streams end themselves, at a
// time when GOAWAY has surely left.
type lifespan time.Duration

// retirementDelay is how long an aged stream may wait for a quiet moment.
const retirementDelay = 5 * time.Second

// goAway is 75% of the age, which gRPC varies by a tenth either way.
func (l lifespan) goAway() time.Duration { return time.Duration(l) / 4 * 3 }

// retirement is anywhere in the last tenth, so that proxies which came together
// do not leave together.
func (l lifespan) retirement() time.Duration {
	return time.Duration(l) - rand.N(time.Duration(l)/10+1)
}

// grace reaches from the earliest GOAWAY to past the latest retirement.
func (l lifespan) grace() time.Duration { return time.Duration(l)/3 + 2*retirementDelay }
