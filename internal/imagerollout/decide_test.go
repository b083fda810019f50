package imagerollout

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/provision"
)

var start = time.Unix(1_800_000_000, 0)

// field returns entrants, each described as NAMESPACE/NAME and then nothing if it
// waits, :failed, or :trial if that began at a given time.
func field(began time.Time, descriptions ...string) map[fleet.ID]entrant {
	entrants := map[fleet.ID]entrant{}
	for _, description := range descriptions {
		name, state, onTrial := strings.Cut(description, ":")
		e := entrant{onTrial: onTrial, mark: state, programmed: true, Standing: provision.Standing{Runs: "new", Default: "new"}}
		e.id.Namespace, e.id.Name, _ = strings.Cut(name, "/")
		switch state {
		case "":
			e.Runs, e.Health = "old", provision.Sound
		case "trial":
			e.mark = strconv.FormatInt(began.Unix(), 10)
		}
		entrants[e.id] = e
	}
	return entrants
}

// expect has a judge decide some time after the start, and compares the fleets that it picks for an action.
func expect(t *testing.T, j *judge, after time.Duration, entrants map[fleet.ID]entrant, action action, want ...string) {
	t.Helper()
	moves, _ := j.decide(entrants, start.Add(after))
	var got []string
	for _, m := range moves {
		if m.action == action {
			got = append(got, m.id.Namespace+"/"+m.id.Name)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("after %v: got %q, want %q", after, got, want)
	}
}

func TestNamespacesTakeTurns(t *testing.T) {
	expect(t, &judge{batch: 3}, 0, field(start, "a/1", "a/2", "a/3", "b/1"), admit, "a/1", "b/1", "a/2")

	j := &judge{batch: 1}
	j.admitted(fleet.ID{Namespace: "a"})
	expect(t, j, 0, field(start, "a/2", "b/1"), admit, "b/1")
}

func TestATrialHasADeadline(t *testing.T) {
	entrants := field(start, "a/1:trial", "b/1")
	expect(t, &judge{batch: 2}, 29*time.Minute, entrants, admit, "b/1")
	expect(t, &judge{batch: 2}, 31*time.Minute, entrants, admit)
	expect(t, &judge{batch: 2}, 31*time.Minute, entrants, fail, "a/1")
}

func TestOneNamespaceStopsTheOthersForAnHour(t *testing.T) {
	j, entrants := &judge{batch: 2}, field(start, "a/1:failed", "a/2:failed", "a/3", "b/1", "c/1", "d/1")
	expect(t, j, 0, entrants, admit)
	expect(t, j, 59*time.Minute, entrants, admit)
	expect(t, j, time.Hour, entrants, admit, "b/1", "c/1")

	_, v := j.decide(entrants, start.Add(time.Hour))
	if s, stopped := v.stopFor("a"); !stopped || s.id.Name != "1" {
		t.Errorf("the namespace itself is stopped by %+v", s)
	}
	if s, stopped := v.stopFor("d"); stopped {
		t.Errorf("another is still stopped by %+v", s)
	}

	// A failure in a second namespace is the image's.
	entrants = field(start, "a/1:failed", "b/1:failed", "d/1")
	for hours := range time.Duration(4) {
		expect(t, j, (2+hours)*time.Hour, entrants, admit)
	}
}

func TestFailuresInTwoNamespacesStopItForGood(t *testing.T) {
	j := &judge{batch: 3}
	for hours := range time.Duration(4) {
		expect(t, j, hours*time.Hour, field(start, "a/1:failed", "b/1:failed", "c/1"), admit)
	}
}

func TestANamespaceCannotKeepEveryPlaceByEditingItsLabels(t *testing.T) {
	j := &judge{batch: 2}
	expect(t, j, 0, field(start, "a/1:trial", "a/2:trial", "b/1"), admit)
	expect(t, j, time.Hour, field(start.Add(time.Hour), "a/3:trial", "a/4:trial", "b/1"), admit, "b/1")
}

func TestANamespaceThatMakesProgressIsNotSetAside(t *testing.T) {
	j := &judge{batch: 1}
	expect(t, j, 0, field(start, "a/1:trial", "a/2"), admit)
	j.admitted(fleet.ID{Namespace: "a", Name: "2"})
	expect(t, j, 2*time.Hour, field(start, "a/2:failed", "b/1"), admit)
}

func TestAFleetWithNoPodWaitsForThoseWhoseProxiesAreReconnecting(t *testing.T) {
	entrants := field(start, "a/reconnecting", "b/down")
	reconnecting, down := entrants[fleet.ID{Namespace: "a", Name: "reconnecting"}], entrants[fleet.ID{Namespace: "b", Name: "down"}]
	reconnecting.programmed, down.Health = false, provision.Down
	entrants[reconnecting.id], entrants[down.id] = reconnecting, down
	expect(t, &judge{batch: 1}, 0, entrants, carry)

	delete(entrants, reconnecting.id)
	expect(t, &judge{batch: 1}, 0, entrants, carry, "b/down")
}
