package epic

import (
	"testing"

	"github.com/pennant/pennant/internal/fleet"
)

func TestANamespacesEndpointTemplatesShareItsWorkers(t *testing.T) {
	template, err := compile("a", `{"resources": [{"type": "endpoint", "value": "cluster_name: {{.ClusterName}}"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	plain := assignmentJob{backends: make([]backend, 1)}
	rendered := plain
	rendered.templated = &templated{template: template}
	key := func(namespace, member, revision string) assignmentKey {
		return assignmentKey{recipe: recipeKey{member: fleet.ID{Namespace: namespace, Name: member}, revision: revision}}
	}
	first := laneOfAssignment(key("a", "web", "1"), rendered)
	if other := laneOfAssignment(key("a", "shop", "2"), rendered); other.Pool != first.Pool || other.Team == first.Team {
		t.Errorf("another template has the lane %v beside %v, want a turn of its own on the same workers", other, first)
	}
	if laneOfAssignment(key("b", "web", "1"), rendered).Pool == first.Pool || laneOfAssignment(key("a", "shop", "2"), plain).Pool == first.Pool {
		t.Error("another namespace, or a plain list, waits for them")
	}
}
