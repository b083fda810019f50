package gwroute

import (
	"slices"
	"strings"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
)

// Parents returns the proxies that a route names, sorted and each once.
func Parents(route *epicv1.GWRoute) []string {
	var names []string
	for _, ref := range slices.Concat(httpParents(route), tcpParents(route)) {
		names = append(names, ref.Name)
	}
	return distinct(names)
}

func httpParents(route *epicv1.GWRoute) []epicv1.ParentRef {
	if route.Spec.HTTP == nil {
		return nil
	}
	return route.Spec.HTTP.ParentRefs
}

func tcpParents(route *epicv1.GWRoute) []epicv1.ParentRef {
	if route.Spec.TCP == nil {
		return nil
	}
	return route.Spec.TCP.ParentRefs
}

// Attaches says why none of a proxy's listeners takes a route. As in EPIC, a
// listener's protocol plays no part: a template may serve anything on it.
func Attaches(proxy string, listeners []epicv1.Listener, route *epicv1.GWRoute) status.Fault {
	switch {
	case selectsAny(tcpParents(route), proxy, listeners), len(hostsOf(route, proxy, listeners)) > 0:
		return status.Fault{}
	case selectsAny(httpParents(route), proxy, listeners):
		return status.Faultf("NoMatchingListenerHostname", "spec.http.hostnames: none is served by the selected listeners of GWProxy %q", proxy)
	}
	field := "spec.tcp.parentRefs"
	if slices.ContainsFunc(httpParents(route), func(ref epicv1.ParentRef) bool { return ref.Name == proxy }) {
		field = "spec.http.parentRefs"
	}
	return status.Faultf("NoMatchingParent", "%s: GWProxy %q has no listener with that sectionName and port", field, proxy)
}

func selectsAny(refs []epicv1.ParentRef, proxy string, listeners []epicv1.Listener) bool {
	return slices.ContainsFunc(listeners, func(l epicv1.Listener) bool { return selects(refs, proxy, l) })
}

func selects(refs []epicv1.ParentRef, proxy string, l epicv1.Listener) bool {
	return slices.ContainsFunc(refs, func(ref epicv1.ParentRef) bool {
		return ref.Name == proxy && (ref.SectionName == "" || ref.SectionName == l.Name) && (ref.Port == 0 || ref.Port == l.Port)
	})
}

// hostsOf returns the names under which the listeners serve a route's HTTP
// rules, each once however many listeners or hostnames lead to it.
func hostsOf(route *epicv1.GWRoute, proxy string, listeners []epicv1.Listener) []string {
	var hosts []string
	for _, l := range listeners {
		if !selects(httpParents(route), proxy, l) {
			continue
		}
		served := hostName(l.Hostname)
		if len(route.Spec.HTTP.Hostnames) == 0 {
			hosts = append(hosts, served)
		}
		for _, name := range route.Spec.HTTP.Hostnames {
			if host, shared := model.Narrower(served, hostName(name)); shared {
				hosts = append(hosts, host)
			}
		}
	}
	return distinct(hosts)
}

func hostName(written string) string {
	if written == "" {
		return model.AnyHost
	}
	return strings.ToLower(written)
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
