package gwroute

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
)

// Prepare returns the ports of a proxy, by number and transport, with what
// each serves. The routes are given oldest first. The result shares memory
// with them, and has every default of a match and every weight filled in.
//
// A host has only the rules of the routes that name it. As in EPIC, a request
// that none of them matches does not fall to those of a wildcard.
func Prepare(proxy string, listeners []epicv1.Listener, routes []*epicv1.GWRoute) []Port {
	rules := make([][]keyedRule, len(routes))
	for i, route := range routes {
		rules[i] = split(route)
	}
	ports := portsOf(listeners)
	for i := range ports {
		port := &ports[i]
		hosts := map[string][]keyedRule{}
		for j, route := range routes {
			if selectsAny(tcpParents(route), proxy, port.Listeners) {
				port.Streams = append(port.Streams, route)
			}
			for _, name := range hostsOf(route, proxy, port.Listeners) {
				hosts[name] = append(hosts[name], rules[j]...)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(hosts)) {
			host := Host{Name: name, Rules: merge(hosts[name])}
			slices.SortStableFunc(host.Rules, func(a, b Rule) int { return precedence(a.Match, b.Match) })
			port.Hosts = append(port.Hosts, host)
		}
	}
	return ports
}

// portsOf groups listeners by the socket that they need. Those of an unknown
// protocol stay apart, so that they spoil no other.
func portsOf(listeners []epicv1.Listener) []Port {
	var ports []Port
	for _, l := range listeners {
		port := Port{Number: l.Port, Protocol: l.Protocol}
		i, found := slices.BinarySearchFunc(ports, port, func(a, b Port) int {
			return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(transportOf(a), transportOf(b)))
		})
		if !found {
			ports = slices.Insert(ports, i, port)
		}
		ports[i].Listeners = append(ports[i].Listeners, l)
	}
	return ports
}

func transportOf(port Port) corev1.Protocol {
	transport, _ := Transport(port.Protocol)
	return transport
}

// precedence puts the more specific of two matches first, as the Gateway API
// orders them. The caller breaks ties by age and then by the order of rules.
func precedence(a, b epicv1.HTTPRouteMatch) int {
	x, y := specificity(a), specificity(b)
	return slices.Compare(y[:], x[:])
}

func specificity(m epicv1.HTTPRouteMatch) [5]int {
	var kind, prefix, method int
	switch *m.Path.Type {
	case epicv1.MatchExact:
		kind = 2
	case epicv1.MatchRegex:
		kind = 1
	default:
		prefix = len(*m.Path.Value)
	}
	if m.Method != nil {
		method = 1
	}
	return [...]int{kind, prefix, method, len(m.Headers), len(m.QueryParams)}
}

// Backends returns the names of the routes' backends, mirrors too, sorted and each once.
func Backends(routes []*epicv1.GWRoute) []string {
	var names []string
	addMirrors := func(filters []epicv1.HTTPRouteFilter) {
		for _, f := range filters {
			if f.RequestMirror != nil {
				names = append(names, f.RequestMirror.BackendRef.Name)
			}
		}
	}
	for _, route := range routes {
		if tcp := route.Spec.TCP; tcp != nil {
			for _, rule := range tcp.Rules {
				for _, ref := range rule.BackendRefs {
					names = append(names, ref.Name)
				}
			}
		}
		if http := route.Spec.HTTP; http != nil {
			for _, rule := range http.Rules {
				addMirrors(rule.Filters)
				for _, ref := range rule.BackendRefs {
					names = append(names, ref.Name)
					addMirrors(ref.Filters)
				}
			}
		}
	}
	return distinct(names)
}

// Values returns the routes' backend names, hostnames and paths, sorted and each once.
func Values(routes []*epicv1.GWRoute) []string {
	values := Backends(routes)
	for _, route := range routes {
		if http := route.Spec.HTTP; http != nil {
			for _, name := range http.Hostnames {
				values = append(values, hostName(name))
			}
			for _, rule := range http.Rules {
				for _, match := range matchesOf(rule) {
					values = append(values, *match.Path.Value)
				}
			}
		}
	}
	return distinct(values)
}
