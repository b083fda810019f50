package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// LBServiceGroup holds the settings that a group of load balancers share. A
// LoadBalancer or GWProxy joins it with the label epic.acnodal.io/owning-lbservicegroup,
// and follows its edits.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=lbsg;lbsgs
// +kubebuilder:printcolumn:name="Members",type=integer,JSONPath=`.status.members`
// +kubebuilder:printcolumn:name="Ready Members",type=integer,JSONPath=`.status.readyMembers`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type LBServiceGroup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec holds the settings of the group's members.
	// +kubebuilder:default={}
	// +optional
	Spec LBServiceGroupSpec `json:"spec,omitzero"`

	// Status sums up the group's members.
	// +optional
	Status LBServiceGroupStatus `json:"status,omitzero"`
}

// LBServiceGroupSpec holds the settings of a group's members.
type LBServiceGroupSpec struct {
	// CanBeShared lets several upstream clusters back one member. Without it,
	// a member serves only the first of its upstream-clusters.
	// +kubebuilder:default=false
	// +optional
	CanBeShared bool `json:"can-be-shared,omitempty"`

	// EnvoyImage is the members' Envoy image, unless proxies.image names one.
	// +optional
	EnvoyImage string `json:"envoy-image,omitempty"`

	// EnvoyReplicaCount is the number of Envoy Pods of each member that gives none.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=0
	// +optional
	EnvoyReplicaCount *int32 `json:"envoy-replica-count,omitempty"`

	// EnvoyTemplate is the Envoy configuration of each member that has none of
	// its own. Its clusters, listeners and endpoints are Go templates. With no
	// template, members balance TCP and UDP.
	// +optional
	EnvoyTemplate *marin3rv1alpha1.EnvoyConfigSpec `json:"envoy-template,omitempty"`

	// EndpointTemplate describes the DNS record of each member.
	// +kubebuilder:default={recordType: "A", recordTTL: 180, dnsName: "{{.PureLBServiceName}}.{{.LBSGName}}.client.acnodal.io"}
	// +optional
	EndpointTemplate *DNSEndpoint `json:"endpoint-template,omitempty"`

	// Proxies describes the members' Envoy Pods and Services. A field that a
	// member sets replaces the same field here.
	// +optional
	Proxies *pennantv1.Proxies `json:"proxies,omitempty"`
}

// LBServiceGroupStatus sums up a group's members.
type LBServiceGroupStatus struct {
	pennantv1.Status `json:",inline"`

	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Members is the number of members.
	// +optional
	Members int32 `json:"members"`

	// ReadyMembers is the number of members that are Ready on this generation.
	// +optional
	ReadyMembers int32 `json:"readyMembers"`

	// ProxySnapshotVersions maps each member's name to a counter that rises
	// when, and only when, its Envoy snapshot changes.
	// +mapType=atomic
	// +kubebuilder:default={}
	// +optional
	ProxySnapshotVersions map[string]int64 `json:"proxy-snapshot-versions,omitempty"`

	// ProxySnapshotHashes maps each member's name to the hash of the snapshot
	// that its counter names.
	// +mapType=atomic
	// +optional
	ProxySnapshotHashes map[string]string `json:"proxy-snapshot-hashes,omitempty"`
}

// LBServiceGroupList is a list of LBServiceGroups.
//
// +kubebuilder:object:root=true
type LBServiceGroupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []LBServiceGroup `json:"items"`
}
