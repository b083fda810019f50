package bench_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"runtime"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// BenchmarkEventToAck delivers a changed RemoteEndpoint as a watch would, and
// waits until its member's client has acknowledged the result. The group has a
// user's template, each member has 10 backends and a delta client, and the
// changes go round the members.
func BenchmarkEventToAck(b *testing.B) {
	for _, members := range []int{10, manyMembers()} {
		b.Run(fmt.Sprintf("members=%d/server=pennant", members), func(b *testing.B) {
			g := newServiceGroup(b, members)
			g.runOffline()
			runtime.GC()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				g.change(i % members)
				must(b, <-g.acked[i%members])
			}
		})
	}
}

func manyMembers() int {
	if testing.Short() {
		return 20
	}
	return 1000
}

const (
	groupNamespace = "default"
	groupName      = "edge"
	upstreamName   = "east"
	backendsEach   = 10
)

var settings = frontend.Settings{Provision: provision.Options{EnvoyImage: "envoy:1", AgentImage: "pennant:1", XDSAddress: "pennant:18000"}}

// serviceGroup is an LBServiceGroup with its members' backends and clients.
type serviceGroup struct {
	b        *testing.B
	running  sync.WaitGroup
	listener net.Listener
	sources  *source.Set
	changes  []int        // by member
	acked    []chan error // by member, once for each assignment
}

func newServiceGroup(b *testing.B, members int) *serviceGroup {
	g := &serviceGroup{b: b, changes: make([]int, members), acked: make([]chan error, members)}
	var err error
	g.listener, err = net.Listen("tcp", "127.0.0.1:0")
	must(b, err)
	b.Cleanup(g.running.Wait)
	return g
}

// runOffline translates and serves the group with no API server.
func (g *serviceGroup) runOffline() {
	ctx, cache := g.b.Context(), xds.NewCache()
	pipeline := frontend.NewPipeline(controllers.All(), frontend.Options{Settings: settings, Cache: cache, Log: slog.New(slog.DiscardHandler)})
	g.sources = pipeline.Sources
	g.sources.Put(groupObject())
	for i := range g.changes {
		member := memberObject(i)
		member.UID = types.UID(member.Name)
		g.sources.Put(member)
	}
	g.addBackends()
	must(g.b, pipeline.Graph.Settle(ctx))

	server, err := xds.NewServer(cache, xds.Options{Insecure: true, OnProxy: pipeline.Proxies.Observe})
	must(g.b, err)
	g.running.Go(func() { pipeline.Graph.Run(ctx) })
	g.running.Go(func() { _ = server.Serve(ctx, g.listener) }) // the clients fail if it does
	g.connect()
}

func (g *serviceGroup) addBackends() {
	for member := range g.changes {
		for backend := range backendsEach {
			g.sources.Put(backendObject(member, backend, 0))
		}
	}
}

// change moves one backend of a member. Members may be changed side by side.
func (g *serviceGroup) change(member int) {
	g.changes[member]++
	g.sources.Put(backendObject(member, 0, g.changes[member]))
}

// connect returns once each member has a client that holds its backends.
func (g *serviceGroup) connect() {
	for i := range g.acked {
		g.acked[i] = make(chan error, 2)
		conn, err := xdstest.Dial(g.listener.Addr().String(), nil)
		must(g.b, err)
		id := "loadbalancer/" + groupNamespace + "/" + memberName(i)
		c, err := xdstest.Open(g.b.Context(), conn, xdstest.Options{Delta: true, Node: id, Fleet: id})
		must(g.b, err)
		g.running.Go(func() {
			g.acked[i] <- acknowledge(g.b.Context(), c, g.acked[i])
			_ = conn.Close()
		})
		must(g.b, <-g.acked[i])
	}
}

// acknowledge accepts everything, and signals after each assignment.
func acknowledge(ctx context.Context, c *xdstest.Client, acked chan<- error) error {
	for t, names := range [][]string{snapshot.Cluster: nil, snapshot.Endpoint: {upstreamName}, snapshot.Listener: nil} {
		if err := c.Subscribe(snapshot.Type(t), names...); err != nil {
			return err
		}
	}
	for ctx.Err() == nil {
		r, err := c.Recv()
		if err == nil {
			err = c.Ack(r)
		}
		if err != nil {
			return err
		}
		if r.Type == snapshot.Endpoint {
			acked <- nil
		}
	}
	return ctx.Err()
}

func memberName(i int) string { return fmt.Sprintf("member-%04d", i) }

func memberObject(i int) *epicv1.LoadBalancer {
	return &epicv1.LoadBalancer{
		ObjectMeta: metav1.ObjectMeta{Namespace: groupNamespace, Name: memberName(i), Labels: map[string]string{epicv1.GroupLabel: groupName}},
		Spec: epicv1.LoadBalancerSpec{Forwarding: epicv1.Forwarding{
			PublicPorts: []epicv1.PublicPort{{Protocol: corev1.ProtocolTCP, Port: 80}}, UpstreamClusters: []string{upstreamName},
		}},
	}
}

// backendObject has an address that nothing dials.
func backendObject(member, backend, change int) *epicv1.RemoteEndpoint {
	return &epicv1.RemoteEndpoint{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: groupNamespace, Name: fmt.Sprintf("%s-%d", memberName(member), backend),
			Labels: map[string]string{epicv1.LoadBalancerLabel: memberName(member)},
		},
		Spec: epicv1.RemoteEndpointSpec{
			Cluster: upstreamName, Address: netip.AddrFrom4([4]byte{10, byte(backend), byte(change >> 8), byte(change)}).String(),
			Port: epicv1.EndpointPort{Protocol: corev1.ProtocolTCP, Port: 8080},
		},
	}
}

func groupObject() *epicv1.LBServiceGroup {
	return &epicv1.LBServiceGroup{
		ObjectMeta: metav1.ObjectMeta{Namespace: groupNamespace, Name: groupName},
		Spec: epicv1.LBServiceGroupSpec{
			Proxies: &pennantv1.Proxies{Service: &pennantv1.Service{Type: corev1.ServiceTypeClusterIP}},
			EnvoyTemplate: &marin3rv1alpha1.EnvoyConfigSpec{EnvoyResources: &marin3rv1alpha1.EnvoyResources{
				Clusters: []marin3rv1alpha1.EnvoyResource{{Value: `
name: {{.ClusterName}}
type: EDS
eds_cluster_config:
  eds_config: {ads: {}, resource_api_version: V3}`}},
				Endpoints: []marin3rv1alpha1.EnvoyResource{{Value: `
cluster_name: {{.ClusterName}}
endpoints:
- lb_endpoints:
  {{- range .Endpoints}}
  - endpoint:
      address:
        socket_address:
          address: {{.Spec.Address}}
          port_value: {{.Spec.Port.Port}}
          protocol: {{.Spec.Port.Protocol | ToUpper}}
  {{- end}}`}},
				Listeners: []marin3rv1alpha1.EnvoyResource{{Value: `
name: {{.PortName}}
address:
  socket_address:
    address: 0.0.0.0
    port_value: {{.Port}}
filter_chains:
- filters:
  - name: envoy.filters.network.tcp_proxy
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy
      stat_prefix: {{.ServiceName}}
      cluster: {{index .Clusters 0}}`}},
			}},
		},
	}
}
