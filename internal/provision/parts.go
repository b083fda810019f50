package provision

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
)

// objectKind is a kind of object that fleets are made of.
type objectKind string

const (
	secretKind     objectKind = "Secret"
	configMapKind  objectKind = "ConfigMap"
	deploymentKind objectKind = "Deployment"
	daemonSetKind  objectKind = "DaemonSet"
	serviceKind    objectKind = "Service"
	budgetKind     objectKind = "PodDisruptionBudget"
	autoscalerKind objectKind = "HorizontalPodAutoscaler"
)

// objectKinds are those that are watched for every kind of owner.
var objectKinds = []objectKind{secretKind, configMapKind, deploymentKind, daemonSetKind, serviceKind, budgetKind}

func (kind objectKind) empty() client.Object {
	switch kind {
	case secretKind:
		return &corev1.Secret{}
	case configMapKind:
		return &corev1.ConfigMap{}
	case deploymentKind:
		return &appsv1.Deployment{}
	case daemonSetKind:
		return &appsv1.DaemonSet{}
	case serviceKind:
		return &corev1.Service{}
	case autoscalerKind:
		return &autoscalingv2.HorizontalPodAutoscaler{}
	default:
		return &policyv1.PodDisruptionBudget{}
	}
}

func (kind objectKind) runsPods() bool { return kind == deploymentKind || kind == daemonSetKind }

// role is the Pods that an object is for.
type role int

const (
	envoyRole role = iota
	relayRole
)

// part is the place of one object in a fleet.
type part struct {
	role role
	kind objectKind
}

var (
	envoySecret     = part{envoyRole, secretKind}
	envoyConfigMap  = part{envoyRole, configMapKind}
	envoyService    = part{envoyRole, serviceKind}
	envoyDeployment = part{envoyRole, deploymentKind}
	envoyDaemonSet  = part{envoyRole, daemonSetKind}
	envoyBudget     = part{envoyRole, budgetKind}
	envoyAutoscaler = part{envoyRole, autoscalerKind}
	relaySecret     = part{relayRole, secretKind}
	relayService    = part{relayRole, serviceKind}
	relayDeployment = part{relayRole, deploymentKind}
	relayBudget     = part{relayRole, budgetKind}
)

// The parts of a fleet, in the order in which their faults are reported: causes first.
var (
	envoyParts = []part{envoySecret, envoyConfigMap, envoyDeployment, envoyDaemonSet, envoyService, envoyBudget, envoyAutoscaler}
	allParts   = append([]part{relaySecret, relayDeployment, relayService, relayBudget}, envoyParts...)
)

// child names an object.
type child struct {
	kind objectKind
	types.NamespacedName
}

func (c child) String() string { return string(c.kind) + " " + c.NamespacedName.String() }

// Live holds what is in the cluster: at least every object and Pod that bears
// [OwnerKindLabel], whole but for its managed fields.
type Live struct {
	Deployments *graph.Collection[types.NamespacedName, *appsv1.Deployment]
	DaemonSets  *graph.Collection[types.NamespacedName, *appsv1.DaemonSet]
	Services    *graph.Collection[types.NamespacedName, *corev1.Service]
	ConfigMaps  *graph.Collection[types.NamespacedName, *corev1.ConfigMap]
	Secrets     *graph.Collection[types.NamespacedName, *corev1.Secret]
	Budgets     *graph.Collection[types.NamespacedName, *policyv1.PodDisruptionBudget]
	Pods        *graph.Collection[types.NamespacedName, *corev1.Pod]
	// Autoscalers is nil for a kind of owner that asks for none.
	Autoscalers *graph.Collection[types.NamespacedName, *autoscalingv2.HorizontalPodAutoscaler]
}

type objects = graph.Collection[types.NamespacedName, client.Object]

// of returns the objects that are labelled for one kind of owner.
func (l Live) of(ownerKind string) map[objectKind]*objects {
	kinds := map[objectKind]*objects{
		secretKind:     labelledFor(ownerKind, l.Secrets),
		configMapKind:  labelledFor(ownerKind, l.ConfigMaps),
		deploymentKind: labelledFor(ownerKind, l.Deployments),
		daemonSetKind:  labelledFor(ownerKind, l.DaemonSets),
		serviceKind:    labelledFor(ownerKind, l.Services),
		budgetKind:     labelledFor(ownerKind, l.Budgets),
	}
	if l.Autoscalers != nil {
		kinds[autoscalerKind] = labelledFor(ownerKind, l.Autoscalers)
	}
	return kinds
}

func labelledFor[T client.Object](ownerKind string, all *graph.Collection[types.NamespacedName, T]) *objects {
	return graph.Map(all, graph.Never, func(_ *graph.Reader, _ types.NamespacedName, object T) (client.Object, bool) {
		id, _ := FleetOf(object)
		return object, id.Kind == ownerKind
	})
}
