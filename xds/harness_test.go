package xds_test

import (
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

func TestMain(m *testing.M) {
	// Every run sees the same histories. -rapid.seed=0 draws new ones.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	// grpc-go's xDS client never stops watching the files of its bootstrap.
	goleak.VerifyTestMain(m, goleak.IgnoreTopFunction("google.golang.org/grpc/credentials/tls/certprovider/pemfile.(*watcher).run"))
}

// patience bounds a wait for something that should happen at once.
const patience = time.Minute

func inBothVariants(t *testing.T, test func(t *testing.T, delta bool)) {
	t.Run("delta", func(t *testing.T) { test(t, true) })
	t.Run("sotw", func(t *testing.T) { test(t, false) })
}

// server is a running server that records its log and its reports.
type server struct {
	*xds.Cache
	ads     *xds.Server
	address string
	stop    func()

	mu     sync.Mutex
	states []xds.ProxyState
	log    strings.Builder
}

func serve(t *testing.T, options xds.Options) *server {
	return serveAt(t, "127.0.0.1:0", xds.NewCache(), options)
}

func serveAt(t *testing.T, address string, cache *xds.Cache, options xds.Options) *server {
	t.Helper()
	s := &server{Cache: cache}
	options.Insecure = options.TLS == nil
	options.Logger = slog.New(slog.NewTextHandler(s, &slog.HandlerOptions{Level: slog.LevelDebug}))
	options.OnProxy = func(state xds.ProxyState) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.states = append(s.states, state)
	}
	ads, err := xds.NewServer(cache, options)
	must(t, err)
	l, err := net.Listen("tcp", address)
	must(t, err)
	s.ads, s.address = ads, l.Addr().String()

	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- ads.Serve(ctx, l) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	t.Cleanup(s.stop)
	return s
}

func (s *server) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(p)
}

func (s *server) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

func (s *server) reports() []xds.ProxyState {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.states)
}

// await returns the latest report once it satisfies ok.
func (s *server) await(t *testing.T, ok func(xds.ProxyState) bool) (state xds.ProxyState) {
	t.Helper()
	testkit.Eventually(t, func() error {
		if all := s.reports(); len(all) > 0 {
			if state = all[len(all)-1]; ok(state) {
				return nil
			}
		}
		return fmt.Errorf("the proxy's state is %+v", state)
	})
	return state
}

// program publishes a snapshot to the fleet "edge" and waits until its proxy runs it.
func (s *server) program(t *testing.T, next *snapshot.Snapshot) {
	t.Helper()
	s.Publish("edge", "1", next)
	s.await(t, func(p xds.ProxyState) bool { return p.Config == next.ConfigHash() && p.Rejection == xds.Rejection{} })
}

func (s *server) dial(t *testing.T, config *tls.Config) *grpc.ClientConn {
	t.Helper()
	conn, err := xdstest.Dial(s.address, config)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func streamContext(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

// subscribe opens a stream and asks for one type.
func subscribe(t *testing.T, conn *grpc.ClientConn, o xdstest.Options, typ snapshot.Type, names ...string) *xdstest.Client {
	t.Helper()
	c, err := xdstest.Open(streamContext(t), conn, o)
	must(t, err)
	if err := c.Subscribe(typ, names...); !errors.Is(err, io.EOF) {
		must(t, err)
	}
	return c
}

// receive checks the names in the next response.
func receive(t *testing.T, c *xdstest.Client, want ...string) *xdstest.Response {
	t.Helper()
	r, err := c.Recv()
	must(t, err)
	resources, err := r.Decode()
	must(t, err)
	var got []string
	for _, resource := range resources {
		got = append(got, resource.Ref().Name)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Fatalf("received %q, want %q", got, want)
	}
	return r
}

// ended checks that the next thing on a stream is its end.
func ended(t *testing.T, c *xdstest.Client, want codes.Code) {
	t.Helper()
	if r, err := c.Recv(); status.Code(err) != want {
		t.Fatalf("received %+v and %v, want only %v", r, err, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
