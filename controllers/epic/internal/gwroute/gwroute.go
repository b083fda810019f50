// Package gwroute works out what each port of a GWProxy serves. Templates and
// the built-in configuration both start from that, so they agree on precedence.
package gwroute

import (
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
)

// NoBackend names a cluster that never has backends. A rule that cannot be
// served is sent to it, so that its requests do not fall to a broader rule.
const NoBackend = "pennant.dev/no-backend"

// Port is the listeners that share a port and a transport.
type Port struct {
	Number    int32
	Protocol  string            // as the first listener writes it
	Listeners []epicv1.Listener // in the order of the spec
	Streams   []*epicv1.GWRoute // the attached routes that have TCP rules, oldest first
	Hosts     []Host            // by name
}

// Host is the HTTP rules of one host name of a port.
type Host struct {
	Name  string // in lower case, a wildcard, or *
	Rules []Rule // in order of precedence
}

// Rule is one match, and what is done with its requests.
type Rule struct {
	Source   string // the name of its oldest route
	Match    epicv1.HTTPRouteMatch
	Filters  []epicv1.HTTPRouteFilter
	Backends []epicv1.HTTPBackendRef
}
