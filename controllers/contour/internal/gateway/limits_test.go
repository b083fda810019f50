package gateway_test

import (
	"fmt"
	"strings"
	"testing"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/snapshot"
)

const overLimit = "ResourceLimitExceeded"

func numbered(format string, from, count int) []string {
	return each(count, func(i int) string { return fmt.Sprintf(format, from+i) })
}

func paths(from, count int) string {
	return "matches: " + list(numbered("{path: {value: /p%d}}", from, count)...) + ", " + toWeb
}

// heavy is a rule that takes 64 kB for each of its matches.
func heavy(matches int) string {
	headers := numbered("{name: h%d, value: "+strings.Repeat("x", 4000)+"}", 0, 16)
	return paths(0, matches) + ", filters: [{type: RequestHeaderModifier, requestHeaderModifier: {set: " + list(headers...) + "}}]"
}

func (w world) bytesOfTables() (size int) {
	for table := range w.snapshot().All(snapshot.Route) {
		encoded, _ := table.Encoded()
		size += len(encoded)
	}
	return size
}

func TestARouteIsRefusedAboveEightMegabytesOverAllItsHosts(t *testing.T) {
	onHosts := func(count int) string {
		return route("HTTPRoute", "name: big", toMain, strings.Join(numbered("h%d.example.com", 0, count), " "), heavy(16))
	}
	w := newWorld(t, mainWith("", plain), route("HTTPRoute", "name: small", toMain, "h0.example.com", toWeb), onHosts(8))
	w.ExpectFault("HTTPRoute/big", "")
	w.expectRoutes("h0.example.com", "big", "small")

	w.Apply(onHosts(9))
	w.ExpectFault("HTTPRoute/big", overLimit)
	w.ExpectFault("Gateway/main", "")
	w.expectRoutes("h0.example.com", "small")
}

func TestAWildcardCopiesAtMost256RulesOfBroaderHosts(t *testing.T) {
	w := newWorld(t, mainWith("", plain), route("HTTPRoute", "name: wild", toMain, wildcard, under("/wild")),
		route("HTTPRoute", "name: a", toMain, "", paths(0, 64), paths(64, 64)), route("HTTPRoute", "name: b", toMain, "", paths(128, 64), paths(192, 64)))
	w.ExpectFault("Gateway/main", "")
	expect(t, "the wildcard's rules", len(w.routesAt(wildcard)), 1+256)

	w.Apply(route("HTTPRoute", "name: c", toMain, "", paths(256, 1)))
	w.ExpectFault("Gateway/main", overLimit, "1 wildcard")
	expect(t, "the wildcard's rules", len(w.routesAt(wildcard)), 1+256)
	expect(t, "the catch-all's rules", len(w.routesAt("*")), 257)

	w.Apply(route("HTTPRoute", "name: wild", toMain, wildcard, toWeb))
	w.ExpectFault("Gateway/main", "")
	w.expectRoutes(wildcard, "wild")
}

func TestWildcardsDoNotMultiplyARoutePastItsLimit(t *testing.T) {
	w := newWorld(t, mainWith("", plain), route("HTTPRoute", "name: big", toMain, "", heavy(18)),
		route("HTTPRoute", "name: small", toMain, strings.Join(numbered("*.h%d.example.com", 0, 16), " "), under("/small")))
	if size := w.bytesOfTables(); size > 2*8<<20 {
		t.Errorf("two routes take %d MB of tables, and each may take 8", size>>20)
	}
}

// Routes can give each of these listeners 65 shards, each a table and a scope, so 20,000
// resources hold about 150. Left unbounded, 1,200 of them would put the whole Gateway on hold.
func TestTheYoungestListenersAreRefusedWhenTheirRoomIsFull(t *testing.T) {
	for name, nth := range map[string]func(name string, n int) string{
		"wildcards over TLS": func(name string, n int) string { return secure(name, 443, fmt.Sprintf("*.h%d.example.com", n)) },
		"plain ports":        func(name string, n int) string { return listener(name, "HTTP", 10_000+n, "") },
	} {
		t.Run(name, func(t *testing.T) {
			sets := each(10, func(set int) string {
				return listenerSet(born(fmt.Sprint("set-", set), 10-set), each(16, func(i int) string { return nth(fmt.Sprint("l", i), 16*set+i) })...)
			})
			w := newWorld(t, append(sets, mainWith("", plain), certificate(t, "name: cert"))...)
			w.ExpectFault("Gateway/main", "")
			w.ExpectFault("ListenerSet/set-1", "")
			w.ExpectFault("ListenerSet/set-0", "TooManyListeners")

			w.Remove(sets[9])
			w.ExpectFault("ListenerSet/set-0", "")
		})
	}
}

func TestOldSetsThatGrowDoNotEvictAnotherNamespacesListener(t *testing.T) {
	wildcards := func(set int) []string {
		return each(16, func(i int) string { return secure(fmt.Sprint("l", i), 443, fmt.Sprintf("*.h%d.example.com", 16*set+i)) })
	}
	sets := each(10, func(set int) string {
		return in("greedy", listenerSet(born(fmt.Sprint("set-", set), 1+set), wildcards(set)...))
	})
	w := newWorld(t, append(sets, mainWith("", plain), certificate(t, "name: cert"), in("greedy", certificate(t, "name: cert")),
		listenerSet(born("modest", 11), secure("own", 443, "*.modest.example.com")))...)
	w.ExpectFault("ListenerSet/modest", "")
	w.ExpectFault("ListenerSet/set-0", "")
	w.ExpectFault("ListenerSet/set-9", "TooManyListeners")
}

func TestSetsThatShareAPlainPortShareItsRoom(t *testing.T) {
	w := newWorld(t, append(each(10, func(set int) string {
		return listenerSet(born(fmt.Sprint("set-", set), 1+set), each(16, func(i int) string {
			return listener(fmt.Sprint("l", i), "HTTP", 80, fmt.Sprintf("*.h%d.example.com", 16*set+i))
		})...)
	}), mainWith("", plain))...)
	w.ExpectFault("ListenerSet/set-9", "")
}

func TestTheNamespaceThatFillsAGatewayIsTheOneThatIsCut(t *testing.T) {
	// Each route counts a cluster and its endpoints for each of 256 ports, so 125,000 resources hold 244.
	// With no weight they cost as much, and are quicker to encode.
	const routes = 250
	w := newWorld(t, mainWith("", plain), route("HTTPRoute", born("modest", 2), toMain, hostA, toWeb),
		in("greedy", frontendtest.Service("wide", "ports: "+list(numbered("{name: p%[1]d, port: %[1]d}", 1, 256)...))))
	rules := each(16, func(i int) string {
		return "backendRefs: " + list(numbered("{name: wide, port: %d, weight: 0}", 1+16*i, 16)...)
	})
	example := w.Parse(in("greedy", route("HTTPRoute", born("example", 1), toMain, hostB, rules...)))[0].(*gatewayv1.HTTPRoute)
	for _, name := range numbered("r%03d", 0, routes) {
		copied := example.DeepCopy()
		copied.Name, copied.Spec.Hostnames[0] = name, gatewayv1.Hostname(name+".example.org")
		w.Sources.Put(copied)
	}
	w.Settle()

	w.ExpectFault("HTTPRoute/modest", "")
	w.ExpectFault("HTTPRoute/r243", "")
	w.ExpectFault("HTTPRoute/r244", overLimit)
	w.expectRoutes("r244.example.org", "r244") // or its requests would go to a broader route
	for _, r := range w.routesAt("r244.example.org") {
		expect(t, "the answer of a route with no room", r.GetDirectResponse().GetStatus(), 503)
	}
}
