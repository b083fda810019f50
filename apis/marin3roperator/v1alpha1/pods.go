package v1alpha1

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Replicas is a number of Pods, or the bounds of an autoscaler.
// +kubebuilder:validation:XValidation:rule="!(has(self.static) && has(self.dynamic))",message="set static or dynamic, not both"
type Replicas struct {
	// Static is a fixed number of Pods.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Static *int32 `json:"static,omitempty"`

	// Dynamic leaves the number to a HorizontalPodAutoscaler.
	// +optional
	Dynamic *DynamicReplicas `json:"dynamic,omitempty"`
}

// DynamicReplicas is the spec of a HorizontalPodAutoscaler, less its target.
// +kubebuilder:validation:XValidation:rule="!has(self.minReplicas) || self.minReplicas <= self.maxReplicas",message="minReplicas is above maxReplicas"
type DynamicReplicas struct {
	// MinReplicas is the fewest Pods. The default is 1.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MinReplicas *int32 `json:"minReplicas,omitempty"`

	// MaxReplicas is the most Pods.
	// +kubebuilder:validation:Minimum=1
	MaxReplicas int32 `json:"maxReplicas"`

	// Metrics decide the number. The default aims at 80% of the CPU request.
	// +listType=atomic
	// +optional
	Metrics []autoscalingv2.MetricSpec `json:"metrics,omitempty"`

	// Behavior limits how fast the number changes.
	// +optional
	Behavior *autoscalingv2.HorizontalPodAutoscalerBehavior `json:"behavior,omitempty"`
}

// Probe times a check by the kubelet. Zero stands for Kubernetes' default.
type Probe struct {
	// InitialDelaySeconds is the time before the first check.
	// +kubebuilder:validation:Minimum=0
	InitialDelaySeconds int32 `json:"initialDelaySeconds"`

	// TimeoutSeconds is the time that a check may take.
	// +kubebuilder:validation:Minimum=0
	TimeoutSeconds int32 `json:"timeoutSeconds"`

	// PeriodSeconds is the time between checks.
	// +kubebuilder:validation:Minimum=0
	PeriodSeconds int32 `json:"periodSeconds"`

	// SuccessThreshold is the number of passes in a row that end a failure.
	// +kubebuilder:validation:Minimum=0
	SuccessThreshold int32 `json:"successThreshold"`

	// FailureThreshold is the number of failed checks in a row that make a failure.
	// +kubebuilder:validation:Minimum=0
	FailureThreshold int32 `json:"failureThreshold"`
}

// The rules below use "in", for which the API server estimates a lower cost than for "==".

// PodDisruptionBudget limits evictions. With neither field there is no budget.
// +kubebuilder:validation:XValidation:rule="!(has(self.minAvailable) && has(self.maxUnavailable))",message="set minAvailable or maxUnavailable, not both"
type PodDisruptionBudget struct {
	// MinAvailable is the number or percentage of Pods that evictions must leave.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^(100|[0-9]{1,2})%$`
	// +kubebuilder:validation:XValidation:rule="type(self) in [string] || (self >= 0 && self <= 2147483647)",message="must be a number of Pods or a percentage"
	// +optional
	MinAvailable *intstr.IntOrString `json:"minAvailable,omitempty"`

	// MaxUnavailable is the number or percentage of Pods that evictions may take.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^(100|[0-9]{1,2})%$`
	// +kubebuilder:validation:XValidation:rule="type(self) in [string] || (self >= 0 && self <= 2147483647)",message="must be a number of Pods or a percentage"
	// +optional
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
}

// ShutdownManager times the draining of a Pod.
type ShutdownManager struct {
	// Image has no effect: pennant-agent drains, in Envoy's own container.
	// +optional
	Image string `json:"image,omitempty"`

	// ServerPort has no effect: draining needs no port.
	// +optional
	ServerPort int32 `json:"serverPort,omitempty"`

	// DrainTime is the longest wait for open connections, in seconds. The default is 300.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=86400
	// +optional
	DrainTime *int32 `json:"drainTime,omitempty"`

	// DrainStrategy is gradual, the default, which asks ever more HTTP clients
	// to close as the time passes, or immediate, which asks them all at once.
	// +kubebuilder:validation:Enum=gradual;immediate
	// +optional
	DrainStrategy string `json:"drainStrategy,omitempty"`
}

// InitManager has no effect.
type InitManager struct {
	// Image has no effect: the init container runs Pennant's --agent-image.
	// +optional
	Image string `json:"image,omitempty"`
}
