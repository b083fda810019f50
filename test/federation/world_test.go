//go:build linux

package federation_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

const (
	example = "../../examples/two-clusters"
	system  = "pennant-system"
	webURL  = "http://web.example.com/"
)

// The blocks of commands in the example's README.
const (
	stepIntroduce = iota
	stepShare
	stepJoin
	stepAwaitJoined
	stepDrain
	stepResume
	steps
)

// cluster is one of the two.
type cluster struct {
	edgetest.Site
	name, id string
	network  *testenv.Network // of its Pods
	backends *testenv.Pod     // on that network alone
}

// world is the two clusters, as one case sees them.
type world struct {
	*testing.T
	east, west *cluster
	// public joins the Envoys, the pennants and the test. No backend is on it.
	public     *testenv.Network
	kubeconfig string // with a context for each cluster

	// edges are east's Contour, Gateway and LoadBalancer, which all lead to shop/web.
	edges []*edgetest.Edge
	// gateway is west's, once the networks are joined.
	gateway *proxy
}

type cases = map[string]func(*world)

func (w *world) run(name string, test func(*world)) {
	w.Run(name, func(t *testing.T) {
		own := *w
		own.T = t
		test(&own)
	})
}

// together runs all at once, whatever -parallel is: they mostly wait for probes.
func (w *world) together(all cases) {
	var running sync.WaitGroup
	for name, test := range all {
		running.Go(func() { w.run(name, test) })
	}
	running.Wait()
}

func (w *world) must(err error) {
	w.Helper()
	testkit.Must(w, err)
}

// both calls fn for the two clusters at once.
func (w *world) both(fn func(*cluster)) {
	w.Helper()
	var running sync.WaitGroup
	running.Go(func() { fn(w.east) })
	running.Go(func() { fn(w.west) })
	if running.Wait(); w.Failed() {
		w.FailNow()
	}
}

func newWorld(t *testing.T) *world {
	w := &world{
		T: t, public: testenv.NewNetwork(t, "198.51.100.0/24"), kubeconfig: filepath.Join(t.TempDir(), "kubeconfig"),
		east: &cluster{name: "east", network: testenv.NewNetwork(t, "10.1.0.0/24")},
		west: &cluster{name: "west", network: testenv.NewNetwork(t, "10.2.0.0/24")},
	}
	host := w.public.Join(t)
	w.both(func(c *cluster) { w.start(c, host) })
	w.writeKubeconfig()
	w.follow(stepIntroduce)
	w.follow(stepShare)
	w.serve(w.east, "shop", w.east.backends)
	w.startEdges()
	return w
}

// start gives pennant only the rights of an installation.
func (w *world) start(c *cluster, host string) {
	c.API, c.backends = testenv.Cluster(w), testenv.NewPod(w, c.network)
	if c == w.east {
		c.API.ApplyGatewayAPI(w)
	}
	c.id = string(testenv.Await(w, c.API, "", "kube-system", &corev1.Namespace{}, exists).UID)
	w.addNodes(c)
	xds := net.JoinHostPort(host, strconv.Itoa(testkit.FreePort(w)))
	c.Pennant = c.API.StartWithWebhooks(w, "--allow-loopback-backends=false", "--kubeconfig", c.API.Install(w), "--xds-address", xds, "--xds-advertise", xds)
	c.Pennant.XDS = xds
}

func (w *world) writeKubeconfig() {
	all := clientcmdapi.NewConfig()
	for _, c := range []*cluster{w.east, w.west} {
		own, err := clientcmd.LoadFromFile(c.API.Kubeconfig)
		w.must(err)
		context := own.Contexts[own.CurrentContext]
		all.Clusters[c.name], all.AuthInfos[c.name] = own.Clusters[context.Cluster], own.AuthInfos[context.AuthInfo]
		all.Contexts[c.name] = &clientcmdapi.Context{Cluster: c.name, AuthInfo: c.name}
	}
	w.must(clientcmd.WriteToFile(*all, w.kubeconfig))
}

// follow runs a block of the README as it is written.
func (w *world) follow(step int) {
	w.Helper()
	text, err := os.ReadFile(filepath.Join(example, "README.md"))
	w.must(err)
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(text), -1)
	if len(blocks) != steps {
		w.Fatalf("the README has %d blocks of commands, and the test runs %d", len(blocks), steps)
	}
	cmd := exec.CommandContext(w.Context(), "bash", "-euo", "pipefail", "-c", blocks[step][1])
	cmd.Dir, cmd.Env = example, append(os.Environ(), "KUBECONFIG="+w.kubeconfig, "KUBECACHEDIR="+w.kubeconfig+".cache", "KUBERC=off")
	if output, err := cmd.CombinedOutput(); err != nil {
		w.Fatalf("%s%v\n%s", blocks[step][1], err, output)
	}
}

// proxy is an Envoy in a Pod of its own.
type proxy struct {
	*testenv.FleetProxy
	pod *testenv.Pod
	ip  string // the public one
}

// startProxy stands in for a Pod of a fleet, once that has its credentials in a Secret.
func (w *world) startProxy(c *cluster, fleet, namespace, secret string) *proxy {
	w.Helper()
	c.API.AwaitSecret(w, namespace, secret)
	pod := testenv.NewPod(w, c.network, w.public)
	envoy := pod.EnvoyIn(w, c.API.Bootstrap(w, fleet, c.Pennant.XDS))
	envoy.ForbidRejections(w)
	return &proxy{envoy, pod, pod.IPs[1]}
}

// These match the ends of some counters' names.
const denials, handshakes = "rbac.denied", "^listener.*ssl.handshake"

// count adds up some counters, which are absent until a filter or a socket has them.
func (p *proxy) count(w *world, pattern string) (sum int) {
	w.Helper()
	text, err := p.Ask("/stats?filter=" + pattern + "$")
	w.must(err)
	for line := range strings.Lines(text) {
		_, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		n, err := strconv.Atoi(value)
		w.must(err)
		sum += n
	}
	return sum
}

func (p *proxy) edge(port string) *edgetest.Edge {
	return &edgetest.Edge{FleetProxy: p.FleetProxy, Client: webtest.Client{HTTP: net.JoinHostPort(p.ip, port)}}
}

func (w *world) startEdges() {
	w.apply(w.east, "shop", `{apiVersion: operator.projectcontour.io/v1alpha1, kind: Contour, metadata: {name: gateways},
		spec: {namespace: {name: gateways}, replicas: 0, gatewayControllerName: pennant.dev/gateway}}`)
	const gatewayAPI = "{apiVersion: gateway.networking.k8s.io/v1, kind: %s, metadata: {name: web}, spec: {%s}}"
	w.apply(w.east, "", gatewayAPI, "GatewayClass", "controllerName: pennant.dev/gateway")
	w.apply(w.east, "shop", gatewayAPI, "Gateway", "gatewayClassName: web, listeners: [{name: http, protocol: HTTP, port: 8080}]")
	w.apply(w.east, "shop", gatewayAPI, "HTTPRoute", "parentRefs: [{name: web}], rules: [{backendRefs: [{name: web, port: 80}]}]")
	w.apply(w.east, "shop", "{apiVersion: epic.acnodal.io/v1, kind: LBServiceGroup, metadata: {name: public}}")
	w.apply(w.east, "shop", `{apiVersion: epic.acnodal.io/v1, kind: LoadBalancer, metadata: {name: web, labels: {epic.acnodal.io/owning-lbservicegroup: public}},
		spec: {public-ports: [{port: 8080}], upstream-services: [web]}}`)
	w.edges = []*edgetest.Edge{
		w.startProxy(w.east, "contour/shop/edge", "projectcontour", "envoycert").edge("8080"),
		w.startProxy(w.east, "gateway/shop/web", "shop", "web-gateway").edge("8080"),
		w.startProxy(w.east, "loadbalancer/shop/web", "shop", "web-envoy").edge("8080"),
	}
	w.answeredBy("east")
}
