// Package inspect_test runs pennant status and dump against a leader, a follower and a relay.
package inspect_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var must = testkit.Must

const (
	system = "pennant-system"

	web     = "loadbalancer/shop/web"    // a synced Envoy on the leader
	gateway = "envoyconfig/shop/gateway" // a synced Envoy, and an old client that never answers, on the follower
	edge    = "contour/shop/edge"        // a rejecting Envoy on the relay
	orphan  = "loadbalancer/default/orphan"

	fleetsManifest = `
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: public, namespace: shop}
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: web, namespace: shop, labels: {epic.acnodal.io/owning-lbservicegroup: public}}
spec: {public-ports: [{port: %d}]}
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: orphan, namespace: default, labels: {epic.acnodal.io/owning-lbservicegroup: none}}
spec: {public-ports: [{port: 80}]}
---
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: gateway, namespace: shop}
spec:
  nodeID: gateway
  resources:
  - {type: secret, generateFromTlsSecret: site}
  - {type: cluster, value: {name: first, type: STATIC}}
---
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata: {name: edge, namespace: shop}
spec:
  networkPublishing:
    envoy:
      type: ClusterIPService
      containerPorts: [{name: http, portNumber: %d}, {name: https, portNumber: %d}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec: {defaultBackend: {service: {name: app, port: {number: 80}}}}`
)

type world struct {
	*testenv.APIServer
	leader, follower, relay *testenv.Replica
	leaderAt, followerAt    string // their --inspect-address
	key                     []byte // of the Secret site
	bin                     string // has pennant and kubectl-pennant
}

func newWorld(t *testing.T) *world {
	w := &world{APIServer: testenv.Shared(t), leaderAt: testenv.Loopback(testkit.FreePort(t)), followerAt: testenv.Loopback(testkit.FreePort(t)), bin: t.TempDir()}
	for _, name := range []string{"pennant", "kubectl-pennant"} {
		must(t, os.Symlink(testenv.Pennant(t), filepath.Join(w.bin, name)))
	}
	flags := []string{"--kubeconfig", w.Install(t), "--leader-elect", "--drain-time=1s", "--inspect-address"}
	runPods(t, w.APIServer, map[string]string{"a-follower": w.followerAt, "the-leader": w.leaderAt})
	w.leader, w.follower = w.NewReplica(t, append(flags, w.leaderAt)...), w.NewReplica(t, append(flags, w.followerAt)...)
	w.leader.Launch()

	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = taken.Close() })
	certificate, key, err := cert.GenerateSelfSignedCertKey("site.example", nil, nil)
	must(t, err)
	w.key = key
	must(t, w.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}))
	must(t, w.Client.Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "site"}, Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{"tls.crt": certificate, "tls.key": key},
	}))
	w.Kubectl(t, fmt.Sprintf(fleetsManifest, testkit.FreePort(t), taken.Addr().(*net.TCPAddr).Port, testkit.FreePort(t)), "apply", "--server-side", "-f", "-")

	w.leader.AwaitReady() // which takes the CA, and so the lease
	w.follower.Launch()
	credentials := t.TempDir()
	for file, content := range w.secret(t, "projectcontour", "contourcert").Data {
		must(t, os.WriteFile(filepath.Join(credentials, file), content, 0o600))
	}
	w.follower.AwaitReady()
	w.relay = testenv.NewRelay(t, w.follower.XDS, credentials, "--drain-time=1s")
	w.relay.Start()

	contour := testenv.Await(t, w.APIServer, "shop", "edge", &operatorv1.Contour{}, func(*operatorv1.Contour) error { return nil })
	owner := fleet.Owner{Kind: "Contour", Namespace: "shop", Name: "edge", UID: contour.UID}
	dir := t.TempDir()
	options := bootstrap.Options{Fleet: owner.ID(), NodeID: "relayed", XDSAddress: w.relay.XDS, ServerName: pki.RelayName(owner)}
	must(t, bootstrap.WriteDir(dir, options, w.secret(t, "projectcontour", "envoycert")))
	testenv.EnvoyIn(t, dir)
	testenv.EnvoyIn(t, w.Bootstrap(t, web, w.leader.XDS), "--service-node", "led")
	dir = w.Bootstrap(t, gateway, w.follower.XDS)
	testenv.EnvoyIn(t, dir, "--service-node", "followed")
	w.connectOldClient(t, w.secret(t, "shop", "gateway-envoyconfig"))
	return w
}

func (w *world) secret(t *testing.T, namespace, name string) *corev1.Secret {
	return testenv.Await(t, w.APIServer, namespace, name, &corev1.Secret{}, func(*corev1.Secret) error { return nil })
}

// connectOldClient stands in for a release of Envoy that cannot be had here.
func (w *world) connectOldClient(t *testing.T, secret *corev1.Secret) {
	pair, err := tls.X509KeyPair(secret.Data["tls.crt"], secret.Data["tls.key"])
	must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(secret.Data["ca.crt"])
	conn, err := xdstest.Dial(w.follower.XDS, &tls.Config{ServerName: pki.ServerName, RootCAs: roots, Certificates: []tls.Certificate{pair}})
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	stream, err := discoveryv3.NewAggregatedDiscoveryServiceClient(conn).StreamAggregatedResources(t.Context())
	must(t, err)
	version := &corev3.BuildVersion{Version: &typev3.SemanticVersion{MajorNumber: 1, MinorNumber: 12, Patch: 3}}
	must(t, stream.Send(&discoveryv3.DiscoveryRequest{TypeUrl: snapshot.Cluster.URL(), Node: &corev3.Node{
		Id: "old\x1b[2J", UserAgentName: "envoy", UserAgentVersionType: &corev3.Node_UserAgentBuildVersion{UserAgentBuildVersion: version},
	}}))
}

// command returns a line for the shell of a user with a kubeconfig.
func (w *world) command(kubeconfig, line string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", "exec "+line)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+kubeconfig, "KUBERC=off", "GORACE=atexit_sleep_ms=0",
		"PATH="+w.bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	return cmd
}

type outcome struct {
	line, stdout, stderr string
	exit                 int
}

func (w *world) run(t *testing.T, kubeconfig, line string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := w.command(kubeconfig, line)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{line, stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// is compares with an exit status and a pattern for each output. The empty pattern wants no output.
func (o outcome) is(exit int, stdout, stderr string) error {
	matches := func(pattern, text string) bool {
		return (pattern != "" || text == "") && regexp.MustCompile(pattern).MatchString(text)
	}
	if o.exit == exit && matches(stdout, o.stdout) && matches(stderr, o.stderr) {
		return nil
	}
	return fmt.Errorf("%s: want exit status %d, output like %q and errors like %q; got %d and:\n%s\n%s", o.line, exit, stdout, stderr, o.exit, o.stdout, o.stderr)
}

// report has the documented names, apart from the code's own types.
type report struct {
	Source string
	Fleets []fleetReport
}

type fleetReport struct {
	ID, Hash         string
	Version          int64
	ConnectedProxies int
	Proxies          []proxyReport
}

type proxyReport struct {
	Node, Replica, EnvoyVersion, State, Message string
	Relay, Unsupported                          bool
}

func (o outcome) report() (r report, err error) {
	err = errors.Join(o.is(0, ".", ".*"), json.Unmarshal([]byte(o.stdout), &r))
	return r, err
}
