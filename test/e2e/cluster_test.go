//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/pennant/pennant/deploy/crds"
	"github.com/pennant/pennant/test/testenv"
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

const timeout = "--timeout=3m"

// cluster is that of KUBECONFIG, as one test or step sees it.
type cluster struct {
	*testing.T
	// ctx ends on an interrupt, which fails the test so that it cleans up.
	ctx context.Context
	api *kubernetes.Clientset
}

// claimCluster refuses a cluster that the test could harm, and arranges to
// leave the others as it found them.
func claimCluster(t *testing.T) cluster {
	if *image == "" || *upgradeImage == "" || *appImage == "" {
		t.Fatal("this test needs its images named: run `make e2e` or `make e2e-node`")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	t.Cleanup(stop)
	c := cluster{T: t, ctx: ctx}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
	c.must(err)
	config.QPS = -1
	c.api, err = kubernetes.NewForConfig(config)
	c.must(err)

	own := []string{"namespace/" + system, "namespace/" + shop, "namespace/" + edge}
	definitions, err := crds.List()
	c.must(err)
	for _, crd := range definitions {
		own = append(own, "crd/"+crd.Name)
	}
	// A Contour would write its address to every Ingress that has no class.
	taken := c.kubectl(shop, append([]string{"get", "--ignore-not-found", "-o", "name"}, own...)...) +
		c.kubectl(shop, "get", "ingresses", "--all-namespaces", "-o", "name")
	if taken != "" {
		t.Fatalf("the test would change or delete these, so it needs a cluster without them:\n%s", taken)
	}
	t.Cleanup(func() { c.cleanUp(own) })

	for _, namespace := range []string{system, shop} {
		c.kubectl(namespace, "create", "namespace", namespace)
		c.kubectl(namespace, "label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted")
	}
	return c
}

// cleanUp works from wherever the test stopped, with or without Pennant running.
func (c cluster) cleanUp(own []string) {
	c.ctx = context.Background()
	if c.Failed() {
		c.describe()
	}
	_, uninstallErr := c.try("", "helm", "uninstall", "pennant", "--namespace", system, "--ignore-not-found", "--wait")
	// This fails where the test has deleted the Contour, or has not got so far.
	_, _ = c.try("", "kubectl", "--namespace", shop, "patch", contour, "--type=merge", `--patch={"metadata": {"finalizers": null}}`)
	_, err := c.try("", "kubectl", append([]string{"delete", "--ignore-not-found", timeout}, own...)...)
	c.must(errors.Join(uninstallErr, err))
}

func (c cluster) describe() {
	for _, command := range []string{
		"get contours,loadbalancers,envoyconfigs,envoydeployments --all-namespaces -o jsonpath={..conditions}",
		"get pods,services -o wide -n " + system, "get pods,services,ingresses,events -o wide -n " + shop, "get pods,services,events -o wide -n " + edge,
		"logs --prefix --ignore-errors --tail=40 --selector=app.kubernetes.io/name -n " + system,
		"logs --prefix --ignore-errors --tail=15 --selector=pennant.dev/owner-kind -n " + shop,
		"logs --prefix --ignore-errors --tail=15 --selector=pennant.dev/owner-kind -n " + edge,
	} {
		output, err := c.try("", "kubectl", strings.Fields(command)...)
		c.Logf("kubectl %s: %v\n%s", command, err, output)
	}
}

func (c cluster) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c cluster) try(stdin, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(c.ctx, program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w: %s", program, strings.Join(args, " "), err, &stderr)
	}
	return string(output), err
}

func (c cluster) run(stdin, program string, args ...string) string {
	c.Helper()
	output, err := c.try(stdin, program, args...)
	c.must(err)
	return output
}

func (c cluster) kubectl(namespace string, args ...string) string {
	c.Helper()
	return c.run("", "kubectl", append([]string{"--namespace", namespace}, args...)...)
}

func (c cluster) patch(namespace, object, patch string) {
	c.Helper()
	c.kubectl(namespace, "patch", object, "--type=merge", "--patch", patch)
}

// helmInstall installs the chart, or upgrades the release.
func (c cluster) helmInstall(image string) {
	c.Helper()
	c.run("", "helm", "upgrade", "--install", "pennant", "../../deploy/chart", "--namespace", system, "--wait", timeout,
		"--set-string", "image="+image, "--set-string", "envoyImage="+*envoyImage, "--set", "adminNamespaces={"+shop+"}")
}

// workload is a Deployment or a DaemonSet.
type workload struct{ namespace, kind, name string }

func (w workload) ref() string { return w.kind + "/" + w.name }

// pods returns a workload's Pods, stopping ones too.
func (c cluster) pods(w workload) []corev1.Pod {
	c.Helper()
	list, err := c.api.CoreV1().Pods(w.namespace).List(c.ctx, metav1.ListOptions{})
	c.must(err)
	return slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool { return !strings.HasPrefix(pod.Name, w.name+"-") })
}

// podsOf is pods for workloads that must each have one.
func (c cluster) podsOf(workloads ...workload) (all []corev1.Pod) {
	c.Helper()
	for _, w := range workloads {
		pods := c.pods(w)
		if len(pods) == 0 {
			c.Fatalf("%s has no Pod", w.ref())
		}
		all = append(all, pods...)
	}
	return all
}

func (c cluster) awaitGone(pods []corev1.Pod) {
	c.Helper()
	for _, pod := range pods {
		testenv.Eventually(c, func() error {
			list, err := c.api.CoreV1().Pods(pod.Namespace).List(c.ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + pod.Name})
			c.must(err)
			if len(list.Items) > 0 {
				return fmt.Errorf("the Pod %s is still there", pod.Name)
			}
			return nil
		})
	}
}

func (c cluster) awaitRollout(workloads ...workload) {
	c.Helper()
	for _, w := range workloads {
		c.kubectl(w.namespace, "rollout", "status", timeout, w.ref())
	}
}

// roll replaces every Pod of the workloads, and returns when the old ones have gone.
func (c cluster) roll(workloads ...workload) {
	c.Helper()
	old := c.podsOf(workloads...)
	for _, w := range workloads {
		c.kubectl(w.namespace, "rollout", "restart", w.ref())
	}
	c.awaitRollout(workloads...)
	c.awaitGone(old)
}

// lives tells the workloads' containers from any that replace them.
func (c cluster) lives(workloads ...workload) (lives []string) {
	c.Helper()
	for _, pod := range c.podsOf(workloads...) {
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
		address := c.kubectl(namespace, "get", service, "-o", "jsonpath={.spec.clusterIP}")
		c.kubectl(namespace, "patch", service, "--subresource=status",
			fmt.Sprintf(`--patch={"status": {"loadBalancer": {"ingress": [{"ip": %q}]}}}`, address))
	}
	const first = "{.status.loadBalancer.ingress[0]"
	c.kubectl(namespace, "wait", timeout, service, "--for=jsonpath="+first+"}")
	return c.kubectl(namespace, "get", service, "-o", "jsonpath="+first+"['ip','hostname']}")
}
