package provision

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
)

const (
	relayXDSPort     = 8001
	relayHealthPort  = 8000
	relayMetricsPort = 8080
	// A stopping relay goes on accepting until the nodes have taken it out of its Service.
	relayPreStopSeconds = 5
	relayGraceSeconds   = 30
)

var relayPorts = []Port{{Name: "xds", Number: relayXDSPort}}

var relayRequests = corev1.ResourceList{
	corev1.ResourceCPU:    resource.MustParse("50m"),
	corev1.ResourceMemory: resource.MustParse("64Mi"),
}

// RelaysOf returns how Envoys reach an owner's relays at this site.
func (s *Site) RelaysOf(owner fleet.Owner) RelayRef {
	return RelayRef{Address: fmt.Sprintf("%s.%s.svc:%d", s.Relays, s.Namespace, relayXDSPort), ServerName: pki.RelayName(owner)}
}

// borrowedRelays returns those of another fleet to which new Envoys are to connect, if any.
func (p *plan) borrowedRelays() RelayRef {
	if p.options.NoRelays {
		return RelayRef{}
	}
	return p.Workload.RelayedBy
}

// relayTemplate follows Pennant's own image, so that relays speak its protocol.
func (p *plan) relayTemplate() *coreapply.PodTemplateSpecApplyConfiguration {
	wish := p.Workload.Relays
	spec := p.restrictedPod(wish.NodeSelector, wish.Tolerations).
		WithTerminationGracePeriodSeconds(relayGraceSeconds).
		WithContainers(p.relayContainer()).
		WithVolumes(credentialsVolume(p.name(relaySecret))).
		WithAffinity(coreapply.Affinity().WithPodAntiAffinity(coreapply.PodAntiAffinity().
			WithPreferredDuringSchedulingIgnoredDuringExecution(coreapply.WeightedPodAffinityTerm().WithWeight(100).
				WithPodAffinityTerm(coreapply.PodAffinityTerm().
					WithTopologyKey(corev1.LabelHostname).WithLabelSelector(p.podSelector(relayRole))))))
	return coreapply.PodTemplateSpec().
		WithLabels(p.labels(relayRole)).
		WithAnnotations(ownerAnnotations(p.Owner.ID())).
		WithSpec(spec)
}

func (p *plan) relayContainer() *coreapply.ContainerApplyConfiguration {
	return restrictedContainer("relay", p.options.AgentImage).
		WithCommand("/pennant", "relay").
		WithArgs(
			"--upstream", p.options.XDSAddress,
			"--credentials", credentialsDir,
			"--xds-address", fmt.Sprintf(":%d", relayXDSPort),
			"--health-address", fmt.Sprintf(":%d", relayHealthPort),
			"--metrics-address", fmt.Sprintf(":%d", relayMetricsPort),
			"--log-format", "json",
		).
		WithResources(coreapply.ResourceRequirements().WithRequests(relayRequests)).
		WithPorts(
			containerPort("xds", corev1.ProtocolTCP, relayXDSPort),
			containerPort("health", corev1.ProtocolTCP, relayHealthPort),
			containerPort("metrics", corev1.ProtocolTCP, relayMetricsPort),
		).
		WithVolumeMounts(credentialsMount()).
		WithReadinessProbe(httpProbe("/readyz", relayHealthPort).WithPeriodSeconds(2)).
		WithLivenessProbe(httpProbe("/healthz", relayHealthPort).WithPeriodSeconds(10)).
		WithLifecycle(coreapply.Lifecycle().WithPreStop(coreapply.LifecycleHandler().
			WithSleep(coreapply.SleepAction().WithSeconds(relayPreStopSeconds))))
}
