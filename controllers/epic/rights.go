package epic

// The rights of this front end, beyond those of the shared parts.
// `make generate` copies them into the chart.

// +kubebuilder:rbac:groups=epic.acnodal.io,resources=lbservicegroups;loadbalancers;remoteendpoints,verbs=get;list;watch
// +kubebuilder:rbac:groups=epic.acnodal.io,resources=lbservicegroups/status;loadbalancers/status;remoteendpoints/status,verbs=patch
// +kubebuilder:rbac:groups=apps,resources=controllerrevisions,verbs=list;watch;create;delete

// Some clusters ask for this before an object may block its owner's deletion.
// +kubebuilder:rbac:groups=epic.acnodal.io,resources=loadbalancers/finalizers,verbs=update
