package metrics_test

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

const (
	connected, stale = "pennant_xds_connected_proxies", "pennant_xds_stale_proxies"
	rejecting        = "pennant_xds_rejecting_proxies"
	pushes, nacks    = `pennant_xds_pushes_total{type="cluster"}`, `pennant_xds_nacks_total{type="cluster"}`
	acks, ackSeconds = `pennant_xds_change_to_ack_seconds_count{type="cluster"}`, `pennant_xds_change_to_ack_seconds_sum{type="cluster"}`
	readyConfigs     = `pennant_fleets{kind="envoyconfig",ready="true"}`
	unreadyConfigs   = `pennant_fleets{kind="envoyconfig",ready="false"}`
	unwritten        = `pennant_status_oldest_unwritten_seconds{kind="envoyconfig"}`
)

// TestMonitoring's steps build on one another.
func TestMonitoring(t *testing.T) {
	w := newWorld(t)
	_ = t.Run("at rest", w.testAtRest) &&
		t.Run("certificates", w.testCertificates) &&
		t.Run("a rejection", w.testRejection) &&
		t.Run("a frozen proxy", w.testFrozenProxy) &&
		t.Run("refused status", w.testRefusedStatus) &&
		t.Run("more fleets", w.testMoreFleets) &&
		t.Run("names", w.testNames) &&
		t.Run("profiles", w.testProfiles) &&
		t.Run("JSON logs", w.testJSONLogs) &&
		t.Run("no keys", w.testNoKeys)
}

func (w *world) testAtRest(t *testing.T) {
	s := w.replica.await(t, readyConfigs, is(1))
	for series, value := range map[string]float64{
		"pennant_ready": 1, "pennant_leader": 1, "pennant_api_server_cut_off": 0, "pennant_broken_watches": 0,
		connected: 1, stale: 0, rejecting: 0, pushes: 1, nacks: 0, acks: 0, unreadyConfigs: 0,
	} {
		s.want(t, series, is(value))
	}
	s.want(t, `pennant_api_writes_total{result="stored"}`, above(0))
	w.replica.await(t, "pennant_status_lag_seconds_count", above(0))
	w.replica.await(t, `pennant_fleets{kind="contour",ready="false"}`, is(1)) // No Pod runs here.

	s = w.relay.await(t, pushes, above(0))
	s.want(t, connected, is(1))
	s.want(t, "pennant_relay_unfed", is(0))
}

func (w *world) testCertificates(t *testing.T) {
	expiryOf := func(namespace, name string) float64 {
		block, _ := pem.Decode(w.secret(t, namespace, name).Data[corev1.TLSCertKey])
		certificate, err := x509.ParseCertificate(block.Bytes)
		must(t, err)
		return float64(certificate.NotAfter.Unix())
	}
	expiry := func(use string) string {
		return `pennant_certificate_expiry_timestamp_seconds{certificate="` + use + `"}`
	}
	web, relays, envoys := expiryOf("default", "web-envoyconfig"), expiryOf("projectcontour", "contourcert"), expiryOf("projectcontour", "envoycert")

	s := w.replica.await(t, expiry("fleet"), is(min(web, relays, envoys)))
	s.want(t, expiry("ca"), is(expiryOf("pennant-system", "pennant-ca")))
	s.want(t, expiry("client"), is(web))
	s.want(t, expiry("server"), above(float64(time.Now().AddDate(0, 0, 89).Unix())))
	for _, use := range []string{"ca", "server", "fleet", "client"} {
		s.want(t, `pennant_certificate_life_left_ratio{certificate="`+use+`"}`, above(0.99))
	}
	s = w.relay.scrape(t)
	s.want(t, expiry("server"), is(relays))
	s.want(t, expiry("client"), is(envoys))

	// Nobody renews a user's copies, so they must raise no alert.
	for _, original := range []*corev1.Secret{
		w.secret(t, "default", "web-envoyconfig"), w.secret(t, "projectcontour", "contourcert"), w.secret(t, "projectcontour", "envoycert"),
	} {
		duplicate := original.DeepCopy()
		duplicate.Name, duplicate.ResourceVersion = original.Name+"-copy", ""
		must(t, w.Client.Create(t.Context(), duplicate))
		// Expiry is in whole seconds.
		testkit.Eventually(t, func() error {
			if expiryOf(original.Namespace, original.Name) > max(web, relays, envoys) {
				return nil
			}
			return errors.Join(errors.New("it is not renewed yet"), w.Client.Delete(t.Context(), w.secret(t, original.Namespace, original.Name)))
		})
	}
	w.replica.await(t, expiry("fleet"), above(max(web, relays, envoys)))
}

func (w *world) testRejection(t *testing.T) {
	w.Kubectl(t, "", "wait", "envoyconfig/web", "--for", "jsonpath={.status.lastGood}", "--timeout", "2m")
	w.moveBackend(t, "not-an-address") // Only Envoy knows that a static cluster cannot have a host name.
	w.replica.await(t, nacks, is(1))
	// The rollback is a change like any other.
	w.replica.await(t, acks, is(1))
	w.replica.await(t, rejecting, is(0)).want(t, pushes, is(3))
}

func (w *world) testFrozenProxy(t *testing.T) {
	before := w.replica.scrape(t)
	must(t, syscall.Kill(w.envoy.PID(), syscall.SIGSTOP))
	edited := time.Now()
	w.moveBackend(t, "127.0.0.2")
	s := w.replica.await(t, stale, is(1))
	s.want(t, acks, is(before[acks]))
	s.want(t, connected, is(1))

	must(t, syscall.Kill(w.envoy.PID(), syscall.SIGCONT))
	s = w.replica.await(t, acks, is(before[acks]+1))
	if took, most := s[ackSeconds]-before[ackSeconds], time.Since(edited).Seconds(); took < 10 || took > most {
		t.Errorf("the change took %.1f s to be accepted, want 10 to %.1f", took, most)
	}
	w.replica.await(t, stale, is(0))
	w.replica.await(t, readyConfigs, is(1))
}

// testRefusedStatus takes a right from the replica for a while.
func (w *world) testRefusedStatus(t *testing.T) {
	const refused, lag = `pennant_api_writes_total{result="refused"}`, "pennant_status_lag_seconds_sum"
	var roles rbacv1.ClusterRoleList
	must(t, w.Client.List(t.Context(), &roles))
	var role *rbacv1.ClusterRole
	var resource *string
	for i, r := range roles.Items {
		for _, rule := range r.Rules {
			if k := slices.Index(rule.Resources, "envoyconfigs/status"); k >= 0 && slices.Contains(rule.Verbs, "patch") {
				role, resource = &roles.Items[i], &rule.Resources[k]
			}
		}
	}
	if role == nil {
		t.Fatal("no role lets Pennant write an EnvoyConfig's status")
	}
	grant := func(name string) {
		*resource = name
		updated := role.DeepCopy()
		must(t, w.Client.Update(t.Context(), updated))
		role.ResourceVersion = updated.ResourceVersion
	}

	before := w.replica.await(t, unwritten, is(0))
	grant("nothing")
	testkit.Eventually(t, func() error {
		if answer, _ := w.TryKubectl(t, "", "auth", "can-i", "patch", "envoyconfigs", "--subresource", "status", "--kubeconfig", w.rights); !strings.HasPrefix(answer, "no") {
			return fmt.Errorf("kubectl auth can-i says %q", answer)
		}
		return nil
	})
	w.moveBackend(t, "127.0.0.3")
	w.replica.await(t, refused, above(before[refused]))
	w.replica.await(t, unwritten, above(0.5))

	grant("envoyconfigs/status")
	w.replica.await(t, lag, above(before[lag]+0.5))
	w.replica.await(t, unwritten, is(0))
	w.replica.await(t, readyConfigs, is(1))
}

func (w *world) testMoreFleets(t *testing.T) {
	before := w.replica.scrape(t)
	// One of them has a key that does not match its certificate, which status has to explain.
	chain, _ := webtest.Certificate(t, "one.example")
	_, key := webtest.Certificate(t, "other.example")
	w.createTLS(t, "mismatched", chain, key)
	manifests := fmt.Sprintf(idleManifest, "mismatched", "mismatched")
	for i := range 4 {
		manifests += fmt.Sprintf(idleManifest, fmt.Sprint("idle-", i), "site")
	}
	w.apply(t, manifests)
	w.replica.await(t, unreadyConfigs, is(5))
	second := w.FleetEnvoy(t, "envoyconfig/default/idle-0", w.replica.XDS)
	if diff := cmp.Diff(before.own(), w.replica.await(t, connected, is(2)).own()); diff != "" {
		t.Errorf("the series have changed (-before +after):\n%s", diff)
	}

	second.Kill()
	w.replica.await(t, connected, is(1))
	w.Kubectl(t, "", "delete", "envoyconfig", "idle-0", "idle-1")
	w.replica.await(t, unreadyConfigs, is(3))
}

func (w *world) testNames(t *testing.T) {
	both := w.replica.scrape(t)
	maps.Copy(both, w.relay.scrape(t))
	checkNames(t, both)
}

func (w *world) testProfiles(t *testing.T) {
	const path = "/debug/pprof/goroutine?debug=1"
	if status, body := get(t, w.pprof, path); status != http.StatusOK || !strings.Contains(body, "goroutine profile") {
		t.Errorf("--pprof-address answers %d: %.200s", status, body)
	}
	for _, address := range []string{w.replica.metrics, w.replica.Health, w.relay.metrics} {
		if status, _ := get(t, address, path); status != http.StatusNotFound {
			t.Errorf("%s answers %d for a profile", address, status)
		}
	}
}
