package status

import (
	"slices"
	"testing"
	"time"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

func TestRejectionsGoFirstAndAreRepaid(t *testing.T) {
	var p pace
	var start time.Time
	var sent []float64
	now := start
	for _, urgent := range []bool{false, true, true, true, true, true, false, false} {
		now = now.Add(max(0, p.wait(now, urgent)))
		p.spend(now, 768_000) // three seconds' worth
		sent = append(sent, now.Sub(start).Seconds())
	}
	if want := []float64{0, 0.25, 0.5, 0.75, 3, 6, 18, 21}; !slices.Equal(sent, want) {
		t.Errorf("the writes went after %v seconds, want %v", sent, want)
	}
}

func TestOnlyARejectionThatIsNotWrittenIsNews(t *testing.T) {
	p := pace{rejection: Fault{ReasonRejected, "old"}}
	for fault, want := range map[Fault]bool{
		{}: false, {"Pending", "new"}: false, {ReasonRejected, "old"}: false, {ReasonRejected, "new"}: true, {ReasonRolledBack, "old"}: true,
	} {
		if s := Of(nil, Condition(pennantv1.ConditionProgrammed, fault)); p.isNews(&s) != want {
			t.Errorf("%+v: want %v", fault, want)
		}
	}
}
