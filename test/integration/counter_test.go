package integration_test

import (
	"fmt"
	"testing"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/test/testkit"
)

// counters watches the counter of the member web.
type counters struct {
	*site
	marks int
}

// settled returns web's counter once all that has happened so far is stored.
// It makes a change to another member, which the same writes carry, and waits for that.
func (c *counters) settled() int64 {
	c.t.Helper()
	c.marks++
	marker := fmt.Sprint("marker-", c.marks)
	c.apply(member(marker, listening(1)))
	return await(c.site, "edge", &epicv1.LBServiceGroup{}, func(g *epicv1.LBServiceGroup) error {
		if versions := g.Status.ProxySnapshotVersions; versions[marker] != 1 || versions["web"] == 0 {
			return fmt.Errorf("want web, and %s at 1, in %v", marker, versions)
		}
		return nil
	}).Status.ProxySnapshotVersions["web"]
}

func (c *counters) expect(after string, want int64) {
	c.t.Helper()
	if got := c.settled(); got != want {
		c.t.Fatalf("after %s the counter is %d, want %d", after, got, want)
	}
}

func TestTheCounterRisesOnlyWithTheSnapshot(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	c := &counters{site: s}
	a, b := httpBackend(t, "a"), httpBackend(t, "b")
	s.addBackend("web", a)
	s.apply(group(template(edition("one"))), member("web", listening(port)))
	s.envoy("web")
	awaitBackends(t, port, "a")
	c.expect("creation", 1)

	s.addBackend("web", b)
	awaitBackends(t, port, "a", "b")
	c.expect("a new backend", 2)

	s.apply(group(template(edition("one")+"\n# only a comment")), member("web", listening(port)+", envoy-replica-count: 3, display-name: unused"))
	s.kubectl("label", "lb/web", "lbsg/edge", "rep/web-a", "nudge=1")
	s.addBackend("web", backend{"twin", "TCP", a.port})
	s.awaitProgrammed("web")
	c.expect("edits that change no configuration", 2)

	s.Stop(patience)
	s.Start()
	s.awaitProgrammed("web")
	c.expect("a restart", 2)

	underLoad(t, port, func() {
		s.Kill()
		s.removeBackend("web", b)
		s.Start()
		awaitBackends(t, port, "a")
	})
	c.expect("kill -9 and an edit", 3)

	s.kubectl("delete", "lb", "web")
	await(s, "edge", &epicv1.LBServiceGroup{}, func(g *epicv1.LBServiceGroup) error {
		if g.Status.ProxySnapshotVersions["web"] != 0 || g.Status.ProxySnapshotHashes["web"] != "" {
			return fmt.Errorf("the deleted member is still in %+v", g.Status)
		}
		return nil
	})
}

func TestAFollowerServesAndThenTakesOver(t *testing.T) {
	s, port := newSite(t, "--leader-elect"), testkit.FreePort(t)
	c := &counters{site: s}
	s.addBackend("web", httpBackend(t, "a"))
	s.apply(group(""), member("web", listening(port)))
	c.expect("creation", 1)

	leader := s.Replica
	s.Replica = s.StartReplica(t, "--leader-elect")
	s.envoy("web")
	awaitBackends(t, port, "a")
	s.addBackend("web", httpBackend(t, "b"))
	awaitBackends(t, port, "a", "b")
	c.expect("a change under two replicas", 2)

	leader.Stop(patience)
	s.awaitProgrammed("web")
	c.expect("a change of leader", 2)
}
