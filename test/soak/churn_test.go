//go:build e2e

package soak_test

import (
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

const (
	// Every so many rounds, Envoys reject an edit.
	rejectionCycle = 4
	// Every so many, an Envoy is killed and a passing fleet has a fault. That is
	// rare because client-go remembers the last 4,096 Events, which is no leak.
	longestCycle = 2 * rejectionCycle

	visitorsOfEachStandingFleet = 4
)

func memberConditions(lb *epicv1.LoadBalancer) []metav1.Condition { return lb.Status.Conditions }

func configConditions(ec *marin3rv1alpha1.EnvoyConfig) []metav1.Condition {
	return ec.Status.Conditions
}

// playRound changes some of everything, under names that no round has had, and sees each change arrive.
func (w *world) playRound() {
	w.round++
	name := fmt.Sprintf("round-%06d", w.round)
	if w.round%rejectionCycle == 0 {
		w.edit(name+"-broken", brokenScript)
		awaitProgrammed(w, "web", &epicv1.LoadBalancer{}, memberConditions, "RolledBack")
		awaitProgrammed(w, "raw", &marin3rv1alpha1.EnvoyConfig{}, configConditions, "RolledBack")
	}
	standing := []*standingFleet{w.balancer, w.gateway, w.edge, w.raw}
	if w.round%longestCycle == 1 {
		f := standing[w.round/longestCycle%len(standing)]
		f.envoy.Kill()
		f.startEnvoy(w.t)
	}
	w.edit(name, soundScript)
	for _, f := range standing {
		for range visitorsOfEachStandingFleet {
			defer w.visit(f.server, f.credentials, nil)()
		}
	}
	w.reroute(name)
	w.passFleets(name)
}

// edit changes the template of one standing fleet, and the spec of another.
func (w *world) edit(edition, script string) {
	w.apply(templatedGroup("templated", w.balancer.port, edition, script), envoyConfig("raw", w.raw.port, edition, script))
}

// reroute replaces the standing fleets' endpoints, routes and Secrets.
func (w *world) reroute(name string) {
	backend, port := w.backend().Name, w.backend().Address.Port()
	w.apply(service("app", port), w.certificate("raw"))
	earlier := w.routed
	w.routed = w.apply(remoteEndpoint(name, "web", port), gwRoute(name, "gw", port), service(name, port), w.certificate(name), ingress(name))
	w.remove(earlier)

	w.gateway.client().Await(w.t, map[string]string{"http://" + name + ".example/": backend})
	webtest.Client{HTTPS: testenv.Loopback(w.httpsPort)}.Await(w.t, map[string]string{"https://" + name + ".example/": backend})
	for _, f := range []*standingFleet{w.balancer, w.raw} {
		testkit.Eventually(w.t, func() error {
			answer := f.client().Get("http://any.example/")
			if got := answer.Header.Get("X-Edition"); answer.Outcome() != backend || got != name {
				return fmt.Errorf("port %d gives %s through %q, want %s through %q", f.port, answer.Outcome(), got, backend, name)
			}
			return nil
		})
	}
}

// passFleets makes a fleet of each kind, and deletes it. Of each one's proxies,
// some leave before it goes and some after.
func (w *world) passFleets(round string) {
	lb, gw, ec, port := "lb-"+round, "gw-"+round, "ec-"+round, w.backend().Address.Port()
	objects := w.apply(
		contour(round, passingSite, 8080, 8443),
		loadBalancer(lb, "addressed", 80), remoteEndpoint(lb, lb, port),
		gwProxy(gw, "plain", 80), gwRoute(gw, gw, port),
		w.certificate(ec), envoyConfig(ec, 8080, round, soundScript), envoyDeployment(ec))

	var verdict error
	if w.round%longestCycle == 0 {
		verdict = errors.New("refused in " + round)
	}
	for _, f := range []struct {
		site, secret string
		verdict      error
	}{
		{namespace, lb + "-envoy", verdict},
		{namespace, gw + "-gwproxy", nil},
		{namespace, ec + "-envoyconfig", nil},
		{namespace, "marin3r-envoydeployment-" + ec, nil},
		{passingSite, "envoycert", nil},
	} {
		w.fleets++
		credentials := testenv.ClientTLS(w.t, w.AwaitSecret(w.t, f.site, f.secret), pki.ServerName)
		w.visit(w.processes[w.round%2], credentials, nil)()
		defer w.visit(w.leader, credentials, f.verdict)()
		defer w.visit(w.follower, credentials, f.verdict)()
	}
	if verdict != nil {
		awaitProgrammed(w, lb, &epicv1.LoadBalancer{}, memberConditions, "Rejected", "RolledBack")
	}
	w.remove(objects)
}
