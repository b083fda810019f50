package epic

import (
	"cmp"

	"github.com/pennant/pennant/controllers/epic/internal/addresses"
	"github.com/pennant/pennant/controllers/epic/internal/tenancy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

const reasonNameTaken = "NameTaken"

// refusals says why a member is not admitted, whatever its spec.
func refusals(b *frontend.Builder, declared *graph.Collection[fleet.ID, *declaration]) *graph.Collection[fleet.ID, status.Fault] {
	clashes := graph.Map(declared, graph.Same, func(r *graph.Reader, id fleet.ID, d *declaration) (status.Fault, bool) {
		namesake := gwProxies.fleet(nameOf(id))
		if namesake == id {
			namesake = loadBalancers.fleet(nameOf(id))
		}
		if rival, exists := declared.Get(r, namesake); exists && rival.precedes(d) {
			return status.Faultf(reasonNameTaken, "metadata.name: %s %s is older, and the two kinds share their names", rival.owner.Kind, nameOf(id)), true
		}
		return status.Fault{}, true
	})
	overLimit := tenancy.Limit(b, graph.Map(declared, graph.Deep, func(r *graph.Reader, id fleet.ID, d *declaration) (tenancy.Applicant, bool) {
		return tenancy.Applicant{Created: d.created, Serving: d.storedGood != nil}, d.spec.proxy != nil && !clashes.Need(r, id).Exists()
	}))
	return graph.Map(clashes, graph.Same, func(r *graph.Reader, id fleet.ID, clash status.Fault) (status.Fault, bool) {
		if clash.Exists() || id.Kind != gwProxies.name() {
			return clash, true
		}
		return overLimit.Need(r, id), true
	})
}

// precedes orders two members of one name. Creation times are whole seconds,
// so of two with the same the one that already serves goes first.
func (d *declaration) precedes(other *declaration) bool {
	if order := d.created.Compare(other.created); order != 0 {
		return order < 0
	}
	if serves := d.storedGood != nil; serves != (other.storedGood != nil) {
		return serves
	}
	return d.spec.proxy == nil
}

// allocate gives no address to a member that has never been admitted.
func allocate(
	b *frontend.Builder, declared *graph.Collection[fleet.ID, *declaration],
	groups *graph.Collection[frontend.Name, group], refused *graph.Collection[fleet.ID, status.Fault],
) *graph.Collection[fleet.ID, addresses.Grant] {
	return addresses.Allocate(b, graph.Map(declared, graph.Deep, func(r *graph.Reader, id fleet.ID, d *declaration) (addresses.Request, bool) {
		request := addresses.Request{Owner: d.owner, Created: d.created, Stored: d.storedAddress}
		g, exists := groups.Get(r, d.group)
		if exists && !refused.Need(r, id).Exists() {
			request.Prefix, request.Given = cmp.Or(g.prefix, d.prefix), d.spec.PublicAddress
		} else {
			request.Frozen = true // its Service is left as it is, and so keeps the address
		}
		return request, true
	}))
}
