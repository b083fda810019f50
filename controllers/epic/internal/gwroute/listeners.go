package gwroute

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/status"
)

// Carrier is what a socket speaks first.
type Carrier string

// The carriers.
const (
	OverHTTP Carrier = "http"
	OverTLS  Carrier = "tls"
	OverTCP  Carrier = "tcp"
	OverUDP  Carrier = "udp"
)

var carriers = map[string]Carrier{"HTTP": OverHTTP, "HTTPS": OverTLS, "TLS": OverTLS, "TCP": OverTCP, "UDP": OverUDP}

// CarrierOf takes a listener's protocol in any case. An unknown one has no carrier.
func CarrierOf(protocol string) Carrier { return carriers[strings.ToUpper(protocol)] }

// Transport returns what a listener's protocol runs over.
func Transport(protocol string) (corev1.Protocol, bool) {
	switch CarrierOf(protocol) {
	case "":
		return "", false
	case OverUDP:
		return corev1.ProtocolUDP, true
	}
	return corev1.ProtocolTCP, true
}

// ListenerField returns the path of a field of the listener at an index.
func ListenerField(index int, field string) string {
	return fmt.Sprintf("spec.gateway.listeners[%d].%s", index, field)
}

// CheckListener says why no configuration, templated or not, can serve the listener at an index.
func CheckListener(index int, l epicv1.Listener) status.Fault {
	switch transport, known := Transport(l.Protocol); {
	case !known:
		return status.Faultf("UnsupportedProtocol", "%q is not HTTP, HTTPS, TLS, TCP or UDP", l.Protocol).At(ListenerField(index, "protocol"))
	case transport == corev1.ProtocolTCP && l.Port == bootstrap.HealthPort:
		return status.Faultf("PortUnavailable", "TCP port %d is taken by the proxies' readiness listener", l.Port).At(ListenerField(index, "port"))
	}
	return status.Fault{}
}

// Open returns the listeners that pass [CheckListener], and the fault of the first that does not.
func Open(listeners []epicv1.Listener) (open []epicv1.Listener, first status.Fault) {
	for i, l := range listeners {
		fault := CheckListener(i, l)
		if first = cmp.Or(first, fault); !fault.Exists() {
			open = append(open, l)
		}
	}
	return open, first
}
