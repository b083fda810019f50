package v1

import (
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// MemberSpec is what the two kinds of member of a group have in common.
type MemberSpec struct {
	// PublicAddress is the IP address to ask for on the Service. The default
	// comes from the group's ServicePrefix, or without one is whichever the
	// cluster's load balancer implementation assigns.
	// +optional
	PublicAddress string `json:"public-address,omitempty"`

	// EnvoyTemplate is this member's own Envoy configuration, in place of the
	// group's. Its clusters, listeners and endpoints are Go templates.
	// +optional
	EnvoyTemplate *marin3rv1alpha1.EnvoyConfigSpec `json:"envoy-template,omitempty"`

	// EnvoyReplicaCount is the number of Envoy Pods. When it is absent or
	// below 1, the group's applies.
	// +optional
	EnvoyReplicaCount *int32 `json:"envoy-replica-count,omitempty"`

	// Proxies describes the Envoy Pods and the Service. A field that is not
	// set follows the group's.
	// +optional
	Proxies *pennantv1.Proxies `json:"proxies,omitempty"`

	// Endpoints are DNS records for external-dns, in place of the one that the
	// group's endpoint-template gives. They are not backends.
	// +optional
	Endpoints []DNSEndpoint `json:"endpoints,omitempty"`

	// GUETunnelEndpoints maps client nodes to EPIC's tunnels, which Pennant does not run.
	// +optional
	GUETunnelEndpoints map[string]Tunnels `json:"gue-tunnel-endpoints,omitempty"`

	// TunnelKey authenticates EPIC's tunnels, which Pennant does not run.
	// +optional
	TunnelKey string `json:"tunnel-key,omitempty"`

	// ProxyInterfaces maps Pods to their interfaces for EPIC's tunnels, which Pennant does not run.
	// +optional
	ProxyInterfaces map[string]ProxyInterface `json:"proxy-if-info,omitempty"`
}

// MemberStatus says where a member is reached and what its proxies run.
type MemberStatus struct {
	pennantv1.Status      `json:",inline"`
	pennantv1.FleetStatus `json:",inline"`

	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// ObservedGroupGeneration is the group's generation that this status describes.
	// +optional
	ObservedGroupGeneration int64 `json:"observedGroupGeneration,omitempty"`

	// PublicAddress is the address that the member holds, given or allocated.
	// +optional
	PublicAddress string `json:"public-address,omitempty"`

	// Endpoints are the member's DNS records.
	// +listType=atomic
	// +optional
	Endpoints []DNSEndpoint `json:"endpoints,omitempty"`

	pennantv1.History `json:",inline"`

	// LastGood is the configuration that is served when the spec's cannot be.
	// +optional
	LastGood *LastGood `json:"lastGood,omitempty"`

	// Accepted is what proxies last accepted. It is absent unless more than
	// its revision sets it apart from lastGood.
	// +optional
	Accepted *LastGood `json:"accepted,omitempty"`
}

// LastGood is the latest configuration that every proxy accepted, or that was
// valid while none was connected.
type LastGood struct {
	// Revision names the ControllerRevision that holds the template, or is built-in.
	Revision string `json:"revision"`

	Forwarding `json:",inline"`

	// Listeners are those of a GWProxy.
	// +listType=atomic
	// +optional
	Listeners []Listener `json:"listeners,omitempty"`

	// CanBeShared says that a GWProxy admitted routes of any client cluster.
	// +optional
	CanBeShared bool `json:"can-be-shared,omitempty"`

	// ProxyProtocol is the PROXY protocol setting that was in force.
	// +optional
	ProxyProtocol *pennantv1.ProxyProtocol `json:"proxyProtocol,omitempty"`

	// IPv6 says that the listeners accepted IPv6 connections.
	// +optional
	IPv6 bool `json:"ipv6,omitempty"`
}
