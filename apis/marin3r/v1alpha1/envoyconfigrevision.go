package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// EnvoyConfigRevision shows one of the last versions of an EnvoyConfig. Pennant
// writes it for people to read, and serves nothing from it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=ecr
// +kubebuilder:printcolumn:name="Node ID",type=string,JSONPath=`.spec.nodeID`
// +kubebuilder:printcolumn:name="Envoy API",type=string,JSONPath=`.spec.envoyAPI`
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.spec.version`
// +kubebuilder:printcolumn:name="Published",type=boolean,JSONPath=`.status.published`
// +kubebuilder:printcolumn:name="Last Published At",type=string,JSONPath=`.status.lastPublishedAt`
// +kubebuilder:printcolumn:name="Tainted",type=boolean,JSONPath=`.status.tainted`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type EnvoyConfigRevision struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the content of the version.
	Spec EnvoyConfigRevisionSpec `json:"spec"`

	// Status is what has become of it.
	// +optional
	Status EnvoyConfigRevisionStatus `json:"status,omitzero"`
}

// EnvoyConfigRevisionList is a list of EnvoyConfigRevisions.
//
// +kubebuilder:object:root=true
type EnvoyConfigRevisionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []EnvoyConfigRevision `json:"items"`
}

// EnvoyConfigRevisionSpec is the content of one version. It holds neither the
// data of Secrets nor endpoints from EndpointSlices.
type EnvoyConfigRevisionSpec struct {
	// NodeID is that of the EnvoyConfig.
	NodeID string `json:"nodeID"`

	// Version is a short hash of the content.
	Version string `json:"version"`

	// EnvoyAPI is the version of Envoy's API, which is always v3.
	// +kubebuilder:validation:Enum=v3
	// +optional
	EnvoyAPI string `json:"envoyAPI,omitempty"`

	// Serialization is set only in revisions that marin3r made.
	// +kubebuilder:validation:Enum=json;b64json;yaml
	// +optional
	Serialization string `json:"serialization,omitempty"`

	// Resources lists the Envoy resources, whichever form the EnvoyConfig has.
	// +optional
	Resources []Resource `json:"resources,omitempty"`

	// EnvoyResources holds what resources cannot say, such as a certificate
	// that is not named after its Secret.
	// +optional
	EnvoyResources *EnvoyResources `json:"envoyResources,omitempty"`
}

// The types of an EnvoyConfigRevision's conditions. Each is True or absent.
const (
	// ConditionRevisionPublished says that the fleet is sent this revision.
	ConditionRevisionPublished = "RevisionPublished"
	// ConditionResourcesInSync goes with ConditionRevisionPublished.
	ConditionResourcesInSync = "ResourcesInSync"
	// ConditionRevisionTainted holds Envoy's or the decoder's reason for refusing it.
	ConditionRevisionTainted = "RevisionTainted"
)

// EnvoyConfigRevisionStatus is what has become of one version.
type EnvoyConfigRevisionStatus struct {
	pennantv1.Status `json:",inline"`

	// Published says that the fleet is sent this revision.
	// +optional
	Published bool `json:"published"`

	// Tainted says that it does not decode, or that every proxy rejected it.
	// +optional
	Tainted bool `json:"tainted"`

	// LastPublishedAt is when it last became the published one.
	// +optional
	LastPublishedAt *metav1.Time `json:"lastPublishedAt,omitempty"`

	// ProvidesVersions has a hash of the resources of each type that are written out.
	// +optional
	ProvidesVersions TypeVersions `json:"providesVersions,omitzero"`
}

// TypeVersions has a hash for each type of which there are resources.
type TypeVersions struct {
	// Endpoints leaves out those that come from EndpointSlices.
	// +optional
	Endpoints string `json:"endpoints,omitempty"`

	// Clusters is the hash of the clusters.
	// +optional
	Clusters string `json:"clusters,omitempty"`

	// Routes is the hash of the route tables.
	// +optional
	Routes string `json:"routes,omitempty"`

	// ScopedRoutes is the hash of the scopes.
	// +optional
	ScopedRoutes string `json:"scopedRoutes,omitempty"`

	// Listeners is the hash of the listeners.
	// +optional
	Listeners string `json:"listeners,omitempty"`

	// Secrets is set only in revisions that marin3r made.
	// +optional
	Secrets string `json:"secrets,omitempty"`

	// Runtimes is the hash of the runtime layers.
	// +optional
	Runtimes string `json:"runtimes,omitempty"`

	// ExtensionConfigs is the hash of the extension configurations.
	// +optional
	ExtensionConfigs string `json:"extensionConfigs,omitempty"`
}
