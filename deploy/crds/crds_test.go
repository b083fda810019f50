package crds_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/pennant/pennant/deploy/crds"
	"github.com/pennant/pennant/test/testenv"
)

// The API server checks what controller-gen does not, such as the cost of CEL rules.
func TestTheStreamApplies(t *testing.T) {
	files, err := filepath.Glob("../chart/definitions/*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, file := range files {
		group, plural, _ := strings.Cut(strings.TrimSuffix(filepath.Base(file), ".yaml"), "_")
		want = append(want, "customresourcedefinition.apiextensions.k8s.io/"+plural+"."+group)
	}

	var stream strings.Builder
	if err := crds.Write(&stream); err != nil {
		t.Fatal(err)
	}
	applied := testenv.ClusterWithoutCRDs(t).Kubectl(t, stream.String(), "apply", "--server-side", "-o", "name", "-f", "-")
	if diff := cmp.Diff(want, strings.Fields(applied)); diff != "" {
		t.Errorf("applied CRDs (-want +got):\n%s", diff)
	}
}

// One stored object that did not decode would stop the watch of its kind for every tenant.
func TestEveryInt32IsBounded(t *testing.T) {
	definitions, err := crds.List()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	var walk func(path string, s *apiextensionsv1.JSONSchemaProps)
	walk = func(path string, s *apiextensionsv1.JSONSchemaProps) {
		if s.Format == "int32" {
			if checked++; s.Minimum == nil || s.Maximum == nil {
				t.Errorf("%s lacks a bound", path)
			}
		}
		for name, property := range s.Properties {
			walk(path+"."+name, &property)
		}
		if s.Items != nil {
			walk(path+"[]", s.Items.Schema)
		}
		if s.AdditionalProperties != nil {
			walk(path+"[*]", s.AdditionalProperties.Schema)
		}
	}
	for _, crd := range definitions {
		for _, version := range crd.Spec.Versions {
			walk(crd.Name, version.Schema.OpenAPIV3Schema)
		}
	}
	if checked == 0 {
		t.Error("the walk met no int32")
	}
}

func TestGroupsFilter(t *testing.T) {
	for group, wantAny := range map[string]bool{"epic.acnodal.io": true, "acnodal.io": false, "epic": false} {
		definitions, err := crds.List(group)
		if err != nil {
			t.Fatal(err)
		}
		var stream strings.Builder
		if err := crds.Write(&stream, group); err != nil {
			t.Fatal(err)
		}
		if (len(definitions) > 0) != wantAny || (stream.Len() > 0) != wantAny {
			t.Errorf("%s: got %d CRDs and a stream of %d bytes", group, len(definitions), stream.Len())
		}
		for _, crd := range definitions {
			if crd.Spec.Group != group {
				t.Errorf("%s: got %s", group, crd.Name)
			}
		}
	}
}
