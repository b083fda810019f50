package xds_test

import (
	"context"
	"fmt"
	"net"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// Serve one cluster to the fleet "edge", and learn when a proxy runs it.
func Example() {
	cluster, err := snapshot.NewResource(&clusterv3.Cluster{Name: "web"})
	check(err)
	current, err := snapshot.New(cluster)
	check(err)
	cache := xds.NewCache()
	cache.Publish("edge", "1", current)

	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	server, err := xds.NewServer(cache, xds.Options{
		Insecure: true, // In production, set TLS and Identify.
		OnProxy: func(p xds.ProxyState) {
			if p.Connected && p.Config == current.ConfigHash() {
				fmt.Println(p.Node, "runs the current configuration")
				stop()
			}
		},
	})
	check(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	go actAsProxy(listener.Addr().String())
	check(server.Serve(ctx, listener))
	// Output:
	// received web
	// proxy-1 runs the current configuration
}

func actAsProxy(address string) {
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	check(err)
	defer func() { _ = conn.Close() }()
	stream, err := discoveryv3.NewAggregatedDiscoveryServiceClient(conn).DeltaAggregatedResources(context.Background())
	check(err)
	request := &discoveryv3.DeltaDiscoveryRequest{Node: &corev3.Node{Id: "proxy-1", Cluster: "edge"}, TypeUrl: snapshot.Cluster.URL()}
	for stream.Send(request) == nil {
		response, err := stream.Recv()
		if err != nil {
			return
		}
		fmt.Println("received", response.GetResources()[0].GetName())
		request.ResponseNonce = response.GetNonce()
	}
}
