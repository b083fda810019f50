// Package epic is the front end for EPIC's kinds: LBServiceGroups, their
// members, which are LoadBalancers and GWProxies, and the members' routes,
// backends and addresses.
package epic

import (
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwserve"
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
		Owners:      []frontend.OwnerKind{loadBalancers.owns().Named(provision.Naming{Suffix: "-envoy"}), gwProxies.owns()},
	}
}

func declare(b *frontend.Builder) {
	serviceGroups := frontend.Watch(b, &epicv1.LBServiceGroup{})
	remoteEndpoints := frontend.Watch(b, &epicv1.RemoteEndpoint{})
	revisions, ledger := b.Revisions(), status.NewLedger()
	backends := findBackends(remoteEndpoints, readSlices(b), b.Endpoints())

	// Each member has a few recipes, from the wanted one to the last good one. All are rendered.
	groups := readGroups(serviceGroups)
	declared := graph.Join(loadBalancers.watch(b), gwProxies.watch(b))
	members := readMembers(b, declared, groups, revisions)
	routes := readRoutes(b, members)
	renderings := renderRecipes(members, routes, backends)
	secrets := followSecrets(b, renderings)

	// The best rendering is served, and goes on being served while the next is made.
	// A change of backends reaches its one assignment and nothing else.
	plans := choosePlans(members, renderings, secrets)
	inForce := graph.Latest(plans)
	served := servedRenderings(inForce)
	resources := graph.Join(resolveResources(served, backends), gwserve.Serve(b, builtInGateways(served)))
	states := b.ServeKinds([]string{loadBalancers.name(), gwProxies.name()}, fleetsOf(inForce), resources, ledger)
	revisions.Keep(revisionsInUse(members))

	// Status waits for the plan of the current spec.
	facts := memberFacts{plans, states, publishRecords(b, members, groups, states), revisions}
	summaries := graph.Join(loadBalancers.report(b, facts), gwProxies.report(b, facts))
	reportGroups(b, serviceGroups, checkTemplates(groups, backends.Policy), members, summaries, ledger)
	reportRemoteEndpoints(b, remoteEndpoints, members, served, backends.Policy)
	routes.report(b, members, served)
	dropUpstreamFinalizers(b)
}
