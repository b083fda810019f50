package provision

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
)

// CredentialsVolume is the volume of a Pod that holds its Secret.
const CredentialsVolume = "credentials"

// restrictedPod is what the Pods of Envoys and of relays share. It meets the
// restricted Pod Security level, and has no API token.
func (p *plan) restrictedPod(nodeSelector map[string]string, tolerations []corev1.Toleration) *coreapply.PodSpecApplyConfiguration {
	spec := coreapply.PodSpec().
		WithAutomountServiceAccountToken(false).
		WithEnableServiceLinks(false).
		WithSecurityContext(coreapply.PodSecurityContext().
			WithRunAsNonRoot(true).WithRunAsUser(nonRootUser).WithRunAsGroup(nonRootUser).WithFSGroup(nonRootUser).
			WithSeccompProfile(coreapply.SeccompProfile().WithType(corev1.SeccompProfileTypeRuntimeDefault)))
	spec.NodeSelector = maps.Clone(nodeSelector)
	for _, toleration := range tolerations {
		spec.WithTolerations(convert[coreapply.TolerationApplyConfiguration](toleration))
	}
	// Both run Pennant's own image.
	for _, secret := range p.Workload.Proxies.ImagePullSecrets {
		spec.WithImagePullSecrets(coreapply.LocalObjectReference().WithName(secret.Name))
	}
	return spec
}

func restrictedContainer(name, image string) *coreapply.ContainerApplyConfiguration {
	return coreapply.Container().
		WithName(name).
		WithImage(image).
		WithTerminationMessagePolicy(corev1.TerminationMessageFallbackToLogsOnError).
		WithSecurityContext(coreapply.SecurityContext().
			WithAllowPrivilegeEscalation(false).
			WithReadOnlyRootFilesystem(true).
			WithCapabilities(coreapply.Capabilities().WithDrop("ALL")))
}

func credentialsVolume(secret string) *coreapply.VolumeApplyConfiguration {
	return coreapply.Volume().WithName(CredentialsVolume).
		WithSecret(coreapply.SecretVolumeSource().WithSecretName(secret).WithDefaultMode(0o440))
}

func credentialsMount() *coreapply.VolumeMountApplyConfiguration {
	return coreapply.VolumeMount().WithName(CredentialsVolume).WithMountPath(credentialsDir).WithReadOnly(true)
}

func containerPort(name string, protocol corev1.Protocol, port int32) *coreapply.ContainerPortApplyConfiguration {
	return coreapply.ContainerPort().WithName(name).WithProtocol(protocol).WithContainerPort(port)
}

func httpProbe(path string, port int32) *coreapply.ProbeApplyConfiguration {
	return coreapply.Probe().
		WithHTTPGet(coreapply.HTTPGetAction().WithPath(path).WithPort(intstr.FromInt32(port))).
		WithTimeoutSeconds(2).WithFailureThreshold(5)
}
