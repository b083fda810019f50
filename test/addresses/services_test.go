package addresses_test

const (
	requested = "{.spec.loadBalancerIP}"
	refusal   = `{.status.conditions[?(@.type=="Accepted")].message}`
)

func testInvalidSpec(t tenant) {
	const invalid = "proxies: {service: {loadBalancerSourceRanges: [everyone]}}, "
	t.apply(t.group("", ""), t.member("LoadBalancer", "a", "public-address: 10.3.0.1"))
	t.awaitOutput("service/a-envoy", requested, "10.3.0.1")
	t.awaitMember("a", "10.3.0.1", "Accepted")

	t.apply(t.member("LoadBalancer", "a", invalid+"public-address: 10.3.0.2"), t.member("LoadBalancer", "b", "public-address: 10.3.0.1"))
	t.awaitMember("a", "10.3.0.1", "InvalidSpec")
	t.awaitMember("b", "", "AddressInUse")

	t.apply(t.member("LoadBalancer", "a", "public-address: 10.3.0.2"))
	t.awaitMember("b", "10.3.0.1", "Accepted")
	check(t.T, expect("a's Service", t.kubectl("get", "service/a-envoy", "-o", "jsonpath="+requested), "10.3.0.2"))

	t.apply(t.member("LoadBalancer", "a", "public-address: 127.0.0.2"))
	t.awaitMember("a", "10.3.0.2", "InvalidSpec")
}

func testClusterIP(t tenant) {
	t.apply(t.group("", "proxies: {service: {type: NodePort}}"), t.member("LoadBalancer", "a", "public-address: 10.96.0.21"))
	t.awaitOutput("service/a-envoy", "{.spec.clusterIP}", "10.96.0.21")

	t.apply(t.member("LoadBalancer", "a", "public-address: 10.96.0.22"), t.member("LoadBalancer", "b", "public-address: 10.96.0.21"))
	t.awaitMember("a", "10.96.0.21", "AddressImmutable")
	t.awaitOutput("lb/a", "{.status.endpoints[*].targets[*]}", "10.96.0.21")
	t.awaitMember("b", "", "AddressInUse")

	t.kubectl("delete", "service/a-envoy")
	t.awaitMember("a", "10.96.0.22", "Accepted")
	t.awaitOutput("service/a-envoy service/b-envoy", "{.items[*].spec.clusterIP}", "10.96.0.22 10.96.0.21")
}

func testOrphan(t tenant) {
	t.apply(t.group("", ""), t.member("LoadBalancer", "a", "public-address: 10.4.0.1"), t.member("LoadBalancer", "witness", "public-address: 10.4.0.2"))
	t.awaitOutput("service/a-envoy service/witness-envoy", "{.items[*].spec.loadBalancerIP}", "10.4.0.1 10.4.0.2")
	t.awaitMember("a", "10.4.0.1", "Accepted")
	t.kubectl("delete", "lb/a", "--cascade=orphan", "--wait=false")
	t.kubectl("patch", "lb/a", "--type=merge", "-p", `{"spec": {"public-address": "10.4.0.3"}}`)
	t.awaitOutput("lb/a", "{.status.observedGeneration} {.status.public-address}", "3 10.4.0.1")

	// This is the garbage collector's part.
	t.kubectl("patch", "service/a-envoy", "--type=merge", "-p", `{"metadata": {"ownerReferences": null}}`)
	t.kubectl("patch", "lb/a", "--type=merge", "-p", `{"metadata": {"finalizers": null}}`)
	t.kubectl("delete", "lb/witness")
	check(t.T, expect("the claim that is left", t.awaitClaims(1)[0].Data["address"], "10.4.0.1"))
	t.apply(t.member("LoadBalancer", "b", "public-address: 10.4.0.1"))
	t.awaitMember("b", "", "AddressInUse")

	t.kubectl("delete", "service/a-envoy")
	t.awaitMember("b", "10.4.0.1", "Accepted")
}

func testFamilies(t tenant) {
	const families = requested + " {.spec.ipFamilies[*]}"
	t.apply(t.group("", ""), t.member("LoadBalancer", "a", "public-address: '2001:db8:1::a'"),
		t.member("LoadBalancer", "dual", "public-address: '2001:db8:1::d', proxies: {service: {ipFamilyPolicy: PreferDualStack}}"))
	t.awaitOutput("service/a-envoy", families, "2001:db8:1::a IPv6")
	t.awaitOutput("service/dual-envoy", families, "2001:db8:1::d IPv4 IPv6")

	t.apply(t.member("LoadBalancer", "a", "public-address: 10.5.0.1"))
	t.awaitMember("a", "2001:db8:1::a", "AddressImmutable")
	t.awaitOutput("lb/a", refusal, "the family of Service a-envoy cannot change to that of 10.5.0.1; delete the Service to have it made again")
	t.kubectl("delete", "service/a-envoy")
	t.awaitOutput("service/a-envoy", families, "10.5.0.1 IPv4")
}
