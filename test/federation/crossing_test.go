//go:build linux

package federation_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/url"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

// The identities of the example's Mesh.
const (
	identities       = "spiffe://main.pennant-system.mesh.internal/ns/"
	gatewayIdentity  = identities + "pennant-system/sa/main-nodegroup"
	contourIdentity  = identities + "shop/sa/edge-contour"
	balancerIdentity = identities + "shop/sa/web-loadbalancer"
)

func (w *world) certificate(text []byte) *x509.Certificate {
	w.Helper()
	chain, err := certutil.ParseCertsPEM(text)
	w.must(err)
	return chain[0]
}

// joinNetworks moves west's backend to west's own network, and starts its gateway.
func (w *world) joinNetworks() {
	backend := w.serve(w.west, "shop", w.west.backends)
	w.follow(stepJoin)
	restore := w.withoutLocalBackend()
	defer restore()
	w.unanswered()

	w.gateway = w.startGateway(system)
	w.follow(stepAwaitJoined)

	// These Pods have the same networks as the Envoys of each side.
	for pod, address := range map[*testenv.Pod]string{
		testenv.NewPod(w, w.east.network, w.public): backend.Address.String(),
		w.gateway.pod: w.backend("east", w.east.backends).Address.String(),
	} {
		pod.Enter(w, func() {
			if _, err := net.Dial("tcp", address); !errors.Is(err, syscall.ENETUNREACH) {
				w.Fatalf("from %s to %s: got %v, want no route", pod.IPs[0], address, err)
			}
		})
	}
	w.answeredBy("west")
}

// startGateway stands in for the Pod and the load balancer of west's Mesh main in a namespace.
func (w *world) startGateway(namespace string) *proxy {
	w.Helper()
	gateway := w.startProxy(w.west, "nodegroup/"+namespace+"/main-bootstrap-lb", namespace, "main-bootstrap-lb")
	service := testenv.Await(w, w.west.API, namespace, "main-bootstrap-lb-public", &corev1.Service{}, exists)
	before := service.DeepCopy()
	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: gateway.ip}}
	w.must(w.west.API.Client.Status().Patch(w.Context(), service, client.MergeFrom(before)))
	return gateway
}

func testCrossing(w *world) {
	w.answeredBy("east")
	w.underLoad(func() {
		w.follow(stepDrain)
		w.answeredBy("west")
		for _, edge := range w.edges {
			from, _, _ := net.SplitHostPort(edge.Get(webURL).Seen.Peer)
			same(w, "who called the backend", from, w.gateway.pod.IPs[0])
		}
		w.follow(stepResume)
		w.answeredBy("east")
	})
	status := w.awaitMesh(w.west, system, "main", "CertificatesReady", "CertificatesReady")
	same(w, "the gateways", status.Gateways, []meshv1.Gateway{{Address: w.gateway.ip + ":8443", NodeGroup: "pennant-system/main-bootstrap-lb", Zone: "main-bootstrap"}})
	same(w, "the federated clusters", status.FederatedClusters, []string{"east"})
	// East's gateway has no address.
	w.awaitCluster(w.west, "east", "Ready", "EndpointsUsable=False/NoGateway")
}

// caller asks west's gateway for a namespace's Service web, with the credentials in a Secret or with none.
func (w *world) caller(namespace string, credentials *corev1.Secret) webtest.Client {
	w.Helper()
	config := &tls.Config{}
	if credentials != nil {
		pair := testenv.ClientTLS(w, credentials, "").Certificates[0]
		// By default Go would withhold a certificate whose issuer the server has not named.
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &pair, nil }
	}
	config.ServerName = "80.web." + namespace + ".mesh"
	return webtest.Client{HTTPS: w.gateway.ip + ":8443", TLS: config}
}

const direct = "https://web/"

func testStrangers(w *world) {
	w.share("open", w.west)
	w.annotate(w.west, "open", "pennant.dev/allow", "*")
	backend, member := w.serve(w.west, "open", w.west.backends), w.leaf(w.east, system, contourIdentity)
	w.caller("open", member).Await(w, edgetest.Outcomes{direct: "west"})

	conn, err := w.caller("open", member).Dial(direct)
	w.must(err)
	defer func() { _ = conn.Close() }()
	presented, roots := w.certificate([]byte(conn.Certificate)), x509.NewCertPool()
	roots.AppendCertsFromPEM(w.west.API.AwaitSecret(w, system, "main-ca").Data["tls.crt"])
	_, err = presented.Verify(x509.VerifyOptions{Roots: roots})
	w.must(err)
	same(w, "the gateway's identity", presented.URIs[0].String(), gatewayIdentity)

	// Another Mesh of the same cluster signs for the same trust domain.
	w.west.Tenant(w.T, "foreign")
	w.apply(w.west, "foreign", `{apiVersion: mesh.webmesh.io/v1, kind: Mesh, spec: {issuer: {create: true}},
		metadata: {name: main, annotations: {pennant.dev/trust-domain: main.pennant-system.mesh.internal}}}`)
	identity, err := url.Parse(contourIdentity)
	w.must(err)
	chain, key := webtest.SelfSign(w, x509.Certificate{URIs: []*url.URL{identity}}, w.newKey())
	for who, stranger := range map[string]webtest.Client{
		"no certificate":             w.caller("open", nil),
		"a self-signed certificate":  w.caller("open", &corev1.Secret{Data: map[string][]byte{"tls.crt": chain, "tls.key": key}}),
		"another Mesh's certificate": w.caller("open", w.leaf(w.west, "foreign", identities+"foreign/sa/main-nodegroup")),
		"a Service that is unknown":  w.caller("unknown", member),
	} {
		same(w, "with "+who, stranger.Get(direct+"stranger").Outcome(), webtest.Closed)
	}
	same(w, "in plain text", webtest.Client{HTTP: w.gateway.ip + ":8443"}.Get("http://web/stranger").Outcome(), webtest.Closed)
	same(w, "the strangers' requests at the backend", backend.Attempts("/stranger"), 0)
}

func testPolicy(w *world) {
	address, edge := w.share("vault", w.east, w.west), w.edges[0]
	backend := w.serve(w.west, "vault", w.west.backends)
	contour, balancer := w.caller("vault", w.leaf(w.east, system, contourIdentity)), w.caller("vault", w.leaf(w.east, system, balancerIdentity))
	allow := func(callers string) { w.annotate(w.west, "vault", "pennant.dev/allow", callers) }
	// Only the policy counts a denial, so the gateway and the edge are then known to have all else.
	before := w.gateway.count(w, denials)
	edgetest.Becomes(w, "denied at the gateway", func() bool {
		return edge.Get(address+"denied").Outcome() == "503" && w.gateway.count(w, denials) > before
	}, true)
	same(w, "by default", contour.Get(direct+"denied").Outcome(), webtest.Closed)

	allow("shop/edge-contour")
	edge.Await(w, edgetest.Outcomes{address: "west"})
	same(w, "another account of the namespace", balancer.Get(direct+"denied").Outcome(), webtest.Closed)
	kept, err := contour.Dial(direct)
	w.must(err)
	defer func() { _ = kept.Close() }()
	same(w, "on a kept connection", kept.Get(direct).Outcome(), "west")

	func() {
		defer w.in(w.east, "vault").KeepCalling([]*edgetest.Edge{edge}, 1, address)()
		defer w.in(w.east, "vault").KeepCalling([]*edgetest.Edge{{Client: contour}}, 1, direct)()
		for _, grant := range []struct{ callers, balancer string }{
			{"shop/edge-contour, shop/web-loadbalancer", "west"}, {"shop/edge-contour", webtest.Closed}, {"shop", "west"},
		} {
			allow(grant.callers)
			balancer.Await(w, edgetest.Outcomes{direct: grant.balancer})
			same(w, "on the kept connection under "+grant.callers, kept.Get(direct).Outcome(), "west")
		}
	}()

	allow("elsewhere")
	edge.Await(w, edgetest.Outcomes{address: "503"})
	contour.Await(w, edgetest.Outcomes{direct: webtest.Closed})
	same(w, "on the kept connection, once denied", kept.Get(direct+"denied").Outcome(), webtest.Closed)
	same(w, "the denied requests at the backend", backend.Attempts("/denied"), 0)

	w.patch(w.west, &meshv1.Mesh{ObjectMeta: w.in(w.west, system).Meta("main")}, `{"spec": {"defaultNetworkPolicy": "accept"}}`)
	edge.Await(w, edgetest.Outcomes{address: "west"})
	w.patch(w.west, &meshv1.Mesh{ObjectMeta: w.in(w.west, system).Meta("main")}, `{"spec": {"defaultNetworkPolicy": "deny"}}`)
	edge.Await(w, edgetest.Outcomes{address: "503"})
}
