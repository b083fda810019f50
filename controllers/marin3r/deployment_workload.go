package marin3r

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	operatorv1alpha1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/provision"
)

const (
	adminPortName    = "admin"
	defaultAdminPort = 9901

	defaultLifetime = 48 * time.Hour
	// A renewal at half life has to reach the Pods, which takes a kubelet up to two minutes.
	minLifetime = 10 * time.Minute
	maxLifetime = 365 * 24 * time.Hour
)

var (
	defaultLiveness  = operatorv1alpha1.Probe{InitialDelaySeconds: 30, TimeoutSeconds: 1, PeriodSeconds: 10, SuccessThreshold: 1, FailureThreshold: 10}
	defaultReadiness = operatorv1alpha1.Probe{InitialDelaySeconds: 15, TimeoutSeconds: 1, PeriodSeconds: 5, SuccessThreshold: 1, FailureThreshold: 1}
)

// workloadOf describes an EnvoyDeployment's Pods, whether or not its spec is valid.
func workloadOf(d *operatorv1alpha1.EnvoyDeployment, nodeID string) provision.Workload {
	spec := &d.Spec
	w := provision.Workload{
		Budget:         ptr.To(provision.Budget(ptr.Deref(spec.PodDisruptionBudget, operatorv1alpha1.PodDisruptionBudget{}))),
		PodLabels:      map[string]string{},
		PodAnnotations: spec.Annotations,
		Proxies:        provision.Overlay(spec.Proxies, &pennantv1.Proxies{Image: spec.Image, Affinity: spec.Affinity}),
		HealthPort:     uint16(cmp.Or(spec.AdminPort, defaultAdminPort)),
		Container: provision.Container{
			ServiceCluster: cmp.Or(spec.ClusterID, nodeID),
			Args:           spec.ExtraArgs,
			Env:            slices.DeleteFunc(slices.Clone(spec.EnvVars), func(v corev1.EnvVar) bool { return v.Name == provision.PodNameVariable }),
			HealthPortName: adminPortName,
			Readiness:      probeOf(ptr.Deref(spec.ReadinessProbe, defaultReadiness)),
			Liveness:       probeOf(ptr.Deref(spec.LivenessProbe, defaultLiveness)),
		},
	}
	w.NoService = w.Proxies.Service == nil
	w.Replicas, w.Autoscaler = scaleOf(ptr.Deref(spec.Replicas, operatorv1alpha1.Replicas{}))
	maps.Copy(w.PodLabels, spec.ExtraLabels)
	maps.Copy(w.PodLabels, marin3rLabels(d.Name))
	for _, port := range spec.Ports {
		w.Ports = append(w.Ports, provision.Port{Name: port.Name, Protocol: cmp.Or(port.Protocol, corev1.ProtocolTCP), Number: port.Port, Target: port.Port})
	}
	if setsResources(spec) {
		w.Container.Resources = spec.Resources
	}
	if manager := spec.ShutdownManager; manager != nil {
		w.Proxies = provision.Overlay(&w.Proxies, &pennantv1.Proxies{Drain: &pennantv1.Drain{TimeoutSeconds: manager.DrainTime}})
		w.Container.TimedDrain, w.Container.GradualDrain = true, manager.DrainStrategy != "immediate"
	}
	return w
}

// marin3rLabels are those by which users' own Services select the Pods.
func marin3rLabels(name string) map[string]string {
	return map[string]string{
		"app.kubernetes.io/name":       "marin3r",
		"app.kubernetes.io/managed-by": "marin3r-operator",
		"app.kubernetes.io/component":  "envoy-deployment",
		"app.kubernetes.io/instance":   provision.LabelValue(name),
	}
}

func setsResources(spec *operatorv1alpha1.EnvoyDeploymentSpec) bool {
	return spec.Resources != nil && len(spec.Resources.Requests)+len(spec.Resources.Limits) > 0
}

func scaleOf(replicas operatorv1alpha1.Replicas) (int32, *autoscalingv2.HorizontalPodAutoscalerSpec) {
	d := replicas.Dynamic
	if d == nil {
		return ptr.Deref(replicas.Static, 1), nil
	}
	return max(ptr.Deref(d.MinReplicas, 1), 1),
		&autoscalingv2.HorizontalPodAutoscalerSpec{MinReplicas: d.MinReplicas, MaxReplicas: d.MaxReplicas, Metrics: d.Metrics, Behavior: d.Behavior}
}

func probeOf(p operatorv1alpha1.Probe) *corev1.Probe {
	return &corev1.Probe{
		InitialDelaySeconds: p.InitialDelaySeconds, TimeoutSeconds: p.TimeoutSeconds, PeriodSeconds: p.PeriodSeconds,
		SuccessThreshold: p.SuccessThreshold, FailureThreshold: p.FailureThreshold,
	}
}

func lifetimeOf(spec *operatorv1alpha1.EnvoyDeploymentSpec) time.Duration {
	if spec.Duration == nil {
		return defaultLifetime
	}
	return min(max(spec.Duration.Duration, minLifetime), maxLifetime)
}

// validateDeployment names each fault by its field in the spec.
func validateDeployment(spec *operatorv1alpha1.EnvoyDeploymentSpec, w provision.Workload) error {
	path := field.NewPath("spec")
	faults := slices.Concat(
		provision.ValidateProxies(ptr.Deref(spec.Proxies, pennantv1.Proxies{}), path.Child("proxies")),
		provision.ValidateContainer(provision.Workload{Proxies: pennantv1.Proxies{Image: spec.Image}, Container: w.Container}, path),
		provision.ValidatePorts(w, path.Child("ports")),
		validatePortNames(spec.Ports, path.Child("ports")),
		provision.ValidateArgs(w, path.Child("extraArgs")),
		metavalidation.ValidateLabels(spec.ExtraLabels, path.Child("extraLabels")),
		reservedKeys(spec.ExtraLabels, path.Child("extraLabels")),
		apivalidation.ValidateAnnotations(spec.Annotations, path.Child("annotations")),
		reservedKeys(spec.Annotations, path.Child("annotations")),
	)
	for i, variable := range spec.EnvVars {
		path := path.Child("envVars").Index(i).Child("name")
		if reasons := validation.IsRelaxedEnvVarName(variable.Name); len(reasons) > 0 {
			faults = append(faults, field.Invalid(path, variable.Name, reasons[0]))
		} else if slices.ContainsFunc(spec.EnvVars[:i], func(v corev1.EnvVar) bool { return v.Name == variable.Name }) {
			faults = append(faults, field.Duplicate(path, variable.Name))
		}
	}
	if !w.NoService && len(w.Ports) == 0 {
		faults = append(faults, field.Required(path.Child("ports"), "spec.proxies.service needs a port"))
	}
	return provision.Summarize(faults)
}

// validatePortNames is strict where a Service's ports are not: users' own Services refer to these names.
func validatePortNames(ports []operatorv1alpha1.ContainerPort, path *field.Path) (faults field.ErrorList) {
	for i, port := range ports {
		path := path.Index(i).Child("name")
		switch reasons := validation.IsValidPortName(port.Name); {
		case len(reasons) > 0:
			faults = append(faults, field.Invalid(path, port.Name, reasons[0]))
		case port.Name == adminPortName:
			faults = append(faults, field.Invalid(path, port.Name, "is the name of spec.adminPort"))
		case slices.ContainsFunc(ports[:i], func(p operatorv1alpha1.ContainerPort) bool { return p.Name == port.Name }):
			faults = append(faults, field.Duplicate(path, port.Name))
		}
	}
	return faults
}

// reservedKeys refuses what would pass a Pod off as another owner's.
func reservedKeys(values map[string]string, path *field.Path) (faults field.ErrorList) {
	for key := range values {
		if strings.HasPrefix(key, "pennant.dev/") || key == appsv1.DefaultDeploymentUniqueLabelKey {
			faults = append(faults, field.Forbidden(path.Key(key), "is for Pennant or Kubernetes to set"))
		}
	}
	return faults
}
