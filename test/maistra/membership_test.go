package maistra_test

import (
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/test/testenv"
)

// awaitStandings takes, for each namespace that the roll is to list, its condition's reason.
func (s *site) awaitStandings(want map[string]string) *memberRoll {
	s.Helper()
	return testenv.Await(s.T, s.api, s.home, "default", &memberRoll{}, func(r *memberRoll) error {
		got := map[string]string{}
		for _, m := range r.Status.MemberStatuses {
			got[m.Namespace] = m.Conditions[0].Reason
		}
		return errors.Join(differs("memberStatuses", got, want), differs("observedGeneration", r.Status.ObservedGeneration, r.Generation))
	})
}

func testRoll(s *site) {
	shop, late := s.namespace(), s.home+"-late"
	s.start()
	s.setRoll(shop, late, s.home, "kube-system", "pennant-system")
	r := s.awaitStandings(map[string]string{shop: "Reconciled", late: "NamespaceNotExists", "kube-system": "InvalidName", "pennant-system": "InvalidName"})
	must(s.T, holds(r, r.Status.Conditions, "Ready=False/ReconcileError kube-system"))
	same(s, "configured and pending", [][]string{r.Status.ConfiguredMembers, r.Status.PendingMembers}, [][]string{{shop}, {"kube-system", "pennant-system", late}})
	same(s, "the count", r.Status.Annotations["configuredMemberCount"], "1/4")
	s.awaitLabels("kube-system", "", "")

	mirror := s.awaitMember(shop, "Ready=True/Ready", "Reconciled=True/Reconciled")
	same(s, "the mirror's creator", mirror.Annotations["maistra.io/created-by"], "pennant")
	s.remove(mirror, shop, "default")
	same(s, "the mirror is made anew", s.awaitMember(shop, "Ready=True/Ready").UID != mirror.UID, true)
	s.label(shop, `"maistra.io/member-of": null, "pennant.dev/inject": "all"`)
	s.awaitLabels(shop, s.home, "opted-in")

	s.setRoll(late)
	s.apply("", "{apiVersion: v1, kind: Namespace, metadata: {name: "+late+"}}")
	s.awaitStandings(map[string]string{late: "Reconciled"})
	s.awaitLabels(shop, "", "")
	s.awaitGone(&member{}, shop, "default")

	s.awaitMember(late, "Ready=True/Ready")
	s.remove(&corev1.Namespace{}, "", late)
	r = s.awaitStandings(map[string]string{late: "Terminating"})
	same(s, "terminating", slices.Contains(r.Status.TerminatingMembers, late), true)

	s.apply(s.home, manifest("ServiceMeshMemberRoll", "other", "members: ["+shop+"]"))
	testenv.Await(s.T, s.api, s.home, "other", &memberRoll{}, func(r *memberRoll) error { return holds(r, r.Status.Conditions, "Ready=False/ErrInvalidName") })
	s.awaitLabels(shop, "", "")
}

func testSelectors(s *site) {
	first, second := s.namespace(), s.namespace()
	s.start()
	s.apply(s.home, manifest("ServiceMeshMemberRoll", "default", "memberSelectors: [{matchLabels: {team: a}}, {matchExpressions: [{key: tier, operator: Exists}]}]"))
	s.label("kube-public", `"team": "a"`)
	s.label(first, `"team": "a"`)
	s.label(second, `"tier": "web"`)
	s.awaitStandings(map[string]string{first: "Reconciled", second: "Reconciled"})
	s.label(first, `"team": "b"`)
	s.awaitStandings(map[string]string{second: "Reconciled"})
	s.awaitLabels(first, "", "")

	for spec, message := range map[string]string{
		"members: [a], memberSelectors: [{}]": "exclude each other",
		"members: [a, '*']":                   "* must stand alone",
		"members: [a, a]":                     "duplicate",
		"memberSelectors: [{matchExpressions: [{key: a, operator: Is}]}]": "spec.memberSelectors[0]",
	} {
		_, err := s.api.Apply(s.T, s.home, manifest("ServiceMeshMemberRoll", "default", spec))
		must(s.T, refusal(err, message))
	}
}

// The mesh that has a namespace keeps it, even against an older roll.
func testTwoRolls(s *site) {
	shop, rival := s.namespace(), s.another()
	rival.start()
	rival.setRoll()
	s.start(shop)
	rival.setRoll(shop, s.home)
	rival.awaitStandings(map[string]string{shop: "ReferencesDifferentControlPlane", s.home: "InvalidName"})
	s.awaitLabels(shop, s.home, "opted-in")

	s.remove(&memberRoll{}, s.home, "default")
	rival.awaitStandings(map[string]string{shop: "Reconciled", s.home: "InvalidName"})
	testenv.Await(s.T, s.api, shop, "default", &member{}, func(m *member) error {
		return differs("the mirror's mesh", m.Status.Annotations["controlPlaneRef"], rival.home+"/basic")
	})
	s.awaitGone(&memberRoll{}, s.home, "default")
}

func testMembers(s *site) {
	shop, misnamed, rival := s.namespace(), s.namespace(), s.another()
	s.apply(shop, memberOf(s.home, "basic"))
	s.awaitMember(shop, "Ready=False/ErrSMCPMissing")
	s.apply(misnamed, strings.Replace(memberOf(s.home, "basic"), "default", "other", 1))
	testenv.Await(s.T, s.api, misnamed, "other", &member{}, func(m *member) error { return holds(m, m.Status.Conditions, "Ready=False/InvalidName") })

	s.start()
	s.awaitMember(shop, "Ready=True/Ready")
	seeded := s.awaitStandings(map[string]string{shop: "Reconciled"})
	same(s, "the roll's creator", seeded.Annotations["maistra.io/created-by"], "pennant")
	same(s, "names in the roll's spec", len(seeded.Spec.Members), 0)

	// The namespace's own word counts for more than a roll's.
	rival.start()
	rival.setRoll(shop)
	rival.awaitStandings(map[string]string{shop: "ReferencesDifferentControlPlane"})
	s.remove(&member{}, shop, "default")
	s.awaitStandings(map[string]string{})
	s.awaitLabels(shop, rival.home, "opted-in")
}

func testEverything(s *site) {
	shop, taken, rival := s.namespace(), s.namespace(), s.another()
	rival.start(taken)
	s.start()
	s.setRoll("'*'")
	r := testenv.Await(s.T, s.api, s.home, "default", &memberRoll{}, func(r *memberRoll) error {
		return differs("shop and default are members", slices.Contains(r.Status.ConfiguredMembers, shop) && slices.Contains(r.Status.ConfiguredMembers, "default"), true)
	})
	for _, namespace := range []string{s.home, rival.home, "kube-system", "kube-public", "pennant-system"} {
		same(s, namespace+" is listed", slices.Contains(r.Status.Members, namespace), false)
	}
	same(s, "another mesh's member is pending", slices.Contains(r.Status.PendingMembers, taken), true)
	s.awaitLabels(taken, rival.home, "opted-in")
}
