package xds

import (
	"fmt"
	"testing"
)

func TestAProxyThatNeverRepliesGetsABoundedBacklog(t *testing.T) {
	for _, label := range []string{"delta", "sotw"} {
		lines := []string{"put endpoint/a", "ask endpoint a", "< endpoint a"}
		for revision := 1; revision <= 200; revision++ {
			if lines = append(lines, fmt.Sprint("put endpoint/a@", revision)); revision < 64 {
				lines = append(lines, fmt.Sprint("< endpoint a@", revision))
			}
		}
		newScript(t, variants[label]).run(append(lines, "ack endpoint", "< endpoint a@200"), label)
	}
}

func TestVersionsFollowContent(t *testing.T) {
	// version returns that of the last response after a series of changes.
	version := func(changes ...[]string) string {
		s := newScript(t, stateOfTheWorld)
		s.put(changes[0])
		s.step("ask", []string{"cluster"})
		for _, change := range changes[1:] {
			s.put(change)
		}
		return s.inbox[len(s.inbox)-1].version
	}
	direct := version([]string{"cluster/y"})
	if got := version([]string{"cluster/y@2"}, []string{"cluster/y", "endpoint/y"}); got != direct {
		t.Errorf("the same clusters have versions %s and %s", got, direct)
	}
	if got := version([]string{"cluster/x"}, []string{"cluster/y", "-cluster/x"}); got == direct {
		t.Error("a response that keeps a removed cluster has the version of one without it")
	}
}
