package frontend

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"testing"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"
	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

func surely[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func host(n byte) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 0, 0, n}), 80)
}

func edsCluster(name, assignment string, edits ...func(*clusterv3.Cluster)) Resource {
	cluster := &clusterv3.Cluster{
		Name: name, ClusterDiscoveryType: &clusterv3.Cluster_Type{Type: clusterv3.Cluster_EDS},
		EdsClusterConfig: &clusterv3.Cluster_EdsClusterConfig{ServiceName: assignment, EdsConfig: &corev3.ConfigSource{
			ConfigSourceSpecifier: &corev3.ConfigSource_Ads{Ads: &corev3.AggregatedConfigSource{}},
		}},
	}
	for _, edit := range edits {
		edit(cluster)
	}
	return Resource{Value: surely(snapshot.NewResource(cluster))}
}

func withOwnSocket(c *clusterv3.Cluster) { c.TransportSocket = &corev3.TransportSocket{Name: "own"} }

func spreadOver(name string, reach endpoints.Reach, all ...model.Endpoint) Resource {
	return surely(Assignment(name, envoy.Group{}, &endpoints.Spread{Endpoints: all, Reach: reach}))
}

// through has one crossing, named after its mesh.
func through(mesh, key string) endpoints.Reach {
	secret := func(name string) *snapshot.Resource {
		return surely(snapshot.NewResource(&tlsv3.Secret{Name: name, Type: &tlsv3.Secret_GenericSecret{GenericSecret: &tlsv3.GenericSecret{
			Secret: &corev3.DataSource{Specifier: &corev3.DataSource_InlineString{InlineString: key}},
		}}}))
	}
	return endpoints.Reach{
		Crossings: []model.Crossing{{Name: mesh, TLS: model.BackendTLS{ServerName: "80.web.shop.mesh", Certificate: mesh + "/leaf", Authority: mesh + "/ca", URIs: []string{"spiffe://m/gateway"}}}},
		Secrets:   []*snapshot.Resource{secret(mesh + "/leaf"), secret(mesh + "/ca")}, Meshes: []Name{{Name: mesh}},
	}
}

func putting(resources ...Resource) (changes []resourceChange) {
	for _, r := range resources {
		changes = append(changes, resourceChange{Key: ResourceKey{Ref: r.Value.Ref()}, Value: r, Present: true})
	}
	return changes
}

func outline(message proto.Message) string {
	var words []string
	switch m := message.(type) {
	case *clusterv3.Cluster:
		words = []string{"cluster", m.Name, "of", m.EdsClusterConfig.ServiceName}
		if threshold := m.GetCommonLbConfig().GetHealthyPanicThreshold(); threshold != nil {
			words = append(words, fmt.Sprintf("panic=%v ejection=%d", threshold.Value, m.GetOutlierDetection().GetMaxEjectionPercent().GetValue()))
		}
		for _, match := range m.TransportSocketMatches {
			var tls tlsv3.UpstreamTlsContext
			surely(0, match.TransportSocket.GetTypedConfig().UnmarshalTo(&tls))
			words = append(words, match.Match.Fields["via"].GetStringValue()+"="+tls.Sni)
		}
	case *endpointv3.ClusterLoadAssignment:
		words = []string{"assignment", m.ClusterName}
		for _, group := range m.Endpoints {
			words = append(words, fmt.Sprintf("%d:", group.Priority))
			for _, e := range group.LbEndpoints {
				words = append(words, e.GetEndpoint().Address.GetSocketAddress().Address)
				if e.HealthStatus == corev3.HealthStatus_UNHEALTHY {
					words = append(words, "unhealthy")
				}
				if via := e.GetMetadata().GetFilterMetadata()["envoy.transport_socket_match"]; via != nil {
					words = append(words, fmt.Sprintf("via %s x%d", via.Fields["via"].GetStringValue(), e.LoadBalancingWeight.Value))
				}
			}
		}
	case *tlsv3.Secret:
		words = []string{"secret", m.Name}
	}
	return strings.Join(words, " ")
}

func expectAssembled(t *testing.T, a assembly, want ...string) {
	t.Helper()
	var got []string
	for _, kind := range snapshot.Types() {
		for resource := range a.snapshot.All(kind) {
			got = append(got, outline(surely(resource.Message())))
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("(-want +got)\n%s", cmp.Diff(want, got))
	}
}

func TestTiersBecomePrioritiesWithoutGaps(t *testing.T) {
	spread := &endpoints.Spread{Endpoints: []model.Endpoint{
		{Address: host(9), Tier: 3}, {Address: host(5), Tier: 2}, {Address: host(4), Tier: 2, Unready: true},
	}}
	expectAssembled(t, assemble(assembly{}, putting(surely(Assignment("web", envoy.Group{}, spread)))),
		"assignment web 0: 10.0.0.4 unhealthy 10.0.0.5 1: 10.0.0.9")
	// A backend that the spread has keeps its tier, and any other is local.
	expectAssembled(t, assemble(assembly{}, putting(surely(Assignment("web", envoy.Group{Backends: []netip.AddrPort{host(1), host(9)}}, spread)))),
		"assignment web 0: 10.0.0.1 1: 10.0.0.4 unhealthy 10.0.0.5 2: 10.0.0.9")
}

func TestOnlyTheClustersOfGlobalServicesAreFitted(t *testing.T) {
	local := func(name string) Resource { return surely(Assignment(name, envoy.Group{}, nil)) }
	a := assemble(assembly{}, putting(edsCluster("a", "web"), edsCluster("b", "db"), local("web"), local("db"),
		edsCluster("c", "web", func(c *clusterv3.Cluster) {
			c.CommonLbConfig = &clusterv3.Cluster_CommonLbConfig{HealthyPanicThreshold: &typev3.Percent{Value: 30}}
			c.OutlierDetection = &clusterv3.OutlierDetection{MaxEjectionPercent: wrapperspb.UInt32(7)}
		})))
	fitted := assemble(a, putting(spreadOver("web", endpoints.Reach{})))
	expectAssembled(t, fitted, "assignment db", "assignment web", "cluster a of web panic=0 ejection=99", "cluster b of db", "cluster c of web panic=30 ejection=7")
	if assemble(fitted, putting(local("web"))).snapshot.Hash() != a.snapshot.Hash() {
		t.Error("a Service that is no longer global leaves a trace")
	}
}

func TestGatewaysReachOnlyTheClustersThatCanDialThem(t *testing.T) {
	near, gateway := model.Endpoint{Address: host(1)}, model.Endpoint{Address: host(7), Tier: 2, Via: "m", Weight: 3}
	a := assemble(assembly{}, putting(edsCluster("a", "web"), edsCluster("b", "web", withOwnSocket), spreadOver("web", through("m", "1"), near, gateway)))
	expectAssembled(t, a,
		"assignment web 0: 10.0.0.1", "assignment web@mesh 0: 10.0.0.1 1: 10.0.0.7 via m x3",
		"cluster a of web@mesh panic=0 ejection=99 m=80.web.shop.mesh", "cluster b of web panic=0 ejection=99", "secret m/ca", "secret m/leaf")
	if fault := checkPublishable(a.snapshot, a.limit()-MaxResources+3); fault.Exists() {
		t.Errorf("with room for the three resources that the front end made: %v", fault)
	}

	// Replacing a cluster would renew its connections.
	ref := snapshot.Ref{Type: snapshot.Cluster, Name: "a"}
	if later := assemble(a, putting(spreadOver("web", through("m", "2"), near))); later.snapshot.Get(ref) != a.snapshot.Get(ref) {
		t.Error("a new certificate and other endpoints have changed the cluster")
	}
	expectAssembled(t, assemble(a, putting(spreadOver("web", endpoints.Reach{}, near))),
		"assignment web 0: 10.0.0.1", "cluster a of web panic=0 ejection=99", "cluster b of web panic=0 ejection=99")
}

func TestAClusterThatCannotBeFittedServesLocallyAndSaysWhy(t *testing.T) {
	near, unusable := model.Endpoint{Address: host(1)}, through("m", "1")
	unusable.Crossings[0].TLS.ServerName = "\xff" // a protobuf's strings must be UTF-8
	broken := assemble(assembly{}, putting(edsCluster("a", "web"), spreadOver("web", unusable, near)))
	expectAssembled(t, broken, "assignment web 0: 10.0.0.1", "assignment web@mesh 0: 10.0.0.1", "cluster a of web", "secret m/ca", "secret m/leaf")

	churned := assemble(broken, putting(spreadOver("web", unusable)))
	if mended := assemble(churned, putting(spreadOver("web", through("m", "1"), near))); mended.fault().Exists() {
		t.Errorf("once mended: %v", mended.fault())
	}
	for _, a := range []assembly{broken, churned} {
		if fault := a.fault(); !strings.HasPrefix(fault.Message, "cluster a cannot use the mesh") {
			t.Errorf("got the fault %v", fault)
		}
	}
}

func TestAssemblingInStepsEqualsAssemblingAtOnce(t *testing.T) {
	var variants []Resource
	for _, name := range []string{"web", "db"} {
		variants = append(variants,
			edsCluster("a", name), edsCluster("b", name), edsCluster("b", name, withOwnSocket),
			surely(Assignment(name, envoy.Group{Backends: []netip.AddrPort{host(1)}}, nil)),
			spreadOver(name, endpoints.Reach{}, model.Endpoint{Address: host(1)}),
			spreadOver(name, endpoints.Reach{Meshes: []Name{{Name: "m"}}}),
			spreadOver(name, through("m", "1")),
			spreadOver(name, through("m", "2"), model.Endpoint{Address: host(7), Via: "m"}),
			spreadOver(name, through("n", "1"), model.Endpoint{Address: host(8), Via: "n"}))
	}
	refOf := func(r Resource) snapshot.Ref { return r.Value.Ref() }
	rapid.Check(t, func(t *rapid.T) {
		var a assembly
		stored := map[snapshot.Ref]Resource{}
		t.Repeat(map[string]func(*rapid.T){"change": func(t *rapid.T) {
			changes := putting(rapid.SliceOfNDistinct(rapid.SampledFrom(variants), 1, 3, refOf).Draw(t, "resources")...)
			for i, change := range changes {
				if stored[change.Key.Ref] = change.Value; rapid.IntRange(0, 3).Draw(t, "removal") == 3 {
					delete(stored, change.Key.Ref)
					changes[i] = resourceChange{Key: change.Key}
				}
			}
			if next := assemble(a, changes); !a.equal(next) { // as the graph does
				a = next
			}
			want := assemble(assembly{}, putting(slices.Collect(maps.Values(stored))...))
			if a.snapshot.Hash() != want.snapshot.Hash() || !slices.Equal(a.reaches.meshes, want.reaches.meshes) || a.limit() != want.limit() {
				t.Fatal("it differs from an assembly from scratch")
			}
		}})
	})
}
