package gwserve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/model"
)

// The reasons of [Config.Listening].
const (
	reasonProtocolConflict   = "ProtocolConflict"
	reasonInvalidListener    = "InvalidListener"
	reasonInvalidCertificate = "InvalidCertificateRef"
)

// port is one listener of Envoy's. Listeners can share it only if they agree on its carrier.
type port struct {
	name     string
	number   uint16
	carrier  gwroute.Carrier
	sections []*section
}

// section is the listeners of a port that have one hostname. They count as one.
type section struct {
	hostname  string
	mode      model.SiteMode
	listeners []epicv1.Listener
	indexes   []int // of the listeners in the spec
}

// divide sorts the listeners that can be served into ports. Of two that conflict, the first stays.
func (r *renderer) divide(listeners []epicv1.Listener) (ports []*port) {
	for i, l := range listeners {
		c, ok := r.carrierOf(i, l)
		if !ok {
			continue
		}
		at := slices.IndexFunc(ports, func(p *port) bool {
			return p.number == uint16(l.Port) && (p.carrier == gwroute.OverUDP) == (c == gwroute.OverUDP)
		})
		if at < 0 {
			// Templates name a listener so, and Envoy then replaces it in place.
			at, ports = len(ports), append(ports, &port{name: fmt.Sprintf("%s-%d", l.Protocol, l.Port), number: uint16(l.Port), carrier: c})
		}
		if rival := ports[at].admit(i, l, c); rival != nil {
			r.refuse(i, "protocol", reasonProtocolConflict, "%s cannot share port %d with the %s listener %q", l.Protocol, l.Port, rival.Protocol, rival.Name)
		}
	}
	return ports
}

func (r *renderer) carrierOf(i int, l epicv1.Listener) (c gwroute.Carrier, ok bool) {
	c, closed := gwroute.CarrierOf(l.Protocol), gwroute.CheckListener(i, l)
	switch err := gwroute.CheckHostname(hostnameOf(l, c)); {
	case closed.Exists():
		r.Listening = cmp.Or(r.Listening, closed)
	case err != nil:
		r.refuse(i, "hostname", reasonInvalidListener, "%v", err)
	case c != gwroute.OverTLS && l.TLS != nil && len(l.TLS.CertificateRefs) > 0:
		r.refuse(i, "tls", reasonInvalidListener, "a listener with certificates must be HTTPS or TLS, and is not served in plain text")
	default:
		return c, true
	}
	return "", false
}

// hostnameOf is every host where the protocol names none.
func hostnameOf(l epicv1.Listener, c gwroute.Carrier) string {
	if c == gwroute.OverTCP || c == gwroute.OverUDP {
		return model.AnyHost
	}
	return cmp.Or(strings.ToLower(l.Hostname), model.AnyHost)
}

func modeOf(l epicv1.Listener) model.SiteMode {
	switch {
	case !strings.EqualFold(l.Protocol, "TLS"):
		return model.ServeHTTPS
	case l.TLS == nil || passesThrough(l):
		return model.Passthrough
	}
	return model.Terminate
}

func passesThrough(l epicv1.Listener) bool { return l.TLS != nil && l.TLS.Mode == "Passthrough" }

// admit adds a listener, or returns the one that is in its way.
func (p *port) admit(i int, l epicv1.Listener, c gwroute.Carrier) (rival *epicv1.Listener) {
	if c != p.carrier {
		return &p.sections[0].listeners[0]
	}
	hostname := hostnameOf(l, c)
	s := p.section(hostname)
	if s == nil {
		s = &section{hostname: hostname, mode: modeOf(l)}
		p.sections = append(p.sections, s)
	}
	if s.mode != modeOf(l) {
		return &s.listeners[0]
	}
	s.listeners, s.indexes = append(s.listeners, l), append(s.indexes, i)
	return nil
}

func (p *port) section(hostname string) *section {
	for _, s := range p.sections {
		if s.hostname == hostname {
			return s
		}
	}
	return nil
}
