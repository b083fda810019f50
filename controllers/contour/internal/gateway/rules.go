package gateway

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// maxRouteBytes bounds what one route adds to route tables, in which each match
// repeats its rule, and each host all the matches.
const maxRouteBytes = 8 << 20

// rules is what a route does.
type rules struct {
	routes    []rule          // of an HTTPRoute or a GRPCRoute
	backends  []model.Backend // of the other kinds
	upstreams []routing.Upstream
	size      int

	unresolved status.Fault // the first reference that leads nowhere
	invalid    status.Fault // the first rule that cannot be served
	ignored    status.Fault
	served     bool // some rule can
}

// rule is one match and what is done with its requests. Its redirect may lack what a listener gives it.
type rule struct {
	model.Route
	rank rank
	size int32
}

// rank puts the match that is greater, element by element, first.
type rank [5]int16

// refusal is the fault of a route that has nothing but invalid rules.
func (all *rules) refusal() status.Fault {
	if all.served {
		return status.Fault{}
	}
	return all.invalid
}

// terms is all that a route's rules depend on besides the route.
type terms struct {
	traffic       routing.Traffic
	externalNames bool
}

var trafficOf = map[string]routing.Traffic{httpRoute: routing.HTTP, grpcRoute: routing.GRPC, tlsRoute: routing.TCP, tcpRoute: routing.TCP, udpRoute: routing.UDP}

func termsOf(kind string, p *parent, l *listener) terms {
	if kind == tlsRoute && l != nil && l.decrypts() {
		return terms{routing.Decrypted, p.externalNames}
	}
	return terms{trafficOf[kind], p.externalNames}
}

// lowering is the work on one route's rules.
type lowering struct {
	references
	reader *graph.Reader
	id     routeID
	terms
	*rules
}

// cluster returns that of a backend, or false after noting why there is none.
func (l *lowering) cluster(field string, ref gatewayv1.BackendObjectReference, traffic routing.Traffic) (string, bool) {
	upstream, fault := l.resolve(ref, traffic)
	if l.unresolved = cmp.Or(l.unresolved, fault.At(field)); fault.Exists() {
		return "", false
	}
	if !slices.Contains(l.upstreams, upstream) {
		l.upstreams = append(l.upstreams, upstream)
	}
	return upstream.Cluster(), true
}

func (l *lowering) resolve(ref gatewayv1.BackendObjectReference, traffic routing.Traffic) (routing.Upstream, status.Fault) {
	if kind := ptr.Deref(ref.Kind, "Service"); ptr.Deref(ref.Group, "") != corev1.GroupName || kind != "Service" {
		return routing.Upstream{}, status.Faultf(reasonInvalidKind, "a backend must be a Service, and no %s", kind)
	}
	name, fault := l.permit(l.reader, referrer{l.id.kind, l.id.Namespace}, "Service", ref.Namespace, ref.Name)
	if fault.Exists() {
		return routing.Upstream{}, fault
	}
	upstream, fault := routing.Resolve(l.reader, l.services, name, intstr.FromInt32(ptr.Deref(ref.Port, 0)), traffic)
	if upstream.External && !l.externalNames {
		fault = status.Faultf(status.ReasonInvalidService, "Service %s is of type ExternalName, and the Gateway's Contour does not set enableExternalNameService", name)
	}
	return upstream, fault
}

// backend gives the share of one that cannot be reached to a cluster that does not exist.
func (l *lowering) backend(rule string, index int, ref gatewayv1.BackendRef) model.Backend {
	cluster, resolved := l.cluster(rule+".backendRefs["+strconv.Itoa(index)+"]", ref.BackendObjectReference, l.traffic)
	if !resolved {
		cluster = l.nowhere()
	}
	return model.Backend{Cluster: cluster, Weight: weightOf(ref)}
}

func (l *lowering) nowhere() string {
	if l.traffic == routing.GRPC {
		return model.UnavailableCluster
	}
	return model.NoCluster
}

func weightOf(ref gatewayv1.BackendRef) uint32 { return uint32(ptr.Deref(ref.Weight, 1)) }

func ruleField(index int) string { return "spec.rules[" + strconv.Itoa(index) + "]" }

// streams lowers the rules of a TLSRoute, a TCPRoute or a UDPRoute, which have nothing to tell them apart.
func streams[R gatewayv1.TLSRouteRule | gatewayv1.TCPRouteRule | gatewayv1.UDPRouteRule](all []R) func(*lowering) {
	return func(l *lowering) {
		for i, rule := range all {
			for j, ref := range gatewayv1.TCPRouteRule(rule).BackendRefs {
				if backend := l.backend(ruleField(i), j, ref); backend.Weight > 0 {
					l.backends = append(l.backends, backend)
				}
			}
		}
	}
}

// match is one of a rule's, or why it cannot be tested.
type match struct {
	model.Match
	rank rank
	err  error
}

// add serves a rule. A match whose action cannot be served answers an error, so that its
// requests never go to a broader rule. One that cannot be tested is left out.
func (l *lowering) add(index int, spec *gatewayv1.HTTPRouteRule, matches []match) {
	source, actions := strings.ToLower(l.id.kind)+"/"+l.id.String(), l.actions(index, spec)
	if spec.Name != nil {
		source += "/" + string(*spec.Name)
	}
	for j, m := range matches {
		if l.size > maxRouteBytes {
			return
		}
		err := m.err
		if err == nil {
			err = l.addAll(source, m, actions)
		}
		if l.served = l.served || err == nil; err == nil {
			continue
		}
		field := ruleField(index)
		if m.err != nil || l.addAll(source, m, []model.Route{l.failure()}) != nil {
			field += fmt.Sprintf(".matches[%d]", j)
		}
		l.invalid = cmp.Or(l.invalid, status.Faultf(reasonUnsupportedValue, "%s: %v", field, err))
	}
}

// addAll adds all the actions of a match, or none.
func (l *lowering) addAll(source string, m match, actions []model.Route) error {
	routes, total := l.routes, l.size
	for _, action := range actions {
		m.Share = action.Match.Share
		action.Source, action.Match = source, m.Match
		size, err := envoy.MeasureRoute(on(action, port{number: model.DefaultPort("http")}))
		if err != nil {
			return err
		}
		routes, total = append(routes, rule{action, m.rank, int32(size)}), total+size
	}
	l.routes, l.size = routes, total
	return nil
}

func (l *lowering) failure() model.Route {
	if l.traffic == routing.GRPC {
		return model.Route{Respond: &model.Respond{Status: http.StatusServiceUnavailable}}
	}
	return model.Route{Respond: &model.Respond{Status: http.StatusInternalServerError}}
}
