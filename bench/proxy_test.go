package bench_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/pennant/pennant/snapshot"
)

// dial returns a connection with large, fixed flow-control windows, as Envoy's are.
func dial(address string, options ...grpc.DialOption) (*grpc.ClientConn, error) {
	return grpc.NewClient("passthrough:///"+address, append([]grpc.DialOption{
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy(),
		grpc.WithStaticStreamWindowSize(16 << 20), grpc.WithStaticConnWindowSize(16 << 20),
		grpc.WithConnectParams(grpc.ConnectParams{MinConnectTimeout: 5 * time.Minute}), // Envoy would try again; this waits out a storm.
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
	}, options...)...)
}

// proxy speaks as Envoy does, but only skims what it is sent, so that thousands
// can share a machine with the server.
type proxy struct {
	audience *audience
	stream   grpc.ClientStream
	node     *corev3.Node // until it has been sent
}

// skimmed is as much of a response as a proxy needs.
type skimmed struct {
	version, typeURL, nonce string
	resources               int
	// expected is an encoded resource to look for, and found whether it is there.
	expected func() []byte
	found    bool
}

// skimmer is a codec that reads responses of either variant into a skimmed.
type skimmer struct{ encoding.CodecV2 }

func (skimmer) Unmarshal(data mem.BufferSlice, v any) error {
	buffer := data.MaterializeToBuffer(mem.DefaultBufferPool())
	defer buffer.Free()
	r, b := v.(*skimmed), buffer.ReadOnlyData()
	r.found = r.expected != nil && bytes.Contains(b, r.expected())
	for len(b) > 0 {
		number, _, size := protowire.ConsumeField(b)
		if size < 0 {
			return protowire.ParseError(size)
		}
		switch value, _ := protowire.ConsumeBytes(b[1:size]); number {
		case 1:
			r.version = string(value)
		case 2:
			r.resources++
		case 4:
			r.typeURL = string(value)
		case 5:
			r.nonce = string(value)
		}
		b = b[size:]
	}
	return nil
}

func (a *audience) open(ctx context.Context, conn *grpc.ClientConn, fleet int) (*proxy, error) {
	method := discoveryv3.AggregatedDiscoveryService_StreamAggregatedResources_FullMethodName
	if a.delta {
		method = discoveryv3.AggregatedDiscoveryService_DeltaAggregatedResources_FullMethodName
	}
	stream, err := conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, method,
		grpc.ForceCodecV2(skimmer{encoding.GetCodecV2(grpcproto.Name)}))
	return &proxy{a, stream, &corev3.Node{Id: fleetName(fleet), Cluster: fleetName(fleet)}}, err
}

// send acknowledges a response, or with an empty one subscribes.
func (p *proxy) send(t snapshot.Type, r *skimmed) error {
	var names []string
	if t == snapshot.Endpoint && (!p.audience.delta || r.nonce == "") {
		names = p.audience.names
		if p.audience.delta { // Envoy lists them as its hash table has them.
			names = slices.Clone(names)
			rand.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		}
	}
	node := p.node
	if p.node = nil; p.audience.delta {
		request := &discoveryv3.DeltaDiscoveryRequest{Node: node, TypeUrl: t.URL(), ResourceNamesSubscribe: names, ResponseNonce: r.nonce}
		if r.nonce == "" {
			request.InitialResourceVersions = p.audience.held
		}
		return p.stream.SendMsg(request)
	}
	return p.stream.SendMsg(&discoveryv3.DiscoveryRequest{Node: node, TypeUrl: t.URL(), ResourceNames: names, ResponseNonce: r.nonce, VersionInfo: r.version})
}

// fetch subscribes to a type and receives all of it. It returns the responses,
// which are yet to be acknowledged.
func (p *proxy) fetch(t snapshot.Type) (responses []*skimmed, err error) {
	err = p.send(t, &skimmed{})
	for missing := p.audience.clusters; err == nil && missing != 0; {
		r := &skimmed{}
		if err = p.stream.RecvMsg(r); err == nil && (r.typeURL != t.URL() || r.resources > missing) {
			err = fmt.Errorf("got %d of %s while waiting for %d of %s", r.resources, r.typeURL, missing, t.URL())
		}
		responses, missing = append(responses, r), missing-r.resources
	}
	return responses, err
}

// join fetches clusters and then their endpoints. Like Envoy, it acknowledges
// the clusters once they have warmed.
func (p *proxy) join() error {
	clusters, err := p.fetch(snapshot.Cluster)
	if err != nil {
		return err
	}
	endpoints, err := p.fetch(snapshot.Endpoint)
	acknowledge := func(t snapshot.Type, responses []*skimmed) {
		for i := 0; i < len(responses) && err == nil; i++ {
			err = p.send(t, responses[i])
		}
	}
	acknowledge(snapshot.Endpoint, endpoints)
	acknowledge(snapshot.Cluster, clusters)
	return err
}

// takeChange acknowledges the next response, which must hold the latest change.
func (p *proxy) takeChange() error {
	r := &skimmed{expected: func() []byte { return *p.audience.latest.Load() }}
	if err := p.stream.RecvMsg(r); err != nil {
		return err
	}
	if !r.found {
		return fmt.Errorf("a response with %d resources lacks the change", r.resources)
	}
	return p.send(snapshot.Endpoint, r)
}
