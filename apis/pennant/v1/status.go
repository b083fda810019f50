package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The types of the conditions that Pennant writes.
const (
	// ConditionAccepted says that the spec is valid and that all it refers to exists.
	ConditionAccepted = "Accepted"
	// ConditionProgrammed says that every connected proxy, and at least one,
	// has accepted the current configuration, and that no ready Pod lacks a stream.
	ConditionProgrammed = "Programmed"
	// ConditionReady says that the object is accepted and programmed, and
	// that its Pods are available.
	ConditionReady = "Ready"
	// ConditionListening is False while a port of the spec has no listener,
	// and absent otherwise.
	ConditionListening = "Listening"
	// ConditionDNSReady is False while a member's DNS records cannot be made,
	// and absent otherwise.
	ConditionDNSReady = "DNSReady"
	// ConditionImageCurrent is False while a fleet that pins no image has yet
	// to be Ready on a new default one, and absent otherwise.
	ConditionImageCurrent = "ImageCurrent"
	// ConditionFullySupported is False while status.unsupported lists a
	// field, and absent otherwise.
	ConditionFullySupported = "FullySupported"
)

// Status is the part of a status that all kinds share.
type Status struct {
	// Conditions say whether the spec is valid (Accepted), whether the proxies
	// run it (Programmed) and whether it serves traffic (Ready).
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Unsupported lists the fields of the spec that are set but have no effect.
	// +listType=atomic
	// +optional
	Unsupported []UnsupportedField `json:"unsupported,omitempty"`
}

// UnsupportedField is a field that Pennant does not honour.
type UnsupportedField struct {
	// Field is the path of the field.
	Field string `json:"field"`

	// Reason says why it has no effect.
	Reason string `json:"reason"`
}

// FleetStatus says where a fleet's proxies are reached and how many there are.
type FleetStatus struct {
	// Address is the IP address or host name at which clients reach the fleet.
	// +optional
	Address string `json:"address,omitempty"`

	// Ports are the ports at that address.
	// +listType=atomic
	// +optional
	Ports []PortStatus `json:"ports,omitempty"`

	// PortSummary is ports on one line, for display.
	// +optional
	PortSummary string `json:"portSummary,omitempty"`

	// ServiceName is the name of the fleet's Service and Deployment.
	// +optional
	ServiceName string `json:"serviceName,omitempty"`

	// AvailableReplicas is the number of available Envoy Pods.
	// +optional
	AvailableReplicas int32 `json:"availableReplicas,omitempty"`

	// ConnectedProxies is the number of proxies with an xDS stream.
	// +optional
	ConnectedProxies int32 `json:"connectedProxies,omitempty"`
}

// PortStatus is a port on which a fleet serves.
type PortStatus struct {
	// Protocol is TCP or UDP.
	Protocol corev1.Protocol `json:"protocol"`

	// Port is the port that the spec or the template names.
	Port int32 `json:"port"`

	// LocalPort is the port on 127.0.0.1 that stands for it under pennant dev.
	// +optional
	LocalPort int32 `json:"localPort,omitempty"`
}
