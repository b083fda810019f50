package provision

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/utils/ptr"
)

// Extras are the parts of a Pod that only an administrator's kinds can set.
type Extras struct {
	PullPolicy                 corev1.PullPolicy // of Envoy's image
	HostNetwork                bool
	Preemption                 *corev1.PreemptionPolicy
	Claims                     []corev1.PodResourceClaim
	InitContainers, Containers []corev1.Container
	Volumes                    []corev1.Volume
	Mounts                     []corev1.VolumeMount // of Envoy's container
}

func (e *Extras) addTo(spec *coreapply.PodSpecApplyConfiguration) {
	if e == nil {
		return
	}
	envoy := &spec.Containers[0]
	envoy.ImagePullPolicy, envoy.VolumeMounts = unlessZero(e.PullPolicy), appendConverted(envoy.VolumeMounts, e.Mounts)
	spec.PreemptionPolicy, spec.ResourceClaims = e.Preemption, appendConverted(spec.ResourceClaims, e.Claims)
	spec.InitContainers, spec.Containers = appendConverted(spec.InitContainers, withDefaults(e.InitContainers)), appendConverted(spec.Containers, withDefaults(e.Containers))
	spec.Volumes = appendConverted(spec.Volumes, volumesWithDefaults(e.Volumes))
	if e.HostNetwork {
		// Such a Pod may set none of the network's sysctls, and would not find Pennant by name.
		spec.WithHostNetwork(true).WithDNSPolicy(corev1.DNSClusterFirstWithHostNet).SecurityContext.Sysctls = nil
	}
}

func appendConverted[A, T any](configurations []A, values []T) []A {
	for _, value := range values {
		configurations = append(configurations, *convert[A](value))
	}
	return configurations
}

// withDefaults fills in what the API server would, where that is part of a key or of an atomic value, and so would seem to have drifted.
func withDefaults(containers []corev1.Container) (filled []corev1.Container) {
	for i := range containers {
		c := containers[i].DeepCopy()
		for j := range c.Ports {
			c.Ports[j].Protocol = cmp.Or(c.Ports[j].Protocol, corev1.ProtocolTCP)
		}
		for _, variable := range c.Env {
			from := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{})
			if defaultVersion(from.FieldRef); from.FileKeyRef != nil {
				from.FileKeyRef.Optional = cmp.Or(from.FileKeyRef.Optional, new(false))
			}
		}
		filled = append(filled, *c)
	}
	return filled
}

// volumesWithDefaults is [withDefaults] for volumes.
func volumesWithDefaults(volumes []corev1.Volume) (filled []corev1.Volume) {
	for i := range volumes {
		v := volumes[i].DeepCopy()
		files := ptr.Deref(v.DownwardAPI, corev1.DownwardAPIVolumeSource{}).Items
		for _, source := range ptr.Deref(v.Projected, corev1.ProjectedVolumeSource{}).Sources {
			files = append(files, ptr.Deref(source.DownwardAPI, corev1.DownwardAPIProjection{}).Items...)
			if token := source.ServiceAccountToken; token != nil {
				token.ExpirationSeconds = cmp.Or(token.ExpirationSeconds, new(int64(3600)))
			}
		}
		for _, file := range files {
			defaultVersion(file.FieldRef)
		}
		filled = append(filled, *v)
	}
	return filled
}

func defaultVersion(field *corev1.ObjectFieldSelector) {
	if field != nil {
		field.APIVersion = cmp.Or(field.APIVersion, "v1")
	}
}
