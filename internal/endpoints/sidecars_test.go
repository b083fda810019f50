package endpoints

import (
	"fmt"
	"net/netip"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
)

var ours, theirs = types.NamespacedName{Namespace: "plane", Name: "ours"}, types.NamespacedName{Namespace: "other", Name: "theirs"}

// meshScene puts the namespaces shop and plane in the mesh ours. The backend 10.0.0.1 has a sidecar, and 10.0.0.2 has none.
type meshScene struct {
	*scene
	sidecars map[types.NamespacedName]Sidecar
	dialler  Dialler
	// ownGateways are those of the mesh ours in the peer.
	ownGateways []netip.AddrPort
}

func newMeshScene() *meshScene {
	s := &meshScene{
		scene: newScene(), sidecars: map[types.NamespacedName]Sidecar{},
		dialler: Dialler{Mesh: ours, Secrets: model.Mutual{Certificate: "leaf", Authority: "roots"}},
	}
	s.roll, s.slices["bare"] = nil, sliceWith(discoveryv1.AddressTypeIPv4, "10.0.0.2")
	s.inject("shop", "first", "10.0.0.1")
	return s
}

// inject adds a Pod that is younger than all before it.
func (s *meshScene) inject(namespace, pod, ip string, bare ...uint16) {
	s.sidecars[types.NamespacedName{Namespace: namespace, Name: pod}] = Sidecar{
		Created: time.Unix(int64(len(s.sidecars)), 0), Account: pod, IPs: []netip.Addr{netip.MustParseAddr(ip)}, Bare: bare,
	}
}

func (s *meshScene) ask(t *testing.T, question func(*graph.Reader, *Catalogue) string) string {
	return s.scene.ask(t, func(g *graph.Graph, c *Catalogue) {
		enclave := Enclave{Mesh: ours, Domains: []string{"new", "old"}}
		c.Sidecars = &Sidecars{
			Enclaves: holding(g, map[string]Enclave{"shop": enclave, "plane": enclave, "other": {Mesh: theirs}}),
			Pods: graph.NewIndex(holding(g, s.sidecars), func(name types.NamespacedName, pod Sidecar) []PodAddress {
				return []PodAddress{{name.Namespace, pod.IPs[0]}}
			}),
		}
		bridges := map[BridgeKey]Bridge{}
		if s.ownGateways != nil {
			bridges[BridgeKey{"b", ours}] = Bridge{Mesh: ours, Domain: "new", Identity: "spiffe://new/gateway", Gateways: s.ownGateways}
		}
		c.Bridges.ByMesh = holding(g, bridges)
	}, question)
}

// dials has each endpoint, with the number of its crossing if it has one, and then the crossings.
func (s *meshScene) dials(r *graph.Reader, c *Catalogue) (text string) {
	spread := c.SpreadFor(r, s.dialler, ServicePort{Service: web, Protocol: s.service.Spec.Ports[0].Protocol, OrOnly: true})
	if spread == nil {
		return "no spread"
	}
	for _, e := range spread.Endpoints {
		if text += " " + e.Address.Addr().String(); e.Via != "" {
			text += fmt.Sprint("#", 1+slices.IndexFunc(spread.Crossings, func(c model.Crossing) bool { return c.Name == e.Via }))
		}
	}
	for _, crossing := range spread.Crossings {
		tls := crossing.TLS
		text += fmt.Sprintf(", %s shows %s to %s%s", tls.ServerName, tls.Certificate, slices.Concat(tls.URIs, tls.URIPrefixes), tls.Protocol)
	}
	for _, mesh := range spread.Meshes {
		text += ", needs " + mesh.String()
	}
	return text
}

func TestSpreadForAMesh(t *testing.T) {
	const (
		local, plain = "10.0.0.1#1 10.0.0.2", "10.0.0.1 10.0.0.2"
		toSidecars   = ", 80.web.shop.mesh shows %s to [spiffe://new/ns/shop/sa/ spiffe://old/ns/shop/sa/]"
		toGateway    = ", 80.web.shop.mesh shows %s to [spiffe://new/gateway spiffe://new/ns/shop/sa/]"
	)
	asSidecar, asEdge := fmt.Sprintf(toSidecars, "leaf"), fmt.Sprintf(toSidecars, "any")
	edgeIn := func(namespace string, certified bool) func(*meshScene) {
		return func(s *meshScene) { s.dialler, s.certified = Dialler{Fleet: fleet.ID{Namespace: namespace}}, certified }
	}
	afar := func(s *meshScene) {
		s.roll, s.gateways, s.ownGateways = &Roll{Peers: []Peer{{Name: "b"}}}, addresses("192.0.2.1"), addresses("192.0.2.9")
	}
	for name, test := range map[string]struct {
		edit func(*meshScene)
		want string
	}{
		"a sidecar":                      {func(*meshScene) {}, local + asSidecar},
		"one that speaks HTTP":           {func(s *meshScene) { s.dialler.Protocol = "+http" }, local + asSidecar + "+http"},
		"no backend with a sidecar":      {func(s *meshScene) { clear(s.sidecars) }, plain + asSidecar},
		"a client with no secrets":       {func(s *meshScene) { s.dialler.Secrets = model.Mutual{} }, plain},
		"a sidecar of another mesh":      {func(s *meshScene) { s.dialler.Mesh = theirs }, "no spread"},
		"UDP":                            {func(s *meshScene) { s.service.Spec.Ports[0].Protocol = corev1.ProtocolUDP }, "no spread"},
		"an edge in the mesh":            {edgeIn("plane", true), local + asEdge + ", needs plane/ours"},
		"an edge with no identity yet":   {edgeIn("plane", false), plain + ", needs plane/ours"},
		"an edge in another mesh":        {edgeIn("other", true), "no spread"},
		"an edge in none":                {edgeIn("outside", true), "no spread"},
		"a peer on the same network":     {func(s *meshScene) { s.roll = newScene().roll }, local + " 10.1.0.1 10.1.0.2" + asSidecar},
		"a peer on another":              {afar, local + " 192.0.2.9#2" + asSidecar + fmt.Sprintf(toGateway, "leaf")},
		"only another mesh has gateways": {func(s *meshScene) { afar(s); s.ownGateways = nil }, local + asSidecar},
		"a gateway":                      {func(s *meshScene) { afar(s); s.dialler.LocalOnly = true }, local + asSidecar},
		"an edge in the mesh, and a peer": {
			func(s *meshScene) { afar(s); edgeIn("plane", true)(s) }, local + " 192.0.2.9#2" + asEdge + fmt.Sprintf(toGateway, "any") + ", needs plane/ours",
		},
	} {
		s := newMeshScene()
		test.edit(s)
		if got := s.ask(t, s.dials); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestShielded(t *testing.T) {
	unready, ending := discoveryv1.EndpointConditions{Ready: new(false)}, discoveryv1.EndpointConditions{Ready: new(false), Terminating: new(true)}
	mark := func(is discoveryv1.EndpointConditions, slices ...string) func(*meshScene) {
		return func(s *meshScene) {
			for _, name := range slices {
				s.slices[name].Endpoints[0].Conditions = is
			}
		}
	}
	for name, test := range map[string]struct {
		edit func(*meshScene)
		want string
	}{
		"some":                            {func(*meshScene) {}, "1 with, 1 without"},
		"all":                             {func(s *meshScene) { s.inject("shop", "second", "10.0.0.2", 9090) }, "2 with, 0 without"},
		"a port that is not captured":     {func(s *meshScene) { s.inject("shop", "second", "10.0.0.2", 8080) }, "1 with, 1 without"},
		"a Pod of another namespace":      {func(s *meshScene) { s.inject("plane", "second", "10.0.0.2") }, "1 with, 1 without"},
		"an address that has passed on":   {func(s *meshScene) { s.inject("shop", "heir", "10.0.0.1", 8080) }, "0 with, 2 without"},
		"a Pod that has ended":            {mark(ending, "bare"), "1 with, 0 without"},
		"a Pod that is yet to be seen":    {mark(unready, "bare"), "1 with, 0 without"},
		"only Pods that are on their way": {mark(unready, "bare", "v4"), "1 with, 1 without"},
		"another mesh":                    {func(s *meshScene) { s.dialler.Mesh = theirs }, "0 with, 0 without"},
	} {
		s := newMeshScene()
		test.edit(s)
		if got := s.ask(t, func(r *graph.Reader, c *Catalogue) string {
			with, without := c.Shielded(r, s.dialler.Mesh, TCP(web, 80))
			return fmt.Sprintf("%d with, %d without", with, without)
		}); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestLevelLeavesOnlyTheLastResortBehind(t *testing.T) {
	spread := Spread{Endpoints: []model.Endpoint{{Tier: 0}, {Tier: 1, Unready: true}, {Tier: 2, Weight: 2}, {Tier: 3}}}
	want := []model.Endpoint{{Tier: 0}, {Tier: 0, Unready: true}, {Tier: 0, Weight: 2}, {Tier: 3}}
	if spread.Level(); !slices.Equal(spread.Endpoints, want) {
		t.Errorf("got %+v, want %+v", spread.Endpoints, want)
	}
}
