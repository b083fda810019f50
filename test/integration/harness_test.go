// Package integration_test runs the pennant binary against a real API server and real Envoys.
package integration_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// site is a namespace of its own and a replica that serves it. Tests share the
// API server, so they take turns.
type site struct {
	*testenv.APIServer
	*testenv.Replica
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
	s.Replica = api.StartReplica(t, flags...)
	return s
}

// in returns the site for the use of a subtest.
func (s *site) in(t *testing.T) *site {
	return &site{APIServer: s.APIServer, Replica: s.Replica, t: t, namespace: s.namespace}
}

var loopback = testenv.Loopback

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
	return testenv.Await(s.t, s.APIServer, s.namespace, name, object, check)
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
func (s *site) awaitEvent(kind, name, reason string) string {
	s.t.Helper()
	return s.AwaitEvent(s.t, s.namespace, kind, name, reason)
}

func expectContains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}
