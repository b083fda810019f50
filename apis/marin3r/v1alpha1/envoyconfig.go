package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// EnvoyConfig is raw configuration for a fleet of Envoys that run anywhere.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=ec
// +kubebuilder:printcolumn:name="Node ID",type=string,JSONPath=`.spec.nodeID`
// +kubebuilder:printcolumn:name="Envoy API",type=string,JSONPath=`.status.envoyAPI`
// +kubebuilder:printcolumn:name="Desired Version",type=string,JSONPath=`.status.desiredVersion`
// +kubebuilder:printcolumn:name="Published Version",type=string,JSONPath=`.status.publishedVersion`
// +kubebuilder:printcolumn:name="Cache State",type=string,JSONPath=`.status.cacheState`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type EnvoyConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the configuration.
	// +kubebuilder:validation:XValidation:rule="has(self.nodeID)",message="is required",fieldPath=".nodeID",reason=FieldValueRequired
	Spec EnvoyConfigSpec `json:"spec"`

	// Status is what has become of it.
	// +optional
	Status EnvoyConfigStatus `json:"status,omitzero"`
}

// EnvoyConfigList is a list of EnvoyConfigs.
//
// +kubebuilder:object:root=true
type EnvoyConfigList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []EnvoyConfig `json:"items"`
}

// CacheState says which revision a fleet is sent.
type CacheState string

// The values of CacheState.
const (
	// InSync says that the spec is served, and that no proxy rejects it.
	InSync CacheState = "InSync"
	// Rejected says that the spec is served, and that some proxy rejects part of it.
	Rejected CacheState = "Rejected"
	// Rollback says that an earlier revision is served in place of the spec.
	Rollback CacheState = "Rollback"
	// RollbackFailed says that neither the spec nor an earlier revision is sound.
	RollbackFailed CacheState = "RollbackFailed"
)

// The types of an EnvoyConfig's own conditions. Each is absent until it is first True.
const (
	// ConditionCacheOutOfSync says that the published version is not the desired one.
	ConditionCacheOutOfSync = "CacheOutOfSync"
	// ConditionRollbackFailed says that there is no sound revision to publish.
	ConditionRollbackFailed = "RollbackFailed"
)

// EnvoyConfigStatus is what has become of an EnvoyConfig.
type EnvoyConfigStatus struct {
	pennantv1.Status      `json:",inline"`
	pennantv1.FleetStatus `json:",inline"`
	pennantv1.History     `json:",inline"`

	// ObservedGeneration is the generation that this status is about.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// EnvoyAPI is the version of Envoy's API that is served, whether or not the spec names it.
	// +optional
	EnvoyAPI string `json:"envoyAPI,omitempty"`

	// CacheState is InSync, Rejected, Rollback or RollbackFailed.
	// +optional
	CacheState CacheState `json:"cacheState,omitempty"`

	// DesiredVersion is the version of the spec.
	// +optional
	DesiredVersion string `json:"desiredVersion,omitempty"`

	// PublishedVersion is the version that is served. It is empty if none is sound.
	// +optional
	PublishedVersion string `json:"publishedVersion,omitempty"`

	// ConfigRevisions are the last 10 versions, oldest first.
	// +listType=atomic
	// +optional
	ConfigRevisions []ConfigRevisionRef `json:"revisions,omitempty"`

	// LastGood names the ControllerRevision that the fleet falls back on.
	// +optional
	LastGood string `json:"lastGood,omitempty"`

	// SnapshotVersion rises when, and only when, the fleet's snapshot changes.
	// +optional
	SnapshotVersion int64 `json:"snapshotVersion,omitempty"`

	// SnapshotHash is the hash of the snapshot that snapshotVersion names.
	// +optional
	SnapshotHash string `json:"snapshotHash,omitempty"`
}

// ConfigRevisionRef leads from a version to the object that shows it.
type ConfigRevisionRef struct {
	// Version is a short hash of the content.
	Version string `json:"version"`

	// Ref names the EnvoyConfigRevision.
	Ref corev1.ObjectReference `json:"ref"`
}
