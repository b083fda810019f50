package frontend_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

var (
	leader   = peer.Witness{}
	follower = peer.Witness{Process: "follower"}
	relay    = peer.Witness{Process: "relay", Relay: xds.Identity{Fleet: "configmap/default/web", UID: "1"}}
	stranger = peer.Witness{Process: "relay", Relay: xds.Identity{Fleet: "configmap/default/other", UID: "2"}}
)

// hear gives the word of a witness on the only stream that it has of a node.
func (y *toy) hear(w peer.Witness, node, word string) {
	s := peer.Sighting{Witness: w, ProxyState: xds.ProxyState{
		Fleet: owner.ID().String(), UID: "1", Node: node, Stream: uint64(node[0]), Connected: word != "ended" && word != "gave up",
	}}
	if word != "connected" && word != "gave up" {
		s.Config = xdstest.Snapshot(y.t).ConfigHash()
	}
	if word == "rejected" {
		s.Rejection.Message = "no"
	}
	if word == "unfed" {
		s.Unfed = "contour-x7"
	}
	s.Contact = map[string]peer.Contact{"broken": peer.Broken, "silent": peer.Silent, "lost": peer.Lost}[word]
	y.Proxies.Hear(s)
}

func TestWitnessesAreWeighed(t *testing.T) {
	type step struct {
		witness    peer.Witness
		node, word string
		reason     string
		proxies    int32
	}
	const unheard = "ProxiesUnheard"
	for name, steps := range map[string][]step{
		"all count": {
			{leader, "a", "accepted", "", 1}, {follower, "b", "connected", "Pending", 2}, {follower, "b", "accepted", "", 2},
			{relay, "c", "rejected", "Rejected", 3},
		},
		"another owner's relay does not": {
			{stranger, "a", "accepted", "NoProxies", 0}, {follower, "a", "accepted", "", 1}, {stranger, "b", "rejected", "", 1},
			{follower, "a", "broken", "", 1}, {stranger, "a", "accepted", "", 1}, {follower, "a", "silent", unheard, 1},
		},
		"a move, with the end heard first": {
			{follower, "a", "accepted", "", 1}, {follower, "a", "ended", "", 1}, {relay, "a", "connected", "", 1}, {relay, "a", "accepted", "", 1},
		},
		"a move, with the end heard last": {
			{follower, "a", "accepted", "", 1}, {leader, "a", "connected", "", 1}, {follower, "a", "ended", "", 1}, {leader, "a", "accepted", "", 1},
		},
		"silence that lasts": {
			{leader, "a", "accepted", "", 1}, {relay, "b", "accepted", "", 2}, {relay, "b", "broken", "", 2},
			{relay, "b", "silent", unheard, 2}, {relay, "b", "lost", "", 1},
		},
		"silence that ends": {
			{relay, "a", "accepted", "", 1}, {relay, "a", "broken", "", 1}, {relay, "a", "silent", unheard, 1}, {relay, "a", "accepted", "", 1},
		},
		"a relay that is not fed":     {{relay, "a", "accepted", "", 1}, {relay, "a", "unfed", unheard, 1}, {relay, "a", "accepted", "", 1}},
		"a rejection through silence": {{relay, "a", "accepted", "", 1}, {relay, "a", "broken", "", 1}, {leader, "b", "rejected", "Rejected", 2}, {relay, "a", "silent", "Rejected", 2}},
		"a proxy that shows up elsewhere": {
			{follower, "a", "accepted", "", 1}, {follower, "a", "broken", "", 1}, {leader, "a", "accepted", "", 1},
			{follower, "a", "silent", "", 1}, {leader, "a", "lost", "NoProxies", 0},
		},
	} {
		t.Run(name, func(t *testing.T) {
			y := newToy(t)
			y.serve()
			for i, s := range steps {
				y.hear(s.witness, s.node, s.word)
				state := y.settle()
				if state.Programmed.Reason != s.reason || state.ConnectedProxies != s.proxies || state.Proven != (s.reason == "" || s.proxies == 0) {
					t.Fatalf("step %d: %+v, want %d proxies and %q", i, state, s.proxies, s.reason)
				}
				if unknown := status.Condition("Programmed", state.Programmed).Status == metav1.ConditionUnknown; unknown != (s.reason == unheard) {
					t.Fatalf("step %d: Unknown is %t", i, unknown)
				}
				if strings.Contains(state.Programmed.Message, "contour-x7") != (s.word == "unfed") {
					t.Fatalf("step %d: the message is %q", i, state.Programmed.Message)
				}
			}
		})
	}
}

func TestEachTermWaitsForTheProxiesThatStatusCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		y := newToy(t)
		y.serve()
		expect := func(when string, sameSpec bool, reason string, proxies int32) {
			t.Helper()
			state := y.settle().Given(pennantv1.FleetStatus{ConnectedProxies: 2},
				[]metav1.Condition{{Type: "Programmed", Status: metav1.ConditionFalse, Reason: "Stored"}}, sameSpec)
			if state.Programmed.Reason != reason || state.ConnectedProxies != proxies || state.Proven != (reason == "") {
				t.Fatalf("%s: %+v, want %d proxies and %q", when, state, proxies, reason)
			}
		}
		y.hear(leader, "a", "accepted")
		end := y.Proxies.Start()
		y.hear(relay, "a", "accepted")
		y.hear(relay, "a", "lost")
		expect("with one proxy heard twice", true, "Stored", 2)
		expect("after an edit", false, "ProxiesUnheard", 2)
		y.hear(follower, "b", "accepted")
		expect("with both heard", true, "", 2)
		y.hear(follower, "b", "ended")
		time.Sleep(time.Minute)
		expect("when one has left again", true, "", 1)
		end()

		end = y.Proxies.Start()
		expect("in the next term", true, "Stored", 2)
		y.hear(relay, "c", "gave up")
		expect("when one has left with no verdict", true, "", 1)
		y.hear(relay, "c", "connected")
		expect("when it is back", true, "Stored", 2)
		y.hear(relay, "c", "lost")
		end()

		end = y.Proxies.Start()
		expect("in the term after", true, "Stored", 2)
		end()
		expect("when its start is over", true, "", 1)
	})
}

func TestADeadLeadersProxiesAreUnknownBeforeTheyAreGone(t *testing.T) {
	y := newToy(t)
	y.serve()
	expect := func(when, stored, reason string, proxies int32, proven bool) {
		t.Helper()
		state := y.settle().Given(pennantv1.FleetStatus{ConnectedProxies: 1},
			[]metav1.Condition{{Type: "Programmed", Status: metav1.ConditionFalse, Reason: stored}}, true)
		if state.Programmed.Reason != reason || state.ConnectedProxies != proxies || state.Proven != proven {
			t.Fatalf("%s: %+v, want %d proxies and %q", when, state, proxies, reason)
		}
	}
	end := y.Proxies.Start()
	expect("at first", "Stored", "Stored", 1, false)
	y.Proxies.Overdue()
	expect("when overdue", "Stored", "ProxiesUnheard", 1, false)
	expect("when overdue, having rejected", "Rejected", "Rejected", 1, false)
	end()
	expect("when given up", "ProxiesUnheard", "NoProxies", 0, true)

	defer y.Proxies.Start()()
	expect("in the next term", "Stored", "Stored", 1, false)
	y.Proxies.Overdue()
	y.hear(follower, "a", "accepted")
	expect("when heard of late", "ProxiesUnheard", "", 1, true)
}

func TestASlowMoveIsNoFlap(t *testing.T) {
	for name, test := range map[string]struct {
		to     peer.Witness
		word   string
		after  time.Duration
		reason string
	}{
		"queued at a replica":      {leader, "connected", 29 * time.Second, ""},
		"queued at another relay":  {peer.Witness{Process: "other", Relay: relay.Relay}, "connected", 29 * time.Second, ""},
		"queued for too long":      {leader, "connected", 31 * time.Second, "Pending"},
		"gone from the queue":      {leader, "gave up", 4 * time.Second, "NoProxies"},
		"on another owner's relay": {stranger, "connected", 4 * time.Second, "NoProxies"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				y := newToy(t)
				y.serve()
				y.hear(relay, "a", "accepted")
				y.hear(relay, "a", "ended")
				y.hear(test.to, "a", "connected")
				y.hear(test.to, "a", test.word)
				time.Sleep(test.after)
				if got := y.settle().Programmed; got.Reason != test.reason {
					t.Errorf("got %+v, want %q", got, test.reason)
				}
			})
		})
	}
}

func TestOnlyEveryProxysRejectionOfThisConfigurationIsARefusal(t *testing.T) {
	current := xdstest.Snapshot(t).ConfigHash()
	rejecting := func(kind snapshot.Type, config snapshot.Hash, contact peer.Contact) peer.Sighting {
		return peer.Sighting{Contact: contact, ProxyState: xds.ProxyState{Rejection: xds.Rejection{Type: kind, Config: config, Message: "no"}}}
	}
	first := rejecting(snapshot.Listener, current, peer.InTouch)
	for name, c := range map[string]struct {
		second peer.Sighting
		stored int32
		want   string
	}{
		"both reject":               {second: rejecting(snapshot.Cluster, current, peer.InTouch), want: "listener: no"},
		"one accepts":               {second: peer.Sighting{ProxyState: xds.ProxyState{Config: current}}},
		"one has not answered":      {},
		"one rejects endpoints":     {second: rejecting(snapshot.Endpoint, current, peer.InTouch)},
		"one rejects a secret":      {second: rejecting(snapshot.Secret, current, peer.InTouch)},
		"one rejected an earlier":   {second: rejecting(snapshot.Listener, snapshot.Hash{1}, peer.InTouch)},
		"one's replica is silent":   {second: rejecting(snapshot.Listener, current, peer.Broken)},
		"a third is yet to be back": {second: first, stored: 3},
	} {
		t.Run(name, func(t *testing.T) {
			y := newToy(t)
			y.serve()
			defer y.Proxies.Start()()
			for i, s := range []peer.Sighting{first, c.second} {
				s.Witness, s.Fleet, s.UID, s.Node, s.Stream, s.Connected = follower, owner.ID().String(), "1", string(rune('a'+i)), uint64(i), true
				y.Proxies.Hear(s)
			}
			state := y.settle().Given(pennantv1.FleetStatus{ConnectedProxies: c.stored}, nil, true)
			if state.Refusal != c.want || state.Programmed.Reason != "Rejected" || state.Proven {
				t.Errorf("got %+v, want the refusal %q", state, c.want)
			}
		})
	}
}
