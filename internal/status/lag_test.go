package status

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

func TestLagRunsFromTheOldestChangeThatIsNotStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stored []time.Duration
		lag, web := Lag{OnStored: func(d time.Duration) { stored = append(stored, d) }}, types.NamespacedName{Name: "web"}
		afterASecond := func(when string, want time.Duration) {
			t.Helper()
			time.Sleep(time.Second)
			if got := lag.Oldest(); got != want {
				t.Errorf("%s: the lag is %v, want %v", when, got, want)
			}
		}
		lag.changed(web)
		afterASecond("on a follower", 0)

		endTerm := lag.startTerm()
		lag.changed(web)
		afterASecond("waiting", time.Second)
		lag.changed(web)
		lag.startAttempt(web)
		afterASecond("while a write hangs", 2*time.Second)
		lag.changed(web)
		lag.endAttempt(web, false, errors.New("timeout"))
		afterASecond("after a failure", 3*time.Second)

		lag.startAttempt(web)
		lag.changed(web)
		lag.endAttempt(web, true, nil)
		afterASecond("after a change during the write", time.Second)
		lag.startAttempt(web)
		lag.endAttempt(web, false, nil)
		afterASecond("with nothing to write", 0)

		lag.changed(web)
		endTerm()
		afterASecond("after the term", 0)
		if want := []time.Duration{3 * time.Second}; !slices.Equal(stored, want) {
			t.Errorf("the stored writes took %v, want %v", stored, want)
		}
	})
}
