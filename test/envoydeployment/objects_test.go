package envoydeployment_test

import (
	"fmt"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	operatorv1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
)

func everyKind() []client.Object {
	return []client.Object{
		&appsv1.Deployment{}, &corev1.Secret{}, &corev1.ConfigMap{}, &corev1.Service{},
		&policyv1.PodDisruptionBudget{}, &autoscalingv2.HorizontalPodAutoscaler{},
	}
}

// lifetime leaves out the hour by which certificates are dated back.
func (w *world) lifetime(name string) time.Duration {
	leaf := w.certificate(name)
	return leaf.NotAfter.Sub(leaf.NotBefore) - time.Hour
}

func testDefaults(w *world) {
	w.deploy("web", "envoyConfigRef: web, discoveryServiceRef: gone, replicas: {static: 2}, ports: [{name: http, port: 8080}]")
	w.condition("web", "Accepted", "EnvoyConfigNotFound", "spec.envoyConfigRef")
	w.awaitGone(prefix+"web", everyKind()...)

	w.configure("web", "name: one")
	pod := w.written("web").Spec.Template
	envoy := pod.Spec.Containers[0]
	expect(w, "labels", pod.Labels, map[string]string{
		"app.kubernetes.io/name": "marin3r", "app.kubernetes.io/managed-by": "marin3r-operator",
		"app.kubernetes.io/component": "envoy-deployment", "app.kubernetes.io/instance": "web",
		"pennant.dev/owner-kind": "envoydeployment", "pennant.dev/owner-name": "web",
	})
	expect(w, "container", envoy.Name+" "+envoy.Image, "envoy docker.io/envoyproxy/envoy:distroless-v1.40.0")
	expect(w, "flags", strings.Join(envoy.Args[4:], " "), "--concurrency 2 --service-cluster node-web --drain-strategy immediate --disable-hot-restart")
	expect(w, "ports", envoy.Ports, parse[[]corev1.ContainerPort](w, "[{name: http, containerPort: 8080, protocol: TCP}, {name: admin, containerPort: 9901, protocol: TCP}]"))
	expect(w, "probes", []*corev1.Probe{envoy.LivenessProbe, envoy.ReadinessProbe}, parse[[]*corev1.Probe](w, `[
 {exec: {command: [/run/pennant/pennant-agent, alive, /run/pennant/admin.sock]}, initialDelaySeconds: 30, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 10},
 {httpGet: {path: /ready, port: 9901, scheme: HTTP}, initialDelaySeconds: 15, timeoutSeconds: 1, periodSeconds: 5, successThreshold: 1, failureThreshold: 1}]`))
	expect(w, "the hook", envoy.Lifecycle.PreStop.Exec.Command[1], "drain")
	expect(w, "the certificate's lifetime", w.lifetime("web"), 48*time.Hour)
	expect(w, "a Service or a budget", w.exists(prefix+"web", &corev1.Service{}) || w.exists(prefix+"web", &policyv1.PodDisruptionBudget{}), false)
	status := w.condition("web", "Accepted", "Accepted", "").Status
	expect(w, "status", fmt.Sprint(status.DeploymentName, " ", status.PortSummary, " ", status.Unsupported), prefix+"web 8080/TCP []")
}

const everyField = `envoyConfigRef: web, clusterID: "$(HOME)", image: "envoy:1", duration: 1h30m, adminPort: 9000, adminAccessLogPath: /dev/stdout,
 ports: [{name: dns, port: 53, protocol: UDP}],
 resources: {requests: {memory: 100Mi}, limits: {cpu: 3, memory: 0.5Gi, hugepages-2Mi: 4Mi}},
 affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}},
 extraArgs: [--component-log-level, "http:debug"],
 replicas: {dynamic: {minReplicas: 2, maxReplicas: 4, behavior: {scaleDown: {stabilizationWindowSeconds: 7}},
  metrics: [{type: Pods, pods: {metric: {name: rps}, target: {type: AverageValue, averageValue: 1500m}}}]}},
 livenessProbe: {initialDelaySeconds: 1, timeoutSeconds: 2, periodSeconds: 3, successThreshold: 1, failureThreshold: 5},
 readinessProbe: {initialDelaySeconds: 0, timeoutSeconds: 7, periodSeconds: 8, successThreshold: 9, failureThreshold: 10},
 podDisruptionBudget: {minAvailable: 50%},
 shutdownManager: {image: old, serverPort: 8090, drainTime: 40}, initManager: {image: old},
 annotations: {prometheus.io/scrape: "false"}, extraLabels: {team: a, app.kubernetes.io/name: mine},
 envVars: [{name: POD_NAME, value: mine}, {name: HOST_IP, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}],
 proxies: {nodeSelector: {pool: edge}, drain: {delaySeconds: 5}, service: {type: ClusterIP}}`

func testEveryField(w *world) {
	const name = prefix + "web"
	w.configure("web", "name: one")
	w.deploy("web", everyField)
	deployment := w.written("web")
	pod, envoy := deployment.Spec.Template, deployment.Spec.Template.Spec.Containers[0]
	expect(w, "flags", strings.Join(envoy.Args[4:], " "),
		"--concurrency 3 --service-cluster $$(HOME) --drain-strategy gradual --disable-hot-restart --drain-time-s 40 --component-log-level http:debug")
	expect(w, "draining", fmt.Sprint(envoy.Lifecycle.PreStop.Exec.Command[3:], *pod.Spec.TerminationGracePeriodSeconds), "[--delay=5s --timeout=40s] 60")
	expect(w, "resources", envoy.Resources, parse[corev1.ResourceRequirements](w,
		"{requests: {cpu: 3, memory: 100Mi, hugepages-2Mi: 4Mi}, limits: {cpu: 3, memory: 512Mi, hugepages-2Mi: 4Mi}}"))
	expect(w, "variables", envoy.Env, parse[[]corev1.EnvVar](w, `[{name: POD_NAME, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}},
 {name: HOST_IP, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.hostIP}}}]`))
	expect(w, "the Pod", []string{
		envoy.Image, pod.Labels["team"], pod.Labels["app.kubernetes.io/name"], pod.Annotations["prometheus.io/scrape"], pod.Spec.NodeSelector["pool"],
		pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution[0].TopologyKey,
	}, []string{"envoy:1", "a", "marin3r", "false", "edge", "zone"})
	expect(w, "probes", []int32{envoy.LivenessProbe.FailureThreshold, envoy.ReadinessProbe.SuccessThreshold, envoy.ReadinessProbe.HTTPGet.Port.IntVal}, []int32{5, 9, 9000})
	expect(w, "the bootstrap has the port", strings.Contains(get(w, name, &corev1.ConfigMap{}).Data["envoy.yaml"], "port_value: 9000"), true)
	expect(w, "the certificate's lifetime", w.lifetime("web"), 90*time.Minute)
	expect(w, "the budget", get(w, name, &policyv1.PodDisruptionBudget{}).Spec.MinAvailable.String(), "50%")
	expect(w, "the Service", get(w, name, &corev1.Service{}).Spec.Ports, parse[[]corev1.ServicePort](w, "[{name: dns, protocol: UDP, port: 53, targetPort: 53}]"))
	scaler := get(w, name, &autoscalingv2.HorizontalPodAutoscaler{}).Spec
	expect(w, "the autoscaler", fmt.Sprint(scaler.ScaleTargetRef, *scaler.MinReplicas, scaler.MaxReplicas, *scaler.Behavior.ScaleDown.StabilizationWindowSeconds,
		scaler.Metrics[0].Pods.Target.AverageValue, *deployment.Spec.Replicas), "{Deployment "+name+" apps/v1} 2 4 7 1500m 2")
	d := w.condition("web", "FullySupported", "UnsupportedFields", "spec.shutdownManager.image, spec.shutdownManager.serverPort, spec.initManager.image, "+
		"spec.adminAccessLogPath, spec.extraLabels[app.kubernetes.io/name], spec.envVars[0]")

	// A lifetime is no reason to roll, and one that is too short is raised.
	w.patch(d, `{"spec": {"duration": "1s", "podDisruptionBudget": {"minAvailable": null, "maxUnavailable": 2}}}`)
	expect(w, "the generation", w.written("web").Generation, deployment.Generation)
	expect(w, "the new lifetime", w.lifetime("web"), 10*time.Minute)
	w.condition("web", "FullySupported", "UnsupportedFields", "spec.duration")
	expect(w, "the new budget", get(w, name, &policyv1.PodDisruptionBudget{}).Spec.MaxUnavailable.String(), "2")

	w.patch(d, `{"metadata": {"finalizers": ["finalizer.marin3r.3scale.net"]}}`)
	w.must(w.cluster.Client.Delete(w.Context(), d))
	w.awaitGone("web", d)
	w.awaitGone(name, everyKind()...)
}

// Most of these would not decode, and so would stop the watch of every EnvoyDeployment.
func testSchema(w *world) {
	const target = "replicas: {dynamic: {maxReplicas: 2, metrics: [{type: Pods, pods: {metric: {name: a}, target: {type: Value, value: %q}}}]}}"
	for spec, want := range map[string]string{
		"replicas: {static: 1, dynamic: {maxReplicas: 2}}":          "not both",
		"podDisruptionBudget: {minAvailable: 1, maxUnavailable: 1}": "not both",
		"replicas: {dynamic: {minReplicas: 3, maxReplicas: 2}}":     "above maxReplicas",
		"podDisruptionBudget: {minAvailable: 3000000000}":           "spec.podDisruptionBudget.minAvailable",
		"podDisruptionBudget: {maxUnavailable: half}":               "spec.podDisruptionBudget.maxUnavailable",
		"duration: 2d":                           "spec.duration",
		"duration: 9999999h":                     "spec.duration",
		`resources: {limits: {cpu: "1e1.5"}}`:    "spec.resources.limits.cpu",
		fmt.Sprintf(target, "1e-999999999"):      "target.value",
		"shutdownManager: {drainStrategy: slow}": "spec.shutdownManager.drainStrategy",
		"livenessProbe: {initialDelaySeconds: 1, timeoutSeconds: 1, periodSeconds: 1, successThreshold: 2, failureThreshold: 1}": "must be 1",
	} {
		if err := w.tryDeploy("bad", "envoyConfigRef: web, "+spec); err == nil || !strings.Contains(err.Error(), want) {
			w.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
	w.deploy("exported", "envoyConfigRef: web, duration: 48h0m0s, resources: {}, podDisruptionBudget: {}, shutdownManager: {}, initManager: {}, replicas: {}")
	w.condition("exported", "Accepted", "EnvoyConfigNotFound", "")
}

func testAutoscaler(w *world) {
	const name, dynamic = prefix + "web", "envoyConfigRef: web, replicas: {dynamic: {minReplicas: 2, maxReplicas: 9}}"
	after := func(spec string) int32 {
		w.deploy("web", spec)
		return *w.written("web").Spec.Replicas
	}
	w.configure("web", "name: one")
	expect(w, "static", after("envoyConfigRef: web, replicas: {static: 5}"), 5)
	expect(w, "from static to dynamic", after(dynamic), 5)
	get(w, name, &autoscalingv2.HorizontalPodAutoscaler{})

	w.must(w.cluster.Client.SubResource("scale").Patch(w.Context(), get(w, name, &appsv1.Deployment{}),
		client.RawPatch(types.MergePatchType, []byte(`{"spec": {"replicas": 7}}`)), client.WithSubResourceBody(&autoscalingv1.Scale{})))
	expect(w, "scaled, and then rolled", after(dynamic+", image: other"), 7)

	expect(w, "from dynamic to static", after("envoyConfigRef: web, replicas: {static: 0}"), 0)
	w.awaitGone(name, &autoscalingv2.HorizontalPodAutoscaler{})
	expect(w, "from none to dynamic", after(dynamic), 2)
}

// marin3r's Deployment has the same name and the same owner.
func testForeignDeployment(w *world) {
	const name = prefix + "web"
	w.deploy("web", "envoyConfigRef: web, replicas: {dynamic: {maxReplicas: 3}}")
	foreign := parse[*appsv1.Deployment](w, "spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: envoy, image: old}]}}}")
	foreign.Namespace, foreign.Name = w.namespace, name
	foreign.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(get(w, "web", &operatorv1.EnvoyDeployment{}), operatorv1.GroupVersion.WithKind("EnvoyDeployment"))}
	w.must(w.cluster.Client.Create(w.Context(), foreign))
	w.configure("web", "name: one")

	expect(w, "deploymentName", w.condition("web", "Ready", "NameConflict", "Deployment "+name).Status.DeploymentName, "")
	expect(w, "its version", get(w, name, &appsv1.Deployment{}).ResourceVersion, foreign.ResourceVersion)
	expect(w, "an autoscaler for it", w.exists(name, &autoscalingv2.HorizontalPodAutoscaler{}), false)
	w.must(w.cluster.Client.Delete(w.Context(), foreign))
	w.written("web")
}

func testInvalidEdit(w *world) {
	w.configure("web", "name: one")
	w.deploy("web", "envoyConfigRef: web")
	before := w.written("web")
	w.deploy("web", "envoyConfigRef: web, image: other, extraArgs: [--service-node, mine]")
	w.condition("web", "Ready", "InvalidSpec", "spec.extraArgs")
	expect(w, "the Deployment's version", get(w, before.Name, &appsv1.Deployment{}).ResourceVersion, before.ResourceVersion)
}
