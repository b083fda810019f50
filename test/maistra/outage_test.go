package maistra_test

import (
	"errors"
	"regexp"
	"slices"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/pennant/pennant/test/testkit"
)

var writeCount = regexp.MustCompile(`(?m)^apiserver_request_total\{.*resource="(servicemesh\w+|meshes|contours|networkpolicies)".*verb="(POST|PUT|PATCH|APPLY|DELETE)".*$`)

// writes has the API server's own counts, which include the writes that change nothing.
func (s *site) writes() []string {
	s.Helper()
	return slices.Sorted(slices.Values(writeCount.FindAllString(s.api.Kubectl(s.T, "", "get", "--raw", "/metrics"), -1)))
}

// passes returns when Pennant has several times seen a change, and written its answer.
func (s *site) passes() {
	s.Helper()
	stray := s.namespace()
	for range 5 {
		s.label(stray, `"pennant.dev/inject": "all"`)
		s.awaitLabels(stray, "", "")
	}
}

func testRestart(s *site) {
	shop, outside := s.namespace(), s.namespace()
	s.setPlane("istio: {global: {tag: good}, " + noGateway + "}")
	s.setRoll(shop)
	s.awaitPlane("Ready=True/ComponentsReady")
	s.setPlane("threeScale: {enabled: true}, istio: {global: {tag: refused}}")
	kept := s.awaitPlane("Reconciled=False/ValidationError", "Installed=True/InstallSuccessful").Status
	same(s, "observedGeneration", kept.ObservedGeneration, 1)
	s.awaitInjection(shop, optIn, "sidecar")

	// This goes for all that the other tests have left, too.
	var settled []string
	testkit.Eventually(s.T, func() error {
		before := s.writes()
		s.passes()
		settled = s.writes()
		return differs("writes while nothing changes", settled, before)
	})
	same(s, "any writes are counted", len(settled) > 0, true)

	s.replica.Stop(time.Minute)
	_, err := s.createPod(shop, optIn, "")
	must(s.T, errors.Join(refusal(err, "failed calling webhook"), s.injects(shop, "", "", ""), s.injects(outside, optIn, "", ""), s.injects(s.home, optIn, "", "")))
	s.replica.Start()
	s.passes()
	same(s, "writes over a restart", s.writes(), settled)
	same(s, "the status", s.awaitPlane().Status, kept)
	pod, err := s.createPod(shop, optIn, "")
	must(s.T, err)
	same(s, "the sidecar has the last good tag", regexp.MustCompile(`:good$`).MatchString(pod.Spec.InitContainers[1].Image), true)
}

func testMissingWebhooks(s *site) {
	old, unchecked := s.namespace(), s.namespace()
	s.start(old)
	s.remove(&registrationv1.ValidatingWebhookConfiguration{}, "", "pennant.pennant-system")
	s.awaitPlane("Reconciled=False/DependencyMissingError pennant.pennant-system", "Ready=False/ComponentsNotReady sidecarInjectorWebhook")
	s.setRoll(old, unchecked)
	s.awaitStandings(map[string]string{old: "Reconciled", unchecked: "NoWebhooks"})
	s.awaitLabels(unchecked, "", "")

	s.api.RegisterWebhooks(s.T, s.replica)
	s.awaitPlane("Ready=True/ComponentsReady")
	s.awaitRoll("Ready=True/Configured")
}
