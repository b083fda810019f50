// Package inject gives a new Pod its sidecar, or what a gRPC client needs to do without one.
package inject

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/controllers/maistra/internal/settings"
	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/jsonpatch"
)

// The kinds of fleet that Pods join. Each has one fleet for each service account.
const (
	Sidecar    = "sidecar"
	GRPCClient = "grpcclient"
)

const (
	// KindLabel is on each Pod that has been injected, and has the kind of its fleet.
	KindLabel = "pennant.dev/injected"

	statusAnnotation    = "sidecar.istio.io/status"
	templatesAnnotation = "inject.istio.io/templates"
)

// Where things are in a Pod.
const (
	// GrantDir has what its token is exchanged for.
	GrantDir    = "/run/pennant-grant"
	AdminSocket = runDir + "/admin.sock"

	runDir    = "/run/pennant"
	agentCopy = runDir + "/pennant-agent"
	tokenDir  = "/run/pennant-token"

	proxyName, agentName = "istio-proxy", "pennant-agent"
)

// Status is what a Pod records of its injection, since the settings may change while it runs.
type Status struct {
	InitContainers []string `json:"initContainers"`
	Volumes        []string `json:"volumes"`
	// BareInbound has the ports that its sidecar does not capture.
	BareInbound []uint16 `json:"bareInbound,omitempty"`
}

// StatusOf returns the zero value for a Pod that has none.
func StatusOf(pod *corev1.Pod) (s Status) {
	_ = json.Unmarshal([]byte(pod.Annotations[statusAnnotation]), &s)
	return s
}

// Injector has what holds for all the Pods of a mesh.
type Injector struct {
	settings.Settings
	frontend.Contact
	Authority string // Pennant's CA, as PEM
}

// Patch returns the changes to a Pod that wants them. The API server has decided that it does.
func (i Injector) Patch(pod *corev1.Pod) (*jsonpatch.Patch, error) {
	patch := &jsonpatch.Patch{}
	kind, err := kindOf(pod)
	if err != nil || isCopy(pod) {
		return patch, err
	}
	var added corev1.PodSpec
	var record Status
	if kind == GRPCClient {
		added = i.grpcClient(patch, pod)
	} else {
		if err := checkCapturable(pod); err != nil {
			return nil, err
		}
		added, record.BareInbound = i.sidecar(pod, rewriteProbes(patch, pod)), i.Proxy.Capture.BareInbound
	}
	// First, so that the Pod's own init containers are in the mesh too.
	jsonpatch.Prepend(patch, pod.Spec.InitContainers, added.InitContainers, "spec", "initContainers")
	jsonpatch.Prepend(patch, pod.Spec.Volumes, added.Volumes, "spec", "volumes")
	if missing := slices.DeleteFunc(slices.Clone(i.Proxy.PullSecrets), func(s corev1.LocalObjectReference) bool {
		return slices.Contains(pod.Spec.ImagePullSecrets, s)
	}); len(missing) > 0 {
		jsonpatch.Prepend(patch, pod.Spec.ImagePullSecrets, missing, "spec", "imagePullSecrets")
	}
	for _, container := range added.InitContainers {
		record.InitContainers = append(record.InitContainers, container.Name)
	}
	for _, volume := range added.Volumes {
		record.Volumes = append(record.Volumes, volume.Name)
	}
	jsonpatch.Merge(patch, pod.Labels, map[string]string{KindLabel: kind}, "metadata", "labels")
	jsonpatch.Merge(patch, pod.Annotations, map[string]string{statusAnnotation: asJSON(record)}, "metadata", "annotations")
	return patch, nil
}

func kindOf(pod *corev1.Pod) (string, error) {
	switch template := pod.Annotations[templatesAnnotation]; template {
	case "", "sidecar":
		return Sidecar, nil
	case "grpc-agent", "grpc-simple":
		return GRPCClient, nil
	default:
		return "", fmt.Errorf("metadata.annotations[%s]: %q is not sidecar or grpc-agent", templatesAnnotation, template)
	}
}

// isCopy says that the Pod was made from one that had been injected.
func isCopy(pod *corev1.Pod) bool {
	return pod.Labels[KindLabel] != "" && slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == proxyName || c.Name == agentName })
}

func checkCapturable(pod *corev1.Pod) error {
	if pod.Spec.HostNetwork {
		return errors.New("spec.hostNetwork: a sidecar would capture the connections of the whole node")
	}
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		user := cmp.Or(ptr.Deref(c.SecurityContext, corev1.SecurityContext{}).RunAsUser, ptr.Deref(pod.Spec.SecurityContext, corev1.PodSecurityContext{}).RunAsUser)
		if ptr.Deref(user, 0) == agent.SidecarUser {
			return fmt.Errorf("container %s: runAsUser: %d is the sidecar's, whose connections are not captured", c.Name, agent.SidecarUser)
		}
	}
	return nil
}

// eachContainer calls fn with the path of each.
func eachContainer(pod *corev1.Pod, fn func(c *corev1.Container, path ...string)) {
	for i := range pod.Spec.InitContainers {
		fn(&pod.Spec.InitContainers[i], "spec", "initContainers", strconv.Itoa(i))
	}
	for i := range pod.Spec.Containers {
		fn(&pod.Spec.Containers[i], "spec", "containers", strconv.Itoa(i))
	}
}

func asJSON[T any](data T) string {
	text, _ := json.Marshal(data) // plain data has no value that fails
	return string(text)
}
