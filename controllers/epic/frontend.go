// Package epic is the front end for LBServiceGroups, their LoadBalancers and
// their RemoteEndpoints.
package epic

import (
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

const frontEndName = "epic"

// FrontEnd returns the registration of this front end.
func FrontEnd() frontend.FrontEnd {
	return frontend.FrontEnd{
		Name:        frontEndName,
		Groups:      []string{epicv1.GroupVersion.Group},
		AddToScheme: kinds.AddToScheme,
		Declare:     declare,
		Owners:      []frontend.OwnerKind{frontend.Owns(&epicv1.LoadBalancer{}, storedStatus, nil).Named(provision.Naming{Suffix: "-envoy"})},
	}
}

func storedStatus(lb *epicv1.LoadBalancer) frontend.OwnerStatus {
	return frontend.OwnerStatus{Status: lb.Status.Status, FleetStatus: lb.Status.FleetStatus}
}

func declare(b *frontend.Builder) {
	serviceGroups := frontend.Watch(b, &epicv1.LBServiceGroup{})
	loadBalancers := frontend.Watch(b, &epicv1.LoadBalancer{})
	remoteEndpoints := frontend.Watch(b, &epicv1.RemoteEndpoint{})
	revisions, ledger := b.Revisions(), status.NewLedger()
	backends := findBackends(remoteEndpoints, b.Endpoints())

	// Each member has up to three recipes, from the wanted one to the last good one. All are rendered.
	groups := readGroups(serviceGroups)
	members := readMembers(loadBalancers, groups, revisions, b.Endpoints())
	renderings := renderRecipes(members, backends)
	secrets := b.Secrets(wantedSecrets(renderings))

	// The best rendering is served, and goes on being served while the next is made.
	// A change of backends reaches its one assignment and nothing else.
	plans := choosePlans(members, renderings, secrets)
	inForce := graph.Latest(plans)
	served := servedRenderings(inForce)
	states := b.Serve(memberKind, fleetsOf(inForce), resolveResources(served, backends), ledger)
	revisions.Keep(revisionsInUse(inForce))

	// Status waits for the plan of the current spec.
	summaries := reportMembers(b, loadBalancers, plans, states, revisions)
	reportGroups(b, serviceGroups, checkTemplates(groups, backends.Policy), members, summaries, ledger)
	reportRemoteEndpoints(b, remoteEndpoints, members, served, backends.Policy)
}
