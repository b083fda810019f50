package gwserve

import (
	"slices"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/status"
)

// rules is one of the two kinds that a route can have, by its field.
type rules string

const (
	httpRules rules = "spec.http"
	tcpRules  rules = "spec.tcp"
)

// half is the rules of one kind of one route.
type half struct {
	route string
	rules rules
}

// only returns the route without its rules of the other kind.
func (kind rules) only(route *epicv1.GWRoute) *epicv1.GWRoute {
	part := *route
	if kind == httpRules {
		part.Spec.TCP = nil
	} else {
		part.Spec.HTTP = nil
	}
	return &part
}

// prepare returns the rules of one kind that a section serves by itself.
func (r *renderer) prepare(s *section, kind rules) gwroute.Port {
	var attached []*epicv1.GWRoute
	for _, route := range r.routes {
		if part := kind.only(route); !gwroute.Attaches(r.proxy, s.listeners, part).Exists() {
			attached, r.taken[half{route.Name, kind}] = append(attached, part), true
		}
	}
	return gwroute.Prepare(r.proxy, s.listeners, attached)[0]
}

// unserved finds what a template might serve, and the built-in configuration does not.
func (r *renderer) unserved() map[string]status.Fault {
	faults := map[string]status.Fault{}
	for _, route := range r.routes {
		missed := func(kind rules) bool {
			return !r.taken[half{route.Name, kind}] && slices.Contains(gwroute.Parents(kind.only(route)), r.proxy)
		}
		switch {
		case missed(httpRules):
			faults[route.Name] = status.Faultf(ReasonNotAllowed, "%s: no open HTTP or HTTPS listener of GWProxy %q takes it", httpRules, r.proxy)
		case missed(tcpRules):
			faults[route.Name] = status.Faultf(ReasonNotAllowed, "%s: no open TCP, UDP or TLS listener of GWProxy %q takes it", tcpRules, r.proxy)
		case r.taken[half{route.Name, httpRules}] && slices.ContainsFunc(route.Spec.HTTP.Rules, hasExtension):
			faults[route.Name] = status.Faultf(reasonUnsupportedFilter,
				"spec.http.rules: a rule or a backend with an extensionRef answers 500, since GWProxy %q has no template that could know it", r.proxy)
		}
	}
	return faults
}

func hasExtension(rule epicv1.HTTPRouteRule) bool {
	return gwroute.HasExtension(rule.Filters) ||
		slices.ContainsFunc(rule.BackendRefs, func(ref epicv1.HTTPBackendRef) bool { return gwroute.HasExtension(ref.Filters) })
}

// The reasons of [Config.Unserved].
const (
	ReasonNotAllowed        = "NotAllowedByListeners"
	reasonUnsupportedFilter = "UnsupportedFilter"
)
