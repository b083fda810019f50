package bench_test

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

// hostShape is a way for a Gateway to have its hosts, and that Gateway's name.
type hostShape string

const (
	plainHosts    hostShape = "plain"
	wildcardHosts hostShape = "wildcard"
	chainedHosts  hostShape = "chains"
	onDemandHosts hostShape = "on-demand"

	wildcardHost     = "*.example.com"
	backendName      = "backend"
	listenersEachSet = 50
)

type answerGateway struct {
	shape hostShape
	port  int // which Envoy binds
}

func (g answerGateway) fleet() string { return "gateway/default/" + string(g.shape) }

func (g answerGateway) hasListenerEach() bool {
	return g.shape == chainedHosts || g.shape == onDemandHosts
}

func (g answerGateway) object() *gatewayv1.Gateway {
	// A Gateway whose hosts are all in sets must still have a listener of its own.
	class, listener := "edge", httpsListener("own", "own.example.com", g.port)
	switch g.shape {
	case plainHosts:
		listener = httpListener(g.port)
	case wildcardHosts:
		listener = httpsListener("own", wildcardHost, g.port)
	case onDemandHosts:
		class = "lazy"
	}
	return gatewayObject(string(g.shape), class, listener)
}

func (g answerGateway) setName(first app) string { return fmt.Sprintf("%s-%05d", g.shape, first) }

// set has a listener for each app from first until end.
func (g answerGateway) set(first, end app) *gatewayv1.ListenerSet {
	set := &gatewayv1.ListenerSet{ObjectMeta: inDefault(g.setName(first))}
	set.Spec.ParentRef.Name = gatewayv1.ObjectName(g.shape)
	for a := first; a < end; a++ {
		set.Spec.Listeners = append(set.Spec.Listeners, gatewayv1.ListenerEntry(httpsListener(a.name(), a.host(), g.port)))
	}
	return set
}

// parent is that of an app, whose set starts at first.
func (g answerGateway) parent(a, first app) gatewayv1.ParentReference {
	if !g.hasListenerEach() {
		return parentRef("Gateway", string(g.shape))
	}
	ref := parentRef("ListenerSet", g.setName(first))
	ref.SectionName = new(gatewayv1.SectionName(a.name()))
	return ref
}

func (g answerGateway) table(a app) string {
	secured := fmt.Sprint("tls-", g.port)
	switch g.shape {
	case plainHosts:
		return envoy.ShardName(fmt.Sprint("http-", g.port), a.host())
	case wildcardHosts:
		return envoy.ShardName(envoy.TLSTableName(secured, wildcardHost), a.host())
	case onDemandHosts:
		return envoy.ShardName(envoy.TLSTableName(secured, "*.com"), a.host())
	default:
		return envoy.TLSTableName(secured, a.host())
	}
}

// get asks for the path that an app has in an [answerCluster].
func (g answerGateway) get(a app) error {
	scheme, address := "https://", testenv.Loopback(g.port)
	if g.shape == plainHosts {
		scheme = "http://"
	}
	return webtest.Client{HTTP: address, HTTPS: address}.Check(map[string]string{scheme + a.host() + pathAfter(int(a)): backendName})
}

// answerCluster has a Gateway of each shape. They share their routes, since
// loading the API server is what takes the time.
type answerCluster struct {
	*testenv.APIServer
	pennant     *testenv.Replica
	gateways    []answerGateway
	backendPort gatewayv1.PortNumber
	// apps are on every Gateway. Those that samples add are numbered from far above them.
	apps, lastAdded app
}

func newAnswerCluster(b *testing.B) *answerCluster {
	backend := (&webtest.Backend{Name: backendName}).Start(b).Address
	c := &answerCluster{APIServer: testenv.Cluster(b), backendPort: gatewayv1.PortNumber(backend.Port()), lastAdded: 90000}
	c.ApplyGatewayAPI(b)
	chain, key := webtest.Certificate(b, wildcardHost)
	edge, lazy := gatewayContour("edge"), gatewayContour("lazy")
	edge.Spec.EnableExternalNameService, lazy.Spec.EnableExternalNameService, lazy.Spec.OnDemandCertificates = true, true, true
	objects := []client.Object{
		edge, lazy, gatewayClass(edge.Name), gatewayClass(lazy.Name),
		&corev1.Secret{ObjectMeta: inDefault(certificateName), Type: corev1.SecretTypeTLS, Data: map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key}},
		// The API server admits no loopback address to an EndpointSlice.
		&corev1.Service{ObjectMeta: inDefault(backendName), Spec: corev1.ServiceSpec{
			Type: corev1.ServiceTypeExternalName, ExternalName: backend.Addr().String(), Ports: []corev1.ServicePort{{Port: c.backendPort}},
		}},
	}
	for _, shape := range []hostShape{plainHosts, wildcardHosts, chainedHosts, onDemandHosts} {
		g := answerGateway{shape, testkit.FreePort(b)}
		c.gateways, objects = append(c.gateways, g), append(objects, g.object())
	}
	load(b, c.APIServer, 1, func(int) []client.Object { return objects })
	c.pennant = c.NewReplica(b, "--leader-elect=true", "--log-level", "info")
	return c
}

// hosts returns the objects that put the apps from first until end on some Gateways.
func (c *answerCluster) hosts(first, end app, gateways ...answerGateway) (objects []client.Object) {
	for _, g := range gateways {
		if g.hasListenerEach() {
			objects = append(objects, g.set(first, end))
		}
	}
	for a := first; a < end; a++ {
		route := a.httpRoute(int(a), backendName, c.backendPort)
		route.Namespace = metav1.NamespaceDefault
		for _, g := range gateways {
			route.Spec.ParentRefs = append(route.Spec.ParentRefs, g.parent(a, first))
		}
		objects = append(objects, route)
	}
	return objects
}

// growTo loads while Pennant is stopped. It would otherwise write the status of
// each set several times as its routes came, which is slow for the API server.
func (c *answerCluster) growTo(b *testing.B, apps app) {
	if c.apps == apps {
		return
	}
	if c.apps > 0 {
		c.pennant.Stop(time.Minute)
	}
	load(b, c.APIServer, int(apps-c.apps+listenersEachSet-1)/listenersEachSet, func(i int) []client.Object {
		first := c.apps + app(i*listenersEachSet)
		return c.hosts(first, min(first+listenersEachSet, apps), c.gateways...)
	})
	c.apps = apps
	c.pennant.Start()
	awaitLull(b, c.APIServer, time.Duration(size(3000))*time.Millisecond)
}
