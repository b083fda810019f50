package bench_test

import (
	"context"
	"crypto/tls"
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/snapshot"
)

// sidecars are delta clients, each on a connection of its own, that ask for whatever their resources refer to.
type sidecars struct {
	address string
	count   int
	// references are by a resource's version, so that only the first client to get it decodes it.
	references sync.Map     // of string to func() ([]snapshot.Ref, error)
	received   atomic.Int64 // bytes
	expected   atomic.Pointer[expectation]
	// arrivals has one from each client when it has joined, and one for each expectation.
	arrivals chan arrival

	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

// expectation is met by a response of a type that holds some text.
type expectation struct {
	typ  snapshot.Type
	text []byte
}

func newSidecars(address string, most int) *sidecars {
	s := &sidecars{address: address, arrivals: make(chan arrival, 2*most)}
	s.ctx, s.cancel = context.WithCancel(context.Background()) // They outlast a sub-benchmark.
	return s
}

func (s *sidecars) stop() {
	s.cancel()
	s.running.Wait()
}

// start connects one more, whose joining is yet to be awaited.
func (s *sidecars) start(node *corev3.Node, config *tls.Config) {
	s.count++
	s.running.Go(func() { s.arrivals <- arrival{err: s.follow(node, config)} })
}

func (s *sidecars) await(b *testing.B, clients int) {
	for range clients {
		nextOf(b, s.arrivals)
	}
}

// deliver makes a change, and returns when every client has acknowledged a resource of a type that holds text.
func (s *sidecars) deliver(b *testing.B, t snapshot.Type, text string, change func()) {
	s.expected.Store(&expectation{t, []byte(text)})
	change()
	s.await(b, s.count)
	s.expected.Store(nil)
}

// sidecar is the stream of one.
type sidecar struct {
	stream grpc.ClientStream
	node   *corev3.Node // until it has been sent
	// asked has every name that it has subscribed to, and missing those of them that are yet to come.
	asked, missing map[snapshot.Ref]bool
	// warming has the nonces of clusters, which Envoy acknowledges only once it has their endpoints and secrets.
	warming []string
}

func (s *sidecars) follow(node *corev3.Node, config *tls.Config) error {
	conn, err := dial(s.address, grpc.WithTransportCredentials(credentials.NewTLS(config)))
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	stream, err := conn.NewStream(s.ctx, &grpc.StreamDesc{ServerStreams: true, ClientStreams: true},
		discoveryv3.AggregatedDiscoveryService_DeltaAggregatedResources_FullMethodName, grpc.ForceCodecV2(sifter{encoding.GetCodecV2(grpcproto.Name), s}))
	if err != nil {
		return err
	}
	c := &sidecar{stream: stream, node: node, asked: map[snapshot.Ref]bool{}, missing: map[snapshot.Ref]bool{}}
	// Envoy starts in these stages, each of which waits for all that the one before refers to.
	stages := []func() error{
		func() error {
			return c.subscribe([]snapshot.Ref{{Type: snapshot.Runtime, Name: bootstrap.RuntimeLayer}})
		},
		func() error { return c.subscribe([]snapshot.Ref{{Type: snapshot.Cluster, Name: "*"}}) },
		func() error { return c.subscribe([]snapshot.Ref{{Type: snapshot.Listener, Name: "*"}}) },
		func() error { s.arrivals <- arrival{}; return nil },
	}
	for met := (*expectation)(nil); ; {
		if len(c.missing) == 0 && len(stages) > 0 {
			if err, stages = stages[0](), stages[1:]; err != nil {
				return err
			}
		}
		var r sifted
		if err := stream.RecvMsg(&r); err != nil {
			return err
		}
		if err := c.accept(&r); err != nil {
			return err
		}
		if r.meets != nil && r.meets != met {
			met = r.meets
			s.arrivals <- arrival{}
		}
	}
}

func (c *sidecar) send(t snapshot.Type, nonce string, names []string) error {
	request := &discoveryv3.DeltaDiscoveryRequest{Node: c.node, TypeUrl: t.URL(), ResponseNonce: nonce, ResourceNamesSubscribe: names}
	c.node = nil
	return c.stream.SendMsg(request)
}

func (c *sidecar) subscribe(refs []snapshot.Ref) (err error) {
	names := map[snapshot.Type][]string{}
	for _, ref := range refs {
		if !c.asked[ref] && (ref.Type != snapshot.Cluster || ref.Name == "*") {
			c.asked[ref], c.missing[ref], names[ref.Type] = true, true, append(names[ref.Type], ref.Name)
		}
	}
	for t := range names {
		err = errors.Join(err, c.send(t, "", names[t]))
	}
	return err
}

func (c *sidecar) accept(r *sifted) error {
	delete(c.missing, snapshot.Ref{Type: r.typ, Name: "*"})
	for _, name := range r.names {
		delete(c.missing, snapshot.Ref{Type: r.typ, Name: name})
	}
	err := c.subscribe(r.references)
	if r.typ == snapshot.Cluster {
		c.warming = append(c.warming, r.nonce)
	} else {
		err = errors.Join(err, c.send(r.typ, r.nonce, nil))
	}
	for ; len(c.missing) == 0 && len(c.warming) > 0; c.warming = c.warming[1:] {
		err = errors.Join(err, c.send(snapshot.Cluster, c.warming[0], nil))
	}
	return err
}
