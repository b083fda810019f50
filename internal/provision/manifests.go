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

// Annotations of a Deployment, by which it keeps its agent across upgrades of Pennant.
const (
	templateAnnotation = "pennant.dev/template" // a digest of the Pod template, less the agent's image
	agentAnnotation    = "pennant.dev/agent-image"
)

func (p *plan) secret(credentials map[string][]byte, authority string) manifest {
	secret := coreapply.Secret(Name(p.Owner), p.Owner.Namespace).
		WithLabels(map[string]string{pki.AuthorityLabel: authority}).
		WithType(corev1.SecretTypeTLS).
		WithData(credentials)
	return newManifest(p.Owner, secret, secret.ObjectMetaApplyConfiguration)
}

func (p *plan) configMap() manifest {
	configMap := coreapply.ConfigMap(Name(p.Owner), p.Owner.Namespace).WithData(p.bootstrap.files)
	return newManifest(p.Owner, configMap, configMap.ObjectMetaApplyConfiguration)
}

func (p *plan) deployment(agentImage string) manifest {
	deployment := appsapply.Deployment(Name(p.Owner), p.Owner.Namespace).
		WithAnnotations(map[string]string{templateAnnotation: p.template, agentAnnotation: agentImage}).
		WithSpec(appsapply.DeploymentSpec().
			WithReplicas(p.Workload.Replicas).
			WithSelector(p.podSelector()).
			WithRevisionHistoryLimit(2).
			WithStrategy(appsapply.DeploymentStrategy().
				WithType(appsv1.RollingUpdateDeploymentStrategyType).
				WithRollingUpdate(appsapply.RollingUpdateDeployment().
					WithMaxSurge(intstr.FromString("25%")). // rounded up
					WithMaxUnavailable(intstr.FromInt32(0)))).
			WithTemplate(p.podTemplate(agentImage)))
	return newManifest(p.Owner, deployment, deployment.ObjectMetaApplyConfiguration)
}

// agentImage keeps the agent of a Deployment that has no other reason to roll,
// or else every upgrade of Pennant would restart every proxy.
func (p *plan) agentImage(annotations map[string]string) string {
	if annotations[templateAnnotation] == p.template {
		return cmp.Or(annotations[agentAnnotation], p.options.AgentImage)
	}
	return p.options.AgentImage
}

func (p *plan) budget() manifest {
	budget := policyapply.PodDisruptionBudget(Name(p.Owner), p.Owner.Namespace).
		WithSpec(policyapply.PodDisruptionBudgetSpec().
			WithSelector(p.podSelector()).
			WithMaxUnavailable(intstr.FromInt32(1)).
			WithUnhealthyPodEvictionPolicy(policyv1.AlwaysAllow))
	return newManifest(p.Owner, budget, budget.ObjectMetaApplyConfiguration)
}

func (p *plan) service() manifest {
	wish := p.Workload.service()
	spec := coreapply.ServiceSpec().
		WithType(wish.Type).
		WithSelector(selector(p.Owner.ID())).
		WithPorts(servicePorts(p.Workload.Ports)...).
		WithLoadBalancerSourceRanges(wish.LoadBalancerSourceRanges...)
	spec.LoadBalancerClass = unlessZero(wish.LoadBalancerClass)
	spec.IPFamilyPolicy = unlessZero(wish.IPFamilyPolicy)
	if wish.Type != corev1.ServiceTypeClusterIP {
		spec.WithExternalTrafficPolicy(cmp.Or(wish.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyLocal))
	}
	// Never externalIPs, with which a tenant could take over the traffic to any address.
	if wish.Type == corev1.ServiceTypeLoadBalancer {
		spec.LoadBalancerIP = unlessZero(p.Workload.Address)
	} else {
		spec.ClusterIP = unlessZero(p.Workload.Address)
	}
	service := coreapply.Service(Name(p.Owner), p.Owner.Namespace).WithAnnotations(wish.Annotations).WithSpec(spec)
	return newManifest(p.Owner, service, service.ObjectMetaApplyConfiguration)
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
			WithPort(port.Number).WithTargetPort(intstr.FromInt32(port.Number))
		entry.NodePort = unlessZero(port.NodePort)
		if port.AppProtocol != nil {
			entry.WithAppProtocol(*port.AppProtocol)
		}
		result = append(result, entry)
	}
	return result
}

func (p *plan) podSelector() *metaapply.LabelSelectorApplyConfiguration {
	return metaapply.LabelSelector().WithMatchLabels(selector(p.Owner.ID()))
}

// unlessZero leaves a field that is not set to the API server, or to others.
func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
