package contour_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
)

func in(s *site, remove bool) string {
	return fmt.Sprintf("namespace: {name: %s, removeOnDeletion: %t}", s.name, remove)
}

func (s *site) createNamespace(labels string) {
	s.apply("{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {%s}}}", s.name, labels)
}

// disowned holds for a namespace that stays, with no trace of a Contour.
func disowned(namespace *corev1.Namespace) bool {
	return !terminating(namespace) && len(namespace.Annotations) == 0 &&
		slices.Equal(slices.Collect(maps.Keys(namespace.Labels)), []string{corev1.LabelMetadataName})
}

func testTeardown(s *site) {
	s.provision(in(s, true))
	// A cloud holds the Service until it has taken down the balancer.
	service := get(s, "envoy", &corev1.Service{})
	s.patch(service, `{"metadata": {"finalizers": ["example.com/balancer"]}}`)
	must(s, s.api.Client.Delete(s.Context(), s.contour()))
	s.awaitObjects("Service/envoy")
	same(s, "status.namespace", s.await("Ready", "Deleting", "waits for Service teardown/envoy").Status.Namespace, s.name)
	same(s, "the namespace goes before the Service", terminating(s.namespace()), false)

	s.patch(service, `{"metadata": {"finalizers": null}}`)
	s.awaitGone(s.contour())
	same(s, "the namespace goes", terminating(s.namespace()), true)

	s.want("")
	s.await("Ready", "NamespaceTerminating", s.name)
	namespace := s.namespace()
	namespace.Spec.Finalizers = nil
	must(s, s.api.Client.SubResource("finalize").Update(s.Context(), namespace))
	s.awaitObjects(allObjects...)
}

func testNamespacesThatStay(s *site) {
	// The last word counts, however soon the deletion follows.
	s.provision(in(s, true))
	s.want(in(s, false))
	s.remove()
	same(s, "objects", len(s.objects()), 0)
	same(s, "the namespace stays", disowned(s.namespace()), true)

	// It was not made for this Contour, though for one of the same name.
	s.provision(in(s, true))
	s.remove()
	same(s, "an existing namespace stays", disowned(s.namespace()), true)

	owner, waiting := s.sibling("wanted"), s.sibling("invalid")
	owner.provision(in(owner, true))
	waiting.want(in(owner, false) + ", ingressStatusAddresses: ['-']")
	same(s, "an invalid Contour's finalizers", waiting.await("Accepted", "InvalidSpec", "").Finalizers, nil)
	owner.remove()
	same(s, "a namespace that another names stays", disowned(owner.namespace()), true)

	// Were its labels ever Pennant's, Kubernetes' own namespace would still stay.
	system := s.sibling("system")
	uid := system.provision("namespace: {name: kube-node-lease, removeOnDeletion: true}").UID
	leases := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "kube-node-lease"}}
	s.patch(leases, fmt.Sprintf(`{"metadata": {"annotations": {"pennant.dev/made-as": "kube-node-lease", "pennant.dev/remove-with-owner": "true"}, "labels": {
		"pennant.dev/owner-kind": "contour", "pennant.dev/owner-namespace": "default", "pennant.dev/owner-name": %q, "pennant.dev/owner-uid": %q}}}`, system.name, uid))
	system.remove()
	system.name = leases.Name
	system.namespace(disowned)
}

func testRivals(s *site) {
	older, younger := s.sibling("z"), s.sibling("a")
	created := older.provision("").CreationTimestamp
	time.Sleep(time.Until(created.Add(time.Second))) // Kubernetes stores whole seconds.

	before := older.versions()
	younger.want(in(older, true))
	refused := younger.await("Accepted", "NamespaceInUse", "older Contour default/"+older.name)
	same(s, "finalizers", refused.Finalizers, nil)
	same(s, "the older one's objects", older.versions(), before)
	s.api.AwaitEvent(s, admins, "Contour", younger.name, "NamespaceInUse")

	// One that cannot move stays where it is.
	younger.provision(in(s, true))
	version := younger.awaitContour(versionAbove(0)).Status.SnapshotVersion
	younger.want(in(older, true))
	same(s, "status.namespace", younger.await("Accepted", "NamespaceInUse", "").Status.Namespace, s.name)
	s.awaitObjects(allObjects...)
	younger.provision(in(s, true))

	older.moveTo(s, in(s, false))
	for name, object := range s.awaitObjects(allObjects...) {
		same(s, name, object.GetLabels()["pennant.dev/owner-name"], older.name)
	}
	evicted := younger.await("Available", "ContourUnavailable", "no DaemonSet")
	must(s, hasCondition("Accepted", "NamespaceInUse", older.name)(evicted))
	same(s, "the counter of a Contour without a fleet", evicted.Status.SnapshotVersion, version)

	older.remove()
	younger.await("Ready", "RollingOut", "")
	same(s, "the Service's owner", get(s, "envoy", &corev1.Service{}).Labels["pennant.dev/owner-name"], younger.name)
}

func versionAbove(version int64) func(*operatorv1.Contour) error {
	return func(c *operatorv1.Contour) error {
		if c.Status.SnapshotVersion <= version {
			return fmt.Errorf("snapshotVersion is %d, want more than %d", c.Status.SnapshotVersion, version)
		}
		return nil
	}
}

func testRunningOperator(s *site) {
	labels := "contour.operator.projectcontour.io/owning-contour-name: operator, contour.operator.projectcontour.io/owning-contour-namespace: default"
	s.createNamespace(labels)
	s.apply("{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: envoy, labels: {%s}}, spec: {ports: [{port: 80}]}}", s.name, labels)
	s.apply("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: contour, labels: {%s}}}", s.name, labels)
	// Watches of two kinds keep no order, so another Contour's Service shows that the operator's has arrived.
	other := s.sibling("other")
	other.provision("")
	before, namespace := s.versions(), s.namespace()

	s.want(in(s, true))
	s.await("Accepted", "OperatorConflict", "Service operator/envoy belongs to contour-operator")
	s.patch(s.contour(), `{"metadata": {"finalizers": ["contour.operator.projectcontour.io/finalizer"]}}`)
	must(s, s.api.Client.Delete(s.Context(), s.contour()))
	s.await("Ready", "Deleting", "Service operator/envoy")
	same(s, "the operator's objects", s.versions(), before)

	must(s, s.api.Client.Delete(s.Context(), get(s, "envoy", &corev1.Service{})))
	s.await("Ready", "Deleting", "ConfigMap operator/contour")
	must(s, s.api.Client.Delete(s.Context(), get(s, "contour", &corev1.ConfigMap{})))
	s.awaitGone(s.contour())

	// With the operator's objects gone, its namespace can be used, and is still not Pennant's.
	s.provision(in(s, true))
	s.remove()
	same(s, "the operator's namespace", s.namespace(), namespace)
}

func testTakenNames(s *site) {
	s.createNamespace("")
	s.apply("{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: envoy}, spec: {selector: {app: envoy}, ports: [{port: 80}]}}", s.name)
	s.apply("{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: contourcert}}", s.name)
	service, secret := get(s, "envoy", &corev1.Service{}), get(s, "contourcert", &corev1.Secret{})

	s.want("")
	s.await("Ready", "NameConflict", "Secret taken/contourcert")
	same(s, "the Secret", get(s, "contourcert", &corev1.Secret{}), secret)
	must(s, s.api.Client.Delete(s.Context(), secret))
	s.await("Ready", "NameConflict", "Service taken/envoy")
	// That Service would send its clients to any Envoy that started.
	s.awaitObjects(slices.DeleteFunc(slices.Clone(allObjects), func(name string) bool { return name == "DaemonSet/envoy" })...)
	s.remove()
	same(s, "the Service", get(s, "envoy", &corev1.Service{}), service)
}

// testForgedLabels copies a Contour's objects, as a user or a replicating tool would.
func testForgedLabels(s *site) {
	s.provision("")
	elsewhere := s.sibling("elsewhere")
	elsewhere.createNamespace("")
	original := get(s, "envoycert", &corev1.Secret{})
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: elsewhere.name, Name: "envoycert", Labels: original.Labels, Annotations: original.Annotations}}
	must(s, s.api.Client.Create(s.Context(), secret))
	service := get(s, "envoy", &corev1.Service{})
	must(s, s.api.Client.Create(s.Context(), &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.name, Name: "envoy-internal", Labels: service.Labels, Annotations: service.Annotations},
		Spec:       corev1.ServiceSpec{Selector: service.Spec.Selector, Ports: []corev1.ServicePort{{Port: 80}}},
	}))
	// This one has every mark, and nothing can delete it.
	must(s, s.api.Client.Create(s.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
		Namespace: elsewhere.name, Name: "envoy", Labels: service.Labels, Finalizers: []string{"example.com/forever"},
		Annotations: map[string]string{"pennant.dev/made-as": elsewhere.name + "/envoy"},
	}}))
	get(elsewhere, "envoy", &corev1.ConfigMap{}, func(c *corev1.ConfigMap) bool { return c.DeletionTimestamp != nil })
	template := get(s, "envoy", &appsv1.DaemonSet{}).Spec.Template
	elsewhere.startPod("a-stranger", template)
	s.startPod("own", template)
	s.await("Programmed", "Disconnected", "Pod own ")

	s.remove()
	s.awaitObjects("Service/envoy-internal")
	same(s, "the copied Secret", get(elsewhere, "envoycert", &corev1.Secret{}).ResourceVersion, secret.ResourceVersion)
}

func testAdminNamespaces(s *site) {
	tenant := s.api.Namespace(s)
	s.apply("{apiVersion: operator.projectcontour.io/v1alpha1, kind: Contour, metadata: {namespace: %s, name: mine}, spec: {%s}}", tenant, in(s, true))
	refused := testenv.Await(s, s.api, tenant, "mine", &operatorv1.Contour{}, hasCondition("Accepted", "NamespaceNotPermitted", "only in default"))
	same(s, "finalizers", refused.Finalizers, nil)
	same(s, "snapshotVersion", refused.Status.SnapshotVersion, 0)

	// It is the older, yet neither takes the namespace nor keeps it.
	s.provision(in(s, true))
	s.remove()
	same(s, "the namespace goes", terminating(s.namespace()), true)
}

// testRestart upgrades Pennant, and meanwhile forces a Contour out, and replaces another.
func testRestart(s *site) {
	stripped, reborn := s.sibling("stripped"), s.sibling("reborn")
	reborn.provision(in(reborn, true))
	stripped.provision(in(stripped, true))
	s.provision("")
	counted, before := s.awaitContour(versionAbove(0)).Status, s.versions()

	s.pennant.Stop(time.Minute)
	s.patch(stripped.contour(), `{"metadata": {"finalizers": null}}`)
	stripped.remove()
	s.patch(reborn.contour(), `{"metadata": {"finalizers": null}}`)
	reborn.remove()
	reborn.want(in(reborn, true))
	s.pennant.Args = append(s.pennant.Args, "--agent-image", "pennant:2")
	s.pennant.Start()

	uid := reborn.await("Ready", "RollingOut", "").UID
	for name, object := range reborn.awaitObjects(allObjects...) {
		same(s, name+": the owner", object.GetLabels()["pennant.dev/owner-uid"], string(uid))
	}
	same(s, "the namesake's namespace goes", terminating(reborn.namespace()), false)
	stripped.namespace(terminating)
	same(s, "leftovers", len(stripped.objects()), 0)
	get(s, "contour", &appsv1.Deployment{}, func(d *appsv1.Deployment) bool {
		return strings.HasSuffix(d.Spec.Template.Spec.Containers[0].Image, ":2")
	})
	after := s.versions()
	after["Deployment/contour"] = before["Deployment/contour"]
	same(s, "all but the relays' Deployment", after, before)
	s.reportDeployment("contour", 0, corev1.ConditionFalse)
	now := s.await("Available", "ContourUnavailable", "").Status
	same(s, "the snapshot", fmt.Sprint(now.SnapshotVersion, " ", now.SnapshotHash), fmt.Sprint(counted.SnapshotVersion, " ", counted.SnapshotHash))
}
