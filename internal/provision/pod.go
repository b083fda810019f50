package provision

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
)

// Where things are in a Pod.
const (
	configDir      = "/etc/pennant/config"
	credentialsDir = "/etc/pennant/credentials"
	runDir         = "/run/pennant"
	adminSocket    = runDir + "/admin.sock"
	agentCopy      = runDir + "/pennant-agent"
)

const (
	// bootstrapAnnotation rolls the Pods, as Envoy reads its bootstrap only once.
	bootstrapAnnotation = "pennant.dev/bootstrap"
	nonRootUser         = 65532
	// stopSeconds is for the drain's last call and Envoy's own exit.
	stopSeconds = 15
)

// podTemplate depends on neither the replicas nor the ports, so that changing
// those rolls nothing. A container need not declare a port to listen on it.
func (p *plan) podTemplate(agentImage string) *coreapply.PodTemplateSpecApplyConfiguration {
	id, name := p.Owner.ID(), Name(p.Owner)
	delay, timeout := p.Workload.drainSeconds()
	spec := coreapply.PodSpec().
		WithAutomountServiceAccountToken(false).
		WithEnableServiceLinks(false).
		WithTerminationGracePeriodSeconds(int64(delay+timeout+stopSeconds)).
		WithSecurityContext(coreapply.PodSecurityContext().
			WithRunAsNonRoot(true).WithRunAsUser(nonRootUser).WithRunAsGroup(nonRootUser).WithFSGroup(nonRootUser).
			WithSeccompProfile(coreapply.SeccompProfile().WithType(corev1.SeccompProfileTypeRuntimeDefault)).
			WithSysctls(coreapply.Sysctl().WithName("net.ipv4.ip_unprivileged_port_start").WithValue("0"))).
		WithInitContainers(p.container("agent", agentImage).WithCommand("/pennant-agent", "install", agentCopy)).
		WithContainers(p.envoyContainer()).
		WithVolumes(
			coreapply.Volume().WithName("run").WithEmptyDir(coreapply.EmptyDirVolumeSource()),
			coreapply.Volume().WithName("config").WithConfigMap(coreapply.ConfigMapVolumeSource().WithName(name)),
			coreapply.Volume().WithName("credentials").
				WithSecret(coreapply.SecretVolumeSource().WithSecretName(name).WithDefaultMode(0o440)),
		)
	p.place(spec)
	return coreapply.PodTemplateSpec().
		WithLabels(p.Workload.PodLabels).
		WithLabels(ownerLabels(id)).
		WithAnnotations(ownerAnnotations(id)).
		WithAnnotations(map[string]string{
			bootstrapAnnotation:                       p.bootstrap.stamp,
			"prometheus.io/scrape":                    "true",
			"prometheus.io/port":                      strconv.Itoa(bootstrap.HealthPort),
			"prometheus.io/path":                      bootstrap.StatsPath,
			"kubectl.kubernetes.io/default-container": "envoy",
			// Or the autoscaler would never remove a node that runs a proxy.
			"cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes": "run",
		}).
		WithSpec(spec)
}

// envoyContainer puts no free text into a command, where the kubelet would
// expand $(NAME): the names in a fleet's ID cannot hold a dollar sign. It has no
// liveness probe, as an Envoy that waits for Pennant does not answer.
func (p *plan) envoyContainer() *coreapply.ContainerApplyConfiguration {
	delay, timeout := p.Workload.drainSeconds()
	return p.container("envoy", cmp.Or(p.Workload.Proxies.Image, p.options.EnvoyImage, DefaultEnvoyImage)).
		WithCommand("envoy").
		WithArgs(
			"--config-path", configDir+"/"+bootstrap.File,
			"--service-node", "$(POD_NAME)",
			"--concurrency", strconv.FormatInt(p.Workload.workers(), 10),
			"--service-cluster", p.Owner.ID().String(),
			"--drain-strategy", "immediate",
			"--disable-hot-restart",
		).
		WithEnv(coreapply.EnvVar().WithName("POD_NAME").WithValueFrom(coreapply.EnvVarSource().
			WithFieldRef(coreapply.ObjectFieldSelector().WithAPIVersion("v1").WithFieldPath("metadata.name")))).
		WithPorts(coreapply.ContainerPort().
			WithName("metrics").WithProtocol(corev1.ProtocolTCP).WithContainerPort(bootstrap.HealthPort)).
		WithVolumeMounts(
			coreapply.VolumeMount().WithName("config").WithMountPath(configDir).WithReadOnly(true),
			coreapply.VolumeMount().WithName("credentials").WithMountPath(credentialsDir).WithReadOnly(true),
		).
		WithReadinessProbe(coreapply.Probe().
			WithHTTPGet(coreapply.HTTPGetAction().WithPath(bootstrap.ReadyPath).WithPort(intstr.FromInt32(bootstrap.HealthPort))).
			WithPeriodSeconds(2).WithTimeoutSeconds(2).WithFailureThreshold(5)).
		WithLifecycle(coreapply.Lifecycle().WithPreStop(coreapply.LifecycleHandler().WithExec(coreapply.ExecAction().
			WithCommand(agentCopy, "drain", "--admin-socket="+adminSocket,
				fmt.Sprintf("--delay=%ds", delay), fmt.Sprintf("--timeout=%ds", timeout)))))
}

// container gives the init container Envoy's resources too. They never run at
// once, so that costs nothing, and it keeps the Pod's QoS class and any quota.
func (p *plan) container(name, image string) *coreapply.ContainerApplyConfiguration {
	requests, limits := p.Workload.resources()
	resources := coreapply.ResourceRequirements().WithRequests(requests)
	if len(limits) > 0 {
		resources.WithLimits(limits)
	}
	return coreapply.Container().
		WithName(name).
		WithImage(image).
		WithResources(resources).
		WithTerminationMessagePolicy(corev1.TerminationMessageFallbackToLogsOnError).
		WithVolumeMounts(coreapply.VolumeMount().WithName("run").WithMountPath(runDir)).
		WithSecurityContext(coreapply.SecurityContext().
			WithAllowPrivilegeEscalation(false).
			WithReadOnlyRootFilesystem(true).
			WithCapabilities(coreapply.Capabilities().WithDrop("ALL")))
}

func (p *plan) place(spec *coreapply.PodSpecApplyConfiguration) {
	wish := p.Workload.Proxies
	spec.NodeSelector = maps.Clone(wish.NodeSelector)
	spec.PriorityClassName = unlessZero(wish.PriorityClassName)
	for _, secret := range wish.ImagePullSecrets {
		spec.WithImagePullSecrets(coreapply.LocalObjectReference().WithName(secret.Name))
	}
	for _, toleration := range wish.Tolerations {
		spec.WithTolerations(convert[coreapply.TolerationApplyConfiguration](toleration))
	}
	if wish.Affinity != nil {
		spec.WithAffinity(convert[coreapply.AffinityApplyConfiguration](wish.Affinity))
	}
	for _, constraint := range listOr(wish.TopologySpreadConstraints, defaultSpread) {
		spread := convert[coreapply.TopologySpreadConstraintApplyConfiguration](constraint)
		if spread.LabelSelector == nil {
			spread.WithLabelSelector(p.podSelector())
		}
		spec.WithTopologySpreadConstraints(spread)
	}
}

var defaultSpread = []corev1.TopologySpreadConstraint{preferSpread(corev1.LabelHostname), preferSpread(corev1.LabelTopologyZone)}

func preferSpread(topology string) corev1.TopologySpreadConstraint {
	return corev1.TopologySpreadConstraint{
		TopologyKey: topology, MaxSkew: 1, WhenUnsatisfiable: corev1.ScheduleAnyway,
		// Pods that a rollout is about to stop do not count.
		MatchLabelKeys: []string{appsv1.DefaultDeploymentUniqueLabelKey},
	}
}
