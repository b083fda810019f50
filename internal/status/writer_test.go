package status_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type groupStatus = epicv1.LBServiceGroupStatus

// leader writes one group's status to a real API server. It has no watch, so
// it learns of others' writes only by conflicting with them.
type leader struct {
	t      *testing.T
	api    *testenv.APIServer
	group  *epicv1.LBServiceGroup
	ledger *status.Ledger
	writer *status.Writer[*epicv1.LBServiceGroup, groupStatus]
	next   http.RoundTripper

	loseAnswer, deposed atomic.Bool
	refusals            atomic.Int32

	mu       sync.Mutex
	writes   []time.Time
	warnings []string
}

func newLeader(t *testing.T) *leader {
	l := &leader{t: t, api: testenv.Shared(t), ledger: status.NewLedger()}
	l.group = &epicv1.LBServiceGroup{ObjectMeta: metav1.ObjectMeta{Namespace: l.api.Namespace(t), Name: "edge"}}
	if err := l.api.Client.Create(t.Context(), l.group); err != nil {
		t.Fatal(err)
	}
	l.writer = status.NewWriter(status.Shape[*epicv1.LBServiceGroup, groupStatus]{
		Status: func(g *epicv1.LBServiceGroup) *groupStatus { return &g.Status },
		Common: func(s *groupStatus) *pennantv1.Status { return &s.Status },
		Ledger: l.ledger, Members: status.Members{Kinds: []client.Object{&epicv1.LoadBalancer{}}, Label: epicv1.GroupLabel},
		Versions: func(s *groupStatus) map[string]status.Version {
			versions := map[string]status.Version{}
			for key, counter := range s.ProxySnapshotVersions {
				versions[key] = status.Version{Counter: counter, Hash: s.ProxySnapshotHashes[key]}
			}
			return versions
		},
		SetVersions: func(s *groupStatus, versions map[string]status.Version) {
			s.ProxySnapshotVersions, s.ProxySnapshotHashes = map[string]int64{}, map[string]string{}
			for key, v := range versions {
				s.ProxySnapshotVersions[key], s.ProxySnapshotHashes[key] = v.Counter, v.Hash
			}
		},
	})
	l.report(status.Fault{})

	config := rest.CopyConfig(l.api.Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { l.next = next; return l })
	c, err := client.New(config, client.Options{Scheme: l.api.Client.Scheme()})
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		l.writer.Write(t.Context(), replica.Term{Client: c, Log: slog.New(slog.DiscardHandler), Warn: l.warn, Confirm: l.confirm})
	})
	return l
}

func (l *leader) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodPatch {
		return l.next.RoundTrip(request)
	}
	l.mu.Lock()
	l.writes = append(l.writes, time.Now())
	l.mu.Unlock()
	lose := l.loseAnswer.Swap(false)
	response, err := l.next.RoundTrip(request)
	if err == nil && lose {
		return nil, errors.Join(errors.New("the answer was lost"), response.Body.Close())
	}
	return response, err
}

func (l *leader) confirm(context.Context) error {
	if l.deposed.Load() {
		l.refusals.Add(1)
		return errors.New("the lease has passed on")
	}
	return nil
}

func (l *leader) warn(_ *corev1.ObjectReference, _, message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.warnings = append(l.warnings, message)
}

func (l *leader) report(fault status.Fault) {
	l.writer.Update(client.ObjectKeyFromObject(l.group), status.Report[*epicv1.LBServiceGroup, groupStatus]{
		Object: l.group, Status: groupStatus{Status: status.Of(nil, status.Condition(pennantv1.ConditionAccepted, fault))},
	}, true)
}

// publish records a member's snapshot with the given content, and returns its hash.
func (l *leader) publish(member string, content int) string {
	s := xdstest.Snapshot(l.t, xdstest.Endpoints(fmt.Sprint(content)))
	l.ledger.Record(fleet.ID{Name: member}, status.Slot{Object: client.ObjectKeyFromObject(l.group), Key: member}, s)
	return s.Hash().String()
}

func (l *leader) await(check func(*groupStatus) bool) *groupStatus {
	l.t.Helper()
	var g epicv1.LBServiceGroup
	testkit.Eventually(l.t, func() error {
		g = epicv1.LBServiceGroup{}
		if err := l.api.Client.Get(l.t.Context(), client.ObjectKeyFromObject(l.group), &g); err != nil || check(&g.Status) {
			return err
		}
		return fmt.Errorf("status is %.2000v", g.Status)
	})
	return &g.Status
}

func (l *leader) expectStored(hash string, counter int64) {
	l.t.Helper()
	stored := l.await(func(s *groupStatus) bool { return s.ProxySnapshotHashes["web"] == hash })
	if got := stored.ProxySnapshotVersions["web"]; got != counter {
		l.t.Fatalf("the counter is %d, want %d", got, counter)
	}
}

// expectPace checks a lower bound, which no slow machine can break.
func (l *leader) expectPace(from int, least time.Duration) {
	l.t.Helper()
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.writes) < from+2 {
		l.t.Fatalf("there were only %d writes", len(l.writes))
	}
	for i := from + 1; i < len(l.writes); i++ {
		if gap := l.writes[i].Sub(l.writes[i-1]); gap < least {
			l.t.Errorf("write %d came %v after the one before, want at least %v", i, gap, least)
		}
	}
}

func TestABatchAddsTheSnapshotsThatItCovers(t *testing.T) {
	l := newLeader(t)
	l.expectStored(l.publish("web", 0), 1)
	for batch := range 3 {
		var hash string
		for i := 1; i <= 100; i++ {
			hash = l.publish("web", batch*100+i)
			l.publish("web", batch*100+i) // no change
		}
		l.expectStored(hash, int64(batch*100+101))
	}
	l.expectPace(0, 250*time.Millisecond)
}

func TestALargeStatusIsWrittenLessOften(t *testing.T) {
	l := newLeader(t)
	for i := range 1600 { // over 256 KB
		l.publish(fmt.Sprintf("%063d", i), 0)
	}
	l.expectStored(l.publish("web", 0), 1)
	l.mu.Lock()
	last := len(l.writes) - 1
	l.mu.Unlock()
	l.expectStored(l.publish("web", 1), 2)
	l.expectPace(last, time.Second)
}

func TestAWriteWhoseAnswerWasLostIsNotCountedTwice(t *testing.T) {
	l := newLeader(t)
	l.expectStored(l.publish("web", 0), 1)
	l.loseAnswer.Store(true)
	hash := l.publish("web", 1)
	l.expectStored(hash, 2)
	l.publish("other", 0)
	l.await(func(s *groupStatus) bool { return s.ProxySnapshotVersions["other"] == 1 })
	l.expectStored(hash, 2)
}

func TestADeposedLeaderDoesNotWriteOverItsSuccessor(t *testing.T) {
	l := newLeader(t)
	l.expectStored(l.publish("web", 0), 1)
	l.deposed.Store(true)
	l.api.Kubectl(t, "", "-n", l.group.Namespace, "patch", "lbsg", "edge", "--subresource=status", "--type=merge",
		"-p", `{"status": {"proxy-snapshot-versions": {"web": 9}, "proxy-snapshot-hashes": {"web": "newer"}}}`)
	hash := l.publish("web", 1)
	testkit.Eventually(t, func() error {
		if l.refusals.Load() < 2 {
			return errors.New("the lease has not been asked about twice")
		}
		return nil
	})
	l.expectStored("newer", 9)

	l.deposed.Store(false)
	l.expectStored(hash, 10)
}

func TestAnInheritedCounterStaysUntilItsMemberIsKnownToHaveNone(t *testing.T) {
	l := newLeader(t)
	l.api.Kubectl(t, `
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: web, labels: {epic.acnodal.io/owning-lbservicegroup: edge}}
spec: {public-ports: [{port: 80}]}`, "-n", l.group.Namespace, "create", "-f", "-")
	l.api.Kubectl(t, "", "-n", l.group.Namespace, "patch", "lbsg", "edge", "--subresource=status", "--type=merge",
		"-p", `{"status": {"proxy-snapshot-versions": {"web": 9}, "proxy-snapshot-hashes": {"web": "inherited"}}}`)
	hash := l.publish("other", 1)
	l.await(func(s *groupStatus) bool { return s.ProxySnapshotHashes["other"] == hash })
	l.expectStored("inherited", 9)

	l.ledger.Record(fleet.ID{Name: "web"}, status.Slot{Object: client.ObjectKeyFromObject(l.group), Key: "web", Vacant: true}, &snapshot.Snapshot{})
	l.expectStored("", 0)
}

func TestLagRunsOnWhileAWriteAwaitsANewerReport(t *testing.T) {
	l := newLeader(t)
	stale := &epicv1.GWRoute{ObjectMeta: metav1.ObjectMeta{Namespace: l.group.Namespace, Name: "app"}}
	l.api.Kubectl(t, `
apiVersion: epic.acnodal.io/v1
kind: GWRoute
metadata: {name: app}
spec: {http: {parentRefs: [{name: gw}]}}`, "-n", stale.Namespace, "create", "-f", "-")
	name := client.ObjectKeyFromObject(stale)
	testkit.Must(t, l.api.Client.Get(t.Context(), name, stale))
	l.api.Kubectl(t, "", "-n", stale.Namespace, "label", "gwroute/app", "edited=yes")

	writer := status.NewWriter(status.Plain(func(r *epicv1.GWRoute) *pennantv1.Status { return &r.Status }))
	report := status.Report[*epicv1.GWRoute, pennantv1.Status]{Object: stale, Status: status.Of(nil, status.Condition(pennantv1.ConditionAccepted))}
	writer.Update(name, report, true)
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		writer.Write(t.Context(), replica.Term{Client: l.api.Client, Log: slog.New(slog.DiscardHandler), Confirm: l.confirm})
	})
	awaitLag := func(ok func(time.Duration) bool) {
		t.Helper()
		testkit.Eventually(t, func() error {
			if lag := writer.Lag.Oldest(); !ok(lag) {
				return fmt.Errorf("the lag is %v", lag)
			}
			return nil
		})
	}
	awaitLag(func(lag time.Duration) bool { return lag > 2*time.Second })
	writer.Update(name, report, false)
	awaitLag(func(lag time.Duration) bool { return lag == 0 })
}

func TestAMistakeIsAnnouncedOnce(t *testing.T) {
	l := newLeader(t)
	l.report(status.Faultf("InvalidSpec", "first"))
	since := l.await(func(s *groupStatus) bool { return len(s.Conditions) == 1 && s.Conditions[0].Message == "first" }).Conditions[0].LastTransitionTime
	l.expectStored(l.publish("web", 0), 1)
	l.report(status.Faultf("InvalidSpec", "second %s", strings.Repeat("é", 40_000)))
	c := l.await(func(s *groupStatus) bool { return strings.HasPrefix(s.Conditions[0].Message, "second") }).Conditions[0]
	if !c.LastTransitionTime.Equal(&since) || c.ObservedGeneration != 1 {
		t.Errorf("the condition is of generation %d since %v, want 1 since %v", c.ObservedGeneration, c.LastTransitionTime, since)
	}
	l.expectStored(l.publish("web", 1), 2)
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.warnings) != 2 || l.warnings[0] != "first" {
		t.Errorf("got the warnings %.50q, want one for each message", l.warnings)
	}
}
