package marin3r_test

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func testExample(s *site) {
	const path = "../../examples/envoyconfig.yaml"
	example, err := os.ReadFile(path)
	must(s.T, err)
	page, err := os.ReadFile("../../docs/envoyconfig.md")
	must(s.T, err)
	must(s.T, equal("the page shows the example", strings.Contains(string(page), string(example)), true))

	s.backend("one")
	s.kubectl(strings.Replace(string(example), "0.0.0.0, port_value: 8080", fmt.Sprint("127.0.0.1, port_value: ", s.port), 1), "apply", "-f", "-")
	s.generation = 1
	s.envoy()
	s.Await(s.T, map[string]string{"http://web.example/": "one"})
	version := s.awaitStatus(settled, condition("CacheOutOfSync", ""), condition("RollbackFailed", "")).DesiredVersion
	row := strings.Fields(s.kubectl("", "get", "ec", "--no-headers"))
	must(s.T, equal("the row", row[:7], []string{"gateway", "gateway", "v3", version, version, "InSync", "True"}))

	render := exec.Command(testenv.Pennant(s.T), "render", "-f", "-")
	render.Stdin = strings.NewReader(string(example) + `---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: web, labels: {kubernetes.io/service-name: web}},
 addressType: IPv4, ports: [{name: http, port: 80}], endpoints: [{addresses: [192.0.2.7]}]}`)
	if output, err := render.CombinedOutput(); err != nil || !strings.Contains(string(output), "envoyconfig/default/gateway") || !strings.Contains(string(output), "192.0.2.7") {
		s.Errorf("pennant render: %v\n%s", err, output)
	}
}

// testAllTypes makes one request that succeeds only if each of the eight types is at work.
func testAllTypes(s *site, f form, flags ...string) {
	backend := (&webtest.Backend{Name: "one"}).Start(s.T)
	chain, _ := s.certificate("site")
	scoped := fmt.Sprintf(`scoped_routes: {name: scopes, scope_key_builder: {fragments: [{header_value_extractor: {name: x-scope, index: 0}}]},
    rds_config_source: %[1]s, scoped_rds: {scoped_rds_config_source: %[1]s}}`, overADS)
	discovered := fmt.Sprintf("{name: script, config_discovery: {config_source: %s, type_urls: [%sfilters.http.lua.v3.Lua]}},", overADS, extensions)
	s.editIn(f,
		listener(s.port, scoped, discovered, secured("")), siteSecret, webCluster,
		entry{kind: "scopedRoute", value: "{name: blue, route_configuration_name: web, key: {fragments: [{string_key: blue}]}}"},
		entry{kind: "route", value: `{name: web, virtual_hosts: [{name: all, domains: ["*"], routes: [
  {match: {prefix: /, runtime_fraction: {runtime_key: open, default_value: {numerator: 0}}}, route: {cluster: web}}]}]}`},
		entry{kind: "runtime", value: "{name: runtime, layer: {open: 100}}"},
		entry{kind: "endpoint", value: fmt.Sprintf(`{cluster_name: web, endpoints: [{lb_endpoints: [
  {endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: %d}}}}]}]}`, backend.Address.Port())},
		entry{kind: "extensionConfig", value: fmt.Sprintf(`{name: script, typed_config: {"@type": %sfilters.http.lua.v3.Lua, default_source_code: {
  inline_string: "function envoy_on_request(r) r:headers():add('x-script', '{{.NotATemplate}} <&>') end"}}}`, extensions)})
	s.envoy(flags...)

	testkit.Eventually(s.T, func() error {
		a := s.Get("https://web.example/", "x-scope: blue")
		return errors.Join(equal("the outcome", a.Outcome(), "one"), equal("x-script", a.Seen.Header.Get("x-script"), "{{.NotATemplate}} <&>"))
	})
	must(s.T, equal("another scope", s.Get("https://web.example/", "x-scope: red").Outcome(), "404"))
	s.awaitCertificate(chain)

	shown := s.awaitRevision(s.awaitStatus(settled).DesiredVersion, isPublished)
	var types []string
	for _, item := range shown.Spec.Resources {
		if item.Type == marin3r.Secret || item.Value.Raw[0] == '{' {
			types = append(types, string(item.Type))
		}
	}
	slices.Sort(types)
	must(s.T, equal("the revision's objects", strings.Join(types, " "), "cluster endpoint extensionConfig listener route runtime scopedRoute secret"))
}

func (s *site) awaitCertificate(chain []byte) {
	s.Helper()
	testkit.Eventually(s.T, func() error {
		conn, err := s.Dial("https://web.example/")
		if err != nil {
			return err
		}
		return errors.Join(conn.Close(), equal("the certificate", conn.Certificate, string(chain)))
	})
}

// testChurn changes each kind of source under a fleet.
func testChurn(s *site) {
	injector := fmt.Sprintf(`{name: injector, typed_config: {"@type": %[1]sfilters.http.credential_injector.v3.CredentialInjector, credential: {name: generic,
    typed_config: {"@type": %[1]shttp.injected_credentials.generic.v3.Generic, credential: {name: token, sds_config: %[2]s}}}}},`, extensions, overADS)
	var hidden []string
	rotate := func(round string) {
		backend := s.backend(round)
		chain, key := s.certificate("site")
		trusted, trustedKey := s.certificate("ca")
		s.put(&corev1.Secret{ObjectMeta: s.named("tokens"), Data: map[string][]byte{"web": []byte("token-of-" + round)}})
		pair, err := tls.X509KeyPair(trusted, trustedKey)
		must(s.T, err)
		s.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
		hidden = append(hidden, "token-of-"+round, fmt.Sprint(":", backend.Address.Port()))
		for _, data := range [][]byte{chain, key, trusted} {
			hidden = append(hidden, strings.Split(string(data), "\n")[2], base64.StdEncoding.EncodeToString(data)[100:160])
		}
		if s.generation == 0 {
			s.edit(listener(s.port, byRDS, injector, secured(trustingCA)), routes("good"), webCluster, webSlices, siteSecret, caSecret,
				entry{kind: "secret", generated: "generateFromOpaqueSecret: {name: tokens, key: web, alias: token}"})
			s.envoy()
		}
		testkit.Eventually(s.T, func() error {
			a := s.Get("https://web.example/")
			return errors.Join(equal("the outcome", a.Outcome(), round), equal("the token", a.Seen.Header.Get("Authorization"), "token-of-"+round))
		})
		s.awaitCertificate(chain)
	}

	rotate("first")
	before, formerClient := s.awaitStatus(settled), s.Client
	shownBefore := s.awaitRevision(before.DesiredVersion, isPublished)
	rotate("second")
	formerClient.Await(s.T, map[string]string{"https://web.example/": webtest.Closed})
	after := s.awaitStatus(settled, func(now *marin3r.EnvoyConfigStatus) error {
		return equal("the counter has risen", now.SnapshotVersion > before.SnapshotVersion && now.SnapshotHash != before.SnapshotHash, true)
	})
	shown, stored := s.revisions()
	must(s.T, errors.Join(equal("revisions", after.ConfigRevisions, before.ConfigRevisions), equal("objects", []int{len(shown), len(stored)}, []int{1, 1})))
	must(s.T, equal("the revision's resourceVersion", shown[0].ResourceVersion, shownBefore.ResourceVersion))
	spec, err := json.Marshal(shown[0].Spec)
	must(s.T, err)
	all := strings.ReplaceAll(string(spec)+string(stored[0].Data.Raw), fmt.Sprint(":", s.port), "")
	for _, text := range hidden {
		if strings.Contains(all, text) {
			s.Errorf("a revision holds %q", text)
		}
	}
}

func testMissingSources(s *site) {
	s.edit(s.plain("first")...)
	s.envoy()
	s.awaitStatus(state(marin3r.InSync), condition("Programmed", "True/Programmed"),
		condition("Accepted", "False/ServiceNotFound", "spec.resources[3]: no EndpointSlice matches"))
	s.Await(s.T, map[string]string{"http://web.example/": "503"})
	s.backend("one")
	s.awaitStatus(settled)

	s.Log("a new listener that lacks its Secret holds back no other edit")
	securePort := testkit.FreePort(s.T)
	s.HTTPS = testenv.Loopback(securePort)
	secure := listener(securePort, byRDS, "", secured(""))
	s.edit(s.plain("second", secure, siteSecret)...)
	s.awaitAnswer("second", "one")
	s.awaitStatus(state(marin3r.InSync), condition("Accepted", "False/SecretNotFound", "spec.resources[5]", "/site does not exist"))
	chain, _ := s.certificate("site")
	s.awaitCertificate(chain)
	good := s.awaitStatus(settled)

	s.Log("an edit that would take a working listener's certificate away waits for its Secret")
	secure.value = strings.Replace(secure.value, "name: site", "name: next", 1)
	s.edit(s.plain("third", secure, entry{kind: "secret", generated: "generateFromTlsSecret: next"})...)
	s.awaitStatus(state(marin3r.Rollback), publishes(good.DesiredVersion), condition("Accepted", "False/SecretNotFound", "/next does not exist"))
	s.backend("two")
	s.awaitAnswer("second", "two")
	s.awaitCertificate(chain)
	chain, _ = s.certificate("next")
	s.awaitCertificate(chain)
	s.awaitStatus(settled, taints(0))
}

// corrupt returns a PEM block that holds no certificate.
func corrupt(blockType string) string {
	return fmt.Sprintf("-----BEGIN %[1]s-----\nAAAA\n-----END %[1]s-----\n", blockType)
}

// testRejectedSecret edits a listener while Envoy rejects a secret that it uses.
func testRejectedSecret(s *site, flags ...string) {
	s.backend("one")
	s.certificate("site")
	trusted, key := s.certificate("ca")
	edit := func(chain string) {
		s.edit(listener(s.port, byRDS, "", chain+secured(trustingCA)), routes("good"), webCluster, webSlices, siteSecret, caSecret)
	}
	trust := func(more string) { s.putTLS("ca", append(slices.Clip(trusted), more...), key) }
	edit("")
	proxy := s.envoy(flags...)
	good := s.awaitStatus(settled)

	for block, want := range map[string]string{corrupt("CERTIFICATE"): "number 2", "-----BEGIN CERTIFICATE-----\nAA": "cut short"} {
		trust(block)
		s.awaitStatus(state(marin3r.InSync), condition("Accepted", "False/InvalidSecret", want))
	}

	trust(corrupt("TRUSTED CERTIFICATE")) // which only Envoy reads
	s.awaitStatus(state(marin3r.Rejected), condition("Programmed", "False/Rejected", "secret: ", "trusted CA"), taints(0), publishes(good.DesiredVersion))
	edit("name: edited,")
	proxy.AwaitStat("listener_manager.lds.update_rejected", 1)
	s.awaitStatus(recorded, state(marin3r.Rejected), taints(0), lastGood(good.LastGood))
	trust("")
	s.awaitStatus(settled, taints(0))
	proxy.AwaitStat("listener_manager.listener_modified", 1)
}

// testRejectedEndpoints edits nothing but written-out endpoints, last in a way that only Envoy refuses.
func testRejectedEndpoints(s *site) {
	edit := func(backend, more string) {
		s.edit(listener(s.port, byRDS, "", ""), routes("good"), webCluster, entry{kind: "endpoint", value: fmt.Sprintf(`{cluster_name: web, %s endpoints: [{lb_endpoints: [
  {endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: %d}}}}]}]}`, more, s.backend(backend).Address.Port())})
	}
	edit("one", "")
	proxy := s.envoy()
	s.awaitStatus(settled)
	edit("two", "")
	s.awaitAnswer("good", "two")
	good := s.awaitStatus(recorded, func(now *marin3r.EnvoyConfigStatus) error { return lastGood(now.Revisions[len(now.Revisions)-1])(now) })

	s.Log("a rejection of anything else neither taints nor demotes them")
	proxy.Kill()
	squatter, err := net.Listen("tcp", testenv.Loopback(s.port))
	must(s.T, err)
	proxy = s.envoy()
	s.awaitStatus(condition("Programmed", "False/Rejected", "cannot bind"), publishes(good.DesiredVersion), taints(0), lastGood(good.LastGood))
	proxy.Kill()
	must(s.T, squatter.Close())
	proxy = s.envoy()
	s.awaitStatus(condition("Ready", "True/Ready"))

	edit("three", "policy: {drop_overloads: [{category: a}, {category: b}]},")
	s.awaitStatus(recorded, state(marin3r.Rejected), condition("Programmed", "False/Rejected", "endpoint: ", "drop_overloads"), taints(0), lastGood(good.LastGood))

	s.Log("endpoints that Pennant knows to be bad leave a fresh Envoy on the last good ones")
	s.edit(listener(s.port, byRDS, "", ""), routes("good"), webCluster, entry{kind: "endpoint", value: `{cluster_name: web, endpoints: [{lb_endpoints: [
  {endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: 1, resolver_name: nonesuch}}}}]}]}`})
	s.awaitStatus(state(marin3r.Rollback), publishes(good.DesiredVersion), condition("Accepted", "False/InvalidSpec", "nonesuch"))
	proxy.Kill()
	s.envoy()
	s.awaitAnswer("good", "two")
}
