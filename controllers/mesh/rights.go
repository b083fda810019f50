package mesh

// The rights of this front end, beyond those of the shared parts.
// `make generate` copies them into the chart.

// +kubebuilder:rbac:groups=mesh.webmesh.io,resources=meshes,verbs=get;list;watch
// +kubebuilder:rbac:groups=mesh.webmesh.io,resources=nodegroups,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=mesh.webmesh.io,resources=meshes/status;nodegroups/status,verbs=patch
// +kubebuilder:rbac:groups=mesh.webmesh.io,resources=nodegroups/finalizers,verbs=update
// +kubebuilder:rbac:groups=cert-manager.io,resources=certificaterequests,verbs=list;watch;create;delete

// Virtual addresses keep clear of the cluster's own.
// +kubebuilder:rbac:groups="",resources=namespaces,resourceNames=kube-system,verbs=get
// +kubebuilder:rbac:groups="",resources=nodes,verbs=list;watch
// +kubebuilder:rbac:groups=networking.k8s.io,resources=servicecidrs,verbs=list
