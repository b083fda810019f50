package cli

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// printedObjects returns the kind and name of each, and the channel of any that has one.
func printedObjects(t *testing.T, args ...string) (objects []string) {
	t.Helper()
	var stream bytes.Buffer
	root := New()
	root.SetArgs(args)
	root.SetOut(&stream)
	if err := root.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	for decoder := yaml.NewYAMLToJSONDecoder(&stream); ; {
		var o metav1.PartialObjectMetadata
		if err := decoder.Decode(&o); errors.Is(err, io.EOF) {
			return objects
		} else if err != nil {
			t.Fatal(err)
		}
		if o.Kind != "" {
			objects = append(objects, strings.TrimSpace(o.Kind+" "+o.Name+" "+o.Annotations["gateway.networking.k8s.io/channel"]))
		}
	}
}

func TestTheGatewayAPIFlagAddsTheStandardChannelAndNothingElse(t *testing.T) {
	var standard []string
	for plural := range strings.FieldsSeq("backendtlspolicies gatewayclasses gateways grpcroutes httproutes listenersets referencegrants tcproutes tlsroutes udproutes") {
		standard = append(standard, "CustomResourceDefinition "+plural+".gateway.networking.k8s.io standard")
	}
	for _, args := range [][]string{{"crds"}, {"install", "--image", "example.com/pennant:test"}} {
		want := slices.Concat(standard, printedObjects(t, args...))
		if diff := cmp.Diff(want, printedObjects(t, append(args, "--gateway-api")...)); diff != "" {
			t.Errorf("%s (-want +got)\n%s", args[0], diff)
		}
	}
}
