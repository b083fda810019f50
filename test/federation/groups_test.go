//go:build linux

package federation_test

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
)

// absent fails the case if west has an object.
func (w *world) absent(namespace, name string, empty client.Object) {
	w.Helper()
	if err := w.west.API.Client.Get(w.Context(), client.ObjectKey{Namespace: namespace, Name: name}, empty); !apierrors.IsNotFound(err) {
		w.Errorf("%T %s: got %v, want NotFound", empty, name, err)
	}
}

func (w *world) group(namespace, name, spec string) {
	w.Helper()
	w.apply(w.west, namespace, "{apiVersion: mesh.webmesh.io/v1, kind: NodeGroup, metadata: {name: %s}, spec: {%s}}", name, spec)
}

func testLeastMesh(w *world) {
	w.ownMesh("least", "issuer: {create: true}")
	w.startProxy(w.west, "nodegroup/least/solo-bootstrap", "least", "solo-bootstrap")
	w.awaitGroup("least", "solo-bootstrap", "Programmed", "Programmed")
	w.awaitMesh(w.west, "least", "solo", "Ready", "RollingOut")
	testenv.Await(w, w.west.API, "least", "solo-bootstrap", &appsv1.Deployment{}, func(d *appsv1.Deployment) error {
		d.Status = appsv1.DeploymentStatus{ObservedGeneration: d.Generation, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1}
		return w.west.API.Client.Status().Update(w.Context(), d)
	})
	status := w.awaitMesh(w.west, "least", "solo", "Ready", "Ready")
	root := w.certificate(w.west.API.AwaitSecret(w, "least", "solo-ca").Data["tls.crt"])
	same(w, "the fingerprint", status.Root.Fingerprint, fmt.Sprintf("%x", sha256.Sum256(root.Raw)))
	same(w, "the expiry", status.Root.Expires.Unix(), root.NotAfter.Unix())
	same(w, "the Pods and proxies", []int32{status.AvailableReplicas, status.ConnectedProxies}, []int32{1, 1})
	same(w, "what is unsupported", status.Unsupported, nil)
	w.contains("the table", w.west.API.Kubectl(w, "", "get", "mesh", "-n", "least"), "TRUST DOMAIN", "True", "solo.least.mesh.internal")
	w.absent("least", "solo-bootstrap-lb", &meshv1.NodeGroup{})
}

func fieldsOf(status pennantv1.Status) (fields []string) {
	for _, unsupported := range status.Unsupported {
		fields = append(fields, unsupported.Field)
	}
	return slices.Sorted(slices.Values(fields))
}

func testUnsupportedFields(w *world) {
	w.ownMesh("unsupported", `image: "ghcr.io/webmeshproj/node:latest", issuer: {create: true, type: ClusterIssuer}, configGroups: {voters: {voter: true}},
		bootstrap: {cluster: {pvcSpec: {}, service: {wireGuardPort: 51820}}, config: {services: {enableAdminAPI: true, webRTC: {}, meshDNS: {listenTCP: ":53"}}}}`)
	same(w, "the Mesh's", fieldsOf(w.awaitMesh(w.west, "unsupported", "solo", "Accepted", "Accepted").Status), []string{
		"spec.bootstrap.cluster.pvcSpec", "spec.bootstrap.cluster.service.wireGuardPort", "spec.bootstrap.config.services.enableAdminAPI",
		"spec.bootstrap.config.services.meshDNS.listenTCP", "spec.bootstrap.config.services.webRTC", "spec.configGroups[voters].voter", "spec.image", "spec.issuer.type",
	})
	w.group("unsupported", "extra", "mesh: {name: solo}, config: {voter: true, services: {meshDNS: {}}}, cluster: {service: {}}")
	same(w, "a group's", fieldsOf(w.awaitGroup("unsupported", "extra", "Accepted", "Accepted").Status.Status), []string{"spec.config.voter"})
	pod := testenv.Await(w, w.west.API, "unsupported", "solo-extra", &appsv1.Deployment{}, exists).Spec.Template.Spec
	w.contains("the image", pod.Containers[0].Image, "envoy")
}

func testRefusedFields(w *world) {
	w.ownMesh("issuerless", "")
	w.awaitMesh(w.west, "issuerless", "solo", "Accepted", "InvalidSpec")
	w.ownMesh("refused", "issuer: {create: true}")
	for name, c := range map[string]struct{ spec, reason string }{
		"cloud":  {"mesh: {name: solo}, googleCloud: {projectID: a, subnetwork: b, zone: c, machineType: d}", "UnsupportedField"},
		"remote": {"mesh: {name: solo}, cluster: {kubeconfig: {name: other, key: config}}", "UnsupportedField"},
		"preset": {"mesh: {name: solo}, configGroup: absent", "InvalidSpec"},
		"guest":  {"mesh: {name: solo, namespace: issuerless}", "NamespaceNotPermitted"},
		"orphan": {"mesh: {name: absent}", "MeshNotFound"},
	} {
		w.group("refused", name, c.spec)
		w.awaitGroup("refused", name, "Accepted", c.reason)
		w.absent("refused", "solo-"+name, &appsv1.Deployment{})
	}
	w.patch(w.west, &meshv1.Mesh{ObjectMeta: w.in(w.west, "issuerless").Meta("solo")}, `{"metadata": {"annotations": {"pennant.dev/nodegroup-namespaces": "refused"}}}`)
	w.awaitGroup("refused", "guest", "Accepted", "Accepted")

	_, err := w.west.API.Apply(w, "refused", "{apiVersion: mesh.webmesh.io/v1, kind: Mesh, metadata: {name: solo}, spec: {issuer: {create: true}, ipv4: 100.64.0.0/16}}")
	w.contains("the answer to a new range", fmt.Sprint(err), "ipv4 cannot be changed")
}

// podFields leaves out much that the API server then fills in, which must not look like drift.
const podFields = `imagePullPolicy: Always, imagePullSecrets: [{name: registry}], podAnnotations: {team: network}, hostNetwork: true, nodeSelector: {pool: edge},
	affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 7, preference: {matchExpressions: [{key: fast, operator: Exists}]}}]}},
	tolerations: [{key: edge, operator: Exists}], preemptionPolicy: Never, resourceClaims: [{name: card, resourceClaimName: card}],
	topologySpreadConstraints: [{maxSkew: 2, topologyKey: rack, whenUnsatisfiable: ScheduleAnyway}], resources: {limits: {memory: 1024Mi, cpu: "0.5"}},
	initContainers: [{name: prepare, image: prepare, env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]}],
	additionalContainers: [{name: helper, image: helper, ports: [{containerPort: 7000}], readinessProbe: {httpGet: {port: 7000}},
		env: [{name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}]}],
	additionalVolumes: [{name: extra, configMap: {name: extra}}, {name: facts, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}},
		{name: token, projected: {sources: [{serviceAccountToken: {path: token}}, {downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}]}}],
	additionalVolumeMounts: [{name: extra, mountPath: /extra}],
	service: {type: NodePort, grpcPort: 9443, annotations: {note: kept}, externalURL: 203.0.113.7}`

func testNodeGroupPod(w *world) {
	w.ownMesh("pods", "image: envoy.test/envoy:mesh, issuer: {create: true}, configGroups: {loud: {logLevel: debug}}")
	w.apply(w.west, "pods", `{apiVersion: mesh.webmesh.io/v1, kind: NodeGroup, metadata: {name: pool, labels: {tier: gold, webmesh.io/zone-awareness: north}},
		spec: {mesh: {name: solo}, replicas: 3, configGroup: loud, cluster: {%s}}}`, podFields)
	wanted := w.awaitGroup("pods", "pool", "Accepted", "Accepted").Spec.Cluster
	deployment := testenv.Await(w, w.west.API, "pods", "solo-pool", &appsv1.Deployment{}, exists)
	service := testenv.Await(w, w.west.API, "pods", "solo-pool-public", &corev1.Service{}, exists)
	template := deployment.Spec.Template
	for key, value := range map[string]string{
		"webmesh.io/mesh-name": "solo", "webmesh.io/mesh-namespace": "pods", "webmesh.io/nodegroup-name": "pool",
		"webmesh.io/nodegroup-namespace": "pods", "webmesh.io/zone-awareness": "north", "tier": "gold",
	} {
		same(w, "the label "+key, []string{deployment.Labels[key], template.Labels[key], service.Labels[key]}, []string{value, value, value})
	}
	own := w.awaitGroup("pods", "solo-bootstrap", "Accepted", "Accepted")
	same(w, "the marks of the Mesh's own group", own.Labels["webmesh.io/bootstrap-nodegroup"]+own.Annotations["webmesh.io/bootstrap-nodegroup"], "truetrue")
	same(w, "the Service", fmt.Sprintln(service.Spec.Type, service.Annotations["note"], len(service.Spec.Ports), service.Spec.Ports[0].Name, service.Spec.Ports[0].Port), "NodePort kept 1 grpc 9443\n")

	pod, envoy := template.Spec, template.Spec.Containers[0]
	same(w, "the Pods", fmt.Sprintln(*deployment.Spec.Replicas, template.Annotations["team"], pod.HostNetwork, *pod.PreemptionPolicy, pod.NodeSelector["pool"]), "3 network true Never edge\n")
	same(w, "Envoy's container", fmt.Sprintln(envoy.Image, envoy.ImagePullPolicy, envoy.Resources.Limits.Memory(), envoy.Resources.Limits.Cpu()), "envoy.test/envoy:mesh Always 1Gi 500m\n")
	same(w, "unprivileged", *envoy.SecurityContext.AllowPrivilegeEscalation, false)
	w.contains("Envoy's arguments", fmt.Sprint(envoy.Command, envoy.Args), "--log-level debug", "--service-zone north")
	same(w, "the pull secrets", pod.ImagePullSecrets, wanted.ImagePullSecrets)
	same(w, "the affinity", pod.Affinity.NodeAffinity, wanted.Affinity.NodeAffinity)
	same(w, "the tolerations", pod.Tolerations, wanted.Tolerations)
	same(w, "the claims", pod.ResourceClaims, wanted.ResourceClaims)
	same(w, "the spread", pod.TopologySpreadConstraints[0].TopologyKey, "rack")
	same(w, "the last of each list", []string{last(pod.InitContainers).Name, last(pod.Containers).Name, last(pod.Volumes).Name, last(envoy.VolumeMounts).MountPath},
		[]string{"prepare", "helper", "token", "/extra"})
	w.expectNoReapplying(deployment)
}

func last[T any](list []T) T { return list[len(list)-1] }

// expectNoReapplying has pennant look at a Deployment several times. An apply that changes nothing
// leaves no trace in the object, so a policy of the API server counts those that reach it.
func (w *world) expectNoReapplying(deployment *appsv1.Deployment) {
	w.apply(w.west, "", `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: applies}, spec: {
		matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [UPDATE], resources: [deployments], resourceNames: [%s]}]},
		validations: [{expression: "false"}]}}`, deployment.Name)
	w.apply(w.west, "", `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: applies},
		spec: {policyName: applies, validationActions: [Audit]}}`)
	applies := func() string {
		return regexp.MustCompile(`apiserver_validating_admission_policy_check_total\{.*policy="applies".*`).FindString(w.west.API.Kubectl(w, "", "get", "--raw", "/metrics"))
	}
	edgetest.Becomes(w, "the policy counts", func() bool {
		w.patch(w.west, deployment, "{}")
		return applies() != ""
	}, true)
	before := applies()
	for available := int32(1); available <= 3; available++ {
		deployment.Status = appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, Replicas: 3, UpdatedReplicas: 3, ReadyReplicas: available, AvailableReplicas: available}
		w.must(w.west.API.Client.Status().Update(w.Context(), deployment))
		edgetest.Becomes(w, "the available Pods", func() int32 { return w.awaitGroup("pods", "pool", "Accepted", "Accepted").Status.AvailableReplicas }, available)
	}
	same(w, "the count of writes", applies(), before)
	same(w, "the generation", deployment.Generation, 1)
}
