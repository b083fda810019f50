//go:build e2e

package sidecar

import (
	"strings"

	"github.com/pennant/pennant/test/nodetest"
)

// checkMeshCalls makes each kind of call between sidecars. Where there is no header to name
// the caller, the proof of mutual TLS is that these pass in strict mode too.
func checkMeshCalls(m mesh) {
	client, sibling := m.from(shop, "client"), m.from(shop, "sibling")
	for _, host := range []string{"server", "server.shop", "server.shop.svc.cluster.local"} {
		client.isKnownAs(clientID, "http http://"+host+"/", "server-")
	}
	sibling.isKnownAs(serverID, "http http://sibling.shop/", "sibling")
	for _, line := range []string{byHTTP, byTCP, greeting, "grpc server:9000"} {
		client.balances(line)
	}
	for _, line := range []string{byTCP, greeting, "tcp headless:7000"} {
		if a := client.reaches(line, "server-"); a.Source != viaSidecar {
			m.Errorf("%s went past the server's sidecar: %+v", line, a)
		}
	}
	for _, pod := range m.PodsOf(servers) {
		client.reaches("tcp "+pod.Status.PodIP+":7000", pod.Name)
	}
	sibling.reaches("tcp sibling.shop:7000", "sibling")
	if a := client.reaches("http http://bare/", "bare"); a.Caller != "" {
		m.Errorf("a Pod with no sidecar was told of a certificate: %+v", a)
	}
}

func permissive(m mesh) {
	checkMeshCalls(m)
	stranger := m.from(outside, "stranger")
	for _, line := range []string{byHTTP, byTCP, greeting} {
		if a := stranger.reaches(line, "server-"); a.Caller != "" || a.Source != viaSidecar {
			m.Errorf("%s: %+v, want a nameless call through the sidecar", line, a)
		}
	}
	m.from(shop, "proxyless").balances("grpc " + xdsTarget)
}

func strict(m mesh) {
	stranger, client := m.from(outside, "stranger"), m.from(shop, "client")
	stranger.reaches(heldOpen, "server-")
	client.reaches(heldOpen, "server-")
	loads := []nodetest.Load{m.StartLoad(shop, "the servers", "http", "server", true)}

	m.set(`{"global": {"mtls": {"enabled": true}}}`)
	for _, pod := range m.PodsOf(servers) {
		stranger.isRefused("tcp "+pod.Status.PodIP+":7000", "http http://"+pod.Status.PodIP+":8080/")
	}
	stranger.isRefused(byHTTP, byTCP, "tcp sibling.shop:7000", heldOpen)
	client.reaches(heldOpen, "server-")
	checkMeshCalls(m)
	m.CheckLoads(loads)
	for _, c := range []caller{stranger, client} {
		if a := c.reaches("tcp server.shop:7003", "server-"); a.Source == viaSidecar {
			m.Errorf("an excluded inbound port was captured: %+v", a)
		}
	}
	proxyless := m.from(shop, "proxyless")
	proxyless.balances("grpc-xds " + xdsTarget)
	proxyless.isRefused("grpc " + xdsTarget)
}

// job has a new account, and tries each call once: the sidecar must be ready before the first, and must not outlast the last.
func job(m mesh) {
	m.Kubectl("", "apply", "-f", "testdata/job.yaml")
	m.Kubectl(shop, "wait", timeout, "pod/job", "--for=jsonpath={.status.phase}=Succeeded")
	for _, container := range []string{"first", "second"} {
		if log := m.logOf(shop, "job", container); !strings.Contains(log, "URI="+domain+"/ns/shop/sa/job") {
			m.Errorf("the container %s was answered with %q, want its identity", container, log)
		}
	}
}

func registryOnly(m mesh) {
	client := m.from(shop, "client")
	elsewhere := []string{"http http://stranger.outside/", "tcp stranger.outside:7000", "tcp " + m.field(outside, "pod/stranger", "{.status.podIP}") + ":7000"}
	for _, line := range elsewhere {
		client.reaches(line, "stranger")
	}
	m.set(`{"global": {"outboundTrafficPolicy": {"mode": "REGISTRY_ONLY"}}}`)
	client.isRefused(elsewhere...)
	for _, line := range []string{byHTTP, byTCP, "tcp headless:7000"} {
		client.reaches(line, "server-")
	}
	// An excluded port, and an excluded range.
	client.reaches("tcp stranger.outside:7004", "stranger")
	client.reaches("tcp uncaptured.outside:7000", "stranger")
}

func ingressGateway(m mesh) {
	stranger := m.from(outside, "stranger")
	const gateway = "http http://envoy.mesh-system/ "
	stranger.isRefused(byHTTP)
	stranger.balances(gateway + "shop.example.com")
	if a := stranger.call(gateway + "stranger.example.com"); !strings.HasPrefix(a.Error, "404") {
		m.Errorf("the Ingress of a namespace that is no member: %+v, want 404", a)
	}
}

// retries has one Pod of three take no connection, as one that has stopped before its callers have heard.
func retries(m mesh) {
	client := m.from(shop, "client")
	client.reaches("tcp patchy:7000", "sibling")
	client.reaches("tcp patchy:7000", "server-")
	for range 30 {
		if a := client.call("http http://patchy/"); !strings.HasPrefix(a.Pod, "server-") {
			m.Fatalf("a request was not taken to another Pod: %+v", a)
		}
	}
}

func rollServers(m mesh) {
	proxyless := m.from(shop, "proxyless")
	proxyless.balances("grpc-xds " + xdsTarget)
	loads := []nodetest.Load{m.StartLoad(shop, "the servers", "http", "server", true)}
	m.Roll(servers)
	m.CheckLoads(loads)
	proxyless.balances("grpc-xds " + xdsTarget)
}

func probes(m mesh) {
	const pod, readiness = "pod/sibling", "{range .status.containerStatuses[*]}{.name}={.ready} {end}"
	// The mesh has been strict for many periods.
	if got, want := m.field(shop, pod, readiness), "grpc=true http=true tcp=true "; got != want {
		m.Errorf("readiness is %q, want %q", got, want)
	}
	m.from(shop, "sibling").reaches("http http://localhost:8080/sicken", "sibling")
	m.awaitField(shop, pod, readiness, "grpc=false http=false tcp=false")
}
