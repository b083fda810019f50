package lbtemplate_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"text/template"

	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"google.golang.org/protobuf/encoding/protojson"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/snapshot"
)

// BenchmarkAssignment compares the path of every backend change with the
// usual one, which has no limits and pastes values into the text: a template
// that is parsed once, YAML to JSON, and protojson.
func BenchmarkAssignment(b *testing.B) {
	s, m := agedSpec(b), member("east")
	compiled := compile(b, s)
	upper := template.FuncMap{"ToUpper": func(p corev1.Protocol) string { return strings.ToUpper(string(p)) }}
	plain := template.Must(template.New("").Funcs(upper).Parse(s.EnvoyResources.Endpoints[0].Value))

	for _, n := range []int{10, 1000, 10_000} {
		all := backends(n)
		b.Run(fmt.Sprintf("%d/pennant", n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := compiled.Assignment(m, "east", all); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprintf("%d/pennant, new text", n), func(b *testing.B) {
			b.ReportAllocs()
			// A port is part of the text, so no earlier parse can be reused.
			for port := int32(0); b.Loop(); port++ {
				all[0].Spec.Port.Port = port % 65536
				if _, err := compiled.Assignment(m, "east", all); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprintf("%d/baseline", n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := plainAssignment(plain, all); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func plainAssignment(t *template.Template, all []*epicv1.RemoteEndpoint) error {
	var text bytes.Buffer
	variables := struct {
		ClusterName string
		Endpoints   []*epicv1.RemoteEndpoint
	}{"east", all}
	if err := t.Execute(&text, variables); err != nil {
		return err
	}
	encoded, err := yaml.YAMLToJSON(text.Bytes())
	if err != nil {
		return err
	}
	var assignment endpointv3.ClusterLoadAssignment
	if err := protojson.Unmarshal(encoded, &assignment); err != nil {
		return err
	}
	_, err = snapshot.NewResource(&assignment)
	return err
}
