// Package nodetest drives a cluster that runs real Pods, as its administrator would.
package nodetest

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"testing"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
)

// Timeout is the flag for kubectl and Helm. Only a failing test uses it up.
const Timeout = "--timeout=3m"

// Cluster is that of KUBECONFIG, as one test or step sees it.
type Cluster struct {
	*testing.T
	// Ctx ends on an interrupt, which fails the test so that it cleans up.
	Ctx context.Context
	API *kubernetes.Clientset
}

// Connect changes nothing in the cluster.
func Connect(t *testing.T) Cluster {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	t.Cleanup(stop)
	c := Cluster{T: t, Ctx: ctx}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
	c.Must(err)
	config.QPS = -1
	c.API, err = kubernetes.NewForConfig(config)
	c.Must(err)
	return c
}

// For returns the cluster as a step sees it.
func (c Cluster) For(t *testing.T) Cluster {
	c.T = t
	return c
}

// Must ends the test if there is an error.
func (c Cluster) Must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// Try returns what a program prints.
func (c Cluster) Try(stdin, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(c.Ctx, program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w: %s", program, strings.Join(args, " "), err, &stderr)
	}
	return string(output), err
}

// Exec is Try for a program that must succeed.
func (c Cluster) Exec(stdin, program string, args ...string) string {
	c.Helper()
	output, err := c.Try(stdin, program, args...)
	c.Must(err)
	return output
}

// Kubectl must succeed.
func (c Cluster) Kubectl(namespace string, args ...string) string {
	c.Helper()
	return c.Exec("", "kubectl", append([]string{"--namespace", namespace}, args...)...)
}

// Patch merges some JSON into an object.
func (c Cluster) Patch(namespace, object, patch string) {
	c.Helper()
	c.Kubectl(namespace, "patch", object, "--type=merge", "--patch", patch)
}

// Install installs the chart, or upgrades the release. The test must be two folders below the root.
func (c Cluster) Install(namespace, image, envoyImage string, flags ...string) {
	c.Helper()
	c.Exec("", "helm", append([]string{
		"upgrade", "--install", "pennant", "../../deploy/chart", "--namespace", namespace, "--wait", Timeout,
		"--set-string", "image=" + image, "--set-string", "envoyImage=" + envoyImage,
	}, flags...)...)
}

// Describe logs what some commands of kubectl print.
func (c Cluster) Describe(commands ...string) {
	for _, command := range commands {
		output, err := c.Try("", "kubectl", strings.Fields(command)...)
		c.Logf("kubectl %s: %v\n%s", command, err, output)
	}
}
