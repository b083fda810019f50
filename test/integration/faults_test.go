package integration_test

import (
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/test/testenv"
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
	s, port, a, b := newSite(t), testenv.FreePort(t), httpBackend(t, "a"), httpBackend(t, "b")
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
	port = testenv.FreePort(t)
	s.apply(member("web", listening(port)))
	awaitAnswer(t, port, "b", "good")

	s.apply(group(template(edition("mended"))))
	awaitAnswer(t, port, "b", "mended")
	mended := s.awaitLastGood("web", good)
	testenv.Eventually(t, func() error {
		var revisions appsv1.ControllerRevisionList
		if err := s.Client.List(t.Context(), &revisions, client.InNamespace(s.namespace)); err != nil {
			return err
		}
		if len(revisions.Items) != 1 || revisions.Items[0].Name != mended {
			return fmt.Errorf("there are %d revisions, want only %s", len(revisions.Items), mended)
		}
		return nil
	})
}

func TestAnEditThatTheTemplateCannotRenderKeepsBackendsFlowing(t *testing.T) {
	s, port := newSite(t), testenv.FreePort(t)
	s.apply(group(template(edition("one")+"\n{{if eq .Port 1001}}oops: true{{end}}")), member("web", listening(port)))
	s.envoy("web")
	s.awaitLastGood("web", "")
	s.apply(member("web", listening(1001)))
	s.awaitCondition("web", "Accepted", "InvalidTemplate")
	s.addBackend("web", httpBackend(t, "a"))
	awaitAnswer(t, port, "a", "one")
}

func TestAMissingGroupIsAConditionAndStopsNothing(t *testing.T) {
	s, port := newSite(t), testenv.FreePort(t)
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
	s, port, authority := newSite(t), testenv.FreePort(t), xdstest.NewAuthority(t)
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

func TestEnvoysRejectionShowsAndClears(t *testing.T) {
	eachVariant(t, func(t *testing.T, flags ...string) {
		taken, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = taken.Close() }()
		s, port := newSite(t), testenv.FreePort(t)
		s.apply(group(template(edition("one"))), member("web", listening(port)))
		proxy := s.envoy("web", flags...)
		s.awaitProgrammed("web")
		s.awaitLastGood("web", "")

		s.apply(member("web", listening(taken.Addr().(*net.TCPAddr).Port)))
		s.awaitCondition("web", "Ready", "Rejected")
		expectContains(t, s.awaitEvent("LoadBalancer", "web", "Rejected"), "cannot bind")

		// Neither a restart nor the proxy's leaving makes it pass for good.
		s.Kill()
		s.Start()
		s.apply(member("marker", listening(1001)))
		s.awaitLastGood("marker", "")
		s.removeRejectingProxy(proxy, port)

		s.envoy("web", flags...)
		s.apply(member("web", listening(port)))
		s.awaitProgrammed("web")
	})
}

func (s *site) removeRejectingProxy(proxy *envoy, goodPort int) {
	s.t.Helper()
	testenv.Eventually(s.t, func() error {
		if strings.Count(s.Log(), "cannot bind") < 2 {
			return errors.New("the restarted replica has not heard the rejection")
		}
		return nil
	})
	proxy.Stop()
	lb := await(s, "web", &epicv1.LoadBalancer{}, func(lb *epicv1.LoadBalancer) error {
		if lb.Status.ConnectedProxies > 0 {
			return errors.New("a proxy is still connected")
		}
		return nil
	})
	if got := s.awaitCondition(lb.Name, "Programmed", "Rejected").Status.LastGood.PublicPorts[0].Port; int(got) != goodPort {
		s.t.Errorf("the last good port is %d, want %d", got, goodPort)
	}
}

func TestCRDsThatArriveLaterArePickedUp(t *testing.T) {
	api := testenv.ClusterWithoutCRDs(t)
	s := &site{APIServer: api, Replica: api.StartReplica(t), t: t, namespace: api.Namespace(t)}
	api.Kubectl(t, run(t, "crds"), "apply", "--server-side", "-f", "-")
	api.Kubectl(t, "", "wait", "crd", "--all", "--for=condition=Established", "--timeout=2m")
	testenv.Eventually(t, func() error {
		_, err := api.TryKubectl(t, group("")+"\n---\n"+member("web", listening(1001)), "-n", s.namespace, "apply", "-f", "-")
		return err
	})
	s.kubectl("wait", "lb/web", "--for=condition=Accepted", "--timeout=2m")
}
