package crds_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/deploy/crds"
	"github.com/pennant/pennant/test/testenv"
)

// The API server checks what controller-gen does not, such as the cost of CEL rules.
func TestTheStreamApplies(t *testing.T) {
	files, err := filepath.Glob("*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, file := range files {
		group, plural, _ := strings.Cut(strings.TrimSuffix(file, ".yaml"), "_")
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
