package marin3r

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	operatorv1alpha1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

const deploymentKind = "envoydeployment"

var deploymentNaming = provision.Naming{Prefix: "marin3r-envoydeployment-"}

// deployments are the EnvoyDeployments. They have no fleet of their own: their
// Pods join that of an EnvoyConfig.
type deployments struct {
	objects   *graph.Collection[frontend.Name, *operatorv1alpha1.EnvoyDeployment]
	workloads *graph.Collection[frontend.Name, *appsv1.Deployment]
	wishes    *graph.Collection[fleet.ID, deploymentWish]
	observed  *graph.Collection[fleet.ID, provision.Observed]
	serving   *graph.Index[frontend.Name, fleet.ID, servingPods] // by EnvoyConfig
}

// deploymentWish is what an EnvoyDeployment asks for. With a fault, what runs is left as it is.
type deploymentWish struct {
	provision.Fleet
	config frontend.Name
	fault  status.Fault
}

type servingPods struct {
	config frontend.Name
	names  []string
}

func runDeployments(b *frontend.Builder, configs *graph.Collection[frontend.Name, *marin3rv1alpha1.EnvoyConfig]) deployments {
	d := deployments{objects: frontend.Watch(b, &operatorv1alpha1.EnvoyDeployment{})}
	d.workloads = frontend.WatchLabelled(b, &appsv1.Deployment{}, provision.OwnerKindLabel)
	frontend.DropFinalizers(b, d.objects, isUpstreamFinalizer)
	services := b.Endpoints()
	d.wishes = graph.FlatMap(d.objects, graph.Deep, func(r *graph.Reader, name frontend.Name, object *operatorv1alpha1.EnvoyDeployment) map[fleet.ID]deploymentWish {
		config, _ := configs.Get(r, configOf(object))
		wish := wishOf(object, config, services.PrefersIPv6(r))
		if wish.Workload == nil {
			d.stay(r, &wish, configs)
		}
		return map[fleet.ID]deploymentWish{deploymentID(name): wish}
	})
	d.observed = b.Run(deploymentKind, deploymentNaming,
		graph.Map(d.wishes, graph.Deep, func(_ *graph.Reader, _ fleet.ID, wish deploymentWish) (provision.Fleet, bool) {
			return wish.Fleet, true
		}))
	serving := graph.Map(d.wishes, graph.Deep, func(r *graph.Reader, id fleet.ID, wish deploymentWish) (servingPods, bool) {
		return servingPods{wish.config, d.observed.Need(r, id).ReadyPods}, true
	})
	d.serving = graph.NewIndex(serving, func(_ fleet.ID, pods servingPods) []frontend.Name { return []frontend.Name{pods.config} })
	return d
}

// workloadOf returns an EnvoyDeployment's own Deployment, if it has one.
func (d deployments) workloadOf(r *graph.Reader, owner fleet.Owner) (*appsv1.Deployment, bool) {
	workload, exists := d.workloads.Get(r, frontend.Name{Namespace: owner.Namespace, Name: deploymentNaming.Of(owner.Name)})
	return workload, exists && provision.BelongsTo(workload, owner)
}

// stay keeps Pods that will not roll in the fleet that they run, whatever the spec names.
func (d deployments) stay(r *graph.Reader, wish *deploymentWish, configs *graph.Collection[frontend.Name, *marin3rv1alpha1.EnvoyConfig]) {
	workload, exists := d.workloadOf(r, wish.Owner)
	if !exists {
		return
	}
	wish.config.Name, wish.Joins.Fleet = cmp.Or(provision.JoinedBy(workload).Name, wish.config.Name), fleet.Owner{}
	if config, exists := configs.Get(r, wish.config); exists {
		wish.Joins.Fleet = ownerOf(config)
	}
}

// readyPods returns those of all the EnvoyDeployments that run an EnvoyConfig, sorted.
func (d deployments) readyPods(r *graph.Reader, config frontend.Name) (names []string) {
	for _, pods := range d.serving.List(r, config, func(a, b servingPods) int { return slices.Compare(a.names, b.names) }) {
		names = append(names, pods.names...)
	}
	slices.Sort(names)
	return names
}

// wishOf takes a nil config for one that does not exist.
func wishOf(d *operatorv1alpha1.EnvoyDeployment, config *marin3rv1alpha1.EnvoyConfig, clusterPrefersIPv6 bool) deploymentWish {
	wish := deploymentWish{config: configOf(d), Fleet: provision.Fleet{
		Owner: fleet.Owner{APIVersion: operatorv1alpha1.GroupVersion.String(), Kind: "EnvoyDeployment", Namespace: d.Namespace, Name: d.Name, UID: d.UID},
		Joins: &provision.Membership{Lifetime: lifetimeOf(&d.Spec)},
	}}
	var nodeID string
	if config != nil {
		nodeID = config.Spec.NodeID
		wish.Joins.Fleet = ownerOf(config)
	}
	workload := workloadOf(d, nodeID)
	workload.IPv6 = clusterPrefersIPv6 || frontend.IsDualStack(workload.Proxies)
	switch err := validateDeployment(&d.Spec, workload); {
	case err != nil:
		wish.fault = status.Faultf(status.ReasonInvalidSpec, "%v", err)
	case config == nil:
		wish.fault = configNotFound(wish.config)
	case d.DeletionTimestamp == nil:
		wish.Workload = &workload
	}
	return wish
}

func configNotFound(name frontend.Name) status.Fault {
	return status.Faultf("EnvoyConfigNotFound", "spec.envoyConfigRef: EnvoyConfig %s does not exist", name)
}

func configOf(d *operatorv1alpha1.EnvoyDeployment) frontend.Name {
	name := source.NameOf(d)
	name.Name = d.Spec.EnvoyConfigRef
	return name
}

func deploymentID(name frontend.Name) fleet.ID {
	return fleet.ID{Kind: deploymentKind, Namespace: name.Namespace, Name: name.Name}
}
