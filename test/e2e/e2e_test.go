//go:build e2e

// Package e2e installs Pennant from its chart on a cluster with real Pods, and
// changes everything that can be changed under a load of requests.
package e2e

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"

	"github.com/pennant/pennant/test/nodetest"
	"github.com/pennant/pennant/test/testkit"
)

// The user's objects, all in the namespace shop.
const (
	contour    = "contour/edge"
	tcpMember  = "loadbalancer/web"
	httpMember = "loadbalancer/http"
	deployed   = "envoydeployment/front"
	plainHost  = "web.example.com"
	secureHost = "secure.example.com"
)

var manifests = []string{
	"-f", "../../examples/first-load-balancer.yaml", "-f", "../../examples/contour.yaml", "-f", "../../examples/ingress.yaml",
	"-f", "testdata/http.yaml", "-f", "testdata/secure-ingress.yaml", "-f", "../../examples/envoydeployment.yaml",
}

var (
	pennant         = nodetest.Deployment(system, "pennant")
	backends        = nodetest.Deployment(shop, "backend")
	tcpEnvoys       = nodetest.Deployment(shop, "web-envoy")
	httpEnvoys      = nodetest.Deployment(shop, "http-envoy")
	deployedEnvoys  = nodetest.Deployment(shop, "marin3r-envoydeployment-front")
	relays          = nodetest.Deployment(edge, "contour")
	envoyDaemonSet  = nodetest.Workload{Namespace: edge, Kind: "daemonset", Name: "envoy"}
	envoyDeployment = nodetest.Deployment(edge, "envoy")
)

// Each step starts from where the last one ended.
func TestLifeOfAnInstallation(t *testing.T) {
	c := claimCluster(t)
	c.helmInstall(*image)
	loads := c.openShop()
	for _, step := range []struct {
		name string
		run  func(cluster)
	}{
		{"look through a port-forward", inspect},
		{"roll the backends", func(c cluster) { c.Roll(backends) }},
		{"roll the Envoys", rollEnvoys},
		{"roll the relays", rollRelays},
		{"upgrade", upgrade},
		{"lose the streams, uninstall and install again", loseStreamsAndReinstall},
		{"move to a Deployment", moveToDeployment},
		{"roll that Deployment, by doing without relays", dropRelays},
	} {
		finished := false
		t.Run(step.name, func(t *testing.T) {
			c := cluster{c.For(t)}
			step.run(c)
			c.awaitReady()
			c.CheckLoads(loads)
			c.checkQuiet()
			finished = true
		})
		if !finished {
			t.FailNow()
		}
	}
	for _, l := range loads {
		l.Stop()
	}
	t.Run("delete the objects", func(t *testing.T) { deleteObjects(cluster{c.For(t)}) })
}

// openShop creates the user's objects, and starts a load on each way in.
func (c cluster) openShop() []nodetest.Load {
	backend, err := os.ReadFile("testdata/backend.yaml")
	c.Must(err)
	c.Kubectl(shop, "wait", "--for=create", "serviceaccount/default", timeout)
	c.Exec(strings.ReplaceAll(string(backend), "APP_IMAGE", *appImage), "kubectl", "--namespace", shop, "apply", "-f", "-")
	dir := c.TempDir()
	certificate, key, err := cert.GenerateSelfSignedCertKey(secureHost, nil, nil)
	c.Must(err)
	c.Must(os.WriteFile(filepath.Join(dir, "crt"), certificate, 0o600))
	c.Must(os.WriteFile(filepath.Join(dir, "key"), key, 0o600))
	c.Kubectl(shop, "create", "secret", "tls", "secure", "--cert", filepath.Join(dir, "crt"), "--key", filepath.Join(dir, "key"))
	c.Kubectl(shop, append([]string{"apply"}, manifests...)...)
	// This would end an Envoy that waits for Pennant, if it took waiting for death.
	c.Patch(shop, deployed, `{"spec": {"livenessProbe": {"initialDelaySeconds": 0, "timeoutSeconds": 5, "periodSeconds": 5, "successThreshold": 1, "failureThreshold": 5}}}`)

	c.Kubectl(shop, "wait", "--for=condition=Ready", timeout, "pod/client")
	c.awaitReady()
	c.AwaitRollout(backends, httpEnvoys, deployedEnvoys, relays, envoyDaemonSet)
	c.Kubectl(edge, "label", "namespace", edge, "--overwrite", "pod-security.kubernetes.io/enforce=restricted")
	tcp, http, ingress := c.expose(shop, tcpEnvoys.Name), c.expose(shop, httpEnvoys.Name), c.expose(edge, "envoy")
	c.Kubectl(shop, "wait", timeout, tcpMember, "--for=jsonpath={.status.address}="+tcp)
	c.Kubectl(shop, "wait", timeout, "ingresses", "--all", "--for=jsonpath={.status.loadBalancer.ingress[0]['ip','hostname']}="+ingress)
	return []nodetest.Load{
		// A TCP proxy cannot ask a client to close, so a kept connection would end with its backend.
		c.StartLoad(shop, "the TCP member", "http", tcp, false),
		c.StartLoad(shop, "the HTTP member", "http", http, true),
		c.StartLoad(shop, "the EnvoyDeployment", "http", c.Kubectl(shop, "get", "service/front", "-o", "jsonpath={.spec.clusterIP}"), true),
		c.StartLoad(shop, "the Contour, by HTTP", "http", ingress, true, "-host", plainHost),
		c.StartLoad(shop, "the Contour, by HTTPS", "https", ingress, true, "-host", secureHost, "-ca", string(certificate)),
	}
}

func (c cluster) awaitReady() {
	c.Helper()
	c.Kubectl(shop, "wait", "--for=condition=Ready", timeout, tcpMember, httpMember, deployed)
	c.Kubectl(shop, "wait", "--for=condition=Available", timeout, contour)
	c.Kubectl(shop, "wait", "--for=condition=Programmed", timeout, contour)
}

// checkQuiet looks for trouble that no request has noticed.
func (c cluster) checkQuiet() {
	c.Helper()
	for _, namespace := range []string{system, shop, edge} {
		if failures := c.Kubectl(namespace, "get", "events", "--field-selector=reason=FailedPreStopHook", "-o", "jsonpath={..message}"); failures != "" {
			c.Errorf("a drain failed: %s", failures)
		}
	}
	c.CheckReplicas(pennant)
}

func rollEnvoys(c cluster) {
	draining := c.PodsOf(tcpEnvoys)
	checkStatistics(c, draining[0])
	held := c.StartRemote(shop, "client", "/app", "pipe", net.JoinHostPort(c.expose(shop, tcpEnvoys.Name), "80"))
	c.requestOn(held)
	c.Kubectl(shop, "rollout", "restart", tcpEnvoys.Ref())
	c.AwaitRollout(tcpEnvoys)

	// These drain for as long as the TCP proxy would without its open connection.
	c.Roll(httpEnvoys, deployedEnvoys, envoyDaemonSet)
	if !slices.ContainsFunc(c.Pods(tcpEnvoys), func(p corev1.Pod) bool { return p.DeletionTimestamp != nil }) {
		c.Error("the first TCP proxy is not stopping")
	}
	c.requestOn(held)
	held.Stop()
	c.AwaitGone(draining)
}

// checkStatistics scrapes a Pod where its annotations say.
func checkStatistics(c cluster, pod corev1.Pod) {
	url := "http://" + net.JoinHostPort(pod.Status.PodIP, pod.Annotations["prometheus.io/port"]) + pod.Annotations["prometheus.io/path"]
	if statistics := c.Kubectl(shop, "exec", "client", "--", "/app", "get", url); !strings.Contains(statistics, "envoy_tcp_downstream_cx_total{") {
		c.Errorf("the statistics count no TCP connection:\n%s", statistics)
	}
}

// Envoys serve without a stream, so only a change of backends shows that they have one again.
func rollRelays(c cluster) {
	c.Roll(relays)
	c.Roll(backends)
}

// upgrade rolls Pennant, and the backends once more.
func upgrade(c cluster) {
	envoys := []nodetest.Workload{tcpEnvoys, httpEnvoys, deployedEnvoys, envoyDaemonSet}
	before, old := c.lives(envoys...), c.PodsOf(pennant)
	c.helmInstall(*upgradeImage)
	c.AwaitGone(old)
	c.Roll(backends)

	// The new leader has provisioned once it has made this again.
	c.Kubectl(shop, "delete", "poddisruptionbudget", httpEnvoys.Name)
	c.Kubectl(shop, "wait", "--for=create", timeout, "poddisruptionbudget", httpEnvoys.Name)
	c.AwaitRollout(append(envoys, relays)...)
	if diff := cmp.Diff(before, c.lives(envoys...)); diff != "" {
		c.Errorf("Envoys have restarted (-before +after):\n%s", diff)
	}
}

// These share one outage, since each needs a long one.
func loseStreamsAndReinstall(c cluster) {
	// No new connection reaches Pennant, and replacing its Pods ends the old ones.
	c.Patch(system, "service/pennant", `{"spec": {"selector": {"cut": "off"}}}`)
	untouched := []nodetest.Workload{httpEnvoys, envoyDaemonSet, backends}
	before, servingTCP, servingDeployed := c.lives(untouched...), c.PodsOf(tcpEnvoys), c.PodsOf(deployedEnvoys)
	c.Kubectl(system, "rollout", "restart", pennant.Ref())
	c.Kubectl(shop, "rollout", "restart", tcpEnvoys.Ref(), deployedEnvoys.Ref())
	// By default Envoy gives up on the runtime, clusters and listeners after 15 s each, and turns ready.
	gaveUp := time.After(55 * time.Second)
	awaitNamed(c, httpMember, httpEnvoys)
	awaitNamed(c, contour, envoyDaemonSet)

	objects := func() string {
		return c.Kubectl(shop, append([]string{"get", "-o", "jsonpath={range .items[*]}{.kind} {.metadata['uid','deletionTimestamp']}, {end}"}, manifests...)...)
	}
	owned := objects()
	c.Exec("", "helm", "uninstall", "pennant", "--namespace", system, "--wait", timeout)
	<-gaveUp
	if diff := cmp.Diff(owned, objects()); diff != "" {
		c.Errorf("uninstalling changed the user's objects (-before +after):\n%s", diff)
	}
	checkNewPodIsUnready(c, tcpEnvoys, servingTCP)
	checkNewPodIsUnready(c, deployedEnvoys, servingDeployed)

	c.helmInstall(*upgradeImage)
	c.AwaitRollout(tcpEnvoys, deployedEnvoys)
	c.awaitReady()
	if diff := cmp.Diff(before, c.lives(untouched...)); diff != "" {
		c.Errorf("Pods have restarted (-before +after):\n%s", diff)
	}
}

// awaitNamed waits for an object's status to name one of its Pods as lacking a stream.
func awaitNamed(c cluster, object string, envoys nodetest.Workload) {
	const programmed = `jsonpath={.status.conditions[?(@.type=="Programmed")]`
	c.Kubectl(shop, "wait", timeout, object, "--for="+programmed+".reason}=Disconnected")
	message := c.Kubectl(shop, "get", object, "-o", programmed+".message}")
	if !slices.ContainsFunc(c.Pods(envoys), func(pod corev1.Pod) bool { return strings.Contains(message, pod.Name) }) {
		c.Errorf("%s names none of its Pods: %s", object, message)
	}
}

func checkNewPodIsUnready(c cluster, envoys nodetest.Workload, old []corev1.Pod) {
	pods := c.Pods(envoys)
	if len(pods) != len(old)+1 {
		c.Fatalf("%s has %d Pods, want the %d old ones and a new one", envoys.Name, len(pods), len(old))
	}
	for _, pod := range pods {
		status, isOld := pod.Status.ContainerStatuses[0], slices.ContainsFunc(old, func(p corev1.Pod) bool { return p.Name == pod.Name })
		if status.State.Running == nil || status.Ready != isOld || status.RestartCount > 0 || pod.DeletionTimestamp != nil {
			c.Errorf("%s (old: %t): %+v", pod.Name, isOld, status)
		}
	}
}

func moveToDeployment(c cluster) {
	old := c.PodsOf(envoyDaemonSet)
	c.Patch(shop, contour, `{"spec": {"envoy": {"workloadType": "Deployment"}}}`)
	c.Kubectl(edge, "wait", "--for=delete", timeout, envoyDaemonSet.Ref())
	c.AwaitRollout(envoyDeployment)
	c.AwaitGone(old)
}

// The Envoys need another bootstrap, so they roll.
func dropRelays(c cluster) {
	old := c.PodsOf(envoyDeployment, relays)
	c.Patch(shop, contour, `{"spec": {"replicas": 0}}`)
	c.AwaitGone(old)
	c.AwaitRollout(envoyDeployment)
	c.Roll(backends)
}

func deleteObjects(c cluster) {
	c.Kubectl(shop, "delete", httpMember, "--cascade=foreground", "--wait=false")
	c.Kubectl(shop, append([]string{"delete", "--ignore-not-found", timeout}, manifests...)...)
	kinds := "deployments,daemonsets,replicasets,controllerrevisions,pods,services,endpointslices,configmaps,secrets,serviceaccounts,poddisruptionbudgets,envoyconfigrevisions"
	testkit.Eventually(c, func() error {
		left := strings.Fields(c.Kubectl(shop, "get", kinds, "-o", "name") + c.Kubectl(edge, "get", kinds, "-o", "name"))
		if left = slices.DeleteFunc(left, notPennants.MatchString); len(left) > 0 {
			time.Sleep(time.Second) // Kubectl is heavy
			return fmt.Errorf("left behind: %s", left)
		}
		return nil
	})
}

// notPennants matches what the test, or Kubernetes itself, put in the namespaces.
var notPennants = regexp.MustCompile(`/(backend(-.*)?|client|secure|default|kube-root-ca\.crt)$|^service/web$|^endpointslice.*/web-[a-z0-9]{5}$`)
