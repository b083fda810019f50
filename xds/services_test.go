package xds_test

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	routerv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

// singleTypeMethods has a star for Stream or Delta.
var singleTypeMethods = map[snapshot.Type]string{
	snapshot.Cluster:         "cluster.v3.ClusterDiscoveryService/*Clusters",
	snapshot.Endpoint:        "endpoint.v3.EndpointDiscoveryService/*Endpoints",
	snapshot.Listener:        "listener.v3.ListenerDiscoveryService/*Listeners",
	snapshot.Route:           "route.v3.RouteDiscoveryService/*Routes",
	snapshot.ScopedRoute:     "route.v3.ScopedRoutesDiscoveryService/*ScopedRoutes",
	snapshot.Secret:          "secret.v3.SecretDiscoveryService/*Secrets",
	snapshot.Runtime:         "runtime.v3.RuntimeDiscoveryService/*Runtime",
	snapshot.ExtensionConfig: "extension.v3.ExtensionConfigDiscoveryService/*ExtensionConfigs",
}

// redirected turns an ADS client to another method, and leaves out the type URL
// where it is that method's own.
type redirected struct {
	grpc.ClientConnInterface
	grpc.ClientStream
	method, typeURL string
}

func (r redirected) NewStream(ctx context.Context, desc *grpc.StreamDesc, _ string, options ...grpc.CallOption) (_ grpc.ClientStream, err error) {
	r.ClientStream, err = r.ClientConnInterface.NewStream(ctx, desc, r.method, options...)
	return r, err
}

func (r redirected) SendMsg(m any) error {
	switch request := m.(type) {
	case *discoveryv3.DiscoveryRequest:
		request.TypeUrl = strings.TrimPrefix(request.GetTypeUrl(), r.typeURL)
	case *discoveryv3.DeltaDiscoveryRequest:
		request.TypeUrl = strings.TrimPrefix(request.GetTypeUrl(), r.typeURL)
	}
	return r.ClientStream.SendMsg(m)
}

func openSingleType(t *testing.T, conn *grpc.ClientConn, o xdstest.Options, typ snapshot.Type) *xdstest.Client {
	method := strings.Replace(singleTypeMethods[typ], "*", map[bool]string{true: "Delta", false: "Stream"}[o.Delta], 1)
	c, err := xdstest.Open(streamContext(t), redirected{ClientConnInterface: conn, method: "/envoy.service." + method, typeURL: typ.URL()}, o)
	must(t, err)
	return c
}

// oneOfEachType has resources named "it", which all differ with the revision.
func oneOfEachType(t *testing.T, revision int) *snapshot.Snapshot {
	text := strings.Repeat("x", revision)
	return xdstest.Snapshot(t,
		xdstest.Cluster("it", time.Duration(revision)*time.Second), xdstest.Endpoints("it", xdstest.Loopback(revision)),
		xdstest.HTTPListener("it", revision, "it"), xdstest.Routes("it", text),
		&routev3.ScopedRouteConfiguration{Name: "it", RouteConfigurationName: "it", Key: &routev3.ScopedRouteConfiguration_Key{
			Fragments: []*routev3.ScopedRouteConfiguration_Key_Fragment{{Type: &routev3.ScopedRouteConfiguration_Key_Fragment_StringKey{StringKey: text}}},
		}},
		genericSecret("it", text),
		&runtimev3.Runtime{Name: "it", Layer: &structpb.Struct{Fields: map[string]*structpb.Value{text: structpb.NewBoolValue(true)}}},
		&corev3.TypedExtensionConfig{Name: "it", TypedConfig: xdstest.Any(&routerv3.Router{SuppressEnvoyHeaders: revision%2 == 0})},
	)
}

func genericSecret(name, value string) proto.Message {
	return &tlsv3.Secret{Name: name, Type: &tlsv3.Secret_GenericSecret{GenericSecret: &tlsv3.GenericSecret{
		Secret: &corev3.DataSource{Specifier: &corev3.DataSource_InlineString{InlineString: value}},
	}}}
}

func TestASingleTypeServiceServesItsTypeAndNoOther(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		for _, typ := range snapshot.Types() {
			t.Run(typ.String(), func(t *testing.T) {
				s := serve(t, xds.Options{})
				s.Publish("edge", "1", oneOfEachType(t, 1))
				c := openSingleType(t, s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}, typ)
				must(t, c.Subscribe(typ, "it"))
				for revision := 1; revision <= 2; revision++ {
					next := oneOfEachType(t, revision)
					s.Publish("edge", "1", next)
					must(t, c.Ack(receive(t, c, "it")))
					s.await(t, func(p xds.ProxyState) bool { return p.SingleType && p.Config == next.ConfigHash() })
				}
				other := snapshot.Secret
				if typ == other {
					other = snapshot.Cluster
				}
				must(t, c.Subscribe(other, "it"))
				ended(t, c, codes.InvalidArgument)
			})
		}
	})
}

func TestASingleTypeServiceGoesByTheCertificate(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, claim := serveTLS(t, tls.VerifyClientCertIfGiven), xdstest.Options{Delta: delta, Fleet: "edge"}
		c := openSingleType(t, s.connect(t, s.authority.Issue(t, subject("other", "1"), time.Hour)), claim, snapshot.Cluster)
		must(t, c.Subscribe(snapshot.Cluster))
		receive(t, c, "other")
		ended(t, openSingleType(t, s.connect(t, tls.Certificate{}), claim, snapshot.Secret), codes.Unauthenticated)
	})
}

func TestEnvoyTakesEndpointsFromEDSAndIsNotBehind(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		t.Parallel()
		s, web := serve(t, xds.Options{}), newSite(t, "blue", "green")
		edition := func(timeout time.Duration, backend netip.AddrPort) *snapshot.Snapshot {
			c := xdstest.Cluster("web", timeout)
			c.EdsClusterConfig.EdsConfig.ConfigSourceSpecifier = &corev3.ConfigSource_ApiConfigSource{ApiConfigSource: &corev3.ApiConfigSource{
				ApiType:             map[bool]corev3.ApiConfigSource_ApiType{true: corev3.ApiConfigSource_DELTA_GRPC, false: corev3.ApiConfigSource_GRPC}[delta],
				TransportApiVersion: corev3.ApiVersion_V3,
				GrpcServices: []*corev3.GrpcService{{TargetSpecifier: &corev3.GrpcService_EnvoyGrpc_{
					EnvoyGrpc: &corev3.GrpcService_EnvoyGrpc{ClusterName: "xds"},
				}}},
			}}
			return xdstest.Snapshot(t, xdstest.HTTPListener("web", web.port, "routes"), xdstest.Routes("routes", "web"), c, xdstest.Endpoints("web", backend))
		}
		s.Publish("edge", "1", nil)
		startEnvoy(t, s.address, delta)
		for i, backend := range []string{"blue", "green", "blue"} {
			next := edition(time.Duration(1+i/2)*time.Second, web.backends[backend])
			s.Publish("edge", "1", next)
			web.await(web.port, "/", backend, true)
			testkit.Eventually(t, func() error {
				kinds := map[bool]bool{}
				for _, p := range s.connected() {
					if kinds[p.SingleType] = true; p.Config != next.ConfigHash() {
						return fmt.Errorf("behind: %+v", p)
					}
				}
				if len(kinds) != 2 {
					return fmt.Errorf("want both ADS and EDS among %+v", s.connected())
				}
				return nil
			})
		}
	})
}

// connected returns the latest report of each open stream.
func (s *server) connected() map[uint64]xds.ProxyState {
	open := map[uint64]xds.ProxyState{}
	for _, p := range s.reports() {
		if open[p.Stream] = p; !p.Connected {
			delete(open, p.Stream)
		}
	}
	return open
}
