package integration_test

import (
	"crypto/x509/pkix"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/test/testkit"
)

// unloadable is a listener that is valid by Envoy's API, and that Envoy rejects: its script does not parse.
func unloadable(name string) string {
	return strings.Replace(edition(name), "http_filters: [", `http_filters: [{name: lua, typed_config: {
        "@type": type.googleapis.com/envoy.extensions.filters.http.lua.v3.Lua, default_source_code: {inline_string: "oops("} } }, `, 1)
}

// takenPort returns a port that Envoy cannot bind, until release is called.
func takenPort(t *testing.T) (port int, release func()) {
	t.Helper()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	release = func() { _ = taken.Close() }
	t.Cleanup(release)
	return taken.Addr().(*net.TCPAddr).Port, release
}

func (s *site) awaitAccepted(member, not string) (revision string) {
	s.t.Helper()
	return await(s, member, &epicv1.LoadBalancer{}, func(lb *epicv1.LoadBalancer) error {
		if lb.Status.AcceptedRevision == not {
			return fmt.Errorf("the accepted revision is still %q", not)
		}
		return nil
	}).Status.AcceptedRevision
}

func TestARejectedTemplateIsRolledBackAndStaysSoAfterARestart(t *testing.T) {
	eachVariant(t, func(t *testing.T, flags ...string) {
		s, port, a, b := newSite(t), testkit.FreePort(t), httpBackend(t, "a"), httpBackend(t, "b")
		s.apply(group(template(edition("good"))), member("web", listening(port)), member("idle", listening(1001)))
		s.addBackend("web", a)
		proxy := s.envoy("web", flags...)
		awaitAnswer(t, port, "a", "good")
		good := s.awaitAccepted("web", "")

		underLoad(t, port, func() {
			s.apply(group(template(unloadable("bad"))))
			lb := s.awaitCondition("web", "Programmed", "RolledBack")
			expectContains(t, meta.FindStatusCondition(lb.Status.Conditions, "Programmed").Message, "script load error")
			expectContains(t, s.awaitEvent("LoadBalancer", "web", "RolledBack"), "script load error")
			if len(lb.Status.Taints) != 1 || lb.Status.LastGood.Revision != good {
				t.Errorf("want one taint and the last good revision %s: %+v", good, lb.Status)
			}
		})
		if idle := s.awaitCondition("idle", "Programmed", "NoProxies"); len(idle.Status.Taints) > 0 {
			t.Errorf("another member of the template has the taints %v", idle.Status.Taints)
		}
		expectContains(t, s.kubectl("get", "lbsg", "edge", "-o", "jsonpath={.spec}"), "oops(")

		// Neither process remembers anything now.
		s.Kill()
		proxy.Stop()
		s.Start()
		fresh := s.envoy("web", flags...)
		awaitAnswer(t, port, "a", "good")
		s.addBackend("web", b)
		s.removeBackend("web", a)
		awaitAnswer(t, port, "b", "good")
		if rejections := fresh.Stat("listener_manager.lds.update_rejected"); rejections > 0 {
			t.Errorf("the fresh Envoy rejected %d updates", rejections)
		}

		s.apply(group(template(edition("mended"))))
		awaitAnswer(t, port, "b", "mended")
		s.awaitProgrammed("web")
		s.awaitAccepted("web", good)
	})
}

func TestARejectedPortIsRolledBackUntilItIsRetried(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	taken, release := takenPort(t)
	s.apply(group(template(edition("one"))), member("web", listening(port)))
	s.addBackend("web", httpBackend(t, "a"))
	s.envoy("web")
	s.awaitAccepted("web", "")

	s.apply(member("web", listening(taken)))
	s.awaitCondition("web", "Ready", "RolledBack")
	expectContains(t, s.awaitEvent("LoadBalancer", "web", "Rejected"), "cannot bind")
	awaitAnswer(t, port, "a", "one")

	release()
	s.kubectl("annotate", "lb", "web", "pennant.dev/retry=1")
	awaitAnswer(t, taken, "a", "one")
	if lb := s.awaitCondition("web", "Programmed", "Programmed"); len(lb.Status.Taints) > 0 {
		t.Errorf("the taints %v are left", lb.Status.Taints)
	}
}

func TestATemplateThatPassedForGoodWithNoProxyGivesWayToTheAcceptedOne(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	s.apply(group(template(edition("good"))), member("web", listening(port)))
	s.addBackend("web", httpBackend(t, "a"))
	proxy := s.envoy("web")
	good := s.awaitAccepted("web", "")
	proxy.Stop()
	s.awaitCondition("web", "Programmed", "NoProxies")
	s.apply(group(template(unloadable("bad"))))
	s.awaitLastGood("web", good)

	s.envoy("web")
	awaitAnswer(t, port, "a", "good")
	s.awaitCondition("web", "Programmed", "RolledBack")
}

func TestBadEditsEvictNeitherTheLastGoodRevisionNorMakeCopies(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	s.apply(group(template(edition("good"))), member("web", listening(port)), member("twin", listening(testkit.FreePort(t))))
	s.addBackend("web", httpBackend(t, "a"))
	proxy := s.envoy("web")
	s.envoy("twin")
	good := s.awaitAccepted("web", "")
	s.awaitAccepted("twin", "")

	var history []string
	for i := range 12 {
		s.apply(group(template(unloadable(fmt.Sprint("bad-", i)))))
		s.awaitCondition("twin", "Programmed", "RolledBack")
		history = s.awaitCondition("web", "Programmed", "RolledBack").Status.Revisions
	}
	if len(history) != 10 || history[0] != good {
		t.Errorf("the history is %v, want ten that begin with %s", history, good)
	}
	testkit.Eventually(t, func() error {
		var revisions appsv1.ControllerRevisionList
		if err := s.Client.List(t.Context(), &revisions, client.InNamespace(s.namespace)); err != nil {
			return err
		}
		if len(revisions.Items) != 10 || !slices.ContainsFunc(revisions.Items, func(r appsv1.ControllerRevision) bool { return r.Name == good }) {
			return fmt.Errorf("there are %d revisions, want 10 with %s", len(revisions.Items), good)
		}
		return nil
	})
	proxy.Stop()
	s.envoy("web")
	awaitAnswer(t, port, "a", "good")
}

func TestAPortThatPassedForGoodWithNoProxyGivesWayToTheAcceptedOne(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	taken, _ := takenPort(t)
	s.apply(group(template(edition("one"))), member("web", listening(port)))
	s.addBackend("web", httpBackend(t, "a"))
	proxy := s.envoy("web")
	s.awaitAccepted("web", "")
	proxy.Stop()
	s.awaitCondition("web", "Programmed", "NoProxies")
	awaitGoodPort := func(want int) *epicv1.LoadBalancer {
		return await(s, "web", &epicv1.LoadBalancer{}, func(lb *epicv1.LoadBalancer) error {
			if got := lb.Status.LastGood.PublicPorts[0].Port; int(got) != want {
				return fmt.Errorf("the last good port is %d, want %d", got, want)
			}
			return nil
		})
	}
	s.apply(member("web", listening(taken)))
	awaitGoodPort(taken)

	s.envoy("web")
	awaitAnswer(t, port, "a", "one")
	s.awaitCondition("web", "Programmed", "RolledBack")
	if lb := awaitGoodPort(port); len(lb.Status.Taints) != 1 || lb.Status.Accepted != nil {
		t.Errorf("want one taint, and no second copy of the ports: %+v", lb.Status)
	}
}

func TestARejectedBackendOrSecretTaintsNoTemplate(t *testing.T) {
	s, port, second := newSite(t), testkit.FreePort(t), httpBackend(t, "b")
	// Envoy takes one category of drops at most.
	endpoints := endpointsEntry + "\n{{if gt (len .Endpoints) 1}}policy: {drop_overloads: [{category: a}, {category: b}]}{{end}}"
	const trusting = `
transport_socket_matches:
- name: unused
  match: {never: true}
  transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
      common_tls_context: {validation_context_sds_secret_config: {name: ca, sds_config: {ads: {}, resource_api_version: V3} } }`
	edit := func(name, timeout string) {
		s.apply(group(fmt.Sprintf(`envoy-template: {resources: [{type: cluster, value: %q}, {type: endpoint, value: %q}, {type: listener, value: %q},
  {type: secret, generateFromTlsSecret: ca, blueprint: validationContext}]}`, clusterEntry+trusting+"\nconnect_timeout: "+timeout, endpoints, edition(name))))
	}
	certificate, key := xdstest.PEM(t, xdstest.NewAuthority(t).Issue(t, pkix.Name{CommonName: "ca"}, time.Hour))
	edit("good", "1s")
	s.apply(tlsSecret("ca", certificate, key), member("web", listening(port)))
	s.addBackend("web", httpBackend(t, "a"))
	proxy := s.envoy("web")
	good := s.awaitAccepted("web", "")
	expectUntainted := func(reason, message string) {
		t.Helper()
		lb := s.awaitCondition("web", "Programmed", reason)
		expectContains(t, meta.FindStatusCondition(lb.Status.Conditions, "Programmed").Message, message)
		if len(lb.Status.Taints) > 0 || lb.Status.LastGood.Revision != good {
			t.Fatalf("want no taint, and the last good revision %s: %+v", good, lb.Status)
		}
	}

	s.addBackend("web", second)
	expectUntainted("Rejected", "drop_overloads")
	s.removeBackend("web", second)
	expectUntainted("Programmed", "")

	s.apply(tlsSecret("ca", certificate+"-----BEGIN TRUSTED CERTIFICATE-----\nAAAA\n-----END TRUSTED CERTIFICATE-----\n", key))
	expectUntainted("Rejected", "trusted CA")
	edit("edited", "2s")
	proxy.AwaitStat("cluster_manager.cds.update_rejected", 1)
	expectUntainted("Rejected", "trusted CA")
	s.apply(tlsSecret("ca", certificate, key))
	good = s.awaitAccepted("web", good)
	expectUntainted("Programmed", "")
	awaitAnswer(t, port, "a", "edited")
}
