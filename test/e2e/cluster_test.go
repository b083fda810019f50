//go:build e2e

package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"testing"

	"github.com/pennant/pennant/deploy/crds"
	"github.com/pennant/pennant/test/nodetest"
)

var (
	image        = flag.String("image", "", "Pennant's image")
	upgradeImage = flag.String("upgrade-image", "", "Pennant's image under another tag")
	appImage     = flag.String("app-image", "", "the image of ./app")
	envoyImage   = flag.String("envoy-image", "", "Envoy's image, if not Pennant's default")
	command      = flag.String("pennant", "", "the pennant command, if it is not to be built")
	realBalancer = flag.Bool("real-balancer", false, "the cluster gives LoadBalancer Services an address, so the test need not")
)

// The test's namespaces. The last is that of a Contour with an empty spec.
const (
	system = "pennant-e2e-system"
	shop   = "pennant-e2e"
	edge   = "projectcontour"
)

const timeout = nodetest.Timeout

// cluster has what only this suite does.
type cluster struct{ nodetest.Cluster }

// claimCluster refuses a cluster that the test could harm, and arranges to
// leave the others as it found them.
func claimCluster(t *testing.T) cluster {
	if *image == "" || *upgradeImage == "" || *appImage == "" {
		t.Fatal("this test needs its images named: run `make e2e` or `make e2e-node`")
	}
	c := cluster{nodetest.Connect(t)}
	own := []string{"namespace/" + system, "namespace/" + shop, "namespace/" + edge,
		"mutatingwebhookconfiguration/pennant." + system, "validatingwebhookconfiguration/pennant." + system}
	definitions, err := crds.List()
	c.Must(err)
	for _, crd := range definitions {
		own = append(own, "crd/"+crd.Name)
	}
	// A Contour would write its address to every Ingress that has no class.
	taken := c.Kubectl(shop, append([]string{"get", "--ignore-not-found", "-o", "name"}, own...)...) +
		c.Kubectl(shop, "get", "ingresses", "--all-namespaces", "-o", "name")
	if taken != "" {
		t.Fatalf("the test would change or delete these, so it needs a cluster without them:\n%s", taken)
	}
	t.Cleanup(func() { c.cleanUp(own) })

	for _, namespace := range []string{system, shop} {
		c.Kubectl(namespace, "create", "namespace", namespace)
		c.Kubectl(namespace, "label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted")
	}
	return c
}

// cleanUp works from wherever the test stopped, with or without Pennant running.
func (c cluster) cleanUp(own []string) {
	c.Ctx = context.Background()
	if c.Failed() {
		c.describe()
	}
	_, uninstallErr := c.Try("", "helm", "uninstall", "pennant", "--namespace", system, "--ignore-not-found", "--wait")
	// This fails where the test has deleted the Contour, or has not got so far.
	_, _ = c.Try("", "kubectl", "--namespace", shop, "patch", contour, "--type=merge", `--patch={"metadata": {"finalizers": null}}`)
	_, err := c.Try("", "kubectl", append([]string{"delete", "--ignore-not-found", timeout}, own...)...)
	c.Must(errors.Join(uninstallErr, err))
}

func (c cluster) describe() {
	c.Describe(
		"get contours,loadbalancers,envoyconfigs,envoydeployments --all-namespaces -o jsonpath={..conditions}",
		"get pods,services -o wide -n "+system, "get pods,services,ingresses,events -o wide -n "+shop, "get pods,services,events -o wide -n "+edge,
		"logs --prefix --ignore-errors --tail=40 --selector=app.kubernetes.io/name -n "+system,
		"logs --prefix --ignore-errors --tail=15 --selector=pennant.dev/owner-kind -n "+shop,
		"logs --prefix --ignore-errors --tail=15 --selector=pennant.dev/owner-kind -n "+edge,
	)
}

// helmInstall installs the chart, or upgrades the release.
func (c cluster) helmInstall(image string) {
	c.Helper()
	c.Install(system, image, *envoyImage, "--set", "adminNamespaces={"+shop+"}")
}

// lives tells the workloads' containers from any that replace them.
func (c cluster) lives(workloads ...nodetest.Workload) (lives []string) {
	c.Helper()
	for _, pod := range c.PodsOf(workloads...) {
		for _, container := range pod.Status.ContainerStatuses {
			lives = append(lives, fmt.Sprintf("%s: %s, stopping %t", pod.Name, container.ContainerID, pod.DeletionTimestamp != nil))
		}
	}
	return lives
}

// expose returns the address of a LoadBalancer Service. Unless the cluster has
// a balancer, that is the cluster IP, which the test assigns in its place.
func (c cluster) expose(namespace, name string) string {
	c.Helper()
	service := "service/" + name
	if !*realBalancer {
		address := c.Kubectl(namespace, "get", service, "-o", "jsonpath={.spec.clusterIP}")
		c.Kubectl(namespace, "patch", service, "--subresource=status",
			fmt.Sprintf(`--patch={"status": {"loadBalancer": {"ingress": [{"ip": %q}]}}}`, address))
	}
	const first = "{.status.loadBalancer.ingress[0]"
	c.Kubectl(namespace, "wait", timeout, service, "--for=jsonpath="+first+"}")
	return c.Kubectl(namespace, "get", service, "-o", "jsonpath="+first+"['ip','hostname']}")
}
