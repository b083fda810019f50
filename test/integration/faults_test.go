package integration_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/test/testkit"
)

// awaitLastGood returns the revision that a member would fall back on, once that is not the given one.
func (s *site) awaitLastGood(member, not string) string {
	s.t.Helper()
	return await(s, member, &epicv1.LoadBalancer{}, func(lb *epicv1.LoadBalancer) error {
		if lb.Status.LastGood == nil || lb.Status.LastGood.Revision == not {
			return fmt.Errorf("the last good configuration is %+v", lb.Status.LastGood)
		}
		return nil
	}).Status.LastGood.Revision
}

func TestABadTemplateLeavesTheLastGoodOneServing(t *testing.T) {
	s, port, a, b := newSite(t), testkit.FreePort(t), httpBackend(t, "a"), httpBackend(t, "b")
	s.apply(group(template(edition("good"))), member("web", listening(port)), member("idle", listening(1001)))
	s.addBackend("web", a)
	proxy := s.envoy("web")
	awaitAnswer(t, port, "a", "good")
	good := s.awaitLastGood("web", "")
	if idle := s.awaitLastGood("idle", ""); idle != good {
		t.Errorf("members of one template have the revisions %s and %s", good, idle)
	}

	underLoad(t, port, func() {
		s.apply(group(template(strings.Replace(edition("bad"), "stat_prefix", "stat_prefx", 1))))
		lb := s.awaitCondition("web", "Accepted", "InvalidTemplate")
		for _, message := range []string{
			meta.FindStatusCondition(lb.Status.Conditions, "Accepted").Message,
			s.awaitEvent("LoadBalancer", "web", "InvalidTemplate"),
			s.awaitEvent("LBServiceGroup", "edge", "InvalidTemplate"),
		} {
			expectContains(t, message, "LBServiceGroup "+s.namespace+"/edge", "spec.envoy-template.envoyResources.listeners[0]", "line 10", "stat_prefx")
		}
		s.awaitCondition("web", "Programmed", "ServingLastGood")
	})

	// Neither process remembers anything now, and backends and ports still follow.
	s.Kill()
	proxy.Stop()
	s.Start()
	s.envoy("web")
	awaitAnswer(t, port, "a", "good")
	s.addBackend("web", b)
	s.removeBackend("web", a)
	awaitAnswer(t, port, "b", "good")
	port = testkit.FreePort(t)
	s.apply(member("web", listening(port)))
	awaitAnswer(t, port, "b", "good")

	s.apply(group(template(edition("mended"))))
	awaitAnswer(t, port, "b", "mended")
	mended := s.awaitLastGood("web", good)
	if history := s.awaitCondition("web", "Accepted", "Accepted").Status.Revisions; len(history) != 3 || history[0] != good || history[2] != mended {
		t.Errorf("the history is %v, want the good, the bad and the mended template", history)
	}
}

func TestAnEditThatTheTemplateCannotRenderKeepsBackendsFlowing(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	s.apply(group(template(edition("one")+"\n{{if eq .Port 1001}}oops: true{{end}}")), member("web", listening(port)))
	s.envoy("web")
	s.awaitLastGood("web", "")
	s.apply(member("web", listening(1001)))
	s.awaitCondition("web", "Accepted", "InvalidTemplate")
	s.addBackend("web", httpBackend(t, "a"))
	awaitAnswer(t, port, "a", "one")
}

func TestAMissingGroupIsAConditionAndStopsNothing(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	s.apply(member("web", listening(port)))
	s.awaitCondition("web", "Accepted", "GroupNotFound")
	s.apply(group("envoy-replica-count: 3, " + template(edition("one"))))
	s.envoy("web")
	s.awaitProgrammed("web")
	s.awaitLastGood("web", "")
	s.awaitReplicas("web", 3)

	s.kubectl("delete", "lbsg", "edge")
	s.awaitCondition("web", "Accepted", "GroupNotFound")
	s.addBackend("web", httpBackend(t, "a"))
	awaitAnswer(t, port, "a", "one")
	s.awaitReplicas("web", 3)
}

func TestSecretsAreAwaitedAndRotated(t *testing.T) {
	s, port, authority := newSite(t), testkit.FreePort(t), xdstest.NewAuthority(t)
	s.apply(group(template(edition("one")+tlsSuffix, "web-tls")), member("web", listening(port)))
	s.awaitCondition("web", "Accepted", "SecretNotFound")
	s.storeCertificate(authority, "web-tls", "first")
	s.awaitCondition("web", "Accepted", "Accepted")
	s.envoy("web")
	awaitCertificate(t, port, authority, "first")
	s.awaitLastGood("web", "")

	// A template that names a Secret too early waits for it, and the old one still rotates.
	s.apply(group(template(edition("two")+tlsSuffix, "next-tls")))
	s.awaitCondition("web", "Accepted", "SecretNotFound")
	s.storeCertificate(authority, "web-tls", "rotated")
	awaitCertificate(t, port, authority, "rotated")
	s.storeCertificate(authority, "next-tls", "next")
	awaitCertificate(t, port, authority, "next")
	s.awaitProgrammed("web")
}
