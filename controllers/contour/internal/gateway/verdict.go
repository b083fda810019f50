package gateway

import (
	"cmp"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// verdict is what has become of a listener.
type verdict struct {
	*listener
	refusal      status.Fault // why it is not accepted
	certificates status.Fault
	clients      status.Fault
	closed       status.Fault // why it takes no traffic
	overlaps     bool
}

// verdicts are those of one parent.
type verdicts struct {
	*parent
	each []verdict
}

func judgeListeners(parents *graph.Collection[parentKey, *parent], sections sections, secrets secrets) *graph.Collection[parentKey, verdicts] {
	return graph.Latest(graph.Map(parents, graph.Deep, func(r *graph.Reader, _ parentKey, p *parent) (verdicts, bool) {
		all := verdicts{parent: p}
		for _, l := range p.listeners {
			v := verdict{listener: l, refusal: sections.loss(r, l)}
			if l.decrypts() {
				v.judgeTLS(r, secrets)
				v.overlaps = !v.refusal.Exists() && sections.overlaps(r, l)
			}
			v.closed = cmp.Or(v.refusal, v.closed)
			all.each = append(all.each, v)
		}
		return all, true
	}))
}

func (v *verdict) judgeTLS(r *graph.Reader, secrets secrets) {
	v.certificates = v.badSecrets
	usable := false
	for i, secret := range v.secrets {
		fault := secrets.Fault(r, secret)
		v.certificates, usable = cmp.Or(v.certificates, fault.At(v.certificateField(i))), usable || !fault.Exists()
	}
	if !usable {
		v.closed = v.certificates
	}
	clients := secrets.clientsOf(r, v.listener)
	if v.clients = clients.fault; v.clients.Exists() && clients.pem == "" {
		v.refusal = cmp.Or(v.refusal, status.Fault{Reason: string(gatewayv1.ListenerReasonNoValidCACertificate), Message: v.clients.Message})
	}
}

// tally returns how many listeners have no fault of one sort, and the first fault of that sort.
func (all verdicts) tally(faultOf func(verdict) status.Fault) (sound int, first status.Fault) {
	for _, v := range all.each {
		if first = cmp.Or(first, faultOf(v)); !faultOf(v).Exists() {
			sound++
		}
	}
	return sound, first
}

func (all verdicts) accepted() (int, status.Fault) {
	return all.tally(func(v verdict) status.Fault { return v.refusal })
}

func (all verdicts) open() (int, status.Fault) {
	return all.tally(func(v verdict) status.Fault { return v.closed })
}

// countSets counts, for each Gateway, the ListenerSets of which some listener is open.
func countSets(all *graph.Collection[parentKey, verdicts]) *graph.Collection[fleet.ID, int] {
	return graph.Sum(all, func(key parentKey, v verdicts, add func(fleet.ID, int)) {
		if open, _ := v.open(); key.kind == setKind && open > 0 {
			add(v.fleet, 1)
		}
	})
}
