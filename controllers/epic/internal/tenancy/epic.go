package tenancy

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// NoTunnels is why the fields of EPIC's tunnels have no effect, on any kind.
const NoTunnels = "Pennant runs none of EPIC's tunnels; backends must be reachable directly"

var theEPIC = frontend.Name{Namespace: epicv1.Namespace, Name: epicv1.Namespace}

// DefaultImage returns what reads the EPIC object's Envoy image, which may be
// empty, and reports on the EPIC objects.
func DefaultImage(b *frontend.Builder) func(*graph.Reader) string {
	objects := frontend.Watch(b, &epicv1.EPIC{})
	frontend.Report(b, objects, status.Shape[*epicv1.EPIC, epicv1.EPICStatus]{
		Status: func(object *epicv1.EPIC) *epicv1.EPICStatus { return &object.Status },
		Common: func(s *epicv1.EPICStatus) *pennantv1.Status { return &s.Status },
	}, func(_ *graph.Reader, object *epicv1.EPIC) epicv1.EPICStatus {
		s := object.Status
		s.Status = status.Of(unsupported(object.Spec), status.Condition(pennantv1.ConditionAccepted, check(object)))
		return s
	})
	// A bad image that predates the schema is passed on. Members refuse it and keep
	// their Pods, which would otherwise all roll to the stock image.
	images := graph.Map(objects, graph.Same, func(_ *graph.Reader, _ frontend.Name, object *epicv1.EPIC) (string, bool) {
		return strings.TrimSpace(object.Spec.EnvoyImage), true
	})
	return func(r *graph.Reader) string {
		image, _ := images.Get(r, theEPIC)
		return image
	}
}

func check(object *epicv1.EPIC) status.Fault {
	switch image := strings.TrimSpace(object.Spec.EnvoyImage); {
	case object.Namespace != theEPIC.Namespace || object.Name != theEPIC.Name:
		return status.Faultf("WrongName", "metadata: only the EPIC %s counts", theEPIC)
	case strings.ContainsFunc(image, unicode.IsSpace):
		return status.Faultf(status.ReasonInvalidSpec, "spec.envoy-image: %q is not the name of an image", image)
	default:
		return status.Fault{}
	}
}

// unsupported leaves out what the schema filled in, which nobody asked for.
func unsupported(spec epicv1.EPICSpec) (fields status.Unsupported) {
	const noServers = "Pennant serves all configuration itself, and runs no server for a tenant"
	fields.Note(spec.EDSImage != "" && spec.EDSImage != "quay.io/epic-gateway/eds-server:latest", "spec.eds-image", noServers)
	fields.Note(spec.XDSImage != "", "spec.xds-image", noServers)
	fields.Note(spec.ServiceCIDR != "", "spec.service-cidr", "Pennant uses no Multus, and leaves the routes of Pods alone")
	if base := spec.Base; base != nil {
		defaultTunnel := &epicv1.Tunnel{Port: &epicv1.EndpointPort{Port: 6080, Protocol: "UDP", AppProtocol: new("gue")}}
		fields.Note(len(base.IngressNICs) > 0 && !slices.Equal(base.IngressNICs, []string{"enp1s0"}), "spec.base.gue-ingress-nics", NoTunnels)
		fields.Note(base.Endpoint != nil && !reflect.DeepEqual(base.Endpoint, defaultTunnel), "spec.base.gue-endpoint", NoTunnels)
	}
	return fields
}
