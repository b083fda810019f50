package install_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/internal/remote"
)

func TestPeersAndTenantsGetNoMoreThanTheyNeed(t *testing.T) {
	t.Parallel()
	roles := map[string]rbacv1.ClusterRole{}
	for name, text := range objects(t, pennant(t, "install")) {
		if strings.HasPrefix(name, "ClusterRole/") {
			var role rbacv1.ClusterRole
			must(t, yaml.UnmarshalStrict([]byte(text), &role))
			roles[role.Name] = role
		}
	}
	if diff := cmp.Diff(remote.ReaderRules, roles["pennant:pennant-system:reader"].Rules); diff != "" {
		t.Errorf("the reader's role (-code +chart):\n%s", diff)
	}

	var aggregated []string
	for _, role := range roles {
		if slices.ContainsFunc(slices.Collect(maps.Keys(role.Labels)), func(label string) bool { return strings.Contains(label, "/aggregate-to-") }) {
			for _, rule := range role.Rules {
				aggregated = append(aggregated, rule.APIGroups...)
				if slices.Contains(rule.Resources, "servicemeshcontrolplanes") && !slices.Equal(rule.Verbs, []string{"get", "list", "watch"}) {
					t.Errorf("%s lets tenants %v control planes", role.Name, rule.Verbs)
				}
			}
		}
	}
	for group, want := range map[string]bool{"epic.acnodal.io": true, "maistra.io": true, "clusterregistry.k8s.cisco.com": false, "mesh.webmesh.io": false, "*": false} {
		if got := slices.Contains(aggregated, group); got != want {
			t.Errorf("%s is aggregated: got %v", group, got)
		}
	}
}
