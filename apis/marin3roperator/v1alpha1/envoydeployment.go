package v1alpha1

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// EnvoyDeployment runs Envoy Pods that get the configuration of an EnvoyConfig.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Config",type=string,JSONPath=`.spec.envoyConfigRef`
// +kubebuilder:printcolumn:name="Ports",type=string,JSONPath=`.status.portSummary`
// +kubebuilder:printcolumn:name="Available",type=integer,JSONPath=`.status.availableReplicas`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type EnvoyDeployment struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec names the EnvoyConfig and describes the Pods.
	Spec EnvoyDeploymentSpec `json:"spec"`

	// Status says whether the Pods are available and run the configuration.
	// +optional
	Status EnvoyDeploymentStatus `json:"status,omitzero"`
}

// EnvoyDeploymentSpec names an EnvoyConfig and describes the Pods that run it.
type EnvoyDeploymentSpec struct {
	// EnvoyConfigRef names the EnvoyConfig, in this namespace.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	EnvoyConfigRef string `json:"envoyConfigRef"`

	// DiscoveryServiceRef is not needed: Pennant is the discovery service.
	// +optional
	DiscoveryServiceRef string `json:"discoveryServiceRef,omitempty"`

	// ClusterID is Envoy's service cluster. The default is the EnvoyConfig's nodeID.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	ClusterID string `json:"clusterID,omitempty"`

	// Image is a stock Envoy image. The default is Pennant's --envoy-image.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Image string `json:"image,omitempty"`

	// Ports are those that the Envoy container declares, beside admin.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Ports []ContainerPort `json:"ports,omitempty"`

	// Resources are those of the Envoy container. A memory limit also caps Envoy's heap.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// Affinity is the Pods' node, Pod and anti-affinity.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// ExtraArgs are added to Envoy's command line as they are written. A flag
	// that Pennant sets too is replaced, or refused if Pennant depends on it.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	ExtraArgs []string `json:"extraArgs,omitempty"`

	// Duration is the lifetime of the certificate with which the Pods reach
	// Pennant, from 10m to 8760h. The default is 48h.
	// ---
	// The pattern admits nothing that overflows, which would stop every list of the kind.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:Pattern=`^([0-9]{1,6}(\.[0-9]{1,9})?h|[0-9]{1,7}(\.[0-9]{1,9})?m|[0-9]{1,9}(\.[0-9]{1,9})?(s|ms|us|ns))([0-9]{1,4}(\.[0-9]{1,9})?(h|m|s|ms|us|ns)){0,5}$`
	// +optional
	Duration *metav1.Duration `json:"duration,omitempty"`

	// AdminPort serves readiness and statistics, and no other admin page. The default is 9901.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	AdminPort int32 `json:"adminPort,omitempty"`

	// AdminAccessLogPath has no effect: requests to the admin interface are not logged.
	// +optional
	AdminAccessLogPath string `json:"adminAccessLogPath,omitempty"`

	// Replicas is a number of Pods, or the bounds of an autoscaler. The default is one Pod.
	// +optional
	Replicas *Replicas `json:"replicas,omitempty"`

	// LivenessProbe times the check that Envoy's admin interface answers.
	// +kubebuilder:validation:XValidation:rule="self.successThreshold <= 1",message="successThreshold must be 1"
	// +optional
	LivenessProbe *Probe `json:"livenessProbe,omitempty"`

	// ReadinessProbe times the check that Envoy has its configuration.
	// +optional
	ReadinessProbe *Probe `json:"readinessProbe,omitempty"`

	// PodDisruptionBudget limits evictions. The default is no budget.
	// +optional
	PodDisruptionBudget *PodDisruptionBudget `json:"podDisruptionBudget,omitempty"`

	// ShutdownManager times the draining of a Pod. Pods drain without it too.
	// +optional
	ShutdownManager *ShutdownManager `json:"shutdownManager,omitempty"`

	// InitManager has no effect: Pennant writes the bootstrap.
	// +optional
	InitManager *InitManager `json:"initManager,omitempty"`

	// Annotations are put on the Pods.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// ExtraLabels are put on the Pods.
	// +optional
	ExtraLabels map[string]string `json:"extraLabels,omitempty"`

	// EnvVars are added to Envoy's environment.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	EnvVars []corev1.EnvVar `json:"envVars,omitempty"`

	// Proxies sets what the fields above do not. There is a Service only if
	// proxies.service is set.
	// +optional
	Proxies *pennantv1.Proxies `json:"proxies,omitempty"`
}

// ContainerPort is a port that the Envoy container declares.
type ContainerPort struct {
	// Name is what a Service's targetPort may refer to.
	Name string `json:"name"`

	// Port is the number of the port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port"`

	// Protocol is TCP, the default, or UDP.
	// +optional
	Protocol corev1.Protocol `json:"protocol,omitempty"`
}

// EnvoyDeploymentStatus says what has become of the Pods.
type EnvoyDeploymentStatus struct {
	pennantv1.Status      `json:",inline"`
	pennantv1.FleetStatus `json:",inline"`

	// DeploymentName is the name of the Deployment, once it exists.
	// +optional
	DeploymentName string `json:"deploymentName,omitempty"`

	// DeploymentStatus is a copy of the Deployment's status.
	// ---
	// The API server refuses the schema that is generated for its conditions.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	DeploymentStatus *appsv1.DeploymentStatus `json:"deploymentStatus,omitempty"`
}

// EnvoyDeploymentList is a list of EnvoyDeployments.
//
// +kubebuilder:object:root=true
type EnvoyDeploymentList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []EnvoyDeployment `json:"items"`
}
