//go:build linux

package federation_test

import (
	"context"
	"fmt"
	"maps"
	"net"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

const (
	plane, store = "plane", "store"
	// virtualRange is all that is captured on the way out. There is one user here, so a sidecar's own calls to it
	// would be too: without REGISTRY_ONLY, one that it passed on to an address that it has yet to learn would go round for ever.
	virtualRange = "172.16.0.0/12"
	// The ports of each Service of store. Each new connection to the second is balanced anew.
	httpPort, tcpPort = "80", "81"
	appURL            = "http://app/"
)

// tenancy is a strict control plane in both clusters, whose Mesh is younger than the example's and denies by default.
type tenancy struct {
	*world
	// buyer is in east. The Pod seller and the gateway are in west.
	buyer, seller, gateway *proxy
}

func testSidecars(w *world) {
	w.both(func(c *cluster) {
		c.Tenant(w.T, plane)
		c.Tenant(w.T, store)
		w.apply(c, plane, `{apiVersion: mesh.webmesh.io/v1, kind: Mesh, metadata: {name: main},
			spec: {issuer: {create: true}, bootstrap: {cluster: {service: {type: LoadBalancer}}}}}`)
		w.apply(c, plane, `{apiVersion: maistra.io/v1, kind: ServiceMeshControlPlane, metadata: {name: basic},
			spec: {istio: {gateways: {enabled: false}, global: {mtls: {enabled: true},
				outboundTrafficPolicy: {mode: REGISTRY_ONLY}, proxy: {includeIPRanges: %s}}}}}`, virtualRange)
		w.apply(c, plane, "{apiVersion: maistra.io/v1, kind: ServiceMeshMemberRoll, metadata: {name: default}, spec: {members: [%s]}}", store)
	})
	x := tenancy{world: w, gateway: w.startGateway(plane)}
	x.buyer, x.seller = w.startInjected(w.east, store, "buyer"), w.startInjected(w.west, store, "seller")
	// In turn, since they read the same counters.
	for _, step := range []struct {
		name string
		test func(tenancy)
	}{{"at home", tenancy.testAtHome}, {"passed through", tenancy.testPassedThrough}, {"terminated", tenancy.testTerminated}} {
		w.run(step.name, func(w *world) { x.world = w; step.test(x) })
	}
}

// offer makes or replaces a global Service.
func (x tenancy) offer(c *cluster, service, allow string) {
	x.Helper()
	x.in(c, store).Service(service, func(s *corev1.Service) {
		s.Annotations = map[string]string{"pennant.dev/global": "true", "pennant.dev/allow": allow}
		s.Spec.Ports = append(s.Spec.Ports, corev1.ServicePort{Name: "tcp", Port: 81})
	})
}

// back adds a backend to both ports of a Service.
func (x tenancy) back(c *cluster, service, name string, pod *testenv.Pod) *webtest.Backend {
	x.Helper()
	backend := x.backend(name, pod)
	for _, port := range []string{"http", "tcp"} {
		x.in(c, store).Slice(service, name+"-"+port, port, backend, discoveryv1.EndpointConditions{})
	}
	return backend
}

// virtual returns the address that east has given to a port of a Service. It works only in the buyer's Pod.
func (x tenancy) virtual(service, port string) webtest.Client {
	x.Helper()
	key := store + "/" + service
	addresses := testenv.Await(x, x.east.API, plane, "main", &meshv1.Mesh{}, func(m *meshv1.Mesh) error {
		if m.Status.VirtualAddresses[key] == "" {
			return fmt.Errorf("%s has no virtual address: %+v", key, m.Status)
		}
		return nil
	}).Status.VirtualAddresses
	return webtest.Client{HTTP: net.JoinHostPort(addresses[key], port)}
}

// expect waits until a run of the buyer's requests has exactly some outcomes, given in order.
func (x tenancy) expect(service, port, path string, want ...string) {
	x.Helper()
	client := x.virtual(service, port)
	x.buyer.pod.Enter(x, func() {
		testkit.Eventually(x, func() error {
			outcomes := map[string]int{}
			for range 4 * len(want) {
				outcomes[client.Get(appURL+path).Outcome()]++
			}
			if !slices.Equal(slices.Sorted(maps.Keys(outcomes)), want) {
				return fmt.Errorf("%s:%s is answered by %v, want %q", service, port, outcomes, want)
			}
			return nil
		})
	})
}

// expectDenial waits until a proxy's policy has refused one of the buyer's calls.
func (x tenancy) expectDenial(by *proxy, service string) {
	x.Helper()
	before := by.count(x.world, denials)
	edgetest.Becomes(x, "the policy has refused", func() bool {
		x.expect(service, tcpPort, "", webtest.Closed)
		return by.count(x.world, denials) > before
	}, true)
}

func (x tenancy) testAtHome() {
	keeper := x.startInjected(x.east, store, "keeper")
	x.offer(x.east, "near", "store/buyer")
	backend := x.back(x.east, "near", "keeper", keeper.pod)
	x.expect("near", httpPort, "", "keeper")
	x.expect("near", tcpPort, "", "keeper")
	// The Pod's own address is not captured on the way out.
	x.buyer.pod.Enter(x, func() {
		same(x.world, "in plain text", webtest.Client{HTTP: backend.Address.String()}.Get(appURL).Outcome(), webtest.Closed)
	})
}

func (x tenancy) testPassedThrough() {
	x.offer(x.east, "far", "")
	x.offer(x.west, "far", "store/keeper")
	backend := x.back(x.west, "far", "seller", x.seller.pod)
	// The sidecar admits the gateway's identity, so it has seen another.
	x.expectDenial(x.seller, "far")
	x.expect("far", httpPort, "denied", "503")

	atGateway := x.gateway.count(x.world, handshakes)
	x.offer(x.west, "far", "store/buyer")
	x.expect("far", httpPort, "", "seller")
	x.expect("far", tcpPort, "", "seller")
	same(x.world, "the gateway's handshakes", x.gateway.count(x.world, handshakes), atGateway)

	// The buyer's sidecar has kept its connection for HTTP.
	x.offer(x.west, "far", "store/keeper")
	x.expect("far", httpPort, "", "503")
	same(x.world, "the denied requests at the backend", backend.Attempts("/denied"), 0)
}

func (x tenancy) testTerminated() {
	x.offer(x.east, "mixed", "")
	x.offer(x.west, "mixed", "store/buyer")
	x.back(x.west, "mixed", "seller", x.seller.pod)
	x.expect("mixed", tcpPort, "", "seller")

	atGateway, stop := x.gateway.count(x.world, handshakes), x.keepBuying("mixed", tcpPort)
	defer stop()
	x.back(x.west, "mixed", "bare", x.west.backends)
	x.expect("mixed", tcpPort, "", "bare", "seller")
	same(x.world, "the gateway has made handshakes", x.gateway.count(x.world, handshakes) > atGateway, true)
	stop()
	overHTTP := x.virtual("mixed", httpPort)
	x.buyer.pod.Enter(x, func() { edgetest.Becomes(x, "over HTTP", func() int { return overHTTP.Get(appURL).Status }, 200) })

	x.offer(x.west, "mixed", "store/keeper")
	x.expectDenial(x.gateway, "mixed")
}

// keepBuying fails the case if any of the buyer's requests fails before stop. Each has a new connection.
func (x tenancy) keepBuying(service, port string) (stop func()) {
	client := x.virtual(service, port)
	ctx, cancel := context.WithCancel(x.Context())
	var running sync.WaitGroup
	running.Go(func() {
		x.buyer.pod.Enter(x, func() {
			if sent, err := client.KeepPosting(ctx, appURL, false, 0); err != nil || sent == 0 {
				x.Errorf("after %d requests: %v", sent, err)
			}
		})
	})
	return func() { cancel(); running.Wait() }
}
