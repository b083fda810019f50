package epic

// The rights of this front end, beyond those of the shared parts.
// `make generate` copies them into the chart.

// +kubebuilder:rbac:groups=epic.acnodal.io,resources=accounts;epics;serviceprefixes,verbs=get;list;watch
// +kubebuilder:rbac:groups=epic.acnodal.io,resources=accounts/status;epics/status;serviceprefixes/status,verbs=patch
// +kubebuilder:rbac:groups=externaldns.k8s.io,resources=dnsendpoints,verbs=get;list;watch;create;patch;delete

// Only to remove EPIC's finalizers.
// +kubebuilder:rbac:groups=epic.acnodal.io,resources=accounts;epics;gwendpointslices;gwproxies;gwroutes;lbservicegroups;loadbalancers;remoteendpoints;serviceprefixes,verbs=patch

// +kubebuilder:rbac:groups=epic.acnodal.io,resources=gwendpointslices;gwproxies;gwroutes;lbservicegroups;loadbalancers;remoteendpoints,verbs=get;list;watch
// +kubebuilder:rbac:groups=epic.acnodal.io,resources=gwendpointslices/status;gwproxies/status;gwroutes/status;lbservicegroups/status;loadbalancers/status;remoteendpoints/status,verbs=patch
// +kubebuilder:rbac:groups=apps,resources=controllerrevisions,verbs=list;watch;create;delete

// Some clusters ask for this before an object may block its owner's deletion.
// +kubebuilder:rbac:groups=epic.acnodal.io,resources=gwproxies/finalizers;loadbalancers/finalizers,verbs=update
