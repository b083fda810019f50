package addresses_test

import (
	"strings"
)

const (
	records = `{range .items[*]}{.metadata.name} {.metadata.ownerReferences[0].kind} {.spec.endpoints[*].dnsName} ` +
		`{.spec.endpoints[*].recordType} {.spec.endpoints[*].targets[*]};{end}`
	accepted = `{range .items[*]}{.status.conditions[?(@.type=="Accepted")].reason} {end}`
)

func testDNS(t tenant) {
	t.apply(t.prefix("six", "2001:db8::/64"), t.group("six", ""),
		t.member("LoadBalancer", "a", "display-name: front"), t.member("GWProxy", "b", "public-address: '2001:db8::b'"))
	t.awaitOutput("lb,gwp", "{.items[*].status.endpoints[*].dnsName}", "front.g.client.acnodal.io b.g.client.acnodal.io")
	t.awaitPrefix("six", "AddressesAvailable 2/18446744073709551616+0")

	t.kubectl("apply", "-f", "testdata/dnsendpoints.yaml")
	const proxy = "gwproxy-b GWProxy b.g.client.acnodal.io AAAA 2001:db8::b;"
	t.awaitOutput("dnsendpoints", records, proxy+"loadbalancer-a LoadBalancer front.g.client.acnodal.io AAAA 2001:db8::;")

	t.apply(t.member("LoadBalancer", "a", "display-name: not a name"))
	t.awaitOutput("lb/a", `{.status.conditions[?(@.type=="DNSReady")].reason} {.status.endpoints[*].dnsName}`, "InvalidDNSRecord front.g.client.acnodal.io")
	t.apply(t.member("LoadBalancer", "a", "endpoints: [{dnsName: own.example, recordType: A, targets: [192.0.2.1]}]"))
	t.awaitOutput("dnsendpoints", records, proxy+"loadbalancer-a LoadBalancer own.example A 192.0.2.1;")

	t.kubectl("delete", "lb", "a")
	t.awaitOutput("dnsendpoints", records, proxy)

	t.kubectl("delete", "gwp/b", "--cascade=foreground", "--wait=false")
	t.awaitOutput("gwp/b", "{.status.observedGeneration}", "2")
	t.kubectl("delete", "dnsendpoint/gwproxy-b") // as the garbage collector would

	t.apply("apiVersion: externaldns.k8s.io/v1alpha1\nkind: DNSEndpoint\nmetadata: {name: loadbalancer-c, namespace: "+t.namespace+"}\nspec: {endpoints: [{dnsName: mine}]}",
		t.member("LoadBalancer", "c", ""))
	t.api.AwaitEvent(t, t.namespace, "LoadBalancer", "c", "NameTaken")
	t.awaitOutput("dnsendpoints", "{.items[*].spec.endpoints[*].dnsName}", "mine")
}

func testTenancy(t tenant) {
	t.namespace = "epic-acme"
	t.kubectl("create", "namespace", t.namespace)
	t.api.Kubectl(t, "", "apply", "-f", "../../examples/tenancy.yaml")
	t.awaitOutput("account/acme", "{.status.proxies}", "0")
	t.apply(t.group("", ""), t.member("LoadBalancer", "lb", ""), t.member("GWProxy", "a", ""), t.member("GWProxy", "b", ""), t.member("GWProxy", "c", ""))
	t.awaitOutput("gwp", accepted, "Accepted Accepted ProxyLimitExceeded ")
	t.awaitOutput("account/acme", "{.status.proxies} {.status.refusedProxies}", "2 1")
	t.kubectl("delete", "gwp", "a")
	t.awaitOutput("gwp", accepted, "Accepted Accepted ")

	// A lower limit stops no proxy that runs.
	const objects = "{.items[*].metadata.uid}"
	t.awaitOutput("gwp/c", "{.status.lastGood.revision}", "built-in")
	t.awaitOutput("deployment/c-gwproxy service/c-gwproxy", "{.items[*].kind}", "Deployment Service")
	before := t.kubectl("get", "deployment/c-gwproxy", "service/c-gwproxy", "-o", "jsonpath="+objects)
	t.kubectl("patch", "account/acme", "--type=merge", "-p", `{"spec": {"proxyLimit": 1}}`)
	t.awaitOutput("gwp", accepted, "Accepted ProxyLimitExceeded ")

	_, err := t.api.TryKubectl(t, "", "patch", "-n", "epic", "epic", "epic", "--type=merge", "-p", `{"spec": {"envoy-image": "envoy: next"}}`)
	if err == nil || !strings.Contains(err.Error(), "spec.envoy-image") {
		t.Errorf("an image with a space: got %v, want a refusal", err)
	}

	const image = "{.items[*].spec.template.spec.containers[0].image}"
	t.awaitOutput("deployments -l pennant.dev/owner-name=lb", image, "registry.example/envoy:v1.40.0")
	t.kubectl("patch", "-n", "epic", "epic", "epic", "--type=merge", "-p", `{"spec": {"envoy-image": "registry.example/envoy:next"}}`)
	t.awaitOutput("deployments -l pennant.dev/owner-name=lb", image, "registry.example/envoy:next")
	t.apply(t.group("", "envoy-image: registry.example/envoy:own"))
	t.awaitOutput("deployments -l pennant.dev/owner-name=lb", image, "registry.example/envoy:own")
	t.awaitOutput("deployment/c-gwproxy service/c-gwproxy", objects, before)
}

func testFinalizers(t tenant) {
	const finalizers = `finalizers: [epic.acnodal.io/controller, example.com/backup, epic-a.lb.eds.epic.acnodal.io, epic-a.rep.eds.epic.acnodal.io,
  epic-a.proxy.eds.epic.acnodal.io, epic-a.rt.eds.epic.acnodal.io, epic-a.slice.eds.epic.acnodal.io,
  node.example.gwp.node-agent.epic.acnodal.io, node1.lb.controller-manager.acnodal.io/finalizer]`
	var kinds, manifests []string
	for kind, spec := range map[string]string{
		"Account": "", "EPIC": "envoy-image: a", "GWProxy": "", "GWRoute": "", "LBServiceGroup": "", "LoadBalancer": "", "ServicePrefix": "",
		"GWEndpointSlice": "addressType: IPv4, endpoints: [], nodeAddresses: {}", "RemoteEndpoint": "cluster: a, address: 192.0.2.1, port: {port: 80}",
	} {
		kinds, manifests = append(kinds, kind), append(manifests, t.object(kind, "exported", finalizers, spec))
	}
	t.apply(manifests...)
	t.kubectl("delete", "--wait=false", strings.Join(kinds, ","), "exported")
	t.awaitOutput(strings.Join(kinds, ","), "{range .items[*]}{.metadata.finalizers[*]};{end}", strings.Repeat("example.com/backup;", len(kinds)))
}
