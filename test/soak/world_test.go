//go:build e2e

package soak_test

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

var must = testkit.Must

// world is a leader, a follower and a relay, and a standing fleet of each kind with a real Envoy.
type world struct {
	*testenv.APIServer
	t                       *testing.T
	leader, follower, relay process
	processes               []process
	backends                [2]*webtest.Backend

	balancer, gateway, edge, raw *standingFleet
	httpsPort                    int // the edge's

	// routed is what the last round has left for the next to delete.
	routed                 []client.Object
	round, fleets, streams int
}

type standingFleet struct {
	port        int
	server      process
	credentials *tls.Config
	dir         string
	envoy       *testenv.FleetProxy
}

func (f *standingFleet) client() webtest.Client {
	return webtest.Client{HTTP: testenv.Loopback(f.port)}
}

func (f *standingFleet) startEnvoy(t *testing.T) {
	f.envoy = testenv.EnvoyIn(t, f.dir, "--drain-time-s", "1")
}

func newWorld(t *testing.T) *world {
	w := &world{APIServer: testenv.Shared(t), t: t, httpsPort: testkit.FreePort(t)}
	w.backends = [2]*webtest.Backend{(&webtest.Backend{Name: "even"}).Start(t), (&webtest.Backend{Name: "odd"}).Start(t)}
	for _, f := range []**standingFleet{&w.balancer, &w.gateway, &w.edge, &w.raw} {
		*f = &standingFleet{port: testkit.FreePort(t), dir: t.TempDir()}
	}
	w.apply(pool, group("plain", "", ""), group("addressed", "epic.acnodal.io/owning-serviceprefix: public", ""),
		loadBalancer("web", "templated", w.balancer.port), gwProxy("gw", "plain", w.gateway.port), service("app", w.backend().Address.Port()), w.certificate("raw"))
	w.edit("first", soundScript)
	edge := w.apply(contour("edge", standingSite, w.edge.port, w.httpsPort))[0]

	flags := []string{"--leader-elect", "--removal-grace", "2s"}
	w.leader = w.start("leader", w.NewReplica(t, flags...))
	credentials := t.TempDir()
	for file, content := range w.AwaitSecret(t, standingSite, "contourcert").Data {
		must(t, os.WriteFile(filepath.Join(credentials, file), content, 0o600))
	}
	w.follower = w.start("follower", w.NewReplica(t, flags...))
	w.relay = w.start("relay", testenv.NewRelay(t, w.follower.XDS, credentials))

	owner := func(kind, name string) fleet.ID { return fleet.ID{Kind: kind, Namespace: namespace, Name: name} }
	relayName := pki.RelayName(fleet.Owner{Kind: "Contour", Namespace: namespace, Name: "edge", UID: edge.GetUID()})
	w.join(w.balancer, w.follower, namespace, "web-envoy", bootstrap.Options{Fleet: owner("loadbalancer", "web"), SotW: true})
	w.join(w.gateway, w.leader, namespace, "gw-gwproxy", bootstrap.Options{Fleet: owner("gwproxy", "gw")})
	w.join(w.raw, w.leader, namespace, "raw-envoyconfig", bootstrap.Options{Fleet: owner("envoyconfig", "raw")})
	w.join(w.edge, w.relay, standingSite, "envoycert", bootstrap.Options{Fleet: owner("contour", "edge"), ServerName: relayName})
	return w
}

func (w *world) start(role string, r *testenv.Replica) process {
	p := process{r, role, testenv.Loopback(testkit.FreePort(w.t))}
	r.Args = append(r.Args, "--pprof-address", p.pprof, "--log-level", "info")
	r.Start()
	w.processes = append(w.processes, p)
	return p
}

// join starts the Envoy of a standing fleet.
func (w *world) join(f *standingFleet, server process, site, secretName string, options bootstrap.Options) {
	secret := w.AwaitSecret(w.t, site, secretName)
	options.XDSAddress = server.XDS
	must(w.t, bootstrap.WriteDir(f.dir, options, secret))
	f.server, f.credentials = server, testenv.ClientTLS(w.t, secret, cmp.Or(options.ServerName, pki.ServerName))
	f.startEnvoy(w.t)
}

// backend is the one that this round's traffic goes to.
func (w *world) backend() *webtest.Backend { return w.backends[w.round%2] }

func (w *world) certificate(name string) string {
	chain, key := webtest.Certificate(w.t, name+".example")
	return tlsSecret(name, chain, key)
}

func (w *world) apply(manifests ...string) (objects []client.Object) {
	w.t.Helper()
	for document := range strings.SplitSeq(strings.Join(manifests, "\n---"), "\n---") {
		object, err := w.Apply(w.t, namespace, document)
		must(w.t, err)
		objects = append(objects, object)
	}
	return objects
}

// remove deletes objects, the last first, and waits for their finalizers.
func (w *world) remove(objects []client.Object) {
	w.t.Helper()
	for _, object := range slices.Backward(objects) {
		must(w.t, w.Client.Delete(w.t.Context(), object))
		testkit.Eventually(w.t, func() error {
			err := w.Client.Get(w.t.Context(), client.ObjectKeyFromObject(object), object)
			if apierrors.IsNotFound(err) {
				return nil
			}
			return cmp.Or(err, fmt.Errorf("%s still has the finalizers %v", object.GetName(), object.GetFinalizers()))
		})
	}
}

// awaitProgrammed waits until an owner's condition Programmed has one of some reasons.
func awaitProgrammed[T client.Object](w *world, name string, kind T, conditions func(T) []metav1.Condition, reasons ...string) {
	w.t.Helper()
	testenv.Await(w.t, w.APIServer, namespace, name, kind, func(owner T) error {
		if c := meta.FindStatusCondition(conditions(owner), "Programmed"); c == nil || !slices.Contains(reasons, c.Reason) {
			return fmt.Errorf("the %T %s has %+v, want one of %v", owner, name, c, reasons)
		}
		return nil
	})
}

// visit connects a proxy of a new name, and returns once that has its listeners.
// It answers them with the verdict, and stays until its fleet goes or leave is called.
func (w *world) visit(server process, credentials *tls.Config, verdict error) (leave func()) {
	w.t.Helper()
	// The server may have yet to hear of the fleet.
	testkit.Eventually(w.t, func() error {
		w.streams++
		conn, err := xdstest.Dial(server.XDS, credentials)
		must(w.t, err)
		ctx, cancel := context.WithCancel(w.t.Context())
		leave = func() { cancel(); _ = conn.Close() }
		if err = follow(ctx, conn, xdstest.Options{Node: fmt.Sprint("visitor-", w.streams), Delta: w.streams%3 > 0}, verdict); err != nil {
			leave()
		}
		return err
	})
	return leave
}

func follow(ctx context.Context, conn *grpc.ClientConn, options xdstest.Options, verdict error) error {
	stream, err := xdstest.Open(ctx, conn, options)
	if err != nil {
		return err
	}
	outcome := make(chan error, 2)
	served := sync.OnceFunc(func() { outcome <- nil })
	go func() {
		outcome <- stream.Follow(func(r *xdstest.Response, _ *snapshot.Snapshot) error {
			if r.Type != snapshot.Listener {
				return nil
			}
			served()
			return verdict
		})
	}()
	select {
	case err := <-outcome:
		return err
	case <-time.After(time.Minute):
		return errors.New("no listeners have come")
	}
}
