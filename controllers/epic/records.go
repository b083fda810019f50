package epic

import (
	"cmp"

	"github.com/pennant/pennant/controllers/epic/internal/dns"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
)

// publishRecords gives each member its DNS records, for the address that it holds or else its Service's.
func publishRecords(
	b *frontend.Builder, members *graph.Collection[fleet.ID, member],
	groups *graph.Collection[frontend.Name, group], states *graph.Collection[fleet.ID, frontend.State],
) *graph.Collection[fleet.ID, dns.Result] {
	return dns.Publish(b, graph.Map(members, graph.Deep, func(r *graph.Reader, id fleet.ID, m member) (dns.Subject, bool) {
		subject := dns.Subject{Owner: m.owner, Deleting: m.deleting, Group: m.group.Name, DisplayName: m.spec.DisplayName}
		g, exists := groups.Get(r, m.group)
		if !exists || m.wanted == nil {
			subject.Given = m.storedRecords // its Service is left as it is, and serves on
			return subject, true
		}
		subject.Template, subject.Given, subject.Account = g.spec.EndpointTemplate, m.spec.Endpoints, cmp.Or(m.account, g.account)
		if subject.Address = m.address.Address; subject.Address == "" {
			subject.Address = states.Need(r, id).Address
		}
		if m.spec.proxy != nil {
			subject.ClientNamespace = m.spec.proxy.ClientRef.Namespace
		}
		return subject, true
	}))
}
