package endpoints

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/snapshot"
)

var web = types.NamespacedName{Namespace: "shop", Name: "web"}

// scene is the global Service web, which has one ready backend here, and one of each sort in the peer b.
type scene struct {
	service   *corev1.Service
	slices    map[string]*discoveryv1.EndpointSlice
	roll      *Roll
	export    ExportedPort
	gateways  []netip.AddrPort
	certified bool
}

func addresses(ips ...string) (all []netip.AddrPort) {
	for _, ip := range ips {
		all = append(all, netip.AddrPortFrom(netip.MustParseAddr(ip), 8080))
	}
	return all
}

func sliceWith(family discoveryv1.AddressType, ip string) *discoveryv1.EndpointSlice {
	return &discoveryv1.EndpointSlice{
		ObjectMeta: metav1.ObjectMeta{Name: ip, Labels: map[string]string{discoveryv1.LabelServiceName: web.Name}}, AddressType: family,
		Ports: []discoveryv1.EndpointPort{{Name: new("http"), Port: new(int32(8080))}}, Endpoints: []discoveryv1.Endpoint{{Addresses: []string{ip}}},
	}
}

func newScene() *scene {
	return &scene{
		service: &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"pennant.dev/global": "true"}},
			Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Protocol: corev1.ProtocolTCP, Port: 80}}},
		},
		slices: map[string]*discoveryv1.EndpointSlice{"v4": sliceWith(discoveryv1.AddressTypeIPv4, "10.0.0.1")},
		roll:   &Roll{Peers: []Peer{{Name: "b", SameNetwork: true}}},
		export: ExportedPort{Protocol: corev1.ProtocolTCP, Port: 80, Ready: addresses("10.1.0.1"), Unready: addresses("10.1.0.2"), Draining: addresses("10.1.0.3")},
	}
}

func holding[K comparable, V any](g *graph.Graph, values map[K]V) *graph.Collection[K, V] {
	input := graph.NewInput[K](g, graph.Never[V])
	input.Replace(values)
	return input.Collection
}

func (s *scene) catalogue(t *testing.T, g *graph.Graph) *Catalogue {
	summaries, rolls := map[types.NamespacedName]*Slice{}, map[struct{}]Roll{}
	for name, slice := range s.slices {
		summaries[types.NamespacedName{Namespace: web.Namespace, Name: name}] = Policy{}.SummarizeSlice(slice)
	}
	if s.roll != nil {
		rolls[struct{}{}] = *s.roll
	}
	c := NewCatalogue(Policy{}, holding(g, map[types.NamespacedName]*Service{web: SummarizeService(s.service)}), holding(g, summaries))
	c.Federation = &Federation{
		Roll: holding(g, rolls), Watched: holding(g, map[ExportKey]Export{{"b", web}: {s.export}}),
		Restored: holding(g, map[ExportKey]Export{{"b", web}: {{Protocol: corev1.ProtocolTCP, Port: 80, Ready: addresses("10.1.0.9")}}}),
	}
	secret, err := snapshot.NewResource(&tlsv3.Secret{Name: "any"})
	if err != nil {
		t.Fatal(err)
	}
	c.Bridges = &Bridges{
		ByPeer: holding(g, map[string]Bridge{"b": {Mesh: types.NamespacedName{Namespace: "infra", Name: "m"}, Identity: "spiffe://m/gateway", Gateways: s.gateways}}),
		Credentials: func(*graph.Reader, types.NamespacedName, fleet.ID) (certificate, roots *snapshot.Resource) {
			if s.certified {
				return secret, secret
			}
			return nil, nil
		},
	}
	return c
}

// ask calls question once, after prepare has had the catalogue.
func (s *scene) ask(t *testing.T, prepare func(*graph.Graph, *Catalogue), question func(*graph.Reader, *Catalogue) string) (answer string) {
	g := graph.New()
	c := s.catalogue(t, g)
	prepare(g, c)
	graph.Map(holding(g, map[bool]bool{true: true}), graph.Same, func(r *graph.Reader, _, _ bool) (bool, bool) {
		answer = question(r, c)
		return false, false
	})
	if err := g.Settle(t.Context()); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(answer)
}

// outline has each endpoint as ADDRESS@TIER.
func outline(r *graph.Reader, c *Catalogue) (text string) {
	list, spread, fault := c.SelectedOrSpread(r, fleet.ID{Namespace: web.Namespace}, labels.Set{discoveryv1.LabelServiceName: web.Name}.AsSelector(), "http")
	if text = fault.Reason; len(list) > 0 {
		text += fmt.Sprint(list)
	}
	if spread == nil {
		return text
	}
	for _, e := range spread.Endpoints {
		if text += fmt.Sprintf(" %s@%d", e.Address.Addr(), e.Tier); e.Unready {
			text += "(unready)"
		} else if e.Via != "" {
			text += fmt.Sprintf("(x%d)", e.Weight)
		}
	}
	for _, crossing := range spread.Crossings {
		text += fmt.Sprintf(", dials %s as %s", crossing.TLS.URIs, crossing.TLS.ServerName)
	}
	for _, mesh := range spread.Meshes {
		text += ", needs " + mesh.String()
	}
	return text + fmt.Sprint(", nearest ", spread.Nearest())
}

func TestSpread(t *testing.T) {
	const (
		stayLocal, goToPeer = ", nearest [10.0.0.1:8080]", ", nearest [10.1.0.1:8080]"
		peer                = "10.1.0.1@2 10.1.0.2@2(unready)"
		crossing            = ", dials [spiffe://m/gateway] as 80.web.shop.mesh, needs infra/m"
	)
	afar := func(s *scene) {
		s.roll.Peers[0].SameNetwork, s.certified, s.gateways = false, true, addresses("192.0.2.1", "192.0.2.2")
		s.export.Ready = addresses("10.1.0.4", "10.1.0.5", "10.1.0.6", "10.1.0.7")
	}
	for name, test := range map[string]struct {
		edit func(*scene)
		want string
	}{
		"no Cluster":           {func(s *scene) { s.roll = nil }, "[10.0.0.1:8080]"},
		"not global here":      {func(s *scene) { s.service.Labels = nil }, "[10.0.0.1:8080]"},
		"global by annotation": {func(s *scene) { s.service.Annotations, s.service.Labels = s.service.Labels, nil }, "10.0.0.1@0 " + peer + stayLocal},
		"the same region":      {func(s *scene) { s.roll.Peers[0].SameRegion = true }, "10.0.0.1@0 10.1.0.1@1 10.1.0.2@1(unready)" + stayLocal},
		"another port":         {func(s *scene) { s.export.Port = 81 }, "10.0.0.1@0" + stayLocal},
		"another protocol":     {func(s *scene) { s.export.Protocol = corev1.ProtocolUDP }, "10.0.0.1@0" + stayLocal},
		"a withdrawn peer":     {func(s *scene) { s.roll.Peers[0].Withdrawn = true }, "10.0.0.1@0" + stayLocal},
		"a checkpoint":         {func(s *scene) { s.roll.Peers[0].Restored = true }, "10.0.0.1@0 10.1.0.9@2" + stayLocal},
		"a terminating peer":   {func(s *scene) { s.export.Ready = nil }, "10.0.0.1@0 10.1.0.3@3 10.1.0.2@2(unready)" + stayLocal},
		"no local slice":       {func(s *scene) { s.slices = nil }, peer + goToPeer},
		"unready here":         {func(s *scene) { s.slices["v4"].Endpoints[0].Conditions.Ready = new(false) }, "10.0.0.1@0(unready) " + peer + goToPeer},
		"drained, with two families": {func(s *scene) {
			s.roll.Drained, s.slices["v6"] = true, sliceWith(discoveryv1.AddressTypeIPv6, "fd00::1")
			s.service.Spec.IPFamilies = []corev1.IPFamily{corev1.IPv4Protocol, corev1.IPv6Protocol}
		}, "10.0.0.1@3 " + peer + goToPeer},
		"another network":                {afar, "10.0.0.1@0 192.0.2.1@2(x2) 192.0.2.2@2(x2)" + crossing + stayLocal},
		"another network, alone":         {func(s *scene) { afar(s); s.slices = nil }, "192.0.2.1@2(x2) 192.0.2.2@2(x2)" + crossing + ", nearest []"},
		"another network, withdrawn":     {func(s *scene) { afar(s); s.roll.Peers[0].Withdrawn = true }, "10.0.0.1@0" + crossing + stayLocal},
		"another network, no gateway":    {func(s *scene) { afar(s); s.gateways = nil }, "10.0.0.1@0" + crossing + stayLocal},
		"another network, no credential": {func(s *scene) { afar(s); s.certified = false }, "10.0.0.1@0, needs infra/m" + stayLocal},
		"another network, over UDP": {func(s *scene) {
			afar(s)
			s.service.Spec.Ports[0].Protocol, s.export.Protocol = corev1.ProtocolUDP, corev1.ProtocolUDP
		}, "10.0.0.1@0" + stayLocal},
	} {
		s := newScene()
		test.edit(s)
		if got := s.ask(t, func(*graph.Graph, *Catalogue) {}, outline); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}
