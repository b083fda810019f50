package gateway_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/snapshot"
)

const hostA, hostB, wildcard = "a.example.com", "b.example.com", "*.example.com"

// parentVariants has, for each object without which little is served, the forms that it may take.
func parentVariants() [][]string {
	streams := []string{listener("tcp", "TCP", 53, ""), listener("udp", "UDP", 53, "")}
	selective := strings.Replace(plain, "from: All", "from: Selector, selector: {matchLabels: {team: blue}}", 1)
	return [][]string{
		{contourWith(""), contourWith("onDemandCertificates: true"), contourWith("onDemandCertificates: true, enableExternalNameService: true")},
		{ourClass},
		{
			mainWith("", append(streams, plain, secure("a", 443, hostA), secure("b", 443, hostB), passthrough("pass", 8443, ""))...),
			mainWith("defaultScope: All, ", selective, listener("wild", "HTTP", 80, wildcard), secure("any", 443, ""), secure("a", 443, hostA)),
			mainWith(checkingClients("ca"), append(streams, secure("wild", 443, wildcard), passthrough("pass", 443, hostA))...),
			mainWith("tls: {backend: {clientCertificateRef: {name: far-cert, namespace: far}}}, ",
				plain, listener("end", "TLS", 443, wildcard, "tls: {mode: Terminate, certificateRefs: [{name: cert}]}"), secure("a", 8443, hostA)),
			mainWith("", plain, listener("clash", "TCP", 80, ""), listener("odd", "example.com/odd", 81, "")),
		},
	}
}

func otherVariants(t *testing.T) [][]string {
	grant := func(to string) string {
		from := func(kind string) string {
			return "{group: gateway.networking.k8s.io, namespace: default, kind: " + kind + "}"
		}
		return object("ReferenceGrant", "name: grant, namespace: far", "from: "+list(from("Gateway"), from("ListenerSet"), from("HTTPRoute"))+", to: [{group: '', "+to+"}]")
	}
	namespace := func(team string) string {
		return "apiVersion: v1\nkind: Namespace\nmetadata: {name: far, labels: {team: " + team + "}}"
	}
	slice := func(address string) string {
		return frontendtest.Slice("web", "web", "IPv4", "{name: http, port: 8080}", "{addresses: ["+address+"]}")
	}
	all := [][]string{
		{web, frontendtest.Service("web", "ports: [{name: other, port: 80, appProtocol: kubernetes.io/h2c}]"),
			frontendtest.Service("web", "type: ExternalName, externalName: example.org, ports: [{port: 80}]")},
		{certificate(t, "name: cert"), certificate(t, "name: cert"), strings.Replace(certificate(t, "name: cert"), "BEGIN", "START", 1)},
		{authority(t, "name: ca"), authority(t, "name: ca"), certificate(t, "name: ca")},
		{certificate(t, "name: far-cert, namespace: far")},
		{in("far", frontendtest.Service("api", "ports: [{port: 80}]"))},
		{grant("kind: Secret"), grant("kind: Service"), grant("kind: Service, name: other")},
		{namespace("blue"), namespace("red")},
		{slice("10.0.0.1"), slice("169.254.0.7")},
		{object("Gateway", "name: second", "gatewayClassName: ours, defaultScope: All, listeners: "+list(plain, secure("a", 443, hostA))),
			object("Gateway", "name: second", "gatewayClassName: theirs, listeners: "+list(plain))},
		{object("GatewayClass", "name: theirs", "controllerName: example.com/other"), object("GatewayClass", "name: theirs", "controllerName: example.com/pennant")},
	}
	return slices.Concat(all, rivalVariants("old", 1), rivalVariants("new", 2))
}

// rivalVariants are those of the objects that compete with others of their kind, by age.
func rivalVariants(name string, day int) [][]string {
	const (
		parents = "parentRefs: [{name: main, namespace: default}, {kind: ListenerSet, name: old, namespace: default}, {kind: ListenerSet, name: new, namespace: default}]"
		toAPI   = "backendRefs: [{name: api, namespace: far, port: 80}]"
	)
	metadata := born(name, day)
	return [][]string{
		{
			listenerSet(metadata, secure("a", 443, hostA), listener("b", "HTTP", 80, hostB)),
			listenerSet(metadata, secure("top", 443, "*.com"), listener("tcp", "TCP", 8080, "")),
			listenerSet(metadata, passthrough("pass", 443, hostB), listener("web", "HTTP", 8080, ""), secure("a", 9443, hostA)),
			listenerSet(metadata, listener("far", "HTTPS", 443, "c.example.org", "tls: {certificateRefs: [{name: far-cert, namespace: far}]}"), listener("udp", "UDP", 53, "")),
		},
		{
			route("HTTPRoute", metadata, parents, hostA+" "+hostB, under("/"+name), toAPI),
			route("HTTPRoute", metadata, parents, wildcard, under("/wild"), "matches: [{path: {type: RegularExpression, value: '/[a'}}], "+toWeb),
			route("HTTPRoute", metadata, parents+", useDefaultGateways: All", "", toWeb),
			route("HTTPRoute", metadata, toMain, hostA, "filters: [{type: RequestRedirect, requestRedirect: {hostname: example.org}}]"),
		},
		{in("far", route("HTTPRoute", born("far-"+name, day), toMain, "*.a.example.com", "matches: [{method: GET}], "+toAPI))},
		{route("GRPCRoute", metadata, parents, hostA, toWeb), route("GRPCRoute", metadata, parents, "", "matches: [{method: {method: Get}}], "+toWeb)},
		{route("TLSRoute", metadata, parents, hostA+" "+hostB, toWeb), route("TLSRoute", metadata, parents, wildcard, toAPI)},
		{route("TCPRoute", metadata, parents, "", toWeb), route("TCPRoute", metadata, parents, "", "backendRefs: [{name: web, port: 80}, {name: none, port: 80}]")},
		{route("UDPRoute", metadata, parents, "", "backendRefs: [{name: web, port: 53}]"), route("UDPRoute", metadata, parents, "", toWeb)},
		{policy(metadata, "web", "ca"), policy(metadata, "web, sectionName: http", "ca"), policy(metadata, "web", "none")},
	}
}

func TestIncrementalGatewaysEqualThoseFromScratch(t *testing.T) {
	// Repeated, or few of the worlds that are drawn would have a Gateway.
	parents := parentVariants()
	often := slices.Repeat(slices.Concat(parents[0], parents[1], parents[1], parents[1], parents[2]), 3)
	frontendtest.CheckIncremental(t, contour.FrontEnd(), slices.Concat(often, slices.Concat(otherVariants(t)...)))
}

// This starts from a full world, where objects meet far more often than in one that is built up from nothing.
func TestNoMixtureOfObjectsPutsAGatewayOnHold(t *testing.T) {
	parser, needed := newWorld(t), len(parentVariants())
	var objects [][]source.Object
	for _, variants := range slices.Concat(parentVariants(), otherVariants(t)) {
		var forms []source.Object
		for _, variant := range variants {
			forms = append(forms, parser.Parse(variant)...)
		}
		objects = append(objects, forms)
	}
	rapid.Check(t, func(rt *rapid.T) {
		w, chosen := frontendtest.New(t, contour.FrontEnd()), make([]int, len(objects))
		set := func(w *frontendtest.World, i int) {
			if chosen[i] < len(objects[i]) {
				w.Sources.Put(objects[i][chosen[i]].DeepCopyObject().(source.Object))
			} else {
				w.Sources.Remove(objects[i][0])
			}
		}
		edit := func(i int) {
			if chosen[i] = rapid.IntRange(0, len(objects[i])).Draw(rt, "form"); i < needed {
				chosen[i] %= len(objects[i])
			}
			set(w, i)
		}
		for i := range objects {
			edit(i)
		}
		for range 4 {
			w.Settle()
			for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(objects)-1), 1, 8).Draw(rt, "edited") {
				edit(i)
			}
		}
		w.Settle()
		scratch := frontendtest.New(t, contour.FrontEnd())
		for i := range objects {
			set(scratch, i)
		}
		scratch.Settle()
		expectWholeAndSame(rt, w, scratch)
	})
}

func expectWholeAndSame(rt *rapid.T, w, scratch *frontendtest.World) {
	want := scratch.Cache.Snapshot(mainFleet)
	if want == nil {
		rt.Fatalf("the Gateway is on hold: %v", scratch.Verdicts)
	}
	for _, ref := range want.Missing() {
		if ref != (snapshot.Ref{Type: snapshot.Cluster, Name: model.NoCluster}) && ref != (snapshot.Ref{Type: snapshot.Cluster, Name: model.UnavailableCluster}) {
			rt.Fatalf("%v is missing from\n%s", ref, scratch.Printed(mainFleet))
		}
	}
	if w.Cache.Snapshot(mainFleet).Hash() != want.Hash() {
		rt.Fatalf("(-want +got)\n%s", cmp.Diff(scratch.Printed(mainFleet), w.Printed(mainFleet)))
	}
	for object, verdict := range scratch.Verdicts {
		if diff := cmp.Diff(verdict, w.Verdicts[object]); diff != "" {
			rt.Fatalf("%s (-want +got)\n%s", object, diff)
		}
	}
}

func TestAChangeTouchesOnlyItsOwnResources(t *testing.T) {
	const onPlain, onSecure = "parentRefs: [{name: main, sectionName: plain}]", "parentRefs: [{name: main, sectionName: secure}]"
	hosts := each(16, func(i int) string { return strings.Repeat("x", i+1) + ".example.com" })
	w := newWorld(t, mainWith("", plain, secure("secure", 443, wildcard)), certificate(t, "name: cert"),
		route("HTTPRoute", "name: many", toMain, strings.Join(hosts, " "), under("/many")), route("HTTPRoute", "name: all", toMain, "", under("/all")),
		route("HTTPRoute", "name: a", onPlain, hostA, toWeb), route("HTTPRoute", "name: b", onSecure, hostB, toWeb))

	table := []snapshot.Type{snapshot.Route}
	for _, step := range []struct {
		what, manifest string
		want           []snapshot.Type
	}{
		{"a plain route", route("HTTPRoute", "name: a", onPlain, hostA, under("/v2")), table},
		{"a TLS route", route("HTTPRoute", "name: b", onSecure, hostB, under("/v2")), table},
		{"a second route of a host", route("HTTPRoute", "name: c", onPlain, hostA, under("/c")), table},
		{"a wildcard over many hosts", route("HTTPRoute", "name: wild", onPlain, wildcard, under("/wild")), table},
		{"an endpoint", frontendtest.Slice("web", "web", "IPv4", "{name: http, port: 8080}", "{addresses: [10.0.0.1]}"), []snapshot.Type{snapshot.Endpoint}},
		{"a renewal", certificate(t, "name: cert"), []snapshot.Type{snapshot.Secret}},
		{"another Gateway's route", route("HTTPRoute", "name: foreign", "parentRefs: [{name: other}]", hostA, toWeb), nil},
		{"a label", route("HTTPRoute", "name: a, labels: {a: b}", onPlain, hostA, under("/v2")), nil},
	} {
		before := w.snapshot()
		w.Apply(step.manifest)
		var changed []snapshot.Type
		for _, resourceType := range snapshot.Types() {
			for range before.Diff(w.snapshot(), resourceType) {
				changed = append(changed, resourceType)
			}
		}
		expect(t, step.what, changed, step.want)
	}
	if tables := w.snapshot().Len(snapshot.Route); tables < len(hosts) {
		t.Errorf("%d hosts on each of two ports are in only %d tables", len(hosts), tables)
	}
}
