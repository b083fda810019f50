package marin3r

// The rights of this front end, beyond those of the shared parts.
// `make generate` copies them into the chart.

// +kubebuilder:rbac:groups=marin3r.3scale.net,resources=envoyconfigs,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=marin3r.3scale.net,resources=envoyconfigrevisions,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=marin3r.3scale.net,resources=envoyconfigs/status;envoyconfigrevisions/status,verbs=patch
// +kubebuilder:rbac:groups=apps,resources=controllerrevisions,verbs=list;watch;create;delete
// +kubebuilder:rbac:groups=operator.marin3r.3scale.net,resources=envoydeployments,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=operator.marin3r.3scale.net,resources=envoydeployments/status,verbs=patch
// +kubebuilder:rbac:groups=autoscaling,resources=horizontalpodautoscalers,verbs=get;list;watch;create;patch;delete

// Some clusters ask for this before an object may block its owner's deletion.
// +kubebuilder:rbac:groups=marin3r.3scale.net,resources=envoyconfigs/finalizers,verbs=update
// +kubebuilder:rbac:groups=operator.marin3r.3scale.net,resources=envoydeployments/finalizers,verbs=update
