package claims

import (
	"cmp"
	"slices"
	"time"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/controllers/contour/internal/annotation"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// ClassAnnotation comes before any other way to give an object a class.
const ClassAnnotation = annotation.Prefix + "ingress.class"

// Server is what a fleet makes of the objects that it serves. A change of it
// translates them all again.
type Server struct {
	Fleet          fleet.ID
	Created        time.Time
	Classes        string   // with commas between them
	Namespaces     []string // the only ones that it serves, if any
	ExternalNames  bool
	ExclusiveHosts bool

	// These are for HTTPProxies.
	RootNamespaces []string
	Fallback       *operatorv1.NamespacedName
	RateLimits     *operatorv1.RateLimitService
}

func (s Server) String() string { return "Contour " + s.Fleet.Namespace + "/" + s.Fleet.Name }

// Resolve finds the upstream that a route names, if the fleet admits it.
func (s Server) Resolve(
	r *graph.Reader, services *endpoints.Catalogue, name frontend.Name, port intstr.IntOrString, traffic routing.Traffic,
) (routing.Upstream, status.Fault) {
	upstream, fault := routing.Resolve(r, services, name, port, traffic)
	if upstream.External && !s.ExternalNames {
		fault = status.Faultf(status.ReasonInvalidService, "Service %s is of type ExternalName, and %s does not set enableExternalNameService", name, s)
	}
	return upstream, fault
}

// Classes finds the fleets that serve an object.
type Classes struct {
	byClass *graph.Index[string, fleet.ID, Server]
}

// NewClasses indexes some fleets.
func NewClasses(servers *graph.Collection[fleet.ID, Server]) Classes {
	return Classes{graph.NewIndex(servers, func(_ fleet.ID, server Server) []string {
		if server.Classes == "" {
			return []string{"", "contour"}
		}
		return annotation.SplitList(server.Classes)
	})}
}

// Serving returns the fleets of an object's class that serve its namespace, the oldest first.
func (c Classes) Serving(r *graph.Reader, object *metav1.ObjectMeta, className string) []Server {
	servers := c.byClass.List(r, cmp.Or(object.Annotations[ClassAnnotation], object.Annotations["kubernetes.io/ingress.class"], className), func(a, b Server) int {
		return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.Fleet.Namespace, b.Fleet.Namespace), cmp.Compare(a.Fleet.Name, b.Fleet.Name))
	})
	return slices.DeleteFunc(servers, func(s Server) bool { return len(s.Namespaces) > 0 && !slices.Contains(s.Namespaces, object.Namespace) })
}

// Publication is what a fleet writes to the status of its objects.
type Publication struct {
	Shadow    bool // nothing
	Addresses []networkingv1.IngressLoadBalancerIngress
}

// Published returns the addresses of the oldest of some fleets that has any,
// and whether one of them is not a shadow.
func Published(
	r *graph.Reader, publications *graph.Collection[fleet.ID, Publication], oldestFirst ...fleet.ID,
) (addresses []networkingv1.IngressLoadBalancerIngress, writes bool) {
	for _, id := range oldestFirst {
		if p := publications.Need(r, id); !p.Shadow {
			if writes = true; len(addresses) == 0 {
				addresses = p.Addresses
			}
		}
	}
	return addresses, writes
}
