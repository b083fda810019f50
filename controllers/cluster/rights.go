package cluster

// The rights of this front end, beyond those of the shared parts.
// `make generate` copies them into the chart, whose Role adds the reader's token.

// +kubebuilder:rbac:groups=clusterregistry.k8s.cisco.com,resources=clusters,verbs=get;list;watch
// +kubebuilder:rbac:groups=clusterregistry.k8s.cisco.com,resources=clusters/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=namespaces,resourceNames=kube-system,verbs=get
// +kubebuilder:rbac:groups="",resources=nodes,verbs=list;watch
