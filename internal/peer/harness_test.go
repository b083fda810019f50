package peer

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/xds"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	quiet  = slog.New(slog.DiscardHandler)
	mine   = fleet.Owner{Kind: "Contour", Namespace: "edge", Name: "mine", UID: "1"}
	theirs = fleet.Owner{Kind: "Contour", Namespace: "edge", Name: "theirs", UID: "2"}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eventually(t *testing.T, check func() error) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(2 * time.Millisecond) {
		if err := check(); err == nil {
			return
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

func expectCode(t *testing.T, what string, err error, want codes.Code) {
	t.Helper()
	if status.Code(err) != want {
		t.Errorf("%s: got %v, want %s", what, err, want)
	}
}

// background runs work until stop is called or the test ends.
func background(t *testing.T, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

func newAuthority() *pki.Authority {
	a := pki.NewAuthority("pennant-system", quiet)
	a.Observe(must(a.Generate()))
	return a
}

func holderOf(credentials map[string][]byte, err error) pki.Holder {
	pair, roots := must(tls.X509KeyPair(must(credentials, err)["tls.crt"], credentials["tls.key"])), x509.NewCertPool()
	roots.AppendCertsFromPEM(credentials["ca.crt"])
	return func() (*tls.Certificate, *x509.CertPool, error) { return &pair, roots, nil }
}

// central is the service on a real xDS server.
type central struct {
	Service
	*ears
	address string
	written atomic.Int64
	stop    func()
}

func newCentral(a *pki.Authority) *central {
	c := &central{ears: &ears{}, address: "127.0.0.1:0"}
	c.Service = Service{Feeds: &Feeds{}, Register: NewRegister(c.hear), Reporter: NewReporter(), Own: a.Own, RemovalGrace: time.Hour, Log: quiet}
	return c
}

func (c *central) start(t *testing.T) *central {
	l := must(net.Listen("tcp", c.address))
	c.address = l.Addr().String()
	server := must(xds.NewServer(xds.NewCache(), xds.Options{TLS: c.Own.ServerTLS(), Identify: pki.Identify, Methods: c.Methods()}))
	c.stop = background(t, func(ctx context.Context) {
		if err := server.Serve(ctx, meteredListener{l, &c.written}); err != nil {
			t.Error(err)
		}
	})
	return c
}

type meteredListener struct {
	net.Listener
	written *atomic.Int64
}

func (l meteredListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return meteredConn{conn, l.written}, err
}

type meteredConn struct {
	net.Conn
	written *atomic.Int64
}

func (c meteredConn) Write(b []byte) (int, error) {
	c.written.Add(int64(len(b)))
	return c.Conn.Write(b)
}

// ears keeps what a register has last said of each node.
type ears struct {
	mu    sync.Mutex
	nodes map[string]Sighting
}

func (e *ears) hear(s Sighting) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.nodes == nil {
		e.nodes = map[string]Sighting{}
	}
	e.nodes[s.Node] = s
}

func (e *ears) sighting(node string) Sighting {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.nodes[node]
}

// says compares what was heard with words such as "a:open" and "b:silent".
func (e *ears) says(want ...string) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	var got []string
	for _, node := range slices.Sorted(maps.Keys(e.nodes)) {
		word := []string{"open", "broken", "silent", "lost"}[e.nodes[node].Contact]
		if !e.nodes[node].Connected {
			word = "ended"
		}
		got = append(got, node+":"+word)
	}
	if !cmp.Equal(got, want) {
		return fmt.Errorf("the leader has heard %q, want %q", got, want)
	}
	return nil
}

func (e *ears) await(t *testing.T, want ...string) {
	t.Helper()
	eventually(t, func() error { return e.says(want...) })
}
