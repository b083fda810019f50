// Package xdstest is a small ADS client, in both protocol variants, and a few
// resource builders, for tests and benchmarks. It uses only Envoy's generated
// types, and none of the server's encoding.
package xdstest

import (
	"context"
	"crypto/tls"
	"fmt"
	"math"
	"slices"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/pennant/pennant/snapshot"
)

// Dial returns a connection to an xDS server, in plain text if config is nil.
func Dial(address string, config *tls.Config) (*grpc.ClientConn, error) {
	creds := insecure.NewCredentials()
	if config != nil {
		creds = credentials.NewTLS(config)
	}
	return grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(creds), grpc.WithNoProxy(),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)))
}

// Options says how a client speaks and who it claims to be.
type Options struct {
	Delta bool
	Node  string // node.id
	Fleet string // node.cluster
}

// Client is one ADS stream. It is not safe for concurrent use.
type Client struct {
	sotw  discoveryv3.AggregatedDiscoveryService_StreamAggregatedResourcesClient
	delta discoveryv3.AggregatedDiscoveryService_DeltaAggregatedResourcesClient
	node  *corev3.Node // until it has been sent
	types map[snapshot.Type]*typeState
}

type typeState struct {
	names          []string // sorted
	nonce, version string
}

// Response is a response of either variant.
type Response struct {
	Type           snapshot.Type
	Version, Nonce string
	Resources      []*anypb.Any
	Removed        []string // only in delta
}

// Open starts a stream that ends with ctx.
func Open(ctx context.Context, conn grpc.ClientConnInterface, o Options) (*Client, error) {
	c := &Client{node: &corev3.Node{Id: o.Node, Cluster: o.Fleet}, types: map[snapshot.Type]*typeState{}}
	ads := discoveryv3.NewAggregatedDiscoveryServiceClient(conn)
	var err error
	if o.Delta {
		c.delta, err = ads.DeltaAggregatedResources(ctx)
	} else {
		c.sotw, err = ads.StreamAggregatedResources(ctx)
	}
	return c, err
}

// Subscribe replaces the client's interest in a type. No names in the first
// call for listeners or clusters means all of them. Like gRPC's Send, it returns
// io.EOF if the server has ended the stream, and Recv then has the status.
func (c *Client) Subscribe(t snapshot.Type, names ...string) error {
	if c.types[t] == nil {
		c.types[t] = &typeState{}
	}
	before, after := c.types[t].names, slices.Compact(slices.Sorted(slices.Values(names)))
	c.types[t].names = after
	if c.delta == nil {
		return c.sendState(t, nil)
	}
	return c.delta.Send(&discoveryv3.DeltaDiscoveryRequest{
		Node: c.takeNode(), TypeUrl: t.URL(),
		ResourceNamesSubscribe: without(after, before), ResourceNamesUnsubscribe: without(before, after),
	})
}

func without(names, sorted []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
}

func (c *Client) takeNode() (node *corev3.Node) {
	node, c.node = c.node, nil
	return node
}

func (c *Client) sendState(t snapshot.Type, failure *status.Status) error {
	s := c.types[t]
	return c.sotw.Send(&discoveryv3.DiscoveryRequest{
		Node: c.takeNode(), TypeUrl: t.URL(), ResourceNames: s.names,
		VersionInfo: s.version, ResponseNonce: s.nonce, ErrorDetail: failure,
	})
}

// Recv waits for the next response.
func (c *Client) Recv() (*Response, error) {
	if c.delta == nil {
		m, err := c.sotw.Recv()
		if err != nil {
			return nil, err
		}
		return c.typed(m.GetTypeUrl(), &Response{Version: m.GetVersionInfo(), Nonce: m.GetNonce(), Resources: m.GetResources()})
	}
	m, err := c.delta.Recv()
	if err != nil {
		return nil, err
	}
	r := &Response{Version: m.GetSystemVersionInfo(), Nonce: m.GetNonce(), Removed: m.GetRemovedResources()}
	for _, resource := range m.GetResources() {
		r.Resources = append(r.Resources, resource.GetResource())
	}
	return c.typed(m.GetTypeUrl(), r)
}

func (c *Client) typed(url string, r *Response) (*Response, error) {
	for t := range c.types {
		if t.URL() == url {
			r.Type = t
			return r, nil
		}
	}
	return nil, fmt.Errorf("the server sent %s, which was never requested", url)
}

// Ack accepts a response.
func (c *Client) Ack(r *Response) error {
	c.types[r.Type].version = r.Version
	return c.reply(r, nil)
}

// Nack rejects a response.
func (c *Client) Nack(r *Response, message string) error {
	return c.reply(r, &status.Status{Code: int32(codes.Internal), Message: message})
}

func (c *Client) reply(r *Response, failure *status.Status) error {
	c.types[r.Type].nonce = r.Nonce
	if c.delta == nil {
		return c.sendState(r.Type, failure)
	}
	return c.delta.Send(&discoveryv3.DeltaDiscoveryRequest{TypeUrl: r.Type.URL(), ResponseNonce: r.Nonce, ErrorDetail: failure})
}
