package bench_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/test/testenv"
)

// ingressSize returns full, or with -short a fiftieth of it.
func ingressSize(full int) int {
	if testing.Short() {
		return full / 50
	}
	return full
}

// ingressCluster is an API server with a Contour and its apps, and a pennant
// serve with the defaults of an installation: the lease and mutual TLS.
type ingressCluster struct {
	*testenv.APIServer
	apps    int
	pennant *testenv.Replica
	tls     *tls.Config
	viewers *viewers
	changes int
}

func newIngressCluster(b *testing.B, apps int) *ingressCluster {
	c := &ingressCluster{APIServer: testenv.Cluster(b), apps: apps}
	for a := app(0); a < app(apps); a += appsEachNamespace {
		must(b, c.Client.Create(b.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: a.namespace()}}))
	}
	testenv.Pennant(b) // A failure to build shows before the long load.
	c.load(b, apps, func(i int) []client.Object { return app(i).objects() })
	must(b, c.Client.Create(b.Context(), contourObject()))

	c.pennant = c.NewReplica(b, "--leader-elect=true", "--log-level", "info")
	c.pennant.Start()
	dir := c.Bootstrap(b, contourFleet, c.pennant.XDS)
	pair, err := tls.LoadX509KeyPair(filepath.Join(dir, corev1.TLSCertKey), filepath.Join(dir, corev1.TLSPrivateKeyKey))
	must(b, err)
	authority, err := os.ReadFile(filepath.Join(dir, pki.CAKey))
	must(b, err)
	c.tls = &tls.Config{ServerName: pki.ServerName, Certificates: []tls.Certificate{pair}, RootCAs: x509.NewCertPool()}
	c.tls.RootCAs.AppendCertsFromPEM(authority)
	b.Cleanup(func() { c.viewers.stop() })
	c.join(b)
	c.awaitIngressStatus(b)
	return c
}

func (c *ingressCluster) load(b *testing.B, n int, objects func(int) []client.Object) {
	group, ctx := errgroup.WithContext(b.Context())
	group.SetLimit(16)
	for i := range n {
		group.Go(func() (err error) {
			for _, object := range objects(i) {
				err = errors.Join(err, c.Client.Create(ctx, object))
			}
			return err
		})
	}
	must(b, group.Wait())
}

// join connects the clients, and waits until the leader has said so in status.
func (c *ingressCluster) join(b *testing.B) {
	c.viewers = newViewers(b, c.pennant.XDS, c.tls, c.apps)
	contour := contourObject()
	testenv.Eventually(b, func() error {
		must(b, c.Client.Get(b.Context(), client.ObjectKeyFromObject(contour), contour))
		if !meta.IsStatusConditionTrue(contour.Status.Conditions, "Programmed") {
			return fmt.Errorf("the Contour has the status %+v", contour.Status)
		}
		return nil
	})
}

func (c *ingressCluster) awaitIngressStatus(b *testing.B) {
	for a := app(0); a < app(c.apps); a += appsEachNamespace {
		testenv.Eventually(b, func() error {
			var list networkingv1.IngressList
			must(b, c.Client.List(b.Context(), &list, client.InNamespace(a.namespace())))
			if slices.ContainsFunc(list.Items, func(i networkingv1.Ingress) bool { return len(i.Status.LoadBalancer.Ingress) == 0 }) {
				return fmt.Errorf("an Ingress in %s has no address", a.namespace())
			}
			return nil
		})
	}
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

// apiWrites are the requests to write that the API server has had from anyone,
// itself included, whether or not they succeeded or changed anything.
type apiWrites struct{ leases, others int }

var writeCounter = regexp.MustCompile(`(?m)^apiserver_request_total\{.*,resource="([^"]*)".*,verb="(?:POST|PUT|PATCH|APPLY|DELETE|DELETECOLLECTION)".*\} (\S+)$`)

func (c *ingressCluster) writes(b *testing.B) (w apiWrites) {
	clientset, err := kubernetes.NewForConfig(c.Config)
	must(b, err)
	metrics, err := clientset.RESTClient().Get().AbsPath("/metrics").DoRaw(b.Context())
	must(b, err)
	for _, m := range writeCounter.FindAllSubmatch(metrics, -1) {
		count, err := strconv.ParseFloat(string(m[2]), 64)
		must(b, err)
		if string(m[1]) == "leases" {
			w.leases += int(count)
		} else {
			w.others += int(count)
		}
	}
	if w.leases == 0 || w.others < c.apps {
		b.Fatalf("the API server's metrics show only these writes: %+v", w)
	}
	return w
}

// peakResident returns the most bytes that a process has had in memory.
func peakResident(pid int) (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, fmt.Errorf("this benchmark needs Linux: %w", err)
	}
	var kibibytes int64
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes << 10, err
}

// cpu returns the time that the threads of pennant serve have run.
func (c *ingressCluster) cpu(b *testing.B) (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", c.pennant.PID()))
	must(b, err)
	for _, thread := range threads {
		text, err := os.ReadFile(thread)
		must(b, err)
		var ns time.Duration
		_, err = fmt.Sscan(string(text), &ns)
		must(b, err)
		total += ns
	}
	return total
}
