package envoydeployment_test

import (
	"fmt"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	marin3rv1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
)

func (w *world) expectMember(name string, config *marin3rv1.EnvoyConfig) {
	w.Helper()
	expect(w, "the certificate's name", w.certificate(name).URIs[0].String(),
		"pennant://fleet/envoyconfig/"+w.namespace+"/"+config.Name+"?uid="+string(config.UID))
}

func (w *world) configProgrammed(name, reason, text string) {
	w.Helper()
	await(w, name, &marin3rv1.EnvoyConfig{}, func(c *marin3rv1.EnvoyConfig) bool {
		return has(c.Status.Conditions, c.Generation, "Programmed", reason, text)
	})
}

func testMembership(w *world) {
	config := w.configure("a", "name: first")
	w.deploy("web", "envoyConfigRef: a, clusterID: 'shop $(HOME)'")
	first := w.written("web")
	w.expectMember("web", config)
	pod := w.readyPod(first, "web-1")
	envoy, dir := w.run(pod)
	w.awaitPage(envoy, "/clusters", "first::")
	w.awaitPage(envoy, "/server_info", `"cluster": "shop $(HOME)"`)
	expect(w, "deploymentStatus", w.condition("web", "Ready", "Ready", "").Status.DeploymentStatus.AvailableReplicas, 1)

	// The Pods outlast their EnvoyConfig.
	w.must(w.cluster.Client.Delete(w.Context(), config))
	w.condition("web", "Ready", "EnvoyConfigNotFound", "")
	w.condition("web", "Programmed", "EnvoyConfigNotFound", "")
	expect(w, "the generation", get(w, first.Name, &appsv1.Deployment{}).Generation, first.Generation)
	w.expectMember("web", config)

	// A new one rolls them, and an Envoy that is still there recovers too.
	config = w.configure("a", "name: second")
	second := w.written("web")
	w.expectMember("web", config)
	expect(w, "the same template", cmp.Equal(first.Spec.Template, second.Spec.Template), false)
	w.mount(dir, pod)
	w.awaitPage(envoy, "/clusters", "second::")

	// The Pods of the fleet that it leaves are not missed in the one that it joins.
	w.readyPod(second, "web-2")
	w.configProgrammed("a", "Disconnected", "web-2")
	other := w.configure("b", "name: third")
	w.deploy("web", "envoyConfigRef: b, clusterID: 'shop $(HOME)'")
	third := w.written("web")
	w.expectMember("web", other)
	envoy, _ = w.run(w.readyPod(third, "web-3"))
	w.awaitPage(envoy, "/clusters", "third::")
	w.condition("web", "Ready", "Ready", "")
}

func testEditThatCannotRoll(w *world) {
	config, other := w.configure("a", "name: first"), w.configure("b", "name: second")
	w.deploy("web", "envoyConfigRef: a")
	w.written("web")
	for _, c := range []struct {
		spec, reason string
		lifetime     time.Duration
	}{
		{"envoyConfigRef: b, extraArgs: [--service-node, mine]", "InvalidSpec", 100 * time.Hour},
		{"envoyConfigRef: absent", "EnvoyConfigNotFound", 200 * time.Hour},
	} {
		// Another lifetime has the certificate issued again, as its half life would.
		w.deploy("web", fmt.Sprintf("%s, duration: %v", c.spec, c.lifetime))
		w.condition("web", "Accepted", c.reason, "")
		await(w, prefix+"web", &corev1.Secret{}, func(*corev1.Secret) bool {
			return time.Until(w.certificate("web").NotAfter) > c.lifetime-time.Hour
		})
		w.expectMember("web", config)
	}
	w.deploy("web", "envoyConfigRef: b")
	w.written("web")
	w.expectMember("web", other)
}

func testSharedAndRejected(w *world) {
	w.configure("web", "name: good")
	w.deploy("blue", "envoyConfigRef: web")
	w.deploy("green", "envoyConfigRef: web")
	w.run(w.readyPod(w.written("blue"), "blue-1"))
	w.condition("blue", "Ready", "Ready", "")
	w.condition("green", "Programmed", "NoProxies", "no Pod of this EnvoyDeployment")

	pod := w.readyPod(w.written("green"), "green-1")
	w.configProgrammed("web", "Disconnected", "green-1")
	w.run(pod)
	expect(w, "connected proxies", w.condition("green", "Ready", "Ready", "").Status.ConnectedProxies, 2)

	await(w, "web", &marin3rv1.EnvoyConfig{}, func(c *marin3rv1.EnvoyConfig) bool { return c.Status.LastGood != "" })
	// Only Envoy knows that this policy needs a cluster of another type.
	w.configure("web", "name: bad, lb_policy: CLUSTER_PROVIDED")
	w.condition("blue", "Programmed", "RolledBack", "did not provide one")
	w.condition("green", "Ready", "RolledBack", "EnvoyConfig web")
	w.configure("web", "name: better")
	w.condition("green", "Ready", "Ready", "")
}
