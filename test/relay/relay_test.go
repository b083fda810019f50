package relay_test

import (
	"crypto/tls"
	"errors"
	"os/exec"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// The steps share their processes, and each goes on from where the last has left them.
func TestReplicasAndRelays(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"a relay is unready until it has its snapshots", w.startRelays},
		{"ACKs reach status", w.startEnvoys},
		{"NACKs reach status", w.reject},
		{"all serve the same versions, each to its own clients", w.identify},
		{"a follower that stops is no flap", w.stopFollower},
		{"a change of leader is no flap", w.changeLeader},
		{"a relay that stops is no flap", w.stopRelay},
		{"a relay that dies makes Programmed Unknown", w.killRelay},
		{"renewed credentials are loaded", w.renew},
		{"a relay outlasts the central replicas", w.killReplicas},
		{"a fleet ends with its owner", w.deleteOwner},
	} {
		if !t.Run(step.name, step.run) {
			return
		}
	}
}

// newWorld starts the first replica, which leads. The central address prefers
// the second, so whatever comes through it passes a follower.
func newWorld(t *testing.T) *world {
	w := &world{
		APIServer: testenv.Shared(t), t: t, credentials: t.TempDir(),
		http: testkit.FreePort(t), https: testkit.FreePort(t), balancing: testkit.FreePort(t),
	}
	w.replicas = [2]*testenv.Replica{w.NewReplica(t, "--leader-elect"), w.NewReplica(t, "--leader-elect")}
	// As the chart writes it, whatever the family of the Pod's address.
	w.replicas[0].Args = append(w.replicas[0].Args, "--peer-address", "["+strings.Replace(w.replicas[0].XDS, ":", "]:", 1))
	w.central = testenv.Service(t, func() []*testenv.Replica {
		if !w.reachable.Load() {
			return nil
		}
		return []*testenv.Replica{w.replicas[1], w.replicas[0]}
	})
	w.relays = [2]*testenv.Replica{testenv.NewRelay(t, w.central, w.credentials), testenv.NewRelay(t, w.central, w.credentials)}
	w.relayed = testenv.Service(t, func() []*testenv.Replica { return w.relays[:] })

	w.replicas[0].Launch()
	w.moveBackend(t, "first")
	w.applyPorts(t, w.http, w.balancing)
	contour := awaitVerdict(t, w, &operatorv1.Contour{}, "False/NoProxies 0")
	w.owner = fleet.Owner{Kind: "Contour", Namespace: namespace, Name: name, UID: contour.UID}
	w.awaitLeader(t, w.replicas[0])
	return w
}

func (w *world) startRelays(t *testing.T) {
	w.mountCredentials(t)
	for _, relay := range w.relays {
		relay.Launch()
	}
	testkit.Eventually(t, func() error { return w.relays[0].Probe("/healthz") })
	if err := w.relays[0].Probe("/readyz"); err == nil || !strings.Contains(err.Error(), "waiting for snapshots from "+w.central) {
		t.Errorf("with no upstream, /readyz gives %v", err)
	}
	w.replicas[1].Start()
	w.reachable.Store(true)
	for _, relay := range w.relays {
		relay.AwaitReady()
	}
}

func (w *world) startEnvoys(t *testing.T) {
	w.contourEnvoy = w.startContourEnvoy(t, "first")
	w.FleetEnvoy(w.t, "loadbalancer/default/web", w.central)
	awaitVerdict(t, w, &operatorv1.Contour{}, "True/Programmed 1")
	awaitVerdict(t, w, &epicv1.LoadBalancer{}, "True/Programmed 1")
	awaitAnswer(t, w.http, "first")
	awaitAnswer(t, w.balancing, "first")
}

func (w *world) reject(t *testing.T) {
	_, taken := listen(t)
	w.applyPorts(t, taken, taken)
	contour := awaitVerdict(t, w, &operatorv1.Contour{}, "False/Rejected 1")
	if message := meta.FindStatusCondition(contour.Status.Conditions, "Programmed").Message; !strings.Contains(message, "first said of a listener") {
		t.Errorf("the rejection reads %q", message)
	}
	if message := w.AwaitEvent(t, namespace, "LoadBalancer", name, "Rejected"); !strings.Contains(message, "cannot bind") {
		t.Errorf("the rejection reads %q", message)
	}
	w.applyPorts(t, w.http, w.balancing)
	awaitVerdict(t, w, &operatorv1.Contour{}, "True/Programmed 1")
	awaitVerdict(t, w, &epicv1.LoadBalancer{}, "True/Programmed 1")
}

// versionAt returns the version of the clusters that a client is sent.
func versionAt(t *testing.T, server *testenv.Replica, config *tls.Config) (string, error) {
	conn, err := xdstest.Dial(server.XDS, config)
	must(t, err)
	defer func() { _ = conn.Close() }()
	c, err := xdstest.Open(t.Context(), conn, xdstest.Options{Node: "visitor of " + server.XDS})
	if err != nil {
		return "", err
	}
	_ = c.Subscribe(snapshot.Cluster) // a failure has its reason in what is received
	response, err := c.Recv()
	if err != nil {
		return "", err
	}
	return response.Version, nil
}

func (w *world) identify(t *testing.T) {
	relayName, envoy := pki.RelayName(w.owner), w.secret(t, site, "envoycert")
	want, err := versionAt(t, w.replicas[0], clientOf(t, envoy, pki.ServerName))
	must(t, err)
	for server, serverName := range map[*testenv.Replica]string{w.replicas[1]: pki.ServerName, w.relays[0]: relayName} {
		if got, err := versionAt(t, server, clientOf(t, envoy, serverName)); got != want {
			t.Errorf("pennant %s serves version %q, or %v; the leader serves %q", server.Args[0], got, err, want)
		}
	}
	relay, anonymous := w.secret(t, site, "contourcert"), clientOf(t, envoy, relayName)
	anonymous.Certificates = nil
	for what, refusal := range map[string]struct {
		server *testenv.Replica
		client *tls.Config
		code   codes.Code
	}{
		"a relay taken for a central replica": {w.relays[0], clientOf(t, envoy, pki.ServerName), codes.Unavailable},
		"no certificate":                      {w.relays[0], anonymous, codes.Unavailable},
		"another fleet's Envoy at the relay":  {w.relays[0], clientOf(t, w.secret(t, namespace, "web-envoy"), relayName), codes.NotFound},
		"a relay as an Envoy":                 {w.replicas[0], clientOf(t, relay, pki.ServerName), codes.PermissionDenied},
	} {
		if _, err := versionAt(t, refusal.server, refusal.client); status.Code(err) != refusal.code {
			t.Errorf("%s: got %v, want %s", what, err, refusal.code)
		}
	}
	awaitVerdict(t, w, &operatorv1.Contour{}, "True/Programmed 1")
}

func (w *world) stopFollower(t *testing.T) {
	w.staysProgrammed(t, func() { w.replicas[1].Stop(patience) })
}

func (w *world) changeLeader(t *testing.T) {
	w.replicas[1].Start()
	w.staysProgrammed(t, func() {
		w.replicas[0].Stop(patience)
		w.awaitLeader(t, w.replicas[1])
	})
	// For a while, stored status would stand even if the new leader heard nothing.
	w.reject(t)
}

func (w *world) stopRelay(t *testing.T) {
	w.staysProgrammed(t, func() { w.relays[0].Stop(patience) })
}

func (w *world) killRelay(t *testing.T) {
	w.relays[1].Kill()
	awaitVerdict(t, w, &operatorv1.Contour{}, "Unknown/ProxiesUnheard 1")
	w.relays[0].Start()
	awaitVerdict(t, w, &operatorv1.Contour{}, "True/Programmed 1")
}

func (w *world) renew(t *testing.T) {
	must(t, w.Client.Delete(t.Context(), w.secret(t, site, "contourcert")))
	renewed := clientOf(t, w.mountCredentials(t), "").Certificates[0].Leaf
	conn, err := tls.Dial("tcp", w.relays[0].XDS, clientOf(t, w.secret(t, site, "envoycert"), pki.RelayName(w.owner)))
	must(t, err)
	defer func() { _ = conn.Close() }()
	if !conn.ConnectionState().PeerCertificates[0].Equal(renewed) {
		t.Error("the relay still shows its old certificate")
	}
}

func (w *world) killReplicas(t *testing.T) {
	w.moveBackend(t, "before")
	awaitAnswer(t, w.http, "before")
	w.replicas[1].Kill()
	w.contourEnvoy.Kill()
	w.contourEnvoy = w.startContourEnvoy(t, "fresh")
	awaitAnswer(t, w.http, "before")
	must(t, w.relays[0].Probe("/readyz"))

	w.moveBackend(t, "meanwhile")
	// With an election, it would first have to outwait its own lease.
	w.replicas[1].Args = append(w.replicas[1].Args, "--leader-elect=false")
	w.replicas[1].Start()
	awaitAnswer(t, w.http, "meanwhile")
	w.startContourEnvoy(t, "second")
	awaitVerdict(t, w, &operatorv1.Contour{}, "True/Programmed 2")
}

func (w *world) deleteOwner(t *testing.T) {
	config := clientOf(t, w.secret(t, site, "envoycert"), pki.RelayName(w.owner))
	w.Kubectl(t, "", "delete", "contour", name, "--wait=false")
	testkit.Eventually(t, func() error {
		if _, err := versionAt(t, w.relays[0], config); status.Code(err) != codes.NotFound {
			return errors.Join(err, errors.New("the relay still has the fleet"))
		}
		return nil
	})
}

// A rollout of 100 has up to 125 new or running Pods and 100 that terminate.
func TestAContourCannotAskForMoreRelaysThanTheLeaderHears(t *testing.T) {
	s := testenv.Shared(t)
	create := func(replicas int32) error {
		return s.Client.Create(t.Context(), &operatorv1.Contour{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "large"}, Spec: operatorv1.ContourSpec{Replicas: &replicas},
		}, client.DryRunAll)
	}
	must(t, create(100))
	if err := create(101); err == nil || !strings.Contains(err.Error(), "spec.replicas") {
		t.Errorf("101 relays gave %v", err)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		`required flag(s) "credentials", "upstream"`: {"relay"},
		"--upstream: ":       {"relay", "--upstream", "127.0.0.1", "--credentials", t.TempDir()},
		"--credentials: ":    {"relay", "--upstream", testenv.Loopback(testkit.FreePort(t)), "--credentials", t.TempDir()},
		"--lease-duration: ": {"serve", "--kubeconfig", testenv.Shared(t).Kubeconfig, "--lease-duration", "2s"},
		"--peer-address: ":   {"serve", "--kubeconfig", testenv.Shared(t).Kubeconfig, "--peer-address", "[]:18000"},
	} {
		if output, err := exec.Command(testenv.Pennant(t), args...).CombinedOutput(); err == nil || !strings.Contains(string(output), want) {
			t.Errorf("pennant %q gave %v and %q, want %q", args, err, output, want)
		}
	}
}
