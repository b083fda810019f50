package v1

// Tunnels are the tunnels to one client node.
type Tunnels struct {
	// EPICEndpoints maps the addresses of EPIC's nodes to their tunnels.
	// +optional
	EPICEndpoints map[string]Tunnel `json:"epic-endpoints,omitempty"`
}

// Tunnel is EPIC's end of a GUE tunnel.
type Tunnel struct {
	// Address is the IP address of that end.
	// +optional
	Address string `json:"epic-address,omitempty"`

	// Port is the port of that end.
	// +kubebuilder:default={port: 6080, protocol: "UDP", appProtocol: "gue"}
	// +optional
	Port *EndpointPort `json:"epic-port,omitempty"`

	// TunnelID identifies the tunnel.
	// +optional
	TunnelID int64 `json:"tunnel-id,omitempty"`
}

// ProxyInterface is the network interface of an Envoy Pod on one of EPIC's nodes.
type ProxyInterface struct {
	// NodeAddress is the node's IP address.
	// +optional
	NodeAddress string `json:"epic-node-address,omitempty"`

	// Port is the port of the node's tunnels.
	// +optional
	Port *EndpointPort `json:"epic-port,omitempty"`

	// Index is the interface's index.
	// +optional
	Index int64 `json:"index,omitempty"`

	// Name is the interface's name.
	// +optional
	Name string `json:"name,omitempty"`
}
