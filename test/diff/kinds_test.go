package diff_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"strings"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func (s *site) file(path string) string {
	s.Helper()
	text, err := os.ReadFile("../../" + path)
	testkit.Must(s.T, err)
	return string(text)
}

// testExample runs that of docs/diff.md.
func testExample(s *site) {
	s.namespace = "default"
	example := s.file("examples/envoyconfig.yaml")
	s.apply(example)
	if o := s.diff(0, example).complains("warning: <stdin>:26: EnvoyConfig default/gateway", "no EndpointSlice", "(as it is now)"); o.stdout != "" {
		s.Errorf("what was just applied gives:\n%s", o.stdout)
	}
	_, documented, _ := strings.Cut(s.file("docs/diff.md"), "```diff\n")
	documented, _, _ = strings.Cut(documented, "```")
	o := s.diff(1, s.edited(example, "stat_prefix: web", "stat_prefix: shop"))
	if diff := cmp.Diff(hashes.ReplaceAllString(documented, ""), hashes.ReplaceAllString(o.stdout, "")); diff != "" {
		s.Errorf("(-documented +printed)\n%s\n%s", diff, o.stdout)
	}
	if generation := s.kubectl("", "get", "envoyconfig/gateway", "-o", "jsonpath={.metadata.generation}"); generation != "1" {
		s.Errorf("the generation is %s", generation)
	}
}

const ingress = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  tls: [{hosts: [web.example], secretName: web}]
  rules:
  - host: web.example
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
---
`

func testIngress(s *site) {
	var keys []string
	secret := func() string {
		chain, key := webtest.Certificate(s.T, "web.example")
		encoded := base64.StdEncoding.EncodeToString(key)
		keys = append(keys, strings.Split(string(key), "\n")[2], encoded[100:140])
		return fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: web}, type: kubernetes.io/tls, data: {tls.crt: %s, tls.key: %s}}\n",
			base64.StdEncoding.EncodeToString(chain), encoded)
	}
	// check predicts, applies, and waits for what was predicted.
	check := func(manifests string) outcome {
		s.Helper()
		o := s.diff(1, manifests)
		for _, key := range keys {
			if strings.Contains(o.stdout+o.stderr+s.replica.Log(), key) {
				s.Errorf("a key is in the log or in:\n%s%s", o.stdout, o.stderr)
			}
		}
		s.apply(manifests)
		s.awaitStatus(contour, "edge", o.predicted(), "snapshotHash")
		return o
	}
	edge := s.file("examples/contour.yaml")
	check(edge).prints("# fleet contour/" + s.namespace + "/edge: added; snapshot none -> ")
	s.awaitStatus(contour, "edge", "envoy", "serviceName")
	testenv.Await(s.T, s.api, "projectcontour", "envoy", &corev1.Service{}, func(*corev1.Service) error { return nil })

	// The Secret is in the cluster, but nothing has referred to it yet.
	s.apply(secret())
	testkit.Eventually(s.T, func() error {
		if o := s.diff(1, ingress); o.stderr != "" { // until the replica's watch shows it
			return fmt.Errorf("%s", o.stderr)
		}
		return nil
	})
	check(ingress).prints("# secret/"+s.namespace+"/web: added\n", "with connections that drain: 0")

	renewed, version := secret(), s.kubectl("", "get", "secret/web", "-o", "jsonpath={.metadata.resourceVersion}")
	s.diff(1, renewed)
	if now := s.kubectl("", "get", "secret/web", "-o", "jsonpath={.metadata.resourceVersion}"); now != version {
		s.Error("the Secret was written")
	}
	if o := check(renewed).changes("secret/" + s.namespace + "/web: changed"); strings.Contains(o.stdout, "@@") {
		s.Errorf("a secret is shown:\n%s", o.stdout)
	}

	// The listeners follow this only once it is on the Envoys' Service.
	check(s.edited(edge, "spec: {}", "spec: {proxies: {proxyProtocol: {fromClients: true}}}")).changes(
		"listener/http: changed; DRAINS the whole listener", "listener/https: changed; DRAINS the whole listener", "Service projectcontour/envoy: changed")
}

const (
	plainGroup = `
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: shop}
spec: {envoy-replica-count: 3}
---`
	member = `
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata:
  name: web
  labels: {epic.acnodal.io/owning-lbservicegroup: shop}
spec:
  public-ports: [{port: 80}]
  upstream-clusters: [web]
`
)

func testLoadBalancer(s *site) {
	proxied := member + "  proxies: {proxyProtocol: {fromClients: true}}\n"
	s.apply(plainGroup + proxied)
	s.awaitStatus(loadBalancer, "web", "", "lastGood", "revision")

	// A client-side apply removes the field that the file has lost. Another manager's apply would not.
	o := s.diff(1, member).changes("listener/TCP-80: changed; DRAINS the whole listener").prints("\n-listener_filters:\n")
	s.diff(0, member, "--field-manager", "another")
	s.apply(member)
	s.awaitStatus(group, "shop", o.predicted(), "proxy-snapshot-hashes", "web")

	deployment := "Deployment " + s.namespace + "/web-envoy: changed"
	s.diff(1, member+"  proxies: {image: example.com/envoy:other}\n").changes(deployment, "Pods: changed; DRAINS every Pod, as they roll")
	s.diff(1, s.edited(plainGroup, "3", "2")).changes(deployment, "Pods: changed; DRAINS 1 of 3 Pods, as they are deleted")

	// No fleet would change, since the member keeps what it has.
	broken := s.edited(plainGroup, "3}", `3, envoy-template: {resources: [{type: cluster, value: {name: "{{.Nonsense}}"}}]}}`)
	s.diff(3, broken).changes().complains(
		"<stdin>:5: LBServiceGroup "+s.namespace+"/shop: spec.envoy-template.resources[0]", "Nonsense",
		"\nLoadBalancer "+s.namespace+"/web: the spec is not accepted, so the last good configuration is served\n")
}

func testNewNamespace(s *site) {
	s.namespace += "-new"
	namespace := "\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: " + s.namespace + "}}"
	unread := "\n---\n{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}"
	s.diff(2, plainGroup+member).complains("<stdin>:2: LBServiceGroup", `namespaces "`+s.namespace+`" not found`)
	o := s.diff(1, plainGroup+member+namespace+unread).prints("# fleet loadbalancer/"+s.namespace+"/web: added", "with connections that drain: 0")
	if found := s.kubectl("", "get", "namespace", s.namespace, "--ignore-not-found"); found != "" {
		s.Fatalf("the namespace was made:\n%s", found)
	}
	s.apply(namespace + "\n---" + plainGroup + member)
	s.awaitStatus(group, "shop", o.predicted(), "proxy-snapshot-hashes", "web")
}
