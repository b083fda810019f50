package maistra_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

type (
	controlPlane = maistrav1.ServiceMeshControlPlane
	memberRoll   = maistrav1.ServiceMeshMemberRoll
	member       = maistrav1.ServiceMeshMember
)

// noGateway is a value without which a control plane is not ready, since no Pod runs here.
const noGateway = "gateways: {enabled: false}"

var must = testkit.Must

// site is the namespace of one control plane, named basic.
type site struct {
	*testing.T
	api           *testenv.APIServer
	replica       *testenv.Replica
	inspect, home string
}

func (s *site) another() *site {
	other := *s
	other.home = s.namespace()
	return &other
}

func (s *site) namespace() string { return s.api.Namespace(s.T) }

func manifest(kind, name, spec string) string {
	return fmt.Sprintf("{apiVersion: maistra.io/v1, kind: %s, metadata: {name: %s}, spec: {%s}}", kind, name, spec)
}

func (s *site) apply(namespace, manifest string) client.Object {
	s.Helper()
	object, err := s.api.Apply(s.T, namespace, manifest)
	must(s.T, err)
	return object
}

func (s *site) setPlane(spec string) {
	s.Helper()
	s.apply(s.home, manifest("ServiceMeshControlPlane", "basic", spec))
}

func (s *site) setRoll(members ...string) {
	s.Helper()
	s.apply(s.home, rollOf(members...))
}

func rollOf(members ...string) string {
	return manifest("ServiceMeshMemberRoll", "default", "members: ["+strings.Join(members, ", ")+"]")
}

func memberOf(namespace, name string) string {
	return manifest("ServiceMeshMember", "default", fmt.Sprintf("controlPlaneRef: {namespace: %s, name: %s}", namespace, name))
}

// start makes a control plane that becomes ready, and a roll of some namespaces.
func (s *site) start(members ...string) {
	s.Helper()
	s.setPlane("istio: {" + noGateway + "}")
	s.awaitPlane("Ready=True/ComponentsReady")
	if len(members) > 0 {
		s.setRoll(members...)
		s.awaitRoll("Ready=True/Configured")
	}
}

func (s *site) patch(object client.Object, namespace, name, patch string) {
	s.Helper()
	object.SetNamespace(namespace)
	object.SetName(name)
	must(s.T, s.api.Client.Patch(s.Context(), object, client.RawPatch(types.MergePatchType, []byte(patch))))
}

func (s *site) label(namespace, labels string) {
	s.Helper()
	s.patch(&corev1.Namespace{}, "", namespace, `{"metadata": {"labels": {`+labels+`}}}`)
}

func (s *site) remove(object client.Object, namespace, name string) {
	s.Helper()
	object.SetNamespace(namespace)
	object.SetName(name)
	must(s.T, s.api.Client.Delete(s.Context(), object))
}

// holds takes each wanted condition as TYPE=STATUS/REASON, and then perhaps a space and a part of its message.
func holds(object client.Object, conditions []metav1.Condition, wanted ...string) (err error) {
	for _, want := range wanted {
		want, part, _ := strings.Cut(want, " ")
		kind, _, _ := strings.Cut(want, "=")
		c := meta.FindStatusCondition(conditions, kind)
		if c == nil || fmt.Sprintf("%s=%s/%s", kind, c.Status, c.Reason) != want || !strings.Contains(c.Message, part) || c.ObservedGeneration != object.GetGeneration() {
			err = errors.Join(err, fmt.Errorf("%s at generation %d: want %s %q, got %+v", client.ObjectKeyFromObject(object), object.GetGeneration(), want, part, c))
		}
	}
	return err
}

func (s *site) awaitPlane(conditions ...string) *controlPlane {
	s.Helper()
	return testenv.Await(s.T, s.api, s.home, "basic", &controlPlane{}, func(p *controlPlane) error { return holds(p, p.Status.Conditions, conditions...) })
}

func (s *site) awaitRoll(conditions ...string) *memberRoll {
	s.Helper()
	return testenv.Await(s.T, s.api, s.home, "default", &memberRoll{}, func(r *memberRoll) error { return holds(r, r.Status.Conditions, conditions...) })
}

func (s *site) awaitMember(namespace string, conditions ...string) *member {
	s.Helper()
	return testenv.Await(s.T, s.api, namespace, "default", &member{}, func(m *member) error { return holds(m, m.Status.Conditions, conditions...) })
}

// awaitLabels takes empty values for labels that are absent.
func (s *site) awaitLabels(namespace, memberOf, inject string) {
	s.Helper()
	testenv.Await(s.T, s.api, "", namespace, &corev1.Namespace{}, func(n *corev1.Namespace) error {
		return differs(namespace+"'s labels", []string{n.Labels["maistra.io/member-of"], n.Labels["pennant.dev/inject"]}, []string{memberOf, inject})
	})
}

func (s *site) awaitGone(object client.Object, namespace, name string) {
	s.Helper()
	testkit.Eventually(s.T, func() error {
		err := s.api.Client.Get(s.Context(), client.ObjectKey{Namespace: namespace, Name: name}, object)
		if apierrors.IsNotFound(err) {
			return nil
		}
		return errors.Join(fmt.Errorf("%T %s/%s has not gone", object, namespace, name), err)
	})
}

func differs[T any](what string, got, want T) error {
	if diff := cmp.Diff(want, got); diff != "" {
		return fmt.Errorf("%s (-want +got):\n%s", what, diff)
	}
	return nil
}

func same[T any](s *site, what string, got, want T) {
	s.Helper()
	if err := differs(what, got, want); err != nil {
		s.Error(err)
	}
}

func refusal(err error, part string) error {
	if err == nil {
		return fmt.Errorf("no refusal, want %q", part)
	}
	if !strings.Contains(err.Error(), part) {
		return fmt.Errorf("want %q: %w", part, err)
	}
	return nil
}
