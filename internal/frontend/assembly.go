package frontend

import (
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// MaxResources bounds a fleet's snapshot. It is three quarters of the names that an
// xDS stream may have, which leaves the rest to clusters in their grace period.
const MaxResources = 150_000

// ReasonResourceLimit is that of a fleet past [MaxResources], or of an object that would take it there.
const ReasonResourceLimit = "ResourceLimitExceeded"

// assembly is a fleet's resources as a snapshot. The zero value has none.
type assembly struct {
	wanted *snapshot.Snapshot
	// served is wanted, while that is within the limit. Past it, it is the last that
	// was, with current endpoints and secrets, or nil if this process has seen none.
	served *snapshot.Snapshot
	excess status.Fault
}

func (a assembly) equal(other assembly) bool {
	return a.wanted.Hash() == other.wanted.Hash() && a.served.Hash() == other.served.Hash()
}

func (a assembly) with(changes []graph.Change[ResourceKey, Resource], limit int) assembly {
	var put []*snapshot.Resource
	var remove []snapshot.Ref
	for _, change := range changes {
		if change.Value.Value != nil {
			put = append(put, change.Value.Value)
		} else {
			remove = append(remove, change.Key.Ref)
		}
	}
	wanted, size := a.wanted.Apply(put, remove), 0
	for _, t := range snapshot.Types() {
		size += wanted.Len(t)
	}
	if size <= limit {
		return assembly{wanted: wanted, served: wanted}
	}
	return assembly{wanted, refreshed(a.served, put), status.Faultf(ReasonResourceLimit,
		"the configuration has %d resources, over the limit of %d for a fleet; proxies keep the one that they have", size, limit)}
}

// refreshed replaces the endpoints and secrets that held has, and adds none.
func refreshed(held *snapshot.Snapshot, changed []*snapshot.Resource) *snapshot.Snapshot {
	if held == nil {
		return nil
	}
	var put []*snapshot.Resource
	for _, resource := range changed {
		if ref := resource.Ref(); (ref.Type == snapshot.Endpoint || ref.Type == snapshot.Secret) && held.Get(ref) != nil {
			put = append(put, resource)
		}
	}
	return held.Apply(put, nil)
}

var emptySnapshot = &snapshot.Snapshot{}

// publishable returns nil if the proxies must keep what they have.
func (a assembly) publishable() (*snapshot.Snapshot, status.Fault) {
	// A missing cluster or secret fails only what refers to it. Any other gap would stall Envoy.
	err := a.served.Validate(snapshot.Cluster, snapshot.Secret)
	switch {
	case a.wanted == nil:
		return emptySnapshot, status.Fault{}
	case err == nil:
		return a.served, a.excess
	case a.excess.Exists():
		return nil, a.excess
	}
	return nil, status.Faultf("InvalidConfiguration", "%v", err)
}
