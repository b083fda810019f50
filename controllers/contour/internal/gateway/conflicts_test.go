package gateway_test

import (
	"testing"

	"github.com/pennant/pennant/snapshot"
)

func TestListenersOfOneGatewayThatConflictHaveNoWinner(t *testing.T) {
	spare := listener("spare", "HTTP", 8080, "")
	for name, c := range map[string]struct {
		a, b, reason string
		open         []string
	}{
		"HTTP and TCP":              {plain, listener("b", "TCP", 80, ""), "ProtocolConflict", nil},
		"HTTP and HTTPS":            {listener("a", "HTTP", 443, hostA), secure("b", 443, hostB), "ProtocolConflict", nil},
		"HTTPS and TLS on one host": {secure("a", 443, hostA), passthrough("b", 443, hostA), "ProtocolConflict", nil},
		"HTTPS and TLS on two":      {secure("a", 443, hostA), passthrough("b", 443, hostB), "", []string{"tls-443"}},
		"a host and its wildcard":   {secure("a", 443, hostA), secure("b", 443, wildcard), "", []string{"tls-443"}},
		"TCP and UDP":               {listener("a", "TCP", 53, ""), listener("b", "UDP", 53, ""), "", []string{"tcp-53", "udp-53"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, certificate(t, "name: cert"), mainWith("", c.a, c.b, spare))
			w.ExpectFault("Gateway/main", c.reason)
			expect(t, "listeners", w.names(snapshot.Listener), append([]string{"http-8080"}, c.open...))
		})
	}
}

func TestAHostGoesToTheGatewayAndThenToTheOldestSet(t *testing.T) {
	own := listener("own", "HTTP", 80, hostA)
	via := func(set string) string {
		return route("HTTPRoute", "name: via-"+set, "parentRefs: [{kind: ListenerSet, name: "+set+"}]", "", toWeb)
	}
	oldest := listenerSet(born("z", 1), own)
	w := newWorld(t, mainWith("", own), route("HTTPRoute", "name: direct", toMain, "", toWeb),
		oldest, listenerSet(born("a", 2), own), listenerSet(born("b", 2), own), via("z"), via("a"), via("b"))
	w.expectRoutes(hostA, "direct")
	w.ExpectFault("Gateway/main", "")
	w.ExpectFault("ListenerSet/z", "HostnameConflict")

	w.Apply(mainWith("", listener("own", "HTTP", 80, hostB)))
	w.expectRoutes(hostA, "via-z")
	w.ExpectFault("ListenerSet/z", "")

	w.Remove(oldest)
	w.expectRoutes(hostA, "via-a")
	w.ExpectFault("ListenerSet/b", "HostnameConflict")
}

func TestASetCannotTakeAPortForAnotherProtocol(t *testing.T) {
	w := newWorld(t, mainWith("", plain), listenerSet("name: set", listener("tcp", "TCP", 80, ""), listener("udp", "UDP", 80, "")))
	w.ExpectFault("Gateway/main", "")
	w.ExpectFault("ListenerSet/set", "ProtocolConflict", "spec.listeners[0]")
	expect(t, "listeners", w.names(snapshot.Listener), []string{"http-80", "udp-80"})
}

func TestAHostIsServedOnlyByTheListenerThatFitsItBest(t *testing.T) {
	w := newWorld(t, mainWith("", plain, listener("wild", "HTTP", 80, wildcard)),
		route("HTTPRoute", "name: broad", "parentRefs: [{name: main, sectionName: plain}]", hostA+" example.org", toWeb))
	w.expectRoutes("example.org", "broad")
	w.expectRoutes(hostA)
	w.expectRoutes(wildcard)
}

func TestOfAnHTTPRouteAndAGRPCRouteOnOneHostTheOlderIsAccepted(t *testing.T) {
	for _, kinds := range [][2]string{{"HTTPRoute", "GRPCRoute"}, {"GRPCRoute", "HTTPRoute"}} {
		older, younger := kinds[0], kinds[1]
		first := route(older, born("z", 1), toMain, hostA, toWeb)
		w := newWorld(t, mainWith("", plain), first, route(younger, born("a", 2), toMain, hostA, toWeb), route(younger, born("apart", 2), toMain, hostB, toWeb))
		w.ExpectFault(older+"/z", "")
		w.ExpectFault(younger+"/a", "HostnameConflict", hostA)
		w.ExpectFault(younger+"/apart", "")
		w.expectRoutes(hostA, "z")

		w.Remove(first)
		w.ExpectFault(younger+"/a", "")
		w.expectRoutes(hostA, "a")
	}
}

// The specification has exactly one of two such routes accepted.
func TestARefusedRouteKeepsItsClaimToItsOtherHosts(t *testing.T) {
	second := route("GRPCRoute", born("second", 2), toMain, hostA+" "+hostB, toWeb)
	w := newWorld(t, mainWith("", plain), route("HTTPRoute", born("first", 1), toMain, hostA, toWeb), second,
		route("HTTPRoute", born("third", 3), toMain, hostB, toWeb))
	w.expectRoutes(hostA, "first")
	w.ExpectFault("GRPCRoute/second", "HostnameConflict", hostA)
	w.ExpectFault("HTTPRoute/third", "HostnameConflict", hostB)

	w.Remove(second)
	w.expectRoutes(hostB, "third")
}
