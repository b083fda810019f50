//go:build linux

package federation_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// startInjected stands in for the kubelet of a Pod that has a sidecar. Its name is that of its account.
func (w *world) startInjected(c *cluster, namespace, name string) *proxy {
	w.Helper()
	account := &corev1.ServiceAccount{ObjectMeta: w.in(c, namespace).Meta(name)}
	w.must(c.API.Client.Create(w.Context(), account))
	object, pod := w.inject(c, namespace, name), testenv.NewPod(w, c.network, w.public)
	object.Status.PodIP, object.Status.PodIPs = pod.IPs[0], []corev1.PodIP{{IP: pod.IPs[0]}}
	w.must(c.API.Client.Status().Update(w.Context(), object))

	capture, sidecar, dir := object.Spec.InitContainers[0].Command, object.Spec.InitContainers[1].Command, w.TempDir()
	w.runIn(pod, "ip", "route", "add", virtualRange, "dev", "eth0")
	w.runIn(pod, "go", "run", "../../cmd/pennant-agent", capture[1], filepath.Join(dir, "agent"), capture[3])

	token := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{
		Audiences: []string{"xds.pennant.dev"}, BoundObjectRef: &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Pod", Name: name},
	}}
	w.must(c.API.Client.SubResource("token").Create(w.Context(), account, token))
	var companion agent.Companion
	w.must(json.Unmarshal([]byte(sidecar[2]), &companion))
	w.fetchGrant(companion, token.Status.Token, dir)

	envoy := pod.EnvoyIn(w, dir)
	envoy.ForbidRejections(w)
	edgetest.Becomes(w, name+"'s sidecar is ready", func() bool { _, err := envoy.Ask("/ready"); return err == nil }, true)
	return &proxy{envoy, pod, pod.IPs[1]}
}

// inject creates a Pod, once the API server has it injected.
func (w *world) inject(c *cluster, namespace, name string) *corev1.Pod {
	w.Helper()
	pod := &corev1.Pod{ObjectMeta: w.in(c, namespace).Meta(name), Spec: corev1.PodSpec{ServiceAccountName: name, Containers: []corev1.Container{{Name: "app", Image: "app"}}}}
	pod.Labels = map[string]string{"sidecar.istio.io/inject": "true"}
	testkit.Eventually(w, func() error {
		trial := pod.DeepCopy()
		if err := c.API.Client.Create(w.Context(), trial, client.DryRunAll); err != nil || len(trial.Spec.InitContainers) > 0 {
			return err
		}
		return fmt.Errorf("%s is not injected", name)
	})
	w.must(c.API.Client.Create(w.Context(), pod))
	return pod
}

func (w *world) runIn(pod *testenv.Pod, command ...string) {
	w.Helper()
	pod.Enter(w, func() {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			w.Fatalf("%q: %v\n%s", command, err, output)
		}
	})
}

// fetchGrant exchanges a token, and moves the Pod's paths into dir: these Pods share one file system.
func (w *world) fetchGrant(companion agent.Companion, token, dir string) {
	w.Helper()
	exchange := companion.Exchange
	exchange.Dir, exchange.TokenFile = w.TempDir(), filepath.Join(dir, "token")
	w.must(os.WriteFile(exchange.TokenFile, []byte(token), 0o600))
	ctx, stop := context.WithCancel(w.Context())
	var keeping sync.WaitGroup
	defer keeping.Wait()
	defer stop()
	keeping.Go(func() { exchange.Keep(ctx, stop) })
	edgetest.Becomes(w, "the token is exchanged", func() bool { return ctx.Err() != nil }, true)

	paths, err := filepath.Glob(filepath.Join(exchange.Dir, "[a-z]*"))
	w.must(err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		w.must(err)
		text = bytes.ReplaceAll(text, []byte(companion.AdminSocket), []byte(bootstrap.AdminSocket(dir)))
		w.must(os.WriteFile(filepath.Join(dir, filepath.Base(path)), bytes.ReplaceAll(text, []byte(companion.Exchange.Dir), []byte(dir)), 0o600))
	}
}
