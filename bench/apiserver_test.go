package bench_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/test/testenv"
)

// load creates n lists of objects, each in its order.
func load(b *testing.B, api *testenv.APIServer, n int, objects func(int) []client.Object) {
	group, ctx := errgroup.WithContext(b.Context())
	group.SetLimit(16)
	for i := range n {
		group.Go(func() (err error) {
			for _, object := range objects(i) {
				err = errors.Join(err, api.Client.Create(ctx, object))
			}
			return err
		})
	}
	must(b, group.Wait())
}

// credentialsIn reads those of a folder that pennant bootstrap wrote.
func credentialsIn(b *testing.B, dir string) *tls.Config {
	pair, err := tls.LoadX509KeyPair(filepath.Join(dir, corev1.TLSCertKey), filepath.Join(dir, corev1.TLSPrivateKeyKey))
	must(b, err)
	authority, err := os.ReadFile(filepath.Join(dir, pki.CAKey))
	must(b, err)
	config := &tls.Config{ServerName: pki.ServerName, Certificates: []tls.Certificate{pair}, RootCAs: x509.NewCertPool()}
	config.RootCAs.AppendCertsFromPEM(authority)
	return config
}

// apiWrites are the requests to write that the API server has had from anyone,
// itself included, whether or not they succeeded or changed anything.
type apiWrites struct{ leases, others int }

var writeCounter = regexp.MustCompile(`(?m)^apiserver_request_total\{.*,resource="([^"]*)".*,verb="(?:POST|PUT|PATCH|APPLY|DELETE|DELETECOLLECTION)".*\} (\S+)$`)

func writesTo(b *testing.B, api *testenv.APIServer) (w apiWrites) {
	clientset, err := kubernetes.NewForConfig(api.Config)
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
	if w.leases == 0 || w.others == 0 {
		b.Fatalf("the API server's metrics show only these writes: %+v", w)
	}
	return w
}

// awaitLull returns the count once a period has passed with no write but to
// leases. If none does, it gives up, and the writes show in what is measured next.
func awaitLull(b *testing.B, api *testenv.APIServer, period time.Duration) apiWrites {
	last := writesTo(b, api)
	for settled, deadline := false, time.Now().Add(5*time.Minute); !settled && time.Now().Before(deadline); {
		time.Sleep(period)
		now := writesTo(b, api)
		last, settled = now, now.others == last.others
	}
	return last
}
