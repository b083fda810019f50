package metrics

import (
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCountingAllocatesNothing(t *testing.T) {
	observer := New(nil).Traffic()
	if n := testing.AllocsPerRun(100, func() {
		observer.Sent(snapshot.Endpoint)
		observer.Accepted(snapshot.Endpoint, time.Millisecond)
		observer.Rejected(snapshot.ExtensionConfig)
	}); n > 0 {
		t.Errorf("a response and its reply allocate %v times", n)
	}
}

func TestOnlyTheLeaderCountsFleets(t *testing.T) {
	for _, leading := range []bool{true, false} {
		r := New(nil)
		r.Fleets([]string{"contour"}, func() bool { return leading })
		families, err := r.own.Gather()
		must(t, err)
		var names []string
		for _, family := range families {
			names = append(names, family.GetName())
		}
		if slices.Contains(names, "pennant_fleets") != leading {
			t.Errorf("leading is %v, and the metrics are %v", leading, names)
		}
	}
}

func TestTheSoonestAndTheMostOverdueCertificateMayDiffer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		authority := pki.NewAuthority("pennant-system", slog.New(slog.DiscardHandler))
		ca, err := authority.Generate()
		must(t, err)
		authority.Observe(ca)
		server, err := xds.NewServer(xds.NewCache(), xds.Options{Insecure: true})
		must(t, err)
		fleets := New(nil).Fleets(nil, func() bool { return true })
		issue := func(name string, lifetime time.Duration) {
			owner := fleet.Owner{Kind: "LoadBalancer", Namespace: "default", Name: name, UID: "1"}
			data, err := authority.IssueFor(owner, lifetime)
			must(t, err)
			fleets.SetCredentials(types.NamespacedName{Name: name}, &corev1.Secret{Data: data})
		}
		issue("deleted", time.Hour)
		fleets.SetCredentials(types.NamespacedName{Name: "deleted"}, nil)
		issue("overdue", 100*time.Hour)
		time.Sleep(80 * time.Hour)
		issue("brief", 2*time.Hour)

		got := Certificates{Own: authority.Own, Server: server, Fleets: fleets}.read(time.Now())["fleet"]
		if !got.expires.Equal(time.Now().Add(2*time.Hour)) || got.left != 0.2 {
			t.Errorf("got %+v, want the brief one's expiry and the overdue one's 0.2", got)
		}

		// A stream that began when its certificate was new gives no cause for alarm.
		leaf, _, err := authority.Own()
		must(t, err)
		opened, clients := time.Now(), byUse{}
		time.Sleep(authority.LeafLifetime - time.Minute)
		clients.noteClients(slices.Values([]xds.StreamHealth{{Certificate: leaf.Leaf, Opened: opened}, {}}))
		if got := clients["client"]; got.left != 1 || !got.expires.Equal(time.Now().Add(time.Minute)) {
			t.Errorf("got %+v, want all of its life and a minute to its expiry", got)
		}
	})
}
