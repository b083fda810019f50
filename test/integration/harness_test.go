// Package integration_test runs the pennant binary against a real API server and real Envoys.
package integration_test

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/process"
	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// site is a namespace of its own and a replica that serves it. Tests share the
// API server, so they take turns.
type site struct {
	*testenv.APIServer
	*replica
	t         *testing.T
	namespace string
}

func newSite(t *testing.T, flags ...string) *site {
	t.Helper()
	return newSiteOn(t, testenv.Shared(t), flags...)
}

func newSiteOn(t *testing.T, api *testenv.APIServer, flags ...string) *site {
	t.Helper()
	s := &site{APIServer: api, t: t, namespace: api.Namespace(t)}
	t.Cleanup(func() {
		for _, kind := range []client.Object{&epicv1.RemoteEndpoint{}, &epicv1.LoadBalancer{}, &epicv1.LBServiceGroup{}} {
			if err := api.Client.DeleteAllOf(context.Background(), kind, client.InNamespace(s.namespace)); err != nil {
				t.Error(err)
			}
		}
	})
	s.replica = startReplica(t, api, flags...)
	return s
}

// in returns the site for the use of a subtest.
func (s *site) in(t *testing.T) *site {
	return &site{APIServer: s.APIServer, replica: s.replica, t: t, namespace: s.namespace}
}

// replica is a pennant serve that can be restarted on the same ports.
type replica struct {
	*process.Process
	t           *testing.T
	args        []string
	xds, health string
	logs        []string
}

func startReplica(t *testing.T, api *testenv.APIServer, flags ...string) *replica {
	t.Helper()
	r := newReplica(t, api, flags...)
	r.start()
	return r
}

// newReplica has its addresses, and is yet to start.
func newReplica(t *testing.T, api *testenv.APIServer, flags ...string) *replica {
	t.Helper()
	r := &replica{t: t, xds: loopback(testenv.FreePort(t)), health: loopback(testenv.FreePort(t))}
	r.args = append([]string{
		"serve", "--kubeconfig", api.Kubeconfig, "--xds-address", r.xds, "--health-address", r.health,
		"--metrics-address", "0", "--leader-elect=false", "--allow-loopback-backends", "--log-level", "debug",
	}, flags...)
	return r
}

func (r *replica) start() {
	r.t.Helper()
	log := filepath.Join(r.t.TempDir(), "pennant.log")
	child, err := process.Start(process.Command{Path: testenv.Pennant(r.t), Args: r.args, Log: log})
	if err != nil {
		r.t.Fatal(err)
	}
	r.Process, r.logs = child, append(r.logs, log)
	r.t.Cleanup(func() {
		child.Stop(time.Minute)
		text, _ := os.ReadFile(log)
		if strings.Contains(string(text), "DATA RACE") {
			r.t.Errorf("pennant has a data race:\n%s", text)
		} else if r.t.Failed() {
			r.t.Logf("pennant's log ends:\n%s", child.Tail())
		}
	})
	testenv.Eventually(r.t, func() error {
		if err := child.Err(); err != nil {
			r.t.Fatal(err)
		}
		_, _, err := get(http.DefaultClient, "http://"+r.health+"/readyz")
		return err
	})
}

func (r *replica) log() string {
	var all []byte
	for _, path := range r.logs {
		text, err := os.ReadFile(path)
		if err != nil {
			r.t.Fatal(err)
		}
		all = append(all, text...)
	}
	return string(all)
}

func loopback(port int) string { return fmt.Sprintf("127.0.0.1:%d", port) }

func (s *site) kubectl(args ...string) string {
	s.t.Helper()
	return s.Kubectl(s.t, "", append([]string{"-n", s.namespace}, args...)...)
}

func (s *site) apply(manifests ...string) {
	s.t.Helper()
	s.Kubectl(s.t, strings.Join(manifests, "\n---\n"), "-n", s.namespace, "apply", "-f", "-")
}

func (s *site) fleet(member string) string { return "loadbalancer/" + s.namespace + "/" + member }

// variants has the bootstrap flags of each protocol variant, under names that suit a member.
var variants = map[string][]string{"delta": nil, "sotw": {"--sotw"}}

func eachVariant(t *testing.T, test func(t *testing.T, flags ...string)) {
	for _, name := range slices.Sorted(maps.Keys(variants)) {
		t.Run(name, func(t *testing.T) { test(t, variants[name]...) })
	}
}

// patch sets some fields of a member's spec, far sooner than kubectl would.
func (s *site) patch(member string, fields epicv1.LoadBalancerSpec) {
	s.t.Helper()
	before := &epicv1.LoadBalancer{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: member}}
	after := before.DeepCopy()
	after.Spec = fields
	if err := s.Client.Patch(s.t.Context(), after, client.MergeFrom(before)); err != nil {
		s.t.Fatal(err)
	}
}

// await returns an object of the site once it passes check.
func await[T client.Object](s *site, name string, object T, check func(T) error) T {
	s.t.Helper()
	empty := object
	testenv.Eventually(s.t, func() error {
		object = empty.DeepCopyObject().(T)
		if err := s.Client.Get(s.t.Context(), client.ObjectKey{Namespace: s.namespace, Name: name}, object); err != nil {
			return err
		}
		return check(object)
	})
	return object
}

// awaitCondition waits until a condition of a member has a reason, for its
// current generation and its group's.
func (s *site) awaitCondition(member, conditionType, reason string) *epicv1.LoadBalancer {
	s.t.Helper()
	return await(s, member, &epicv1.LoadBalancer{}, func(lb *epicv1.LoadBalancer) error {
		var g epicv1.LBServiceGroup
		err := s.Client.Get(s.t.Context(), client.ObjectKey{Namespace: s.namespace, Name: lb.Labels[epicv1.GroupLabel]}, &g)
		c := meta.FindStatusCondition(lb.Status.Conditions, conditionType)
		if c == nil || c.Reason != reason || c.ObservedGeneration != lb.Generation || lb.Status.ObservedGroupGeneration != g.Generation {
			return fmt.Errorf("want %s with reason %s; status is %+v", conditionType, reason, lb.Status)
		}
		return client.IgnoreNotFound(err)
	})
}

func (s *site) awaitProgrammed(member string) {
	s.t.Helper()
	s.awaitCondition(member, "Programmed", "Programmed")
}

// awaitEvent returns the message of a warning on an object.
func (s *site) awaitEvent(kind, name, reason string) (message string) {
	s.t.Helper()
	testenv.Eventually(s.t, func() error {
		var events corev1.EventList
		if err := s.Client.List(s.t.Context(), &events, client.InNamespace(s.namespace)); err != nil {
			return err
		}
		i := slices.IndexFunc(events.Items, func(e corev1.Event) bool {
			return e.InvolvedObject.Kind == kind && e.InvolvedObject.Name == name && e.Reason == reason && e.Type == corev1.EventTypeWarning
		})
		if i < 0 {
			return fmt.Errorf("no %s Event on %s %s among %d", reason, kind, name, len(events.Items))
		}
		message = events.Items[i].Message
		return nil
	})
	return message
}

func expectContains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}
