package marin3r_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

const configName = "gateway"

// site is a namespace with one EnvoyConfig, whose Envoys listen on port.
type site struct {
	*testing.T
	webtest.Client
	api       *testenv.APIServer
	replica   *testenv.Replica
	namespace string
	port      int
	// generation is that of the last edit.
	generation int64
}

func newSite(t *testing.T, api *testenv.APIServer, replica *testenv.Replica) *site {
	s := &site{T: t, api: api, replica: replica, namespace: api.Namespace(t), port: testkit.FreePort(t)}
	s.HTTP, s.HTTPS = testenv.Loopback(s.port), testenv.Loopback(s.port)
	return s
}

func (s *site) named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.namespace, Name: name}
}

func (s *site) kubectl(stdin string, args ...string) string {
	s.Helper()
	return s.api.Kubectl(s.T, stdin, append(args, "--namespace", s.namespace)...)
}

// put creates an object, or merges it into the one of its name.
func (s *site) put(object client.Object) {
	s.Helper()
	err := s.api.Client.Patch(s.Context(), object, client.Merge)
	if err != nil && client.IgnoreNotFound(err) == nil {
		err = s.api.Client.Create(s.Context(), object)
	}
	must(s.T, err)
}

// edit gives the EnvoyConfig these resources.
func (s *site) edit(entries ...entry) { s.Helper(); s.editIn(currentForm, entries...) }

func (s *site) editIn(f form, entries ...entry) {
	s.Helper()
	ec := &marin3r.EnvoyConfig{ObjectMeta: s.named(configName), Spec: f(s.T, entries)}
	s.put(ec)
	s.generation = ec.Generation
}

// backend starts a server, and makes it the only endpoint of the Service "web".
func (s *site) backend(name string) *webtest.Backend {
	s.Helper()
	b := (&webtest.Backend{Name: name}).Start(s.T)
	slice := &discoveryv1.EndpointSlice{
		ObjectMeta:  s.named("web"),
		AddressType: discoveryv1.AddressTypeFQDN, // the only type in which the API server admits loopback
		Ports:       []discoveryv1.EndpointPort{{Name: new("http"), Port: new(int32(b.Address.Port()))}},
		Endpoints:   []discoveryv1.Endpoint{{Addresses: []string{"127.0.0.1"}}},
	}
	slice.Labels = map[string]string{discoveryv1.LabelServiceName: "web"}
	s.put(slice)
	return b
}

func (s *site) putTLS(name string, chain, key []byte) {
	s.Helper()
	s.put(&corev1.Secret{ObjectMeta: s.named(name), Type: corev1.SecretTypeTLS, Data: map[string][]byte{"tls.crt": chain, "tls.key": key}})
}

// certificate puts a new certificate in a Secret.
func (s *site) certificate(name string) (chain, key []byte) {
	s.Helper()
	chain, key = webtest.Certificate(s.T, "web.example")
	s.putTLS(name, chain, key)
	return chain, key
}

func (s *site) bootstrap(flags ...string) string {
	s.Helper()
	return s.api.Bootstrap(s.T, "envoyconfig/"+s.namespace+"/"+configName, s.replica.XDS, flags...)
}

func (s *site) envoy(flags ...string) *testenv.FleetProxy {
	s.Helper()
	return testenv.EnvoyIn(s.T, s.bootstrap(flags...))
}

// serving starts a backend and an Envoy, and waits until the edition "good" is the last good one.
func (s *site) serving(flags ...string) (*testenv.FleetProxy, *marin3r.EnvoyConfigStatus) {
	s.Helper()
	s.backend("one")
	s.edit(s.plain("good")...)
	proxy := s.envoy(flags...)
	s.awaitAnswer("good", "one")
	return proxy, s.awaitStatus(settled)
}

// awaitAnswer waits until a request passes an edition of the route table and reaches a backend.
func (s *site) awaitAnswer(edition, backend string) {
	s.Helper()
	testkit.Eventually(s.T, func() error {
		if a := s.Get("http://web.example/"); a.Outcome() != backend || a.Header.Get("x-edition") != edition {
			return fmt.Errorf("got %s by edition %q, want %s by %q", a.Outcome(), a.Header.Get("x-edition"), backend, edition)
		}
		return nil
	})
}

// check says what is wrong with a status.
type check func(*marin3r.EnvoyConfigStatus) error

// awaitStatus returns the status of the last edit, once it passes the checks.
func (s *site) awaitStatus(checks ...check) *marin3r.EnvoyConfigStatus {
	s.Helper()
	return &testenv.Await(s.T, s.api, s.namespace, configName, &marin3r.EnvoyConfig{}, func(ec *marin3r.EnvoyConfig) error {
		if ec.Generation != s.generation {
			s.Fatalf("the spec was written to: it has generation %d, want %d", ec.Generation, s.generation)
		}
		err := equal("observedGeneration", ec.Status.ObservedGeneration, s.generation)
		for _, c := range checks {
			err = errors.Join(err, c(&ec.Status))
		}
		if err != nil {
			return fmt.Errorf("%w\nin %+v", err, ec.Status)
		}
		return nil
	}).Status
}

func equal[T any](what string, got, want T) error {
	if !cmp.Equal(got, want) {
		return fmt.Errorf("%s is %v, want %v", what, got, want)
	}
	return nil
}

func state(want marin3r.CacheState) check {
	return func(s *marin3r.EnvoyConfigStatus) error { return equal("cacheState", s.CacheState, want) }
}

// condition wants one that reads "Status/Reason", or none for the empty string.
func condition(conditionType, want string, inMessage ...string) check {
	return func(s *marin3r.EnvoyConfigStatus) error {
		return hasCondition(s.Conditions, conditionType, want, inMessage...)
	}
}

func hasCondition(conditions []metav1.Condition, conditionType, want string, inMessage ...string) error {
	var got, message string
	if c := meta.FindStatusCondition(conditions, conditionType); c != nil {
		got, message = string(c.Status)+"/"+c.Reason, c.Message
	}
	if got != want || slices.ContainsFunc(inMessage, func(text string) bool { return !strings.Contains(message, text) }) {
		return fmt.Errorf("%s is %q (%s), want %q with %q", conditionType, got, message, want, inMessage)
	}
	return nil
}

// recorded wants the spec to be the newest revision in the history.
func recorded(s *marin3r.EnvoyConfigStatus) error {
	if n := len(s.ConfigRevisions); n == 0 || s.ConfigRevisions[n-1].Version != s.DesiredVersion {
		return errors.New("the spec is not the newest revision")
	}
	return nil
}

// settled wants the spec to be served, accepted by every proxy, and the last good revision.
func settled(s *marin3r.EnvoyConfigStatus) error {
	if err := recorded(s); err != nil {
		return err
	}
	newest := s.Revisions[len(s.Revisions)-1]
	return errors.Join(state(marin3r.InSync)(s), condition("Ready", "True/Ready")(s), equal("publishedVersion", s.PublishedVersion, s.DesiredVersion),
		equal("lastGood", s.LastGood, newest), equal("acceptedRevision", s.AcceptedRevision, newest))
}

func taints(want int) check {
	return func(s *marin3r.EnvoyConfigStatus) error { return equal("the number of taints", len(s.Taints), want) }
}

func lastGood(revision string) check {
	return func(s *marin3r.EnvoyConfigStatus) error { return equal("lastGood", s.LastGood, revision) }
}

func publishes(version string) check {
	return func(s *marin3r.EnvoyConfigStatus) error {
		return equal("publishedVersion", s.PublishedVersion, version)
	}
}

// awaitRevision returns the EnvoyConfigRevision of a version, once it passes check.
func (s *site) awaitRevision(version string, check func(*marin3r.EnvoyConfigRevisionStatus) error) *marin3r.EnvoyConfigRevision {
	s.Helper()
	return testenv.Await(s.T, s.api, s.namespace, "node-v3-"+version, &marin3r.EnvoyConfigRevision{}, func(r *marin3r.EnvoyConfigRevision) error {
		return check(&r.Status)
	})
}

func isPublished(s *marin3r.EnvoyConfigRevisionStatus) error {
	return errors.Join(equal("published", s.Published, true), equal("tainted", s.Tainted, false), equal("has lastPublishedAt", s.LastPublishedAt != nil, true),
		hasCondition(s.Conditions, "RevisionPublished", "True/VersionPublished"), hasCondition(s.Conditions, "ResourcesInSync", "True/ResourcesSynced"))
}

func isTainted(reason, inMessage string) func(*marin3r.EnvoyConfigRevisionStatus) error {
	return func(s *marin3r.EnvoyConfigRevisionStatus) error {
		return errors.Join(equal("published", s.Published, false), equal("tainted", s.Tainted, true),
			hasCondition(s.Conditions, "RevisionPublished", ""), hasCondition(s.Conditions, "RevisionTainted", "True/"+reason, inMessage))
	}
}

// revisions returns both kinds of revision in the namespace.
func (s *site) revisions() ([]marin3r.EnvoyConfigRevision, []appsv1.ControllerRevision) {
	s.Helper()
	var shown marin3r.EnvoyConfigRevisionList
	var stored appsv1.ControllerRevisionList
	must(s.T, s.api.Client.List(s.Context(), &shown, client.InNamespace(s.namespace)))
	must(s.T, s.api.Client.List(s.Context(), &stored, client.InNamespace(s.namespace)))
	return shown.Items, stored.Items
}
