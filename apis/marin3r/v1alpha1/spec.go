package v1alpha1

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// EnvoyConfigSpec is raw Envoy configuration, in one of two forms: resources
// or envoyResources.
type EnvoyConfigSpec struct {
	// NodeID names an EnvoyConfig's revisions, and is not used in a template. A
	// proxy's certificate decides which configuration it gets.
	// +optional
	NodeID string `json:"nodeID,omitempty"`

	// EnvoyAPI is the version of Envoy's API, which is always v3.
	// +kubebuilder:validation:Enum=v3
	// +optional
	EnvoyAPI string `json:"envoyAPI,omitempty"`

	// Serialization names the format of values that are text. JSON is a
	// subset of YAML, so either is read whatever this says.
	// +kubebuilder:validation:Enum=json;yaml
	// +optional
	Serialization string `json:"serialization,omitempty"`

	// Resources lists Envoy resources of any type.
	// +optional
	Resources []Resource `json:"resources,omitempty"`

	// EnvoyResources lists Envoy resources by type, as text.
	// +optional
	EnvoyResources *EnvoyResources `json:"envoyResources,omitempty"`
}

// ResourceType is a type of Envoy resource.
// +kubebuilder:validation:Enum=listener;route;scopedRoute;cluster;endpoint;secret;runtime;extensionConfig
type ResourceType string

// The values of ResourceType.
const (
	Listener        ResourceType = "listener"
	Route           ResourceType = "route"
	ScopedRoute     ResourceType = "scopedRoute"
	Cluster         ResourceType = "cluster"
	Endpoint        ResourceType = "endpoint"
	Secret          ResourceType = "secret"
	Runtime         ResourceType = "runtime"
	ExtensionConfig ResourceType = "extensionConfig"
)

// Blueprint is the kind of Envoy secret that is made from a TLS Secret.
// +kubebuilder:validation:Enum=tlsCertificate;validationContext
type Blueprint string

// The values of Blueprint.
const (
	TLSCertificate    Blueprint = "tlsCertificate"
	ValidationContext Blueprint = "validationContext"
)

// Resource is one Envoy resource, written out or generated from Kubernetes objects.
type Resource struct {
	// Type is the resource's type.
	Type ResourceType `json:"type"`

	// Value is the Envoy v3 message, as an object or as YAML or JSON text. A
	// secret has none.
	// +optional
	Value *apiextensionsv1.JSON `json:"value,omitempty"`

	// GenerateFromTLSSecret names a kubernetes.io/tls Secret in the same
	// namespace. The Envoy secret has the same name.
	// +optional
	GenerateFromTLSSecret string `json:"generateFromTlsSecret,omitempty"`

	// Blueprint says what generateFromTlsSecret makes: a tlsCertificate (the
	// default) from tls.crt and tls.key, or a validationContext that trusts tls.crt.
	// +optional
	Blueprint Blueprint `json:"blueprint,omitempty"`

	// GenerateFromOpaqueSecret makes a generic secret from one key of an
	// Opaque Secret in the same namespace.
	// +optional
	GenerateFromOpaqueSecret *SecretKeySelector `json:"generateFromOpaqueSecret,omitempty"`

	// GenerateFromEndpointSlices makes an endpoint resource from
	// EndpointSlices in the same namespace.
	// +optional
	GenerateFromEndpointSlices *EndpointSliceSource `json:"generateFromEndpointSlices,omitempty"`
}

// SecretKeySelector selects one key of a Secret.
type SecretKeySelector struct {
	// Name is the Secret's name.
	Name string `json:"name"`

	// Key is the key in the Secret's data.
	Key string `json:"key"`

	// Alias is the name of the Envoy secret.
	Alias string `json:"alias"`
}

// EndpointSliceSource selects EndpointSlices and one of their ports.
type EndpointSliceSource struct {
	// Selector matches the labels of the EndpointSlices.
	Selector metav1.LabelSelector `json:"selector"`

	// ClusterName is the name of the endpoint resource.
	ClusterName string `json:"clusterName"`

	// TargetPort is the name of the port.
	TargetPort string `json:"targetPort"`
}

// EnvoyResources lists Envoy resources by type.
type EnvoyResources struct {
	// Endpoints are ClusterLoadAssignments.
	// +optional
	Endpoints []EnvoyResource `json:"endpoints,omitempty"`

	// Clusters are Clusters.
	// +optional
	Clusters []EnvoyResource `json:"clusters,omitempty"`

	// Routes are RouteConfigurations.
	// +optional
	Routes []EnvoyResource `json:"routes,omitempty"`

	// ScopedRoutes are ScopedRouteConfigurations.
	// +optional
	ScopedRoutes []EnvoyResource `json:"scopedRoutes,omitempty"`

	// Listeners are Listeners.
	// +optional
	Listeners []EnvoyResource `json:"listeners,omitempty"`

	// Runtimes are Runtime layers. Proxies load the one named runtime.
	// +optional
	Runtimes []EnvoyResource `json:"runtimes,omitempty"`

	// ExtensionConfigs are TypedExtensionConfigs.
	// +optional
	ExtensionConfigs []EnvoyResource `json:"extensionConfigs,omitempty"`

	// Secrets are TLS certificates, taken from Secrets.
	// +optional
	Secrets []EnvoySecretResource `json:"secrets,omitempty"`
}

// EnvoyResource is one Envoy resource, as text.
type EnvoyResource struct {
	// Name only labels the entry: the resource's name is in its value.
	// +optional
	Name string `json:"name,omitempty"`

	// Value is the Envoy v3 message, as YAML or JSON.
	Value string `json:"value"`
}

// EnvoySecretResource is a TLS certificate that is taken from a Secret.
type EnvoySecretResource struct {
	// Name is the name by which listeners and clusters ask for the certificate.
	Name string `json:"name"`

	// Ref names the kubernetes.io/tls Secret, if its name is not the same.
	// +optional
	Ref *SecretReference `json:"ref,omitempty"`
}

// SecretReference names a Secret.
type SecretReference struct {
	// Name is the Secret's name.
	// +optional
	Name string `json:"name,omitempty"`

	// Namespace, if given, must be that of the object that refers to the Secret.
	// +optional
	Namespace string `json:"namespace,omitempty"`
}
