package epic_test

import (
	"strings"
	"testing"
)

const onePort = "upstream-clusters: [east], public-ports: [{port: 80}]"

func TestEachPublicPortGoesToTheServicePortThatItsTargetNames(t *testing.T) {
	objects := []string{
		member("web", `upstream-services: [app], public-ports: [
  {port: 80, targetPort: http}, {port: 81, targetPort: 9000}, {port: 9000, targetPort: 0}, {port: 5353, protocol: udp}]`),
		service("app", "ports: [{name: http, port: 8000}, {name: admin, port: 9000}, {name: dns, port: 53, protocol: UDP}]"),
		slice("app-1", "app", "IPv4", "{name: http, port: 8080}, {name: admin, port: 9090}, {name: dns, port: 1053, protocol: UDP}", "{addresses: [10.0.0.1]}"),
	}
	newWorld(t, append(objects, group(""))...).expectBackends("web", map[string]string{
		"TCP-80": "10.0.0.1:8080", "TCP-81": "10.0.0.1:9090", "TCP-9000": "10.0.0.1:9090", "UDP-5353": "10.0.0.1:1053",
	})
	newWorld(t, append(objects, group(template(edsCluster, tcpProxy, assignment)))...).expectBackends("web", map[string]string{
		"default/app/http": "10.0.0.1:8080", "default/app/9000": "10.0.0.1:9090", "default/app/5353/udp": "10.0.0.1:1053",
	})
}

func TestAServiceGivesItsReadyEndpoints(t *testing.T) {
	const (
		unready     = "{addresses: [10.0.0.2], conditions: {ready: false, serving: false}}"
		terminating = "{addresses: [10.0.0.3], conditions: {ready: false, serving: true, terminating: true}}"
	)
	w := newWorld(t, group(""), member("web", "upstream-services: [app], public-ports: [{port: 80}]"))
	w.ExpectFault("LoadBalancer/web", "ServiceNotFound", "spec.upstream-services", "default/app")
	w.expectBackends("web", map[string]string{"TCP-80": ""})

	w.Apply(service("app", "ipFamilies: [IPv4, IPv6], ports: [{port: 8000}]"),
		slice("a", "app", "IPv4", "{port: 8080}", "{addresses: [10.0.0.1]}, "+unready+", "+terminating),
		slice("a6", "app", "IPv6", "{port: 8080}", `{addresses: ["fd00::1"]}`),
		slice("other", "other", "IPv4", "{port: 8080}", "{addresses: [10.9.9.9]}"))
	w.ExpectFault("LoadBalancer/web", "")
	w.expectBackends("web", map[string]string{"TCP-80": "10.0.0.1:8080"})

	w.Apply(slice("a", "app", "IPv4", "{port: 8080}", unready+", "+terminating))
	w.expectBackends("web", map[string]string{"TCP-80": "10.0.0.3:8080"})

	w.Apply(service("app", "ports: [{name: a, port: 8000}, {name: b, port: 8001}]"))
	w.ExpectFault("LoadBalancer/web", "ServicePortNotFound", "no TCP port 80")
}

func TestRemoteEndpointsFindTheirPublicPort(t *testing.T) {
	w := newWorld(t, group(""),
		member("web", "upstream-clusters: [east], public-ports: [{port: 80, name: http}, {port: 443, targetPort: 8443}, {port: 53, protocol: UDP}]"),
		remote("named", "web", "east", "10.0.0.1", "port: 8080, name: http"),
		remote("numbered", "web", "east", "10.0.0.2", "port: 8443"),
		remote("twin", "web", "east", "10.0.0.2", "port: 8443"),
		remote("dns", "web", "east", "10.0.0.3", "port: 1053, protocol: udp"),
		remote("stray", "web", "east", "10.0.0.4", "port: 9"))
	w.expectBackends("web", map[string]string{"TCP-80": "10.0.0.1:8080", "TCP-443": "10.0.0.2:8443", "UDP-53": "10.0.0.3:1053"})
	w.ExpectFault("RemoteEndpoint/named", "")
	w.ExpectFault("RemoteEndpoint/stray", "PortNotServed", "spec.port")
}

func TestABadRemoteEndpointFailsAlone(t *testing.T) {
	for _, c := range []struct{ manifest, reason, message string }{
		{remote("bad", "web", "east", "web.example", "port: 1"), "InvalidSpec", `spec.address: "web.example" is not an IP address`},
		{remote("bad", "web", "east", "127.0.0.1", "port: 1"), "InvalidSpec", "--allow-loopback-backends"},
		{remote("bad", "web", "east", "::ffff:127.0.0.1", "port: 1"), "InvalidSpec", "loopback"},
		{remote("bad", "web", "east", "169.254.0.7", "port: 1"), "InvalidSpec", "link-local"},
		{remote("bad", "web", "east", "::", "port: 1"), "InvalidSpec", "unspecified"},
		{remote("bad", "web", "east", "10.0.0.2", "port: 0"), "InvalidSpec", "spec.port.port"},
		{remote("bad", "web", "east", "10.0.0.2", "port: 1, protocol: SCTP"), "InvalidSpec", "spec.port.protocol"},
		{remote("bad", "web", "west", "10.0.0.2", "port: 1"), "ClusterNotServed", `"west"`},
		{remote("bad", "wbe", "east", "10.0.0.2", "port: 1"), "LoadBalancerNotFound", "default/wbe"},
	} {
		w := newWorld(t, group(""), member("web", onePort), remote("good", "web", "east", "10.0.0.1", "port: 1"), c.manifest)
		w.ExpectFault("RemoteEndpoint/bad", c.reason, c.message)
		w.ExpectFault("LoadBalancer/web", "")
		w.expectBackends("web", map[string]string{"TCP-80": "10.0.0.1:1"})
	}
}

func TestAClusterThatLosesItsLastBackendGetsAnEmptyAssignment(t *testing.T) {
	renamed := func(entry string) string {
		return strings.ReplaceAll(entry, "{{.ClusterName}}", "{{.ClusterName}}-eds")
	}
	for _, c := range []struct{ spec, assignment string }{
		{"", "TCP-80"},
		{template(edsCluster, tcpProxy, assignment), "east"},
		{template(edsCluster, tcpProxy), "east"},
		{template(renamed(edsCluster), tcpProxyTo("east-eds"), renamed(assignment)), "east-eds"},
	} {
		only := remote("only", "web", "east", "10.0.0.1", "port: 1")
		w := newWorld(t, group(c.spec), member("web", onePort), only)
		w.expectBackends("web", map[string]string{c.assignment: "10.0.0.1:1"})
		config := w.snapshot("web").ConfigHash()

		w.Apply(strings.Replace(only, "name: only", `name: only, deletionTimestamp: "2026-01-01T00:00:00Z"`, 1))
		w.expectBackends("web", map[string]string{c.assignment: ""})
		w.Remove(only)
		w.expectBackends("web", map[string]string{c.assignment: ""})
		if w.snapshot("web").ConfigHash() != config {
			t.Error("a change of backends changed listeners or clusters")
		}
	}
}

func TestOnlyASharedGroupAdmitsASecondUpstreamCluster(t *testing.T) {
	w := newWorld(t, group(""), member("web", "upstream-clusters: [east, west, east], public-ports: [{port: 80}]"),
		remote("e", "web", "east", "10.0.0.1", "port: 1"), remote("w", "web", "west", "10.0.0.2", "port: 1"))
	w.ExpectFault("LoadBalancer/web", "NotShareable", "can-be-shared: false", `only "east" is served`)
	w.expectBackends("web", map[string]string{"TCP-80": "10.0.0.1:1"})

	w.Apply(group("can-be-shared: yes"))
	w.ExpectFault("LoadBalancer/web", "")
	w.expectBackends("web", map[string]string{"TCP-80": "10.0.0.1:1 10.0.0.2:1"})
}

func TestATemplateCanTakeEndpointsFromSlices(t *testing.T) {
	w := newWorld(t, member("web", onePort), slice("a", "auth", "IPv4", "{name: grpc, port: 9001}", "{addresses: [10.0.0.9]}"),
		group(template(edsCluster, tcpProxy, strings.ReplaceAll(edsCluster, "{{.ClusterName}}", "auth"),
			"{type: endpoint, generateFromEndpointSlices: {clusterName: auth, targetPort: grpc, selector: {matchLabels: {kubernetes.io/service-name: auth}}}}")))
	w.expectBackends("web", map[string]string{"east": "", "auth": "10.0.0.9:9001"})
}

func TestAClusterEntryThatListsBackendsFollowsThem(t *testing.T) {
	static := entry("cluster", `{name: "{{.ClusterName}}", load_assignment: {cluster_name: x, endpoints: [{lb_endpoints: [
  {{range .Endpoints}}{endpoint: {address: {socket_address: {address: "{{.Spec.Address}}", port_value: 1 } } } },{{end}}]}]} }`)
	w := newWorld(t, group(template(static, tcpProxy)), member("web", onePort))
	w.Apply(remote("a", "web", "east", "10.0.0.77", "port: 1"))
	if printed := w.printed("web"); !strings.Contains(printed, "address: 10.0.0.77") {
		t.Errorf("the backend is not in the cluster:\n%s", printed)
	}
}
