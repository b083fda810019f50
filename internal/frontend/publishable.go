package frontend

import (
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// MaxResources bounds a fleet's snapshot. It is three quarters of the names that an
// xDS stream may have, which leaves the rest to clusters in their grace period.
// A front end leaves out what would take a fleet past it, or the fleet is put on hold.
const MaxResources = 150_000

// ReasonResourceLimit is that of a fleet past [MaxResources], or of an object that would take it there.
const ReasonResourceLimit = "ResourceLimitExceeded"

// checkPublishable says why proxies must keep what they have.
func checkPublishable(s *snapshot.Snapshot, limit int) status.Fault {
	size := 0
	for _, t := range snapshot.Types() {
		size += s.Len(t)
	}
	if size > limit {
		return status.Faultf(ReasonResourceLimit, "the configuration has %d resources, over the limit of %d for a fleet", size, limit)
	}
	// A missing cluster or secret fails only what refers to it. Any other gap would stall Envoy.
	if err := s.Validate(snapshot.Cluster, snapshot.Secret); err != nil {
		return status.Faultf("InvalidConfiguration", "%v", err)
	}
	return status.Fault{}
}
