package xds

import (
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// A delta proxy with 10,000 clusters, whose names have 100 bytes, reconnects
// with a request of 2.4 MB and subscribes to 1 MB of names.
const (
	maxRequestSize = 16 << 20
	// maxRequestHead bounds the part of a request that is decoded into
	// messages, which can take fifty times the room of their encoding.
	maxRequestHead = 512 << 10
	maxNames       = 200_000
	maxNameLength  = 4 << 10

	maxStatusRequest = 64 << 10

	// clientResponseLimit is what a grpc-go client accepts by default.
	clientResponseLimit = 4 << 20
)

// limits are those that a test could not reach in good time.
type limits struct {
	// FleetStreams allows for single-type services, in which Envoy opens a
	// stream for each cluster.
	FleetStreams int
	// NameBytes bounds the sum of the lengths of a stream's names.
	NameBytes int
	// StatusEntries bounds the resources in one CSDS response.
	StatusEntries int

	// Turns is how many large syncs run at once, and FleetTurns how many of
	// them one fleet may have.
	Turns, FleetTurns int
	// A turn lasts at most MaxTurn, and less if the queue would otherwise take
	// longer than QueueTime. Clients give up on a resource after 15 seconds.
	MaxTurn, QueueTime time.Duration
	// AcceptPause is the longest that a crowd of requests delays each new connection.
	AcceptPause time.Duration

	// Frozen is how long a proxy may take nothing before its stream is closed.
	Frozen time.Duration
	// Stuck outlasts the 15 seconds for which Envoy lets a cluster warm.
	Stuck time.Duration

	ClientPingInterval, PingInterval, PingTimeout time.Duration
}

var defaultLimits = limits{
	FleetStreams: 50_000, NameBytes: 32 << 20, StatusEntries: 50_000,
	Turns: 16, FleetTurns: 8, MaxTurn: time.Second, QueueTime: 5 * time.Second, AcceptPause: 20 * time.Millisecond,
	Frozen: time.Minute, Stuck: 30 * time.Second,
	ClientPingInterval: 5 * time.Second, PingInterval: 30 * time.Second, PingTimeout: 20 * time.Second,
}

func errLimit(what string, limit int) error {
	return status.Errorf(codes.ResourceExhausted, "over the limit of %d %s", limit, what)
}

func (l *limits) check(e extent) error {
	switch {
	case e.names > maxNames:
		return errLimit("resource names on a stream", maxNames)
	case e.bytes > l.NameBytes:
		return errLimit("bytes of resource names on a stream", l.NameBytes)
	}
	return nil
}
