package addresses

import (
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// ReasonImmutable says that a member moves only once its Service has been deleted.
const ReasonImmutable = "AddressImmutable"

// services are those with a member's labels, which may lag behind it or outlive it.
type services struct {
	byFleet *graph.Index[fleet.ID, frontend.Name, *corev1.Service]
}

func readServices(b *frontend.Builder) services {
	all := frontend.WatchLabelled(b, &corev1.Service{}, provision.OwnerKindLabel)
	return services{graph.NewIndex(all, func(name frontend.Name, service *corev1.Service) []fleet.ID {
		// Anyone can label a Service, so only one in the member's namespace counts.
		if id, _ := provision.FleetOf(service); id.Namespace == name.Namespace {
			return []fleet.ID{id}
		}
		return nil
	})}
}

func (s services) of(r *graph.Reader, id fleet.ID) []*corev1.Service {
	return s.byFleet.List(r, id, func(a, b *corev1.Service) int { return strings.Compare(a.Name, b.Name) })
}

func (s services) occupy(r *graph.Reader, id fleet.ID, address netip.Addr) bool {
	return slices.ContainsFunc(s.of(r, id), func(service *corev1.Service) bool { return provision.Occupies(service, address) })
}

// holdBack keeps a member where its Service is, if that cannot move. The new
// address stays claimed, so that the Service that replaces it has it from the start.
func (j judge) holdBack(r *graph.Reader, w wish, d decision) decision {
	if w.frozen || !d.address.IsValid() {
		return d
	}
	for _, service := range j.services.of(r, w.owner.ID()) {
		obstacle := w.terms.Obstacle(service, d.address)
		if obstacle == "" || !provision.BelongsTo(service, w.owner) {
			continue
		}
		d.awaited, d.address = d.address, netip.Addr{}
		d.fault = status.Faultf(ReasonImmutable, "%s; delete the Service to have it made again", obstacle)
		if claim, _ := j.claims.Get(r, provision.RequestedAddress(service)); claim.Holder == w.owner {
			d.address = claim.Address
		}
		break
	}
	return d
}
