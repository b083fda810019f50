package provision

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	appsapply "k8s.io/client-go/applyconfigurations/apps/v1"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	metaapply "k8s.io/client-go/applyconfigurations/meta/v1"
	policyapply "k8s.io/client-go/applyconfigurations/policy/v1"

	"github.com/pennant/pennant/internal/pki"
)

// Annotations of the Envoys' workload, by which it keeps its agent across upgrades of Pennant.
const (
	templateAnnotation = "pennant.dev/template" // a digest of the Pod template, less the agent's image
	agentAnnotation    = "pennant.dev/agent-image"
)

// A rollout starts this many new Pods, rounded up, before it stops any.
var surge, noneUnavailable = intstr.FromString("25%"), intstr.FromInt32(0)

// manifest returns any part but a Secret.
func (p *plan) manifest(part part, agentImage string) manifest {
	switch part {
	case envoyConfigMap:
		configMap := coreapply.ConfigMap(p.name(part), p.namespace()).WithData(p.bootstrap.files)
		return p.owned(envoyRole, configMap, configMap.ObjectMetaApplyConfiguration)
	case envoyDeployment, envoyDaemonSet:
		return p.envoys(agentImage)
	case relayDeployment:
		return p.deployment(part, p.Workload.Relays.Replicas, p.relayTemplate())
	case envoyAutoscaler:
		return p.autoscaler()
	case envoyService:
		return p.service()
	case relayService:
		service := coreapply.Service(p.name(part), p.namespace()).WithSpec(coreapply.ServiceSpec().
			WithType(corev1.ServiceTypeClusterIP).WithSelector(p.selector(relayRole)).WithPorts(servicePorts(relayPorts)...))
		return p.owned(relayRole, service, service.ObjectMetaApplyConfiguration)
	default:
		return p.budget(part)
	}
}

func (p *plan) secret(part part, credentials map[string][]byte, authority string) manifest {
	secret := coreapply.Secret(p.name(part), p.namespace()).
		WithLabels(map[string]string{pki.AuthorityLabel: authority}).
		WithType(corev1.SecretTypeTLS).
		WithData(credentials)
	if stamp := p.secretStamp(); stamp != "" {
		secret.WithAnnotations(map[string]string{stampAnnotation: stamp})
	}
	return p.owned(part.role, secret, secret.ObjectMetaApplyConfiguration)
}

func (p *plan) envoys(agentImage string) (m manifest) {
	if p.Workload.DaemonSet {
		m = p.daemonSet(p.envoyTemplate(agentImage))
	} else {
		m = p.deployment(envoyDeployment, p.Workload.Replicas, p.envoyTemplate(agentImage))
	}
	m.meta.WithAnnotations(map[string]string{templateAnnotation: p.template, agentAnnotation: agentImage, DefaultImageAnnotation: p.keptImage})
	return m
}

func (p *plan) deployment(part part, replicas int32, template *coreapply.PodTemplateSpecApplyConfiguration) manifest {
	deployment := appsapply.Deployment(p.name(part), p.namespace()).
		WithSpec(appsapply.DeploymentSpec().
			WithReplicas(replicas).
			WithSelector(p.podSelector(part.role)).
			WithRevisionHistoryLimit(2).
			WithStrategy(appsapply.DeploymentStrategy().
				WithType(appsv1.RollingUpdateDeploymentStrategyType).
				WithRollingUpdate(appsapply.RollingUpdateDeployment().WithMaxSurge(surge).WithMaxUnavailable(noneUnavailable))).
			WithTemplate(template))
	return p.owned(part.role, deployment, deployment.ObjectMetaApplyConfiguration)
}

func (p *plan) daemonSet(template *coreapply.PodTemplateSpecApplyConfiguration) manifest {
	set := appsapply.DaemonSet(p.name(envoyDaemonSet), p.namespace()).
		WithSpec(appsapply.DaemonSetSpec().
			WithSelector(p.podSelector(envoyRole)).
			WithRevisionHistoryLimit(2).
			WithUpdateStrategy(appsapply.DaemonSetUpdateStrategy().
				WithType(appsv1.RollingUpdateDaemonSetStrategyType).
				WithRollingUpdate(appsapply.RollingUpdateDaemonSet().WithMaxSurge(surge).WithMaxUnavailable(noneUnavailable))).
			WithTemplate(template))
	return p.owned(envoyRole, set, set.ObjectMetaApplyConfiguration)
}

// agentImage keeps the agent of a workload that has no other reason to roll,
// or else every upgrade of Pennant would restart every proxy.
func (p *plan) agentImage(annotations map[string]string) string {
	if annotations[templateAnnotation] == p.template {
		return cmp.Or(annotations[agentAnnotation], p.options.AgentImage)
	}
	return p.options.AgentImage
}

func (p *plan) budget(part part) manifest {
	budget := policyapply.PodDisruptionBudget(p.name(part), p.namespace()).
		WithSpec(policyapply.PodDisruptionBudgetSpec().
			WithSelector(p.podSelector(part.role)).
			WithUnhealthyPodEvictionPolicy(policyv1.AlwaysAllow))
	limits := oneAtATime
	if part.role == envoyRole {
		limits = p.Workload.budget()
	}
	budget.Spec.MinAvailable, budget.Spec.MaxUnavailable = limits.MinAvailable, limits.MaxUnavailable
	return p.owned(part.role, budget, budget.ObjectMetaApplyConfiguration)
}

func (p *plan) service() manifest {
	wish := p.Workload.service()
	spec := coreapply.ServiceSpec().
		WithType(wish.Type).
		WithSelector(p.selector(envoyRole)).
		WithPorts(servicePorts(p.Workload.Ports)...).
		WithLoadBalancerSourceRanges(wish.LoadBalancerSourceRanges...)
	spec.LoadBalancerClass = unlessZero(wish.LoadBalancerClass)
	spec.IPFamilyPolicy, spec.IPFamilies = unlessZero(wish.IPFamilyPolicy), p.families()
	if wish.Type != corev1.ServiceTypeClusterIP {
		spec.WithExternalTrafficPolicy(cmp.Or(wish.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyLocal))
	}
	// Never externalIPs, with which a tenant could take over the traffic to any address.
	if wish.Type == corev1.ServiceTypeLoadBalancer {
		spec.LoadBalancerIP = unlessZero(p.Workload.Address)
	} else {
		spec.ClusterIP = unlessZero(p.Workload.Address)
	}
	service := coreapply.Service(p.name(envoyService), p.namespace()).WithAnnotations(wish.Annotations).WithAnnotations(p.Workload.Notes).WithSpec(spec)
	return p.owned(envoyRole, service, service.ObjectMetaApplyConfiguration)
}

func (p *plan) ports(role role) []Port {
	if role == relayRole {
		return relayPorts
	}
	return p.Workload.Ports
}

// servicePorts grants each wish for a name that is valid and free.
func servicePorts(ports []Port) []*coreapply.ServicePortApplyConfiguration {
	taken := map[string]bool{}
	for _, port := range ports {
		taken[port.plainName()] = true
	}
	var result []*coreapply.ServicePortApplyConfiguration
	for _, port := range ports {
		name := port.Name
		if taken[name] || len(validation.IsDNS1123Label(name)) > 0 {
			name = port.plainName()
		}
		taken[name] = true
		entry := coreapply.ServicePort().WithName(name).WithProtocol(port.protocol()).
			WithPort(port.Number).WithTargetPort(intstr.FromInt32(port.target()))
		entry.NodePort = unlessZero(port.NodePort)
		if port.AppProtocol != nil {
			entry.WithAppProtocol(*port.AppProtocol)
		}
		result = append(result, entry)
	}
	return result
}

func (p *plan) podSelector(role role) *metaapply.LabelSelectorApplyConfiguration {
	return metaapply.LabelSelector().WithMatchLabels(p.selector(role))
}

// unlessZero leaves a field that is not set to the API server, or to others.
func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
