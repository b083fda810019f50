package maistra

// The rights of this front end, beyond those of the shared parts.
// `make generate` copies them into the chart, which adds those to its two configurations of webhooks.

// Each kind is patched for the original's finalizer. Making a member takes the right to use its control plane.
// +kubebuilder:rbac:groups=maistra.io,resources=servicemeshcontrolplanes,verbs=get;list;watch;patch;use
// +kubebuilder:rbac:groups=maistra.io,resources=servicemeshmemberrolls,verbs=get;list;watch;create;patch
// +kubebuilder:rbac:groups=maistra.io,resources=servicemeshmembers,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=maistra.io,resources=servicemeshcontrolplanes/status;servicemeshmemberrolls/status;servicemeshmembers/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=namespaces,verbs=list;watch;patch

// What a control plane owns.
// +kubebuilder:rbac:groups=mesh.webmesh.io,resources=meshes,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=operator.projectcontour.io,resources=contours,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=networking.k8s.io,resources=networkpolicies,verbs=get;list;watch;create;patch;delete

// +kubebuilder:rbac:groups=authentication.k8s.io,resources=tokenreviews,verbs=create
// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create
