// Package relay_test runs several replicas and relays against a real API server and real Envoys.
package relay_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// patience bounds one exchange or stop, on a machine that may be very busy.
const patience = time.Minute

const (
	// The Contour, whose Envoys use relays, and the LoadBalancer, whose Envoy does not.
	namespace, name = "default", "web"
	site            = "projectcontour"

	fleetsManifest = `
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata: {name: web}
spec:
  networkPublishing:
    envoy:
      type: ClusterIPService
      containerPorts: [{name: http, portNumber: %d}, {name: https, portNumber: %d}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec: {defaultBackend: {service: {name: app, port: {number: 80}}}}
---
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: web}
spec: {}
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: web, labels: {epic.acnodal.io/owning-lbservicegroup: web}}
spec: {upstream-services: [app], public-ports: [{port: %d}]}`

	// The API server admits a loopback address only in a slice of type FQDN.
	backendManifest = `
apiVersion: v1
kind: Service
metadata: {name: app}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: app, labels: {kubernetes.io/service-name: app}}
addressType: FQDN
ports: [{name: http, port: %d}]
endpoints: [{addresses: [127.0.0.1]}]`
)

// world is two replicas and two relays, each pair behind a stand-in for a Service.
type world struct {
	*testenv.APIServer
	// t owns the processes, which outlast each step.
	t                      *testing.T
	replicas, relays       [2]*testenv.Replica
	central, relayed       string
	reachable              atomic.Bool // whether central leads anywhere yet
	credentials            string      // the relays' folder
	owner                  fleet.Owner
	http, https, balancing int
	contourEnvoy           *testenv.FleetProxy
}

var must = testkit.Must

func listen(t *testing.T) (l net.Listener, port int) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	return l, l.Addr().(*net.TCPAddr).Port
}

func (w *world) applyPorts(t *testing.T, http, balancing int) {
	w.Kubectl(t, fmt.Sprintf(fleetsManifest, http, w.https, balancing), "apply", "--server-side", "--validate=false", "-f", "-")
}

// moveBackend puts the Service's only endpoint on a new server, which answers with word.
func (w *world) moveBackend(t *testing.T, word string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, word) }))
	w.t.Cleanup(server.Close)
	w.Kubectl(t, fmt.Sprintf(backendManifest, server.Listener.Addr().(*net.TCPAddr).Port), "apply", "--server-side", "--validate=false", "-f", "-")
}

func awaitAnswer(t *testing.T, port int, want string) {
	t.Helper()
	c := &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	testkit.Eventually(t, func() error {
		response, err := c.Get("http://" + testenv.Loopback(port))
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		if body, _ := io.ReadAll(response.Body); string(body) != want {
			return fmt.Errorf("port %d answers %s and %q, want %q", port, response.Status, body, want)
		}
		return nil
	})
}

func (w *world) secret(t *testing.T, namespace, name string) *corev1.Secret {
	return testenv.Await(t, w.APIServer, namespace, name, &corev1.Secret{}, func(*corev1.Secret) error { return nil })
}

// mountCredentials does for the relays' Secret what a kubelet would.
func (w *world) mountCredentials(t *testing.T) *corev1.Secret {
	secret := w.secret(t, site, "contourcert")
	for file, content := range secret.Data {
		must(t, os.WriteFile(filepath.Join(w.credentials, file), content, 0o600))
	}
	return secret
}

func (w *world) startContourEnvoy(t *testing.T, node string) *testenv.FleetProxy {
	dir := w.t.TempDir()
	options := bootstrap.Options{Fleet: w.owner.ID(), NodeID: node, XDSAddress: w.relayed, ServerName: pki.RelayName(w.owner)}
	must(t, bootstrap.WriteDir(dir, options, w.secret(t, site, "envoycert")))
	return testenv.EnvoyIn(w.t, dir)
}

func clientOf(t *testing.T, secret *corev1.Secret, serverName string) *tls.Config {
	pair, err := tls.X509KeyPair(secret.Data["tls.crt"], secret.Data["tls.key"])
	must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(secret.Data["ca.crt"])
	return &tls.Config{ServerName: serverName, RootCAs: roots, Certificates: []tls.Certificate{pair}, NextProtos: []string{"h2"}}
}

func (w *world) awaitLeader(t *testing.T, r *testenv.Replica) {
	testenv.Await(t, w.APIServer, "pennant-system", "pennant", &coordinationv1.Lease{}, func(lease *coordinationv1.Lease) error {
		if holder := ptr.Deref(lease.Spec.HolderIdentity, ""); !strings.HasSuffix(holder, "@"+r.XDS) {
			return fmt.Errorf("the lease is held by %q, want the replica on %s", holder, r.XDS)
		}
		return nil
	})
}

// verdict returns Programmed and the number of proxies, as in "False/Rejected 1".
func verdict(object client.Object) string {
	var common pennantv1.Status
	var proxies int32
	switch o := object.(type) {
	case *operatorv1.Contour:
		common, proxies = o.Status.Status, o.Status.ConnectedProxies
	case *epicv1.LoadBalancer:
		common, proxies = o.Status.Status, o.Status.ConnectedProxies
	}
	c := meta.FindStatusCondition(common.Conditions, "Programmed")
	if c == nil || c.ObservedGeneration != object.GetGeneration() {
		return "out of date"
	}
	return fmt.Sprintf("%s/%s %d", c.Status, c.Reason, proxies)
}

func awaitVerdict[T client.Object](t *testing.T, w *world, kind T, want string) T {
	t.Helper()
	return testenv.Await(t, w.APIServer, namespace, name, kind, func(object T) error {
		if got := verdict(object); got != want {
			return fmt.Errorf("the %T says %q, want %q", object, got, want)
		}
		return nil
	})
}

// staysProgrammed fails if either fleet's Programmed is ever not True until
// the leader has written status after work.
func (w *world) staysProgrammed(t *testing.T, work func()) {
	t.Helper()
	var checks []func()
	for _, list := range []client.ObjectList{&operatorv1.ContourList{}, &epicv1.LoadBalancerList{}} {
		must(t, w.Client.List(t.Context(), list))
		watch, err := w.Client.Watch(t.Context(), list, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: list.GetResourceVersion()}})
		must(t, err)
		defer watch.Stop()
		checks = append(checks, func() {
			for event := range watch.ResultChan() {
				object := event.Object.(client.Object)
				if got := verdict(object); !strings.HasPrefix(got, "True/") {
					t.Errorf("the %T said %q", object, got)
				}
				if object.GetAnnotations()["end-of"] == t.Name() {
					return
				}
			}
			t.Error("a watch ended early")
		})
	}
	work()

	before := awaitVerdict(t, w, &operatorv1.Contour{}, "True/Programmed 1").Status.SnapshotVersion
	w.moveBackend(t, t.Name())
	awaitAnswer(t, w.http, t.Name())
	awaitAnswer(t, w.balancing, t.Name())
	testenv.Await(t, w.APIServer, namespace, name, &operatorv1.Contour{}, func(c *operatorv1.Contour) error {
		if c.Status.SnapshotVersion == before {
			return fmt.Errorf("the snapshot's version is still %d", before)
		}
		return nil
	})
	w.Kubectl(t, "", "annotate", "--overwrite", "contour/web", "lb/web", "end-of="+t.Name())
	for _, check := range checks {
		check()
	}
}
