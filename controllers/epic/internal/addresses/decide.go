package addresses

import (
	"cmp"
	"net/netip"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/ipam"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

const givenField = "spec.public-address"

// wish is a request, checked against the pools.
type wish struct {
	owner   fleet.Owner
	created time.Time
	prefix  string
	pool    ipam.Range // zero unless the prefix is sound
	fault   status.Fault
	isGiven bool
	given   netip.Addr // zero beside a fault
	stored  netip.Addr
	frozen  bool
	terms   provision.AddressTerms
}

func (p pools) wishOf(r *graph.Reader, _ fleet.ID, request Request) (wish, bool) {
	w := wish{owner: request.Owner, created: request.Created, frozen: request.Frozen, terms: request.Terms}
	if !request.Frozen {
		if w.prefix, w.isGiven = request.Prefix, request.Given != ""; w.prefix == "" && !w.isGiven {
			return w, true
		}
	}
	if stored, err := ipam.ParseAddress(request.Stored); err == nil {
		w.stored = stored
	}
	if w.prefix != "" {
		w.pool, w.fault = p.named(r, w.prefix)
	}
	if !w.isGiven {
		return w, true
	}
	switch given, err := ipam.ParseAddress(request.Given); {
	case err != nil:
		w.fault = status.Faultf(status.ReasonInvalidSpec, "%s: %v", givenField, err)
	case w.fault.Exists():
	case w.prefix != "" && !w.pool.Contains(given):
		w.fault = outsidePool(given, w.prefix).At(givenField)
	case w.prefix == "" && p.covering(r, given) != "":
		w.fault = status.Faultf("AddressReserved", "%s: %s is in the pool of ServicePrefix %s, which the group does not draw on", givenField, given, p.covering(r, given))
	default:
		w.given = given
	}
	return w, true
}

func outsidePool(address netip.Addr, prefix string) status.Fault {
	return status.Faultf("AddressOutsidePool", "%s is not in the pool of ServicePrefix %s", address, prefix)
}

// namedAddresses are those that a member shows or may rightly ask for.
func namedAddresses(_ fleet.ID, w wish) (named []netip.Addr) {
	if w.stored.IsValid() {
		named = append(named, w.stored)
	}
	if w.given.IsValid() && w.given != w.stored {
		named = append(named, w.given)
	}
	return named
}

// decision is a member's address, and the claim that it has yet to get.
type decision struct {
	address netip.Addr
	awaited netip.Addr // claimed, until the Service can have it
	stored  netip.Addr
	fault   status.Fault
	order   ipam.Order
}

// spares says whether the member can do without an address that it has claimed.
// Until its status has settled, any of its claims may be the one to show.
func (d decision) spares(address netip.Addr) bool {
	return address != d.address && address != d.awaited && address != d.order.Address && d.stored == d.address
}

// judge decides by what is stored.
type judge struct {
	pools    pools
	services services
	claims   *graph.Collection[netip.Addr, ipam.Claim]
	byHolder *graph.Index[fleet.ID, netip.Addr, ipam.Claim]
	rivals   *graph.Index[netip.Addr, fleet.ID, wish]
}

func (j judge) decide(r *graph.Reader, w wish) decision {
	d := decision{stored: w.stored, fault: w.fault}
	if w.stored.IsValid() && j.entitled(r, w.stored) == w.owner.ID() {
		// Status vouches for it while the claim is lost, as after a restore, or on its way.
		d.address = w.stored
	}
	switch {
	case w.fault.Exists():
	case w.isGiven:
		other := j.entitled(r, w.given)
		if other == w.owner.ID() {
			return j.secure(r, w, d, w.given)
		}
		d.fault = inUse(w, other)
	case w.prefix == "" || w.pool.Contains(d.address):
	case d.address.IsValid() && j.origin(r, w, d.address) == w.prefix:
		d.fault = outsidePool(d.address, w.prefix)
	default:
		// Two leaders may each have claimed one. The first stands.
		for _, claim := range j.byHolder.List(r, w.owner.ID(), ipam.Claim.Compare) {
			if w.pool.Contains(claim.Address) {
				return j.secure(r, w, d, claim.Address)
			}
		}
		if d.fault = j.pools.exhaustion(r, w.prefix); !d.fault.Exists() {
			d.order = ipam.Order{Holder: w.owner, Pool: w.prefix, From: w.pool}
			return d
		}
	}
	if !d.address.IsValid() {
		return d
	}
	if d.fault.Exists() {
		d.fault.Message += "; the member keeps " + d.address.String()
	}
	return j.secure(r, w, d, d.address)
}

// secure grants an address if the member has the claim, and orders whatever the claim lacks.
func (j judge) secure(r *graph.Reader, w wish, d decision, address netip.Addr) decision {
	claim, _ := j.claims.Get(r, address)
	if claim.Holder == w.owner {
		d.address = address
	}
	if origin := j.origin(r, w, address); claim.Holder != w.owner || claim.Pool != origin {
		d.order = ipam.Order{Holder: w.owner, Pool: origin, Address: address}
	}
	return d
}

// origin returns the prefix from which a member has an address. It tells a
// pool that was edited, which moves nobody, from a member that changed pools.
func (j judge) origin(r *graph.Reader, w wish, address netip.Addr) string {
	if w.pool.Contains(address) {
		return w.prefix
	}
	if claim, claimed := j.claims.Get(r, address); claimed {
		return claim.Pool
	}
	return cmp.Or(j.pools.covering(r, address), w.prefix)
}

// entitled returns the holder of an address that some member names. Without a
// claim, that is one whose status shows it, and then the oldest.
func (j judge) entitled(r *graph.Reader, address netip.Addr) fleet.ID {
	if claim, claimed := j.claims.Get(r, address); claimed {
		return claim.Holder.ID()
	}
	rank := func(w wish) int {
		if w.stored == address {
			return 0
		}
		return 1
	}
	return j.rivals.List(r, address, func(a, b wish) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), a.created.Compare(b.created), cmp.Compare(a.owner.ID().String(), b.owner.ID().String()))
	})[0].owner.ID()
}

// inUse names the holder only to its own tenant.
func inUse(w wish, holder fleet.ID) status.Fault {
	who := "a member in another namespace"
	if holder.Namespace == w.owner.Namespace {
		who = holder.String()
	}
	return status.Faultf("AddressInUse", "%s: %s is held by %s", givenField, w.given, who)
}
