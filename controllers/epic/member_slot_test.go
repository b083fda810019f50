package epic

import (
	"testing"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/status"
)

func TestOnlyAMemberThatItsGroupCountsHasACounter(t *testing.T) {
	d := &declaration{owner: fleet.Owner{Name: "web"}, group: frontend.Name{Namespace: "default", Name: "edge"}}
	for reason, want := range map[string]bool{"": true, "ProxyLimitExceeded": true, "MemberLimitExceeded": false, "NameTaken": false} {
		slot := member{declaration: d, fault: status.Fault{Reason: reason}}.slot()
		if got := slot.Key != "" && !slot.Vacant; got != want {
			t.Errorf("with the fault %q: got %v", reason, got)
		}
	}
}
