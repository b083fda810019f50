package bench_test

import (
	"crypto/tls"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// ingressSize returns full, or with -short a fiftieth of it.
func ingressSize(full int) int {
	if testing.Short() {
		return full / 50
	}
	return full
}

// ingressCluster is an API server with a workload of so many apps, and a pennant
// serve with the defaults of an installation: the lease and mutual TLS.
type ingressCluster struct {
	*testenv.APIServer
	workload
	apps    int
	pennant *testenv.Replica
	tls     *tls.Config
	viewers *viewers
	changes int
}

func newIngressCluster(b *testing.B, w workload, apps int) *ingressCluster {
	c := &ingressCluster{APIServer: testenv.Cluster(b), workload: w, apps: apps}
	createNamespaces(b, c.APIServer, apps)
	testenv.Pennant(b) // A failure to build shows before the long load.
	if w.gatewayAPI {
		c.ApplyGatewayAPI(b)
	}
	load(b, c.APIServer, apps, func(i int) []client.Object { return w.objects(app(i)) })
	load(b, c.APIServer, 1, func(int) []client.Object { return w.owners() })

	c.pennant = c.NewReplica(b, "--leader-elect=true", "--log-level", "info")
	c.pennant.Start()
	c.tls = credentialsIn(b, c.Bootstrap(b, w.fleet, c.pennant.XDS))
	b.Cleanup(func() { c.viewers.stop() })
	c.join(b)
	for a := app(0); a < app(apps); a += appsEachNamespace {
		testkit.Eventually(b, func() error { return w.reported(b.Context(), c.Client, a.namespace()) })
	}
	return c
}

func createNamespaces(b *testing.B, api *testenv.APIServer, apps int) {
	for a := app(0); a < app(apps); a += appsEachNamespace {
		must(b, api.Client.Create(b.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: a.namespace()}}))
	}
}

// join connects the clients, and waits until the leader has said so in status.
func (c *ingressCluster) join(b *testing.B) {
	c.viewers = newViewers(b, c.pennant.XDS, c.tls, c.workload, c.apps)
	testkit.Eventually(b, func() error { return c.programmed(b.Context(), c.Client) })
}

// restart returns how long a new process takes to become ready.
func (c *ingressCluster) restart(b *testing.B) time.Duration {
	c.viewers.stop()
	c.pennant.Stop(time.Minute)
	start := time.Now()
	c.pennant.Start()
	ready := time.Since(start)
	c.join(b)
	return ready
}

// nextApp counts a change, and spreads the changes over the apps.
func (c *ingressCluster) nextApp() app {
	c.changes++
	return app(c.changes * 37 % c.apps)
}

func (c *ingressCluster) cpu(b *testing.B) time.Duration { return cpuOf(b, c.pennant.PID()) }
