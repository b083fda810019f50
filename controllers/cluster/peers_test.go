package cluster

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	"github.com/pennant/pennant/controllers/marin3r"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/remote"
)

const disabled = "annotations: {cluster-registry.k8s.cisco.com/cluster-disabled: ''}"

// world is the cluster a, with an EnvoyConfig for the global Service web. The test plays the links.
type world struct {
	*frontendtest.World
	links *remote.Links
}

func newWorld(t *testing.T) *world {
	w, both := &world{}, marin3r.FrontEnd()
	both.AddToScheme = func(s *runtime.Scheme) error {
		return errors.Join(clusterv1.AddToScheme(s), marin3r.FrontEnd().AddToScheme(s))
	}
	both.Declare = func(b *frontend.Builder) {
		declare(b)
		w.links = b.Remotes()
		marin3r.FrontEnd().Declare(b)
	}
	config, err := os.ReadFile("../../examples/envoyconfig.yaml")
	if err != nil {
		t.Fatal(err)
	}
	w.World = frontendtest.New(t, both, string(config),
		"{apiVersion: v1, kind: Service, metadata: {name: web, labels: {pennant.dev/global: 'true'}}, spec: {ports: [{name: http, port: 80}]}}",
		frontendtest.Slice("web-1", "web", "IPv4", "{name: http, port: 8080}", "{addresses: [10.0.0.1]}"))
	w.links.Sightings.Set(remote.Self, remote.Sighting{ID: "a", Synced: true})
	return w
}

// register gives a Cluster its name as its ID.
func (w *world) register(name, metadata, region string) {
	c := w.Parse(fmt.Sprintf("{apiVersion: clusterregistry.k8s.cisco.com/v1alpha1, kind: Cluster, metadata: {name: %s, %s}, spec: {clusterID: %[1]s}}", name, metadata))[0].(*clusterv1.Cluster)
	c.Status.Locality = &clusterv1.Locality{Regions: []string{region}}
	w.Sources.Put(c)
}

func (w *world) sync(peer, backend string) {
	w.links.Exports.Set(endpoints.ExportKey{Peer: peer, Service: frontend.Name{Namespace: "default", Name: "web"}},
		endpoints.Export{{Protocol: "TCP", Port: 80, Ready: []netip.AddrPort{netip.MustParseAddrPort(backend)}}})
	w.links.Sightings.Set(peer, remote.Sighting{For: types.UID(peer), ID: types.UID(peer), Synced: true})
}

// expect takes the backends by priority.
func (w *world) expect(backends string) {
	w.T.Helper()
	w.Settle()
	w.ExpectBackends("envoyconfig/default/gateway", map[string]string{"web": backends})
}

func TestPeersComeByRegionAndADrainedClusterLast(t *testing.T) {
	w := newWorld(t)
	w.register("a", "", "west")
	w.register("b", "", "east")
	w.register("c", "", "west")
	w.expect("10.0.0.1:8080") // peers that have not answered hold nothing up
	w.sync("b", "10.1.0.1:80")
	w.sync("c", "10.2.0.1:80")
	w.expect("10.0.0.1:8080 10.2.0.1:80 10.1.0.1:80")
	w.register("c", disabled, "west")
	w.register("a", disabled, "west")
	w.expect("10.1.0.1:80 10.0.0.1:8080")
}

func TestWhatWithdrawsAPeer(t *testing.T) {
	const local, all = "10.0.0.1:8080", "10.0.0.1:8080 10.1.0.1:80"
	for name, test := range map[string]struct {
		network string
		seen    remote.Sighting
		want    string
	}{
		"away":                    {"x", remote.Sighting{For: "b", ID: "b", Synced: true, Problem: "refused"}, all},
		"away for too long":       {"x", remote.Sighting{For: "b", ID: "b", Synced: true, Problem: "refused", Expired: true}, local},
		"another cluster":         {"x", remote.Sighting{For: "b", ID: "z", Synced: true}, local},
		"seen for an earlier ID":  {"x", remote.Sighting{For: "z", ID: "z", Synced: true}, local},
		"draining itself":         {"x", remote.Sighting{For: "b", ID: "b", Synced: true, Clusters: []remote.Registration{{ID: "b", Disabled: true}}}, local},
		"having disabled another": {"x", remote.Sighting{For: "b", ID: "b", Synced: true, Clusters: []remote.Registration{{ID: "a", Disabled: true}}}, all},
		"naming no network":       {"", remote.Sighting{For: "b", ID: "b", Synced: true}, all},
		"on another network":      {"z", remote.Sighting{For: "b", ID: "b", Synced: true}, local},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.register("a", "labels: {topology.istio.io/network: x}", "west")
			w.register("b", fmt.Sprintf("labels: {topology.istio.io/network: %q}", test.network), "west")
			w.sync("b", "10.1.0.1:80")
			w.links.Sightings.Set("b", test.seen)
			w.expect(test.want)
		})
	}
}

func TestTheAPIEndpointIsTheNetworksFirstOrElseTheLastForNone(t *testing.T) {
	e := entry{spec: clusterv1.ClusterSpec{KubernetesAPIEndpoints: []clusterv1.KubernetesAPIEndpoint{
		{ServerAddress: "any-1"}, {ClientNetwork: "x", ServerAddress: "x-1"}, {ServerAddress: "any-2"}, {ClientNetwork: "x", ServerAddress: "x-2"},
	}}}
	for network, want := range map[string]string{"x": "x-1", "z": "any-2", "": "any-2"} {
		if got := e.endpoint(network).ServerAddress; got != want {
			t.Errorf("%q: got %s, want %s", network, got, want)
		}
	}
}

// Disabling a Cluster clears the locality in its status.
func TestADrainedClusterStillPrefersItsRegion(t *testing.T) {
	w := newWorld(t)
	w.links.Sightings.Set(remote.Self, remote.Sighting{ID: "a", Synced: true, Metadata: clusterv1.ClusterMetadata{Locality: &clusterv1.Locality{Regions: []string{"west"}}}})
	w.register("a", disabled, "")
	w.register("b", "", "east")
	w.register("c", "", "west")
	w.sync("b", "10.1.0.1:80")
	w.sync("c", "10.2.0.1:80")
	w.expect("10.2.0.1:80 10.1.0.1:80 10.0.0.1:8080")
}
