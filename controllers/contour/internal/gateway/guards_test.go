package gateway_test

import (
	"strings"
	"testing"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/snapshot"
)

func (w world) message(resourceType snapshot.Type, name string) proto.Message {
	w.T.Helper()
	resource := w.snapshot().Get(snapshot.Ref{Type: resourceType, Name: name})
	if resource == nil {
		w.T.Fatalf("%s is not among %v", name, w.names(resourceType))
	}
	return decoded(w.T, resource)
}

func TestARuleWhoseGuardIsBrokenAnswers500(t *testing.T) {
	const (
		unknown = "filters: [{type: ExtensionRef, extensionRef: {group: example.com, kind: Guard, name: g}}]"
		absent  = "filters: [{type: ExternalAuth, externalAuth: {protocol: HTTP, http: {}, backendRef: {name: none, port: 80}}}]"
	)
	for _, rule := range []string{
		unknown + ", " + toWeb, absent + ", " + toWeb,
		"backendRefs: [{name: web, port: 80, " + unknown + "}]", "backendRefs: [{name: web, port: 80, " + absent + "}]",
		strings.Replace(absent, "name: none", "name: web, namespace: far", 1) + ", " + toWeb,
	} {
		w := newWorld(t, mainWith("", plain), in("far", web), route("HTTPRoute", "name: guarded", toMain, hostA, rule))
		var answers []uint32
		for _, r := range w.routesAt(hostA) {
			answers = append(answers, r.GetDirectResponse().GetStatus())
		}
		expect(t, rule, answers, []uint32{500})
	}
}

func TestAListenerThatCannotCheckItsClientsTakesNone(t *testing.T) {
	ca := authority(t, "name: ca")
	w := newWorld(t, mainWith(checkingClients("ca"), secure("a", 443, hostA)), certificate(t, "name: cert"), ca)
	serves := func() bool {
		return len(w.message(snapshot.Listener, "tls-443").(*listenerv3.Listener).GetFilterChains()[0].GetFilters()) > 0
	}
	expect(t, "served with an authority", serves(), true)
	w.Remove(ca)
	expect(t, "served with none", serves(), false)
}

func TestABackendThatCannotBeVerifiedIsNotReached(t *testing.T) {
	w := newWorld(t, mainWith("", plain), route("HTTPRoute", "name: a", toMain, "", toWeb), policy("name: strict", "web", "ca"))
	cluster := func() *clusterv3.Cluster { return w.message(snapshot.Cluster, "default/web/80").(*clusterv3.Cluster) }
	if c := cluster(); c.GetEdsClusterConfig() != nil || c.GetLoadAssignment() != nil {
		t.Errorf("with no authority, got %v", c)
	}
	w.Apply(authority(t, "name: ca"))
	if c := cluster(); c.GetEdsClusterConfig() == nil || c.GetTransportSocket() == nil {
		t.Errorf("with an authority, got %v", c)
	}
}

func TestNoPolicyReplacesTheAuthoritiesOfAGatewaysClients(t *testing.T) {
	w := newWorld(t, mainWith(checkingClients("ca"), secure("a", 443, hostA)), certificate(t, "name: cert"), authority(t, "name: ca"))
	before := w.snapshot()
	w.Apply(in("clients", web), in("clients", route("HTTPRoute", "name: a", toMain, "", toWeb)),
		in("clients", policy("name: '0'", "web", "own")), in("clients", authority(t, "name: own")))
	for secret := range before.All(snapshot.Secret) {
		if !proto.Equal(w.message(snapshot.Secret, secret.Ref().Name), decoded(t, secret)) {
			t.Errorf("the Gateway's secret %s has changed", secret.Ref().Name)
		}
	}
}

func decoded(t *testing.T, resource *snapshot.Resource) proto.Message {
	t.Helper()
	message, err := resource.Message()
	if err != nil {
		t.Fatal(err)
	}
	return message
}
