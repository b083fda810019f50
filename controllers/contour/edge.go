package contour

import (
	"net/netip"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/contour/internal/annotation"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/controllers/contour/internal/httpproxy"
	"github.com/pennant/pennant/controllers/contour/internal/ingress"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

// awsBalancer matches NAME.REGION.elb.amazonaws.com and NAME.elb.REGION.amazonaws.com, in China too.
var awsBalancer = regexp.MustCompile(`\.elb\.([a-z0-9-]+\.)?amazonaws\.com(\.cn)?$`)

// edge is a Contour as its routes need it.
type edge struct {
	contour     *operatorv1.Contour
	service     *corev1.Service // the Envoys', if it exists and is this Contour's own
	http, https uint16
}

// serveRoutes returns the resources of each Contour's fleet, and reports on Ingresses and
// HTTPProxies. Each step reads its own narrow view of the Contour, so that a write of
// that object's status reaches none of them.
func serveRoutes(b *frontend.Builder, edges *graph.Collection[fleet.ID, edge]) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	services := b.Endpoints()
	servers := graph.Map(edges, graph.Deep, func(_ *graph.Reader, id fleet.ID, e edge) (claims.Server, bool) {
		spec := &e.contour.Spec
		return claims.Server{
			Fleet: id, Created: e.contour.CreationTimestamp.Time, Classes: spec.IngressClassName, Namespaces: spec.WatchNamespaces,
			ExternalNames: spec.EnableExternalNameService, ExclusiveHosts: spec.HostOwnership == operatorv1.FirstNamespace,
			RootNamespaces: spec.RootNamespaces, Fallback: spec.FallbackCertificate, RateLimits: spec.RateLimitService,
		}, true
	})
	classes, delegations := claims.NewClasses(servers), claims.NewDelegations(b)
	ingresses, sources := ingress.Translate(b, classes, delegations), httpproxy.Watch(b, classes, delegations)
	certificates := routing.NewCertificates(b, graph.Union(ingresses.Secrets, sources.Secrets))
	proxies := sources.Translate(services, certificates)
	merged := claims.Merge(certificates, ingresses.Entrant, proxies.Entrant)

	fleets := graph.Map(edges, graph.Deep, func(r *graph.Reader, _ fleet.ID, e edge) (routing.Fleet, bool) {
		ipv6, header := services.PrefersIPv6(r) || e.dualStack(), proxyHeader(e.proxies(), e.service)
		s := readSettings(&e.contour.Spec)
		f := routing.Fleet{ToBackends: frontend.ToBackends(e.proxies().ProxyProtocol), Connect: s.connect}
		s.Limits, f.Pool = sources.LimitService(r, e.contour.Spec.RateLimitService)
		f.Listeners = []model.HTTPListener{
			{Name: claims.HTTP, Port: e.http, IPv6: ipv6, ProxyHeader: header, Settings: s.Settings},
			{Name: claims.HTTPS, Port: e.https, IPv6: ipv6, ProxyHeader: header, Settings: s.Settings, TLS: true},
		}
		return f, true
	})
	served := routing.Serve(fleets, merged.Hosts, routing.References{
		Services: services, Tune: annotation.Cluster, Certificates: certificates, Bundles: sources.Bundles, Pools: sources.Pools,
	})

	publications := graph.Map(edges, graph.Deep, func(_ *graph.Reader, _ fleet.ID, e edge) (claims.Publication, bool) {
		return claims.Publication{Shadow: e.contour.Spec.Shadow, Addresses: e.addresses()}, true
	})
	ingresses.Announce(b, merged, served)
	ingresses.Publish(b, publications)
	proxies.Report(b, merged, served, publications)
	return served.Resources
}

func (e edge) proxies() pennantv1.Proxies {
	return ptr.Deref(e.contour.Spec.Proxies, pennantv1.Proxies{})
}

// dualStack holds for as long as either the spec or the Service has IPv6.
func (e edge) dualStack() bool {
	return frontend.IsDualStack(e.proxies()) || e.service != nil && slices.Contains(e.service.Spec.IPFamilies, corev1.IPv6Protocol)
}

// proxyHeader goes by the live Service. Its annotations ask for AWS Classic on
// any cloud, and where no such balancer adds the header, any client could.
func proxyHeader(proxies pennantv1.Proxies, service *corev1.Service) model.ProxyHeader {
	annotations := notesOf(proxies)
	if service != nil {
		annotations = service.Annotations
	}
	if annotations[fromClientsNote] == "true" {
		return model.RequireProxyHeader
	}
	if service == nil || annotations[fromClientsNote] == "false" || annotations[awsProxyProtocol] != "*" {
		return model.RefuseProxyHeader
	}
	balancers := service.Status.LoadBalancer.Ingress
	if len(balancers) == 0 || slices.ContainsFunc(balancers, func(b corev1.LoadBalancerIngress) bool { return !awsBalancer.MatchString(b.Hostname) }) {
		return model.RefuseProxyHeader
	}
	return model.AllowProxyHeader // clients inside the cluster do not pass the balancer
}

// addresses has none while the Envoys have no Service, fixed ones included.
func (e edge) addresses() (addresses []networkingv1.IngressLoadBalancerIngress) {
	if e.service == nil {
		return nil
	}
	for _, fixed := range e.contour.Spec.IngressStatusAddresses {
		if _, err := netip.ParseAddr(fixed); err == nil {
			addresses = append(addresses, networkingv1.IngressLoadBalancerIngress{IP: fixed})
		} else {
			addresses = append(addresses, networkingv1.IngressLoadBalancerIngress{Hostname: fixed})
		}
	}
	if len(addresses) > 0 {
		return addresses
	}
	for _, balancer := range e.service.Status.LoadBalancer.Ingress {
		address := networkingv1.IngressLoadBalancerIngress{IP: balancer.IP, Hostname: balancer.Hostname}
		for _, port := range balancer.Ports {
			address.Ports = append(address.Ports, networkingv1.IngressPortStatus(port))
		}
		addresses = append(addresses, address)
	}
	return addresses
}
