package lbtemplate_test

import (
	"fmt"
	"os"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"sigs.k8s.io/yaml"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
	"github.com/pennant/pennant/snapshot"
)

const (
	tcpProxy = "type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy"
	manager  = "type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager"
)

// fataler is what testing and rapid have in common.
type fataler interface {
	Helper()
	Fatal(args ...any)
}

type spec = marin3rv1alpha1.EnvoyConfigSpec

func specOf(t fataler, text string) *spec {
	t.Helper()
	s := new(spec)
	if err := yaml.UnmarshalStrict([]byte(text), s); err != nil {
		t.Fatal(err)
	}
	return s
}

func listenerSpec(text string) *spec {
	return &spec{EnvoyResources: &marin3rv1alpha1.EnvoyResources{Listeners: []marin3rv1alpha1.EnvoyResource{{Name: "web", Value: text}}}}
}

func agedSpec(t fataler) *spec { return groupSpec(t, "testdata/aged-group.yaml") }

func groupSpec(t fataler, path string) *spec {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var group epicv1.LBServiceGroup
	if err := yaml.UnmarshalStrict(text, &group); err != nil {
		t.Fatal(err)
	}
	return group.Spec.EnvoyTemplate
}

func compile(t fataler, s *spec) *lbtemplate.Template {
	t.Helper()
	template, err := lbtemplate.Compile(s, "shop")
	if err != nil {
		t.Fatal(err)
	}
	return template
}

func member(clusters ...string) lbtemplate.Member {
	return lbtemplate.Member{
		Name: "web", Namespace: "shop", DisplayName: "Web", Clusters: clusters,
		Ports: []lbtemplate.Port{{Number: 80, Protocol: "TCP", Clusters: clusters}},
	}
}

func backends(n int) []*epicv1.RemoteEndpoint {
	all := make([]*epicv1.RemoteEndpoint, n)
	for i := range all {
		all[i] = &epicv1.RemoteEndpoint{Spec: epicv1.RemoteEndpointSpec{
			Cluster: "east", Address: fmt.Sprintf("10.0.%d.%d", i/256, i%256), Port: epicv1.EndpointPort{Port: 8080, Protocol: "tcp"},
		}}
	}
	return all
}

func render(s *spec, m lbtemplate.Member) ([]*snapshot.Resource, error) {
	template, err := lbtemplate.Compile(s, "shop")
	if err != nil {
		return nil, err
	}
	return template.Config(m)
}

func config(t fataler, s *spec, m lbtemplate.Member) []*snapshot.Resource {
	t.Helper()
	resources, err := render(s, m)
	if err != nil {
		t.Fatal(err)
	}
	return resources
}

func names(resources []*snapshot.Resource) string {
	var refs []snapshot.Ref
	for _, r := range resources {
		refs = append(refs, r.Ref())
	}
	return fmt.Sprint(refs)
}

func message(t fataler, r *snapshot.Resource) proto.Message {
	t.Helper()
	m, err := r.Message()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// expect compares a resource with canonical JSON, which protojson reads.
func expect(t fataler, r *snapshot.Resource, json string) {
	t.Helper()
	want := r.Ref().Type.New()
	if err := protojson.Unmarshal([]byte(json), want); err != nil {
		t.Fatal(err)
	}
	if got := message(t, r); !proto.Equal(want, got) {
		if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
			t.Fatal(diff)
		}
	}
}
