package v1

// NodeGroupConfig is the settings of a group's Envoys. Laid over a preset, it replaces the texts
// and lists that it has, and can only switch things on.
type NodeGroupConfig struct {
	// LogLevel is debug, info, warn or error.
	// +kubebuilder:default=info
	// +optional
	LogLevel string `json:"logLevel,omitempty"`

	// Voter has no effect.
	// +optional
	Voter bool `json:"voter,omitempty"`

	// NoIPv6 keeps the listeners and the Service to IPv4.
	// +optional
	NoIPv6 bool `json:"noIPv6,omitempty"`

	// Services are served beside the gateway.
	// +optional
	Services *NodeServicesConfig `json:"services,omitempty"`
}

// NodeServicesConfig says what else a group serves.
type NodeServicesConfig struct {
	// Metrics serves Envoy's statistics to Prometheus.
	// +optional
	Metrics *NodeMetricsConfig `json:"metrics,omitempty"`

	// MeshDNS answers the names of global Services with their virtual addresses.
	// +optional
	MeshDNS *NodeMeshDNSConfig `json:"meshDNS,omitempty"`

	// WebRTC has no effect.
	// +optional
	WebRTC *NodeWebRTCConfig `json:"webRTC,omitempty"`

	// EnableLeaderProxy has no effect.
	// +optional
	EnableLeaderProxy bool `json:"enableLeaderProxy,omitempty"`

	// EnableMeshAPI has no effect.
	// +optional
	EnableMeshAPI bool `json:"enableMeshAPI,omitempty"`

	// EnablePeerDiscoveryAPI has no effect.
	// +optional
	EnablePeerDiscoveryAPI bool `json:"enablePeerDiscoveryAPI,omitempty"`

	// EnableAdminAPI has no effect.
	// +optional
	EnableAdminAPI bool `json:"enableAdminAPI,omitempty"`
}

// NodeMetricsConfig says where statistics are served.
type NodeMetricsConfig struct {
	// ListenAddress is :PORT or IP:PORT.
	// +kubebuilder:default=":8080"
	// +optional
	ListenAddress string `json:"listenAddress,omitempty"`

	// Path is their path.
	// +kubebuilder:default="/metrics"
	// +optional
	Path string `json:"path,omitempty"`
}

// NodeMeshDNSConfig says where DNS is served.
type NodeMeshDNSConfig struct {
	// ListenUDP is :PORT or IP:PORT.
	// +kubebuilder:default=":5353"
	// +optional
	ListenUDP string `json:"listenUDP,omitempty"`

	// ListenTCP has no effect.
	// +optional
	ListenTCP string `json:"listenTCP,omitempty"`
}

// NodeWebRTCConfig has no effect.
type NodeWebRTCConfig struct {
	// STUNServers have no effect.
	// +optional
	STUNServers []string `json:"stunServers,omitempty"`
}
