package provision

import (
	"cmp"
	"fmt"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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
	// relayedAnnotation marks a Pod whose bootstrap names the relays.
	relayedAnnotation = "pennant.dev/relayed"
	// relayedByAnnotation has the address of another fleet's relays, which stay while the Pod runs.
	relayedByAnnotation = "pennant.dev/relayed-by"
	// joinedAnnotation names the fleet of Pods that join another's, and rolls them when it changes.
	joinedAnnotation = "pennant.dev/fleet"
	nonRootUser      = 65532
	// stopSeconds is for the drain's last call and Envoy's own exit.
	stopSeconds = 15
)

const envoyContainerName = "envoy"

// PodNameVariable is the one variable that Pennant puts in Envoy's environment.
const PodNameVariable = "POD_NAME"

// envoyTemplate depends on neither the replicas nor the undeclared ports, so that
// changing those rolls nothing. A container need not declare a port to listen on it.
func (p *plan) envoyTemplate(agentImage string) *coreapply.PodTemplateSpecApplyConfiguration {
	delay, timeout := p.Workload.drainSeconds()
	spec := p.restrictedPod(p.Workload.Proxies.NodeSelector, p.Workload.Proxies.Tolerations).
		WithTerminationGracePeriodSeconds(int64(delay+timeout+stopSeconds)).
		WithInitContainers(p.container("agent", agentImage).WithCommand("/pennant-agent", "install", agentCopy)).
		WithContainers(p.envoyContainer()).
		WithVolumes(
			coreapply.Volume().WithName("run").WithEmptyDir(coreapply.EmptyDirVolumeSource()),
			coreapply.Volume().WithName("config").WithConfigMap(coreapply.ConfigMapVolumeSource().WithName(p.name(envoyConfigMap))),
			credentialsVolume(p.name(envoySecret)),
		)
	spec.SecurityContext.WithSysctls(coreapply.Sysctl().WithName("net.ipv4.ip_unprivileged_port_start").WithValue("0"))
	p.place(spec)
	p.Workload.Extras.addTo(spec)
	template := coreapply.PodTemplateSpec().
		WithLabels(p.labels(envoyRole)).
		WithLabels(p.Workload.PodLabels).
		WithLabels(p.selector(envoyRole)).
		WithAnnotations(map[string]string{
			"prometheus.io/scrape":                    "true",
			"prometheus.io/port":                      strconv.Itoa(int(p.Workload.healthPort())),
			"prometheus.io/path":                      bootstrap.StatsPath,
			"kubectl.kubernetes.io/default-container": envoyContainerName,
			// Or the autoscaler would never remove a node that runs a proxy.
			"cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes": "run",
		}).
		WithAnnotations(p.Workload.PodAnnotations).
		WithAnnotations(ownerAnnotations(p.Owner.ID())).
		WithAnnotations(map[string]string{bootstrapAnnotation: p.bootstrap.stamp}).
		WithSpec(spec)
	if p.Joins != nil {
		template.WithAnnotations(map[string]string{joinedAnnotation: p.joined()})
	}
	if p.relayed() {
		template.WithAnnotations(map[string]string{relayedAnnotation: "true"})
	}
	if address := p.borrowedRelays().Address; address != "" {
		template.WithAnnotations(map[string]string{relayedByAnnotation: address})
	}
	p.addWishedMetadata(template.ObjectMetaApplyConfiguration)
	return template
}

func (p *plan) envoyContainer() *coreapply.ContainerApplyConfiguration {
	wish := p.Workload.Container
	delay, timeout := p.Workload.drainSeconds()
	container := p.container(envoyContainerName, cmp.Or(p.Workload.Proxies.Image, p.keptImage)).
		WithCommand("envoy").
		WithArgs("--config-path", configDir+"/"+bootstrap.File, "--service-node", "$("+PodNameVariable+")").
		WithArgs(literalArgs(p.Workload.tunableFlags(cmp.Or(wish.ServiceCluster, p.identity().ID().String())))...).
		WithEnv(coreapply.EnvVar().WithName(PodNameVariable).WithValueFrom(coreapply.EnvVarSource().
			WithFieldRef(coreapply.ObjectFieldSelector().WithAPIVersion("v1").WithFieldPath("metadata.name")))).
		WithPorts(p.containerPorts()...).
		WithVolumeMounts(coreapply.VolumeMount().WithName("config").WithMountPath(configDir).WithReadOnly(true), credentialsMount()).
		WithReadinessProbe(httpProbe(bootstrap.ReadyPath, int32(p.Workload.healthPort())).WithPeriodSeconds(2)).
		WithLifecycle(coreapply.Lifecycle().WithPreStop(coreapply.LifecycleHandler().WithExec(coreapply.ExecAction().
			WithCommand(agentCopy, "drain", "--admin-socket="+adminSocket,
				fmt.Sprintf("--delay=%ds", delay), fmt.Sprintf("--timeout=%ds", timeout)))))
	for _, variable := range wish.Env {
		container.WithEnv(envVar(variable))
	}
	if wish.Readiness != nil {
		container.WithReadinessProbe(convert[coreapply.ProbeApplyConfiguration](wish.Readiness).WithHTTPGet(container.ReadinessProbe.HTTPGet))
	}
	if wish.Liveness != nil {
		// An Envoy that waits for Pennant answers on its admin socket, and on no port.
		container.WithLivenessProbe(convert[coreapply.ProbeApplyConfiguration](wish.Liveness).
			WithExec(coreapply.ExecAction().WithCommand(agentCopy, "alive", adminSocket)))
	}
	return container
}

// envVar fills in the API server's default, without which the field would seem to have drifted.
func envVar(variable corev1.EnvVar) *coreapply.EnvVarApplyConfiguration {
	v := convert[coreapply.EnvVarApplyConfiguration](variable)
	if v.ValueFrom != nil && v.ValueFrom.FieldRef != nil && v.ValueFrom.FieldRef.APIVersion == nil {
		v.ValueFrom.FieldRef.WithAPIVersion("v1")
	}
	return v
}

// container gives the init container Envoy's resources too. They never run at
// once, so that costs nothing, and it keeps the Pod's QoS class and any quota.
func (p *plan) container(name, image string) *coreapply.ContainerApplyConfiguration {
	requests, limits := p.Workload.resources()
	resources := coreapply.ResourceRequirements().WithRequests(requests)
	if len(limits) > 0 {
		resources.WithLimits(limits)
	}
	return restrictedContainer(name, image).
		WithResources(resources).
		WithVolumeMounts(coreapply.VolumeMount().WithName("run").WithMountPath(runDir))
}

func (p *plan) containerPorts() (ports []*coreapply.ContainerPortApplyConfiguration) {
	for i, named := range servicePorts(p.Workload.Ports) {
		if target := p.Workload.Ports[i].Target; target != 0 {
			ports = append(ports, containerPort(*named.Name, *named.Protocol, target))
		}
	}
	return append(ports, containerPort(cmp.Or(p.Workload.Container.HealthPortName, "metrics"), corev1.ProtocolTCP, int32(p.Workload.healthPort())))
}

func (p *plan) place(spec *coreapply.PodSpecApplyConfiguration) {
	wish := p.Workload.Proxies
	spec.PriorityClassName = unlessZero(wish.PriorityClassName)
	if wish.Affinity != nil {
		spec.WithAffinity(convert[coreapply.AffinityApplyConfiguration](wish.Affinity))
	}
	constraints := wish.TopologySpreadConstraints
	if !p.Workload.DaemonSet {
		constraints = listOr(constraints, defaultSpread)
	}
	for _, constraint := range constraints {
		spread := convert[coreapply.TopologySpreadConstraintApplyConfiguration](constraint)
		if spread.LabelSelector == nil {
			spread.WithLabelSelector(p.podSelector(envoyRole))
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
