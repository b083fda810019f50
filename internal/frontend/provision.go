package frontend

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
)

// Sites looks after the namespaces and finalizers of a kind whose fleets have
// sites, and returns the obstacle of each tenancy that is granted or leaving.
// Give a fleet its workload only once that is zero. Call it once, before [Builder.Serve].
func (b *Builder) Sites(rules provision.SiteRules, tenancies *graph.Collection[fleet.ID, provision.Tenancy]) *graph.Collection[fleet.ID, provision.Obstacle] {
	b.sites = provision.NewSites(b.pipeline.Graph, rules, tenancies, Watch(b, &corev1.Namespace{}), b.provisioned())
	b.pipeline.Writers = append(b.pipeline.Writers, b.sites.Writer(b.options.AuthoritySecret.Namespace))
	return b.sites.Obstacles
}

// Disown has the objects of some owners deleted, although the owners exist. Without
// it, an owner that has no fleet keeps them. Call it before [Builder.Serve].
func (b *Builder) Disown(owners *graph.Collection[fleet.ID, types.UID]) { b.disowned = owners }

func (b *Builder) provision(kind string, fleets *graph.Collection[fleet.ID, Fleet]) *graph.Collection[fleet.ID, provision.Observed] {
	wanted := graph.Map(fleets, graph.Deep, func(_ *graph.Reader, _ fleet.ID, f Fleet) (provision.Fleet, bool) {
		return provision.Fleet{Owner: f.Owner, Site: f.Site, Names: f.Names, Workload: f.Workload, Credentials: f.Credentials}, true
	})
	naming := provision.NamedAfter(kind)
	if i := slices.IndexFunc(b.owners, func(owner OwnerKind) bool { return owner.Name == kind }); i >= 0 {
		naming = b.owners[i].Naming
	}
	return b.addProvisioner(kind, naming, wanted, b.provisioned())
}

// Run provisions a kind that has no configuration of its own, and whose Pods
// join other fleets. They may have autoscalers, so the front end needs the rights to those.
func (b *Builder) Run(kind string, naming provision.Naming, wanted *graph.Collection[fleet.ID, provision.Fleet]) *graph.Collection[fleet.ID, provision.Observed] {
	live := b.provisioned()
	live.Autoscalers = WatchLabelled(b, &autoscalingv2.HorizontalPodAutoscaler{}, provision.OwnerKindLabel)
	return b.addProvisioner(kind, naming, wanted, live)
}

func (b *Builder) addProvisioner(
	kind string, naming provision.Naming, wanted *graph.Collection[fleet.ID, provision.Fleet], live provision.Live,
) *graph.Collection[fleet.ID, provision.Observed] {
	options := b.options.Provision
	options.Sites, options.Disowned, options.Naming = b.sites, b.disowned, naming
	provisioner := provision.New(b.pipeline.Graph, kind, wanted, live, options)
	b.pipeline.Writers = append(b.pipeline.Writers, provisioner.Writer(b.options.Authority))
	b.pipeline.Credentials = append(b.pipeline.Credentials, provisioner.Credentials())
	b.images.standings[kind] = provisioner.Standings
	if b.options.OnOutlook != nil {
		graph.Watch(provisioner.Outlooks(), func(id fleet.ID, outlook provision.Outlook, exists bool) {
			if id.Kind == kind { // another kind's fleet shows as absent here once it stops waiting
				b.options.OnOutlook(id, outlook, exists)
			}
		})
	}
	return provisioner.Observed
}

func (b *Builder) provisioned() provision.Live {
	return provision.Live{
		Deployments: WatchLabelled(b, &appsv1.Deployment{}, provision.OwnerKindLabel),
		DaemonSets:  WatchLabelled(b, &appsv1.DaemonSet{}, provision.OwnerKindLabel),
		ConfigMaps:  WatchLabelled(b, &corev1.ConfigMap{}, provision.OwnerKindLabel),
		Secrets:     WatchLabelled(b, &corev1.Secret{}, provision.OwnerKindLabel),
		Budgets:     WatchLabelled(b, &policyv1.PodDisruptionBudget{}, provision.OwnerKindLabel),
		Pods:        WatchLabelled(b, &corev1.Pod{}, provision.OwnerKindLabel),
		Services:    WatchLabelled(b, &corev1.Service{}, provision.OwnerKindLabel),
	}
}
