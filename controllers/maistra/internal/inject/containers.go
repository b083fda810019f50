package inject

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/pennant/pennant/controllers/maistra/internal/settings"
	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/jsonpatch"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/webhook"
)

// startSeconds is how long a Pod waits for Pennant before its agent is restarted.
const startSeconds = 600

var (
	grantMount = corev1.VolumeMount{Name: "pennant-grant", MountPath: GrantDir}
	tokenMount = corev1.VolumeMount{Name: "pennant-token", MountPath: tokenDir, ReadOnly: true}
	runMount   = corev1.VolumeMount{Name: "pennant-run", MountPath: runDir}
	logMount   = corev1.VolumeMount{Name: "pennant-log", MountPath: settings.LogDir}
)

func emptyDir(mount corev1.VolumeMount, medium corev1.StorageMedium) corev1.Volume {
	return corev1.Volume{Name: mount.Name, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{Medium: medium}}}
}

func credentialVolumes() []corev1.Volume {
	token := corev1.VolumeProjection{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Audience: webhook.Audience, Path: "token"}}
	return []corev1.Volume{
		emptyDir(grantMount, corev1.StorageMediumMemory),
		{Name: tokenMount.Name, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{token}}}},
	}
}

func (i Injector) sidecar(pod *corev1.Pod, probes []agent.Probe) corev1.PodSpec {
	capture := i.container("pennant-capture", i.AgentImage, i.Proxy.Resources, "/pennant-agent", "capture", agentCopy, asJSON(i.Proxy.Capture))
	capture.VolumeMounts = []corev1.VolumeMount{runMount}
	rights := capture.SecurityContext
	rights.RunAsUser, rights.RunAsNonRoot, rights.Capabilities.Add = new(int64(0)), new(false), []corev1.Capability{"NET_ADMIN"}

	exchange := i.exchange(Sidecar)
	if heap := provision.HeapLimit(i.Proxy.Resources.Limits); heap > 0 {
		exchange.URL += fmt.Sprintf("?%s=%d", webhook.HeapParameter, heap)
	}
	command := []string{
		agentCopy, "accompany", asJSON(agent.Companion{Exchange: exchange, AdminSocket: AdminSocket, Probes: probes}),
		"envoy", "--config-path", GrantDir + "/" + bootstrap.File, "--log-level", i.Proxy.LogLevel,
		// Spans have this for the name of their service.
		"--service-cluster", cmp.Or(pod.Labels["app.kubernetes.io/name"], pod.Labels["app"], pod.Spec.ServiceAccountName, "default") + "." + pod.Namespace,
		"--drain-strategy", "immediate", "--disable-hot-restart", "--file-flush-interval-msec", "1000",
	}
	if i.Proxy.Workers > 0 {
		command = append(command, "--concurrency", strconv.Itoa(i.Proxy.Workers))
	}
	proxy := alongside(i.container(proxyName, i.Proxy.Image, i.Proxy.Resources, command...), runMount, logMount)
	proxy.Ports = []corev1.ContainerPort{{Name: "http-envoy-prom", ContainerPort: agent.MetricsPort}}
	return corev1.PodSpec{
		InitContainers: []corev1.Container{capture, proxy},
		Volumes:        append(credentialVolumes(), emptyDir(runMount, ""), emptyDir(logMount, "")),
	}
}

func (i Injector) grpcClient(patch *jsonpatch.Patch, pod *corev1.Pod) corev1.PodSpec {
	readOnly := grantMount
	readOnly.ReadOnly = true
	eachContainer(pod, func(c *corev1.Container, path ...string) {
		// A container's own value comes later, and so wins.
		jsonpatch.Prepend(patch, c.Env, []corev1.EnvVar{{Name: "GRPC_XDS_BOOTSTRAP", Value: GrantDir + "/" + bootstrap.GRPCFile}}, append(slices.Clip(path), "env")...)
		jsonpatch.Prepend(patch, c.VolumeMounts, []corev1.VolumeMount{readOnly}, append(slices.Clip(path), "volumeMounts")...)
	})
	keeper := i.container(agentName, i.AgentImage, i.Defaults, "/pennant-agent", "accompany", asJSON(agent.Companion{Exchange: i.exchange(GRPCClient)}))
	return corev1.PodSpec{InitContainers: []corev1.Container{alongside(keeper)}, Volumes: credentialVolumes()}
}

func (i Injector) exchange(kind string) agent.Exchange {
	return agent.Exchange{URL: "https://" + i.WebhookAddress + agent.CredentialsPath + kind, Authority: i.Authority, TokenFile: tokenDir + "/token", Dir: GrantDir}
}

// container meets the restricted level of Pod Security.
func (i Injector) container(name, image string, resources corev1.ResourceRequirements, command ...string) corev1.Container {
	for n, word := range command {
		command[n] = strings.ReplaceAll(word, "$", "$$") // or the kubelet would expand a $(NAME) in a probe's path
	}
	return corev1.Container{
		Name: name, Image: image, ImagePullPolicy: i.Proxy.PullPolicy, Command: command, Resources: resources,
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		SecurityContext: &corev1.SecurityContext{
			RunAsUser: new(int64(agent.SidecarUser)), RunAsGroup: new(int64(agent.SidecarUser)), RunAsNonRoot: new(true),
			AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	}
}

// alongside has a container be ready before the Pod's own start, and stop after they have.
func alongside(c corev1.Container, mounts ...corev1.VolumeMount) corev1.Container {
	c.RestartPolicy, c.VolumeMounts = new(corev1.ContainerRestartPolicyAlways), append([]corev1.VolumeMount{grantMount, tokenMount}, mounts...)
	c.StartupProbe = &corev1.Probe{
		ProbeHandler: corev1.ProbeHandler{HTTPGet: askAgent(agent.ReadyPath)}, PeriodSeconds: 1, TimeoutSeconds: 3, FailureThreshold: startSeconds,
	}
	return c
}

func askAgent(path string) *corev1.HTTPGetAction {
	return &corev1.HTTPGetAction{Path: path, Port: intstr.FromInt32(agent.StatusPort)}
}
