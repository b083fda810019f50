package peer

import (
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// What the relays of one owner, all together, can make a replica hold.
const (
	// maxRelays bounds their calls of each method, and the leader's records of them.
	// It has room for two generations of the most that a Contour can ask for, and a surge.
	maxRelays = 256
	// MaxStreams bounds their proxies' streams, and the changes to those in a second.
	MaxStreams = 20_000
	// maxCatchUps is how many first updates, each as large as a snapshot, are under way.
	maxCatchUps = 4
)

// What a message can hold.
const (
	maxElements  = 1 << 14
	maxID        = 64
	maxName      = 512
	maxRejection = 1 << 10
	// maxInventory keeps a subscription well below what the xDS server accepts.
	maxInventory = 8 << 20
	reportSize   = 1000 // streams
)

const (
	heartbeat = 2 * time.Second
	// A report that has missed three heartbeats is broken off.
	reportTimeout = 3 * heartbeat
	// returnTime is how long a process has to resume its report before it counts as silent.
	returnTime = 5 * time.Second
	// SilenceTime is how long a silent process's proxies are remembered. An Envoy
	// gives up on a dead connection after 25 seconds, and then connects elsewhere.
	SilenceTime = 45 * time.Second
	// unfedTime is how long a relay may be without a working Feed before it reports that.
	unfedTime = 10 * time.Second
	// answerTime is how long a relay may take over an update.
	answerTime = 30 * time.Second

	// RollCall is the time in which the others find a new leader and report to it.
	RollCall = 2 * time.Second
)

func errLimit(what string, limit int) error {
	return status.Errorf(codes.ResourceExhausted, "over the limit of %d %s", limit, what)
}

// clip copies what it keeps, so that the rest can be freed.
func clip(text string, limit int) string {
	if len(text) > limit {
		return strings.Clone(text[:limit])
	}
	return text
}
