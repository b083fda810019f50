// Package gateway serves Gateway API. Each Gateway is a fleet.
//
// Gateways and ListenerSets are parents, whose listeners compete for ports and
// host names. The one that holds a host name of a port is a section. A route is
// placed at each host that it shares with a section, and the placements at one
// host make its configuration, so a change costs the hosts that it touches.
package gateway

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/provision"
)

// Controller is what a Contour says of the Gateways of its controller name.
type Controller struct {
	// Idle says that no Contour with the name is accepted here. Its objects are left alone.
	Idle    bool
	Contour fleet.Owner
	// Workload lacks what each Gateway adds. It is nil where what runs is to be left as it is.
	Workload *provision.Workload
	Proxies  pennantv1.Proxies
	Settings model.Settings
	Connect  time.Duration

	Shadow, ExternalNames, OnDemand bool
}

// HeaderRule says what the listeners behind a Service, which may be nil, make of a PROXY header.
type HeaderRule func(pennantv1.Proxies, *corev1.Service) model.ProxyHeader

type resources = graph.Collection[frontend.ResourceKey, frontend.Resource]

// Serve watches the kinds of Gateway API, and serves the classes of some controller names.
func Serve(b *frontend.Builder, controllers *graph.Collection[string, Controller], header HeaderRule) {
	refs := newReferences(b)
	parents := readParents(b, controllers, refs)
	sections := divide(parents.all)
	policies := frontend.Watch(b, &gatewayv1.BackendTLSPolicy{})
	secrets := readSecrets(b, parents, policies, refs)
	verdicts := judgeListeners(parents.all, sections, secrets)
	plans := planFleets(b, parents.gateways, sections, verdicts, header)

	routes := readRoutes(b, parents.all, refs)
	placements := place(routes, sections)
	backends := serveBackends(refs.services, placements, plans, policies, secrets)
	served := serveHosts(gather(placements), sections, plans, secrets)

	b.Disown(parents.disowned())
	states := b.Serve(fleetKind, plans.fleets(), graph.Join(served.resources, backends.Clusters, backends.Endpoints, backends.authorities, secrets.resources()), nil)

	reportClasses(b, parents)
	reportParents(b, parentFacts{parents, verdicts, plans, secrets, states, countAttached(routes), countSets(verdicts), served.overflows})
	reportRoutes(b, routes, controllers, backends.EndpointFaults)
	backends.reportPolicies(b, policies, parents)
}
