package xds

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/pennant/pennant/snapshot"
)

func namesOf(s *session) *nameSet { return s.subs[snapshot.Endpoint].shared }

func expectNames(t *testing.T, s *session, want ...string) {
	t.Helper()
	sub, bytes := &s.subs[snapshot.Endpoint], 0
	for _, name := range want {
		bytes += len(name)
	}
	if got := slices.Sorted(maps.Keys(sub.names)); !slices.Equal(got, want) || sub.nameBytes != bytes {
		t.Errorf("the session has the names %q in %d bytes, want %q", got, sub.nameBytes, want)
	}
}

func TestSessionsOfDifferentFleetsShareTheirNames(t *testing.T) {
	for label, v := range variants {
		one, _, _ := newCrowd(t, v, 3).join("web0", "web1")
		two, _, _ := newCrowd(t, v, 4).join("web1", "web0")
		other, _, _ := newCrowd(t, v, 3).join("web0", "web2")
		if namesOf(one) == nil || namesOf(one) != namesOf(two) {
			t.Errorf("%s: the same names are held twice", label)
		}
		expectNames(t, two, "web0", "web1")
		expectNames(t, other, "web0", "web2")
	}
}

func TestNamesStaySharedAsClustersComeAndGo(t *testing.T) {
	c := newCrowd(t, delta, 4)
	change := func(s *session, added, removed []string) (sent []string) {
		s.handle(&request{typ: snapshot.Endpoint, subscribe: added, unsubscribe: removed})
		for _, r := range s.flush(c.edition, time.Now()).responses {
			for _, resource := range r.resources {
				sent = append(sent, resource.Ref().Name)
			}
		}
		return sent
	}
	atOnce, _, _ := c.join("web0", "web1")
	inSteps, _, _ := c.join("web0", "web1")
	still, _, _ := c.join("web0", "web1")
	if sent := change(atOnce, []string{"web2", "web3"}, []string{"web0"}); !slices.Equal(sent, []string{"web2", "web3"}) {
		t.Errorf("the session was sent %q", sent)
	}
	change(inSteps, []string{"web3"}, nil)
	change(inSteps, nil, []string{"web0"})
	change(inSteps, []string{"web2"}, nil)
	late, _, _ := c.join("web3", "web2", "web1")
	if namesOf(late) != namesOf(atOnce) || namesOf(late) != namesOf(inSteps) {
		t.Error("the same names are held twice")
	}
	expectNames(t, inSteps, "web1", "web2", "web3")
	expectNames(t, still, "web0", "web1")
}

func TestRepeatedNamesMisleadNoOtherSession(t *testing.T) {
	c := newCrowd(t, delta, 4)
	for _, test := range []struct{ first, added, removed, want []string }{
		{first: []string{"web0", "web0", "web1"}, removed: []string{"web0"}, want: []string{"web1"}},
		{first: []string{"web0", "web1", "web2"}, removed: []string{"web2", "web2"}, want: []string{"web0", "web1"}},
		{first: []string{"web0", "web1"}, added: []string{"web2", "web2", "web0"}, removed: []string{"web3"}, want: []string{"web0", "web1", "web2"}},
		{first: []string{"web0", "web1"}, added: []string{"web0"}, removed: []string{"web0"}, want: []string{"web0", "web1"}},
	} {
		odd, _, _ := c.join(test.first...)
		odd.handle(&request{typ: snapshot.Endpoint, subscribe: test.added, unsubscribe: test.removed})
		plain, _, _ := c.join("web0", "web1")
		expectNames(t, plain, "web0", "web1")
		expectNames(t, odd, test.want...)
	}
}

func TestNamesAreFreedWithTheirLastSession(t *testing.T) {
	name, c := fmt.Sprint(t.Name(), time.Now().UnixNano()), newCrowd(t, delta, 1)
	s, _, _ := c.join("web0", name)
	key := namesOf(s).fingerprint
	if runtime.GC(); findNames(key) == nil {
		t.Fatal("they were freed while in use")
	}
	runtime.KeepAlive(s)
	// The runtime gives no signal once it has run the cleanups of a collection.
	for deadline, listed := time.Now().Add(time.Minute), true; listed; _, listed = nameSets.Load(key) {
		if runtime.GC(); time.Now().After(deadline) {
			t.Fatal("they are still listed")
		}
	}
	runtime.KeepAlive(c) // the fleet outlives them
}
