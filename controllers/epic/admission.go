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
func refusals(
	b *frontend.Builder, declared *graph.Collection[fleet.ID, *declaration], groups *graph.Collection[frontend.Name, group],
) *graph.Collection[fleet.ID, status.Fault] {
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
	applicants := graph.Map(declared, graph.Deep, func(r *graph.Reader, id fleet.ID, d *declaration) (tenancy.Applicant, bool) {
		return tenancy.Applicant{Group: d.group.Name, Created: d.created, Serving: d.storedGood != nil}, !clashes.Need(r, id).Exists()
	})
	// The group's limit comes first, since a proxy that only its Account refuses keeps its counter.
	overGroup := tenancy.LimitMembers(groups, applicants)
	overAccount := tenancy.Limit(b, graph.Map(applicants, graph.Deep, func(r *graph.Reader, id fleet.ID, a tenancy.Applicant) (tenancy.Applicant, bool) {
		if id.Kind != gwProxies.name() {
			return a, false
		}
		_, refused := overGroup.Get(r, id)
		return a, !refused
	}))
	return graph.Map(clashes, graph.Same, func(r *graph.Reader, id fleet.ID, clash status.Fault) (status.Fault, bool) {
		surplus, _ := overGroup.Get(r, id)
		if fault := cmp.Or(clash, surplus); fault.Exists() || id.Kind != gwProxies.name() {
			return fault, true
		}
		return overAccount.Need(r, id), true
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

// withAddresses gives the members their addresses. One whose Service is left
// as it is keeps the address that it has, and gets none if it has none.
func withAddresses(
	b *frontend.Builder, members *graph.Collection[fleet.ID, member], groups *graph.Collection[frontend.Name, group],
) *graph.Collection[fleet.ID, member] {
	grants := addresses.Allocate(b, graph.Map(members, graph.Deep, func(r *graph.Reader, _ fleet.ID, m member) (addresses.Request, bool) {
		request := addresses.Request{Owner: m.owner, Created: m.created, Stored: m.storedAddress, Frozen: m.workload == nil}
		if !request.Frozen {
			request.Prefix, request.Given = cmp.Or(groups.Need(r, m.group).prefix, m.prefix), m.spec.PublicAddress
			request.Terms = m.workload.AddressTerms()
		}
		return request, true
	}))
	return graph.Map(members, graph.Deep, func(r *graph.Reader, id fleet.ID, m member) (member, bool) {
		return m.at(grants.Need(r, id)), true
	})
}

func (m member) at(grant addresses.Grant) member {
	m.address = grant
	if m.wanted != nil && isIPv6(grant.Address) {
		m.wanted = new(*m.wanted)
		m.wanted.IPv6 = true
	}
	// A Service without the address would be given another, and one that is
	// deleted to make way for a move must not come back as it was.
	if grant.Address == "" && grant != (addresses.Grant{}) || grant.Fault.Reason == addresses.ReasonImmutable {
		m.workload = nil
	}
	if m.workload != nil {
		m.workload = new(*m.workload)
		m.workload.Address, m.workload.IPv6 = grant.Address, m.wanted.IPv6
	}
	return m
}
