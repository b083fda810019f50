package xds

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pennant/pennant/snapshot"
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
	version := func(v variant, typ string, changes ...string) string {
		s := newScript(t, v)
		s.put(strings.Fields(changes[0]))
		s.step("ask", []string{typ, "*"})
		for _, change := range changes[1:] {
			s.put(strings.Fields(change))
		}
		return s.inbox[len(s.inbox)-1].version
	}
	for label, v := range variants {
		for _, typ := range snapshot.Types() {
			name, y := typ.String(), typ.String()+"/y"
			direct := version(v, name, y+">route/r")
			if got := version(v, name, y+"@2>route/r", y+">route/r"); got != direct {
				t.Errorf("%s: the same %s has versions %s and %s", label, typ, got, direct)
			}
			if version(v, name, y+"@2>route/r") == direct {
				t.Errorf("%s: a changed %s keeps its version", label, typ)
			}
		}
	}
	direct := version(stateOfTheWorld, "cluster", "cluster/y endpoint/y")
	if version(stateOfTheWorld, "cluster", "cluster/y") != direct {
		t.Error("endpoints change the version of clusters")
	}
	if version(stateOfTheWorld, "cluster", "cluster/x", "cluster/y -cluster/x") == direct {
		t.Error("a response that keeps a removed cluster has the version of one without it")
	}
}
