package gateway

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
)

// The kinds of route.
const (
	httpRoute = "HTTPRoute"
	grpcRoute = "GRPCRoute"
	tlsRoute  = "TLSRoute"
	tcpRoute  = "TCPRoute"
	udpRoute  = "UDPRoute"
)

const (
	reasonProtocolConflict = string(gatewayv1.ListenerReasonProtocolConflict)
	reasonHostnameConflict = string(gatewayv1.ListenerReasonHostnameConflict)
	reasonUnsupportedValue = string(gatewayv1.ListenerReasonUnsupportedValue)
)

// carrier is what a socket speaks first. Listeners can share a port only if they agree on it.
type carrier string

const (
	overHTTP carrier = "http"
	overTLS  carrier = "tls"
	overTCP  carrier = "tcp"
	overUDP  carrier = "udp"
)

var protocols = map[gatewayv1.ProtocolType]struct {
	carrier carrier
	kinds   []string
}{
	gatewayv1.HTTPProtocolType:  {overHTTP, []string{httpRoute, grpcRoute}},
	gatewayv1.HTTPSProtocolType: {overTLS, []string{httpRoute, grpcRoute}},
	gatewayv1.TLSProtocolType:   {overTLS, []string{tlsRoute}},
	gatewayv1.TCPProtocolType:   {overTCP, []string{tcpRoute}},
	gatewayv1.UDPProtocolType:   {overUDP, []string{udpRoute}},
}

// port is one listener of Envoy's.
type port struct {
	fleet   fleet.ID
	carrier carrier
	number  uint16
}

func (p port) name() string { return string(p.carrier) + "-" + strconv.Itoa(int(p.number)) }

// socket is the same for ports that cannot both be open.
func (p port) socket() port {
	if p.carrier != overUDP {
		p.carrier = overTCP
	}
	return p
}

func (p port) transport() corev1.Protocol {
	if p.carrier == overUDP {
		return corev1.ProtocolUDP
	}
	return corev1.ProtocolTCP
}

// host is a host name, a wildcard or [model.AnyHost] on a port.
type host struct {
	port
	name string
}

type listenerID struct {
	parent parentKey
	name   gatewayv1.SectionName
}

func (id listenerID) String() string { return fmt.Sprintf("listener %s of %s", id.name, id.parent) }

// listener is one of a parent's, before it is weighed against those of others.
type listener struct {
	id      listenerID
	created time.Time // zero for a Gateway's own
	index   int

	host     host
	protocol gatewayv1.ProtocolType
	kinds    []string
	allowed  admission
	// joinsGateway says that a set's plain listener is on a port whose tables are the Gateway's.
	joinsGateway bool

	mode    model.SiteMode
	secrets []frontend.Name // all that it names, or else none
	clients string          // the secret that says which to trust, if they are checked
	// mayBeOnDemand says that nothing in the listener itself calls for a filter chain of its own.
	mayBeOnDemand bool
	hasOptions    bool

	refusal, badKinds, badSecrets status.Fault
}

func (l *listener) field(name string) string {
	return fmt.Sprintf("spec.listeners[%d].%s", l.index, name)
}

func (l *listener) decrypts() bool { return l.host.carrier == overTLS && l.mode != model.Passthrough }

// precedence puts a Gateway's listeners first, and then those of the oldest set.
func precedence(a, b *listener) int {
	return cmp.Or(cmp.Compare(a.id.parent.kind, b.id.parent.kind), a.created.Compare(b.created),
		compareNames(a.id.parent.Name, b.id.parent.Name), cmp.Compare(a.index, b.index))
}

func compareNames(a, b frontend.Name) int { return cmp.Compare(a.String(), b.String()) }

func (refs references) listeners(r *graph.Reader, g *gateway, of parentKey, created time.Time, specs []gatewayv1.Listener) []*listener {
	all := make([]*listener, len(specs))
	for i, spec := range specs {
		l := &listener{id: listenerID{of, spec.Name}, created: created, index: i, protocol: spec.Protocol}
		l.readAddress(g.owner.ID(), spec)
		l.readAllowed(spec.AllowedRoutes)
		if l.host.carrier == overTLS {
			l.readTLS(r, refs, g, ptr.Deref(spec.TLS, gatewayv1.ListenerTLSConfig{}))
		}
		l.joinsGateway = of.kind == setKind && l.host.carrier == overHTTP && slices.ContainsFunc(g.spec.Listeners, func(own gatewayv1.Listener) bool {
			return own.Protocol == spec.Protocol && own.Port == spec.Port
		})
		all[i] = l
	}
	if of.kind == setKind {
		return all
	}
	// Among a Gateway's own there is no winner.
	sound := slices.DeleteFunc(slices.Clone(all), func(l *listener) bool { return l.refusal.Exists() })
	for _, l := range sound {
		for _, other := range sound {
			if l != other {
				l.refusal = cmp.Or(l.refusal, l.conflictWith(other))
			}
		}
	}
	return all
}

func (l *listener) readAddress(id fleet.ID, spec gatewayv1.Listener) {
	protocol, known := protocols[spec.Protocol]
	l.host = host{port{id, protocol.carrier, uint16(spec.Port)}, model.AnyHost}
	if spec.Hostname != nil && (protocol.carrier == overHTTP || protocol.carrier == overTLS) {
		l.host.name = string(*spec.Hostname)
	}
	switch {
	case !known:
		l.refusal = status.Faultf(string(gatewayv1.ListenerReasonUnsupportedProtocol), "%q is not HTTP, HTTPS, TLS, TCP or UDP", spec.Protocol).At(l.field("protocol"))
	case protocol.carrier != overUDP && spec.Port == bootstrap.HealthPort:
		l.refusal = status.Faultf(string(gatewayv1.ListenerReasonPortUnavailable), "Envoy serves readiness and statistics on TCP port %d", spec.Port).At(l.field("port"))
	}
}

func (l *listener) readAllowed(wish *gatewayv1.AllowedRoutes) {
	l.allowed = admission{home: l.id.parent.Namespace, from: gatewayv1.NamespacesFromSame}
	if wish != nil && wish.Namespaces != nil {
		l.allowed.from, l.allowed.selector = ptr.Deref(wish.Namespaces.From, l.allowed.from), wish.Namespaces.Selector
	}
	if _, err := metav1.LabelSelectorAsSelector(l.allowed.selector); err != nil && l.allowed.from == gatewayv1.NamespacesFromSelector {
		l.badKinds = status.Faultf("InvalidSelector", "%v", err).At(l.field("allowedRoutes.namespaces.selector"))
	}
	possible := protocols[l.protocol].kinds
	if wish == nil || len(wish.Kinds) == 0 {
		l.kinds = possible
		return
	}
	for i, wanted := range wish.Kinds {
		switch kind := string(wanted.Kind); {
		case ptr.Deref(wanted.Group, gatewayv1.GroupName) != gatewayv1.GroupName || !slices.Contains(possible, kind):
			l.badKinds = cmp.Or(l.badKinds, status.Faultf(string(gatewayv1.ListenerReasonInvalidRouteKinds),
				"a listener of protocol %s takes no %s", l.protocol, kind).At(l.field(fmt.Sprintf("allowedRoutes.kinds[%d]", i))))
		case !slices.Contains(l.kinds, kind):
			l.kinds = append(l.kinds, kind)
		}
	}
}

func (l *listener) readTLS(r *graph.Reader, refs references, g *gateway, wish gatewayv1.ListenerTLSConfig) {
	l.hasOptions = len(wish.Options) > 0
	switch passes := ptr.Deref(wish.Mode, gatewayv1.TLSModeTerminate) == gatewayv1.TLSModePassthrough; {
	case l.protocol == gatewayv1.HTTPSProtocolType:
		l.mode, l.clients = model.ServeHTTPS, g.clientsOf(l.host.number) // the schema has refused Passthrough
	case passes:
		l.mode = model.Passthrough
		return
	default:
		l.mode, l.clients = model.Terminate, g.clientsOf(l.host.number)
	}
	if len(wish.CertificateRefs) == 0 {
		l.badSecrets = status.Faultf(status.ReasonInvalidSecret, "the listener names no certificate").At(l.field("tls.certificateRefs"))
	}
	for i, ref := range wish.CertificateRefs {
		secret, fault := refs.certificate(r, referrer{l.id.parent.kind, l.id.parent.Namespace}, ref)
		if fault.Exists() {
			l.secrets, l.badSecrets = nil, fault.At(l.certificateField(i))
			return
		}
		l.secrets = append(l.secrets, secret)
	}
	l.mayBeOnDemand = g.class.Controller.OnDemand && l.mode == model.ServeHTTPS && len(l.secrets) == 1 && l.clients == "" &&
		strings.Contains(l.host.name, ".") && !model.IsWildcard(l.host.name)
}

func (l *listener) certificateField(i int) string {
	return l.field(fmt.Sprintf("tls.certificateRefs[%d]", i))
}

// conflictWith says why traffic could not be told apart between two listeners. It names
// the other only within one namespace, since the owner may not be allowed to know it.
func (l *listener) conflictWith(other *listener) status.Fault {
	rival := "a listener in another namespace"
	if other.id.parent.Namespace == l.id.parent.Namespace {
		rival = other.id.String()
	}
	switch {
	case l.host.socket() != other.host.socket():
		return status.Fault{}
	case l.host.carrier != other.host.carrier || l.host == other.host && l.protocol != other.protocol:
		return status.Faultf(reasonProtocolConflict, "%s has port %d for %s", rival, l.host.number, other.protocol).At(l.field("protocol"))
	case l.host == other.host:
		return status.Faultf(reasonHostnameConflict, "%s has port %d for the same hosts", rival, l.host.number).At(l.field("port"))
	default:
		return status.Fault{}
	}
}
