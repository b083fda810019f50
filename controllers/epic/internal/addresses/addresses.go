// Package addresses gives the members of groups their public addresses, from
// ServicePrefixes or as they ask.
//
// What a member is granted is a function of the stored claims, so replicas
// agree. A member that cannot have what it asks for keeps what it has, and no
// claim goes while its holder's Service asks for the address.
package addresses

import (
	"net/netip"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/ipam"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// Request is what a member says of its address.
type Request struct {
	Owner   fleet.Owner
	Created time.Time
	Prefix  string // the name of a ServicePrefix, or empty
	Given   string // spec.public-address
	Stored  string // status.public-address
	Terms   provision.AddressTerms
	// Frozen keeps the stored address and asks for no other, whatever the rest says.
	Frozen bool
}

// Grant is the address of a member. It is zero if there is no prefix and nothing is given.
type Grant struct {
	// Address belongs in status and on the Service, even beside a fault.
	Address string
	// Pending says that the member has no address until the leader has claimed one.
	Pending bool
	Fault   status.Fault
}

// Allocate returns a grant for each request, and reports on the ServicePrefixes.
func Allocate(b *frontend.Builder, requests *graph.Collection[fleet.ID, Request]) *graph.Collection[fleet.ID, Grant] {
	registry := b.Addresses()
	pools := readPools(b, registry.Claims)
	wishes := graph.Map(requests, graph.Same, pools.wishOf)
	j := judge{
		pools: pools, services: readServices(b), claims: registry.Claims,
		byHolder: graph.NewIndex(registry.Claims, func(_ netip.Addr, claim ipam.Claim) []fleet.ID { return []fleet.ID{claim.Holder.ID()} }),
		rivals:   graph.NewIndex(wishes, namedAddresses),
	}
	decisions := graph.Map(wishes, graph.Same, func(r *graph.Reader, _ fleet.ID, w wish) (decision, bool) {
		return j.holdBack(r, w, j.decide(r, w)), true
	})

	registry.Meet(ipam.Demand{
		Orders: graph.Map(decisions, graph.Same, func(_ *graph.Reader, _ fleet.ID, d decision) (ipam.Order, bool) {
			return d.order, d.order != ipam.Order{}
		}),
		Releases: graph.Map(registry.Claims, graph.Same, func(r *graph.Reader, address netip.Addr, claim ipam.Claim) (ipam.Release, bool) {
			d, exists := decisions.Get(r, claim.Holder.ID())
			return ipam.Release{Claim: claim, Surplus: exists}, (!exists || d.spares(address)) && !j.services.occupy(r, claim.Holder.ID(), address)
		}),
		Reserved: graph.Distinct(wishes, namedAddresses),
		Shown:    shownAddress,
	})
	return graph.Map(decisions, graph.Same, func(_ *graph.Reader, _ fleet.ID, d decision) (Grant, bool) {
		if d.address.IsValid() {
			return Grant{Address: d.address.String(), Fault: d.fault}, true
		}
		return Grant{Pending: d.order != ipam.Order{}, Fault: d.fault}, true
	})
}

func shownAddress(holder runtime.Object) string {
	switch member := holder.(type) {
	case *epicv1.LoadBalancer:
		return member.Status.PublicAddress
	case *epicv1.GWProxy:
		return member.Status.PublicAddress
	default:
		return ""
	}
}
