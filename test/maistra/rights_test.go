package maistra_test

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// user has the rights that are granted to its name.
type user struct {
	s    *site
	name string
	api  testenv.APIServer
}

func (s *site) user() *user {
	u := &user{s, "user-of-" + s.home, *s.api}
	config := rest.CopyConfig(s.api.Config)
	config.Impersonate.UserName = u.name
	var err error
	u.api.Client, err = client.NewWithWatch(config, client.Options{Scheme: s.api.Client.Scheme(), Mapper: s.api.Client.RESTMapper()})
	must(s.T, err)
	return u
}

// grant takes no namespace for all of them.
func (u *user) grant(namespace, name, rule string) {
	u.s.Helper()
	kind := "Role"
	if namespace == "" {
		kind = "ClusterRole"
	}
	head := "{apiVersion: rbac.authorization.k8s.io/v1, metadata: {name: " + name + "}, kind: " + kind
	u.s.apply(namespace, head+", rules: [{"+rule+"}]}")
	u.s.apply(namespace, head+fmt.Sprintf("Binding, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %s}, subjects: [{kind: User, name: %s}]}", kind, name, u.name))
}

// Both of these try again, since a grant takes a moment.

func (u *user) may(namespace, manifest string) {
	u.s.Helper()
	testkit.Eventually(u.s.T, func() error {
		_, err := u.api.Apply(u.s.T, namespace, manifest)
		return err
	})
}

func (u *user) mayNot(namespace, manifest, lacks string) {
	u.s.Helper()
	testkit.Eventually(u.s.T, func() error {
		_, err := u.api.Apply(u.s.T, namespace, manifest)
		if err == nil {
			u.s.Fatalf("%s was admitted without the right to %s", manifest, lacks)
		}
		return refusal(err, "needs the right to "+lacks)
	})
}

const (
	editMembership = "apiGroups: [maistra.io], resources: [servicemeshmemberrolls, servicemeshmembers], verbs: [create, patch, update]"
	updatePods     = "apiGroups: [''], resources: [pods], verbs: [update]"
)

func testRightsOfARoll(s *site) {
	own, foreign, u := s.namespace(), s.namespace(), s.user()
	s.start()
	u.grant(s.home, "membership", editMembership)
	u.mayNot(s.home, rollOf(own), "update pods in the namespace "+own)
	u.grant(own, "pods", updatePods)
	u.may(s.home, rollOf(own))
	u.mayNot(s.home, rollOf(own, foreign), "update pods in the namespace "+foreign)
	u.mayNot(s.home, rollOf("'*'"), "update pods in every namespace")
	selecting := manifest("ServiceMeshMemberRoll", "default", "memberSelectors: [{matchLabels: {team: none}}]")
	u.mayNot(s.home, selecting, "update pods in every namespace")

	// What another has added may stay, and may go.
	s.setRoll(foreign)
	u.may(s.home, rollOf(own, foreign))
	u.may(s.home, rollOf(own))

	// Labels enrol nothing.
	s.awaitStandings(map[string]string{own: "Reconciled"})
	s.awaitLabels(foreign, "", "")
	s.label(foreign, `"maistra.io/member-of": "`+s.home+`", "pennant.dev/inject": "all"`)
	s.awaitLabels(foreign, "", "")

	u.grant("", u.name, updatePods)
	u.may(s.home, selecting)
}

func testRightsOfAMember(s *site) {
	listed, joining, u := s.namespace(), s.namespace(), s.user()
	s.start(listed)
	u.grant(joining, "membership", editMembership)
	u.grant(listed, "membership", editMembership)
	use := "use servicemeshcontrolplanes/basic in the namespace " + s.home
	u.mayNot(joining, memberOf(s.home, "basic"), use)

	// Without its annotation, a mirror would keep the namespace in the mesh after the roll has let it go.
	s.awaitMember(listed, "Ready=True/Ready")
	const marked = "{apiVersion: maistra.io/v1, kind: ServiceMeshMember, metadata: {name: default, annotations: {%s}}}"
	u.may(listed, fmt.Sprintf(marked, "note: mine"))
	u.mayNot(listed, fmt.Sprintf(marked, "maistra.io/created-by: me"), use)
	for _, patch := range []string{`{"maistra.io/created-by": null}`, "null"} {
		mirror := s.awaitMember(listed)
		err := u.api.Client.Patch(s.Context(), mirror, client.RawPatch("application/merge-patch+json", []byte(`{"metadata": {"annotations": `+patch+`}}`)))
		must(s.T, refusal(err, use))
	}

	u.grant(s.home, "use", "apiGroups: [maistra.io], resources: [servicemeshcontrolplanes], resourceNames: [basic], verbs: [use]")
	u.may(joining, memberOf(s.home, "basic"))
	u.mayNot(joining, memberOf(s.home, "other"), "use servicemeshcontrolplanes/other")
	s.awaitStandings(map[string]string{listed: "Reconciled", joining: "Reconciled"})

	// One who may use the control plane can put a member of their own in the mirror's place, but not by half.
	u.may(listed, fmt.Sprintf(marked, "maistra.io/created-by: me"))
	mirror := testenv.Await(s.T, s.api, listed, "default", &member{}, func(m *member) error {
		return differs("the mirror's creator", m.Annotations["maistra.io/created-by"], "pennant")
	})
	mirror.ObjectMeta = metav1.ObjectMeta{Namespace: listed, Name: "default", ResourceVersion: mirror.ResourceVersion}
	must(s.T, u.api.Client.Update(s.Context(), mirror))
	s.setRoll()
	s.awaitStandings(map[string]string{listed: "Reconciled", joining: "Reconciled"})
	s.awaitMember(listed, "Ready=True/Ready")
}
