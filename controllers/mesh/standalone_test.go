package mesh

import (
	"strings"
	"testing"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/remote"
	"github.com/pennant/pennant/test/webtest"
)

func TestAStandaloneMeshHasNoGatewaysPeersOrVirtualAddresses(t *testing.T) {
	root, _ := webtest.Certificate(t, "root")
	peer := endpoints.Peer{Meshes: []endpoints.PeerMesh{{Namespace: "plane", Name: "m", Domain: "d", Root: string(root)}}}
	for standalone, want := range map[bool]int{false: 1, true: 0} {
		m := &mesh{
			Mesh: identity.Mesh{Owner: fleet.Owner{Namespace: "plane", Name: "m"}, Domain: "d"}, spec: meshv1.MeshSpec{IPv4: "172.16.0.0/12"}, standalone: standalone,
		}
		var s meshv1.MeshStatus
		facts{here: func(*graph.Reader) remote.Sighting { return remote.Sighting{} }}.addAddresses(nil, m, &s, nil, []string{"shop/web"})
		groups := ownGroups(nil, frontend.Name{Namespace: "plane", Name: "m"}, m)
		if _, fault := m.in(peer); len(groups) != want || len(s.VirtualAddresses) != want || fault.Exists() != standalone {
			t.Errorf("standalone %v: got %d groups, the addresses %v, and of its peer %+v", standalone, len(groups), s.VirtualAddresses, fault)
		}
	}
}

func TestAMeshReportsOnlyThePoliciesThatItApplies(t *testing.T) {
	own := frontend.Name{Namespace: "plane", Name: "m"}
	for _, test := range []struct {
		namespace                    string
		global, standalone, reported bool
	}{
		{"outside", true, false, true}, {"outside", true, true, false}, {"outside", false, false, false},
		{"member", false, false, true}, {"member", false, true, true}, {"rival", false, false, false},
	} {
		g := graph.New()
		services, enclaves := graph.NewInput[frontend.Name](g, graph.Never[*endpoints.Service]), graph.NewInput[string](g, graph.Never[endpoints.Enclave])
		services.Set(frontend.Name{Namespace: test.namespace, Name: "web"}, &endpoints.Service{Global: test.global, Annotations: map[string]string{"pennant.dev/allow": "a, B"}})
		enclaves.Replace(map[string]endpoints.Enclave{"member": {Mesh: own}, "rival": {Mesh: frontend.Name{Namespace: "other", Name: "m"}}})
		catalogue := endpoints.NewCatalogue(endpoints.Policy{}, services.Collection, graph.NewInput[frontend.Name](g, graph.Never[*endpoints.Slice]).Collection)
		catalogue.Sidecars = &endpoints.Sidecars{Enclaves: enclaves.Collection}
		check, message := checkPolicies(catalogue), ""
		graph.Map(services.Collection, graph.Same, func(r *graph.Reader, _ frontend.Name, _ *endpoints.Service) (bool, bool) {
			message = check(r, &mesh{Mesh: identity.Mesh{Owner: fleet.Owner{Namespace: own.Namespace, Name: own.Name}}, standalone: test.standalone}).Message
			return false, false
		})
		if err := g.Settle(t.Context()); err != nil || strings.Contains(message, test.namespace+`/web: pennant.dev/allow: "B"`) != test.reported {
			t.Errorf("%+v: got %q and %v", test, message, err)
		}
	}
}
