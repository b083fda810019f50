package epic_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

func (w *world) expectPrinted(member string, want ...string) {
	w.T.Helper()
	printed := w.printed(member)
	for _, text := range want {
		if !strings.Contains(printed, text) {
			w.T.Fatalf("%q is not in the configuration of %s:\n%s\nverdicts: %v", text, member, printed, w.Verdicts)
		}
	}
}

func TestOnlyMembersWithoutATemplateFollowTheGroups(t *testing.T) {
	own := template(edsCluster, strings.Replace(tcpProxy, "templated", "mine", 1))
	w := newWorld(t, group(""), member("follower", onePort), member("loner", onePort+", "+own))
	w.expectPrinted("follower", "stat_prefix: TCP-80")

	w.Apply(group(template(edsCluster, tcpProxy)))
	w.expectPrinted("follower", "stat_prefix: templated")
	w.expectPrinted("loner", "stat_prefix: mine")

	w.Apply(group(template(entry("cluster", "{{"))))
	w.ExpectFault("LoadBalancer/loner", "")
	w.ExpectFault("LoadBalancer/follower", "InvalidTemplate", "LBServiceGroup default/edge: spec.envoy-template.resources[0]")
}

func TestABadTemplateIsNamedAndNothingOfItIsServed(t *testing.T) {
	for name, c := range map[string]struct {
		spec    string
		message []string
	}{
		"no parse":     {template(edsCluster, entry("listener", "name: a\naddress: {{if}}")), []string{"resources[1]", "line 2"}},
		"no render":    {template(edsCluster, entry("listener", "\n\nname: {{.Prot}}")), []string{"resources[1]", "line 3", "Prot"}},
		"no decode":    {template(entry("cluster", "name: a\nconnect_timout: 1s")), []string{"resources[0]", "line 2", "connect_timout"}},
		"not valid":    {template(entry("cluster", "name: a\nconnect_timeout: -1s")), []string{"resources[0]", "line 2", "connect_timeout"}},
		"bad backends": {template(edsCluster, assignmentOf("{{range .Endpoints}}{{.Spec.Host}}{{end}}")), []string{"resources[1]", "Host"}},
		"empty":        {"envoy-template: {nodeID: x}", []string{"spec.envoy-template"}},
		"loopback": {
			template(entry("cluster", "name: a\nload_assignment: {cluster_name: a, endpoints: [{lb_endpoints: [{endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: 1} } } }]}]}")),
			[]string{"line 2", "loopback"},
		},
		"loopback beside another address": {
			template(entry("cluster", `{name: a, load_assignment: {cluster_name: a, endpoints: [{lb_endpoints: [{endpoint: {
  address: {socket_address: {address: 10.0.0.1, port_value: 1} }, additional_addresses: [{address: {socket_address: {address: "::1", port_value: 1} } }] } }]}]} }`)),
			[]string{"::1 is a loopback"},
		},
		"foreign secret": {
			"envoy-template: {envoyResources: {secrets: [{name: cert, ref: {name: cert, namespace: other}}]}}",
			[]string{"envoyResources.secrets[0]", "other"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, group(c.spec))
			w.ExpectFault("LBServiceGroup/edge", "InvalidTemplate", append(c.message, "LBServiceGroup default/edge")...)
			w.Apply(member("web", onePort+", "+c.spec))
			w.ExpectFault("LoadBalancer/web", "InvalidTemplate", append(c.message, "LoadBalancer default/web")...)
			if w.snapshot("web") != nil {
				t.Errorf("something is served:\n%s", w.printed("web"))
			}
		})
	}
}

func TestAReferenceToNothingIsRefused(t *testing.T) {
	w := newWorld(t, group(template(edsCluster, tcpProxyTo("eats"))), member("web", onePort))
	w.ExpectFault("LoadBalancer/web", "InvalidTemplate", "TCP-80", "eats")
	w.ExpectFault("LBServiceGroup/edge", "InvalidTemplate", "eats")
}

func TestANameOfTheBootstrapIsRefused(t *testing.T) {
	w := newWorld(t, group(template(entry("cluster", "name: pennant_xds"))), member("web", onePort))
	w.ExpectFault("LoadBalancer/web", "InvalidTemplate", "pennant_xds", "bootstrap")
}

func TestTwoListenersOnOneAddressAreRefused(t *testing.T) {
	w := newWorld(t, group(template(edsCluster, strings.Replace(tcpProxy, "{{.Port}}", "8080", 1))),
		member("web", "upstream-clusters: [east], public-ports: [{port: 80}, {port: 443}]"))
	w.ExpectFault("LoadBalancer/web", "InvalidTemplate", "TCP-443", "TCP-80", "same TCP address 0.0.0.0:8080")
}

func TestAPublicPortWithoutAListenerIsPointedOut(t *testing.T) {
	w := newWorld(t, group(template(edsCluster, tcpProxy)), member("sound", onePort), member("idle", "public-ports: [{port: 80}]"),
		member("astray", onePort+", "+template(edsCluster, strings.Replace(tcpProxy, "{{.Port}}", "8080", 1))),
		member("greedy", onePort+", "+template(edsCluster, strings.Replace(tcpProxy, "{{.Port}}", "19001", 1))))
	for name, want := range map[string]string{"sound": "", "idle": "upstream-services", "astray": "TCP port 80 is closed"} {
		w.ExpectFault("LoadBalancer/"+name, "")
		if got := status.Worst(w.Verdicts["LoadBalancer/"+name].Warnings...); got.Exists() != (want != "") || !strings.Contains(got.Message, want) {
			t.Errorf("%s: got %v, want %q", name, got, want)
		}
	}
	w.ExpectFault("LoadBalancer/greedy", "InvalidTemplate", "line 3", "19001")
}

func TestWhatIsMissingHidesNoMistake(t *testing.T) {
	w := newWorld(t, group(template(edsCluster, tcpProxy, "{type: secret, generateFromTlsSecret: absent}")),
		member("web", "upstream-services: [absent, app], public-ports: [{port: 80, targetPort: htp}]"), service("app", "ports: [{name: http, port: 80}]"))
	w.ExpectFault("LoadBalancer/web", "ServicePortNotFound", "htp")
}

func TestAnEndpointsEntryThatFailsOnRealBackendsStillServesThem(t *testing.T) {
	picky := strings.Replace(assignment, "{{range .Endpoints}}", "{{range .Endpoints}}{{if eq .Spec.Port.Port 7}}{{.Spec.Oops}}{{end}}", 1)
	w := newWorld(t, group(template(edsCluster, tcpProxy, picky)), member("web", onePort), remote("a", "web", "east", "10.0.0.1", "port: 7"))
	w.ExpectFault("LoadBalancer/web", "InvalidTemplate", "resources[2]", "Oops")
	w.expectBackends("web", map[string]string{"east": "10.0.0.1:7"})
}

func TestABadSpecIsNamed(t *testing.T) {
	for spec, field := range map[string]string{
		"public-ports: [{port: 80}, {port: 80, protocol: tcp}]":                           "spec.public-ports[1]",
		"public-ports: [{port: 80, protocol: SCTP}]":                                      "spec.public-ports[0].protocol",
		"public-ports: [{port: 80}], proxies: {service: {loadBalancerSourceRanges: [x]}}": "proxies.service.loadBalancerSourceRanges[0]",
	} {
		newWorld(t, group(""), member("web", spec)).ExpectFault("LoadBalancer/web", "InvalidSpec", field)
	}
}

func TestAMissingGroupClearsByItself(t *testing.T) {
	w := newWorld(t, member("web", onePort), strings.Replace(member("bare", onePort), "owning-lbservicegroup", "x", 1))
	w.ExpectFault("LoadBalancer/web", "GroupNotFound", "default/edge")
	w.ExpectFault("LoadBalancer/bare", "GroupNotFound", "epic.acnodal.io/owning-lbservicegroup")
	w.Apply(group(""))
	w.ExpectFault("LoadBalancer/web", "")
	w.expectBackends("web", map[string]string{"TCP-80": ""})
}

func TestSecrets(t *testing.T) {
	served := func(w *world) bool { return w.snapshot("web").Len(snapshot.Secret) == 1 }
	w := newWorld(t, group(template(edsCluster, tcpProxy, "{type: secret, generateFromTlsSecret: cert}")), member("web", onePort))
	w.ExpectFault("LoadBalancer/web", "SecretNotFound", "spec.envoy-template.resources[2]", "default/cert")
	w.expectBackends("web", map[string]string{"east": ""})

	secret, key := frontendtest.TLSSecret(t, "name: cert")
	w.Apply(secret)
	w.ExpectFault("LoadBalancer/web", "")
	printed := w.printed("web")
	if !served(w) || !strings.Contains(printed, "[redacted]") ||
		strings.Contains(printed, key[30:60]) || strings.Contains(printed, base64.StdEncoding.EncodeToString([]byte(key))[40:80]) {
		t.Errorf("want the secret, redacted:\n%s", printed)
	}

	w.Apply(strings.Replace(secret, "kubernetes.io/tls", "Opaque", 1))
	w.ExpectFault("LoadBalancer/web", "InvalidSecret", "resources[2]")

	credentials, _ := frontendtest.TLSSecret(t, "name: cert, labels: {pennant.dev/owner-kind: loadbalancer, pennant.dev/owner-name: other}")
	w.Apply(credentials)
	if w.ExpectFault("LoadBalancer/web", "InvalidSecret", "own-credentials"); served(w) {
		t.Error("another fleet's credentials are served")
	}
}

func TestProxyProtocolReachesTemplatesToo(t *testing.T) {
	for _, spec := range []string{"", ", " + template(edsCluster, tcpProxy)} {
		w := newWorld(t, group("proxies: {proxyProtocol: {fromClients: true}}"+spec),
			member("web", onePort+", proxies: {proxyProtocol: {toBackends: V2}}"))
		w.expectPrinted("web", "envoy.filters.listener.proxy_protocol", "envoy.transport_sockets.upstream_proxy_protocol", "version: V2")
	}
}

func TestListenersFollowTheAddressFamilies(t *testing.T) {
	w := newWorld(t, group(""), member("web", onePort), member("dual", onePort+", proxies: {service: {ipFamilyPolicy: RequireDualStack}}"))
	w.expectPrinted("web", "address: 0.0.0.0")
	w.expectPrinted("dual", "address: '::'", "ipv4_compat: true")
	w.Apply(service("kubernetes", "ipFamilies: [IPv6], ports: [{port: 443}]"))
	w.expectPrinted("web", "address: '::'")
}

func TestFieldsWithNoEffectAreListed(t *testing.T) {
	w := newWorld(t, group(""), member("web", onePort+`, gue-tunnel-endpoints: {"10.0.0.1": {}}, tunnel-key: abc, proxy-if-info: {pod: {index: 1}}`),
		strings.Replace(remote("a", "web", "east", "10.0.0.1", "port: 1"), "spec: {", "spec: {node-address: 10.1.0.1, ", 1))
	got := map[string][]string{}
	for object, verdict := range w.Verdicts {
		for _, u := range verdict.Unsupported {
			got[object] = append(got[object], u.Field)
		}
	}
	want := map[string][]string{"LoadBalancer/web": {"spec.gue-tunnel-endpoints", "spec.tunnel-key", "spec.proxy-if-info"}, "RemoteEndpoint/a": {"spec.node-address"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	w.expectBackends("web", map[string]string{"TCP-80": "10.0.0.1:1"})
}
