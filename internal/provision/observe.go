package provision

import (
	"cmp"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
)

// The values of [Observed].Reason.
const (
	ReasonInvalidWorkload = "InvalidWorkload" // it fails Validate
	ReasonNoWorkload      = "NoWorkload"      // none is asked for, and none exists
	ReasonNameConflict    = "NameConflict"    // another's object has the name
	ReasonApplyRefused    = "ApplyRefused"    // by the API server
	ReasonProvisioning    = "Provisioning"    // an object has yet to be written
	ReasonRollingOut      = "RollingOut"
	ReasonPodsUnavailable = "PodsUnavailable"

	ReasonAddressNotAssigned = "AddressNotAssigned" // the Service is not at the address that it asks for
)

// setback is why an object could not be written.
type setback struct {
	plan            *plan // It says nothing of a later plan.
	reason, message string
}

func (p *Provisioner) observe(r *graph.Reader, _ fleet.ID, plan *plan) (Observed, bool) {
	if plan.leaves() != "" {
		return p.observeMove(r, plan), true
	}
	if plan.Credentials && plan.Workload == nil {
		s, _ := p.setbacks.Get(r, slot{plan.Owner.ID(), envoySecret})
		if s.plan != plan {
			return Observed{}, true
		}
		return Observed{Reason: s.reason, Message: s.message}, true
	}
	return p.observeInPlace(r, plan), true
}

func (p *Provisioner) observeInPlace(r *graph.Reader, plan *plan) (o Observed) {
	service, hasService := p.own(r, plan, envoyService).(*corev1.Service)
	if hasService {
		o.ServiceName, o.Address = service.Name, addressOf(service)
		for _, port := range service.Spec.Ports {
			o.Ports = append(o.Ports, pennantv1.PortStatus{Protocol: port.Protocol, Port: port.Port})
		}
	}
	pods := p.lastingPods(r, plan, envoyRole)
	for _, pod := range pods {
		if slices.ContainsFunc(pod.Status.Conditions, isReady) && pod.Annotations[joinedAnnotation] == plan.joined() {
			o.ReadyPods = append(o.ReadyPods, pod.Name)
		}
	}
	envoys := p.envoyWorkloads(r, plan)
	for _, workload := range envoys {
		o.HasEnvoys = true
		o.AvailableReplicas += rolloutOf(workload).available
	}
	relays, hasRelays := p.own(r, plan, relayDeployment).(*appsv1.Deployment)
	o.HasRelays, o.NeedsRelays = hasRelays, plan.relayed() || plan.Workload == nil && hasRelays
	if hasRelays {
		o.AvailableRelays, o.RelaysAvailable = relays.Status.AvailableReplicas, condition(relays, appsv1.DeploymentAvailable).Status
	}

	// Each of these is a cause of the next.
	o.Reason, o.Message = p.unwritten(r, plan)
	if o.Reason == "" && o.NeedsRelays {
		o.Reason, o.Message = rolloutOf(relays).unavailable(p.lastingPods(r, plan, relayRole))
	}
	if o.Reason == "" {
		o.Reason, o.Message = envoysUnavailable(envoys, pods)
	}
	if o.Reason == "" && hasService && !plan.options.NoBalancer {
		o.Reason, o.Message = unassigned(service)
	}
	return o
}

// lastingPods leaves out those that are terminating.
func (p *Provisioner) lastingPods(r *graph.Reader, plan *plan, role role) []*corev1.Pod {
	return slices.DeleteFunc(p.podsOf(r, plan, role), func(pod *corev1.Pod) bool { return !standing(pod) })
}

// envoyWorkloads returns those that exist, the wanted one first. There are two
// while one takes over from the other.
func (p *Provisioner) envoyWorkloads(r *graph.Reader, plan *plan) []client.Object {
	workloads := []client.Object{p.own(r, plan, envoyDeployment), p.own(r, plan, envoyDaemonSet)}
	if plan.wants(envoyDaemonSet) {
		slices.Reverse(workloads)
	}
	return slices.DeleteFunc(workloads, func(workload client.Object) bool { return !standing(workload) })
}

func envoysUnavailable(workloads []client.Object, pods []*corev1.Pod) (reason, message string) {
	if len(workloads) == 0 {
		return ReasonNoWorkload, "there is no Deployment or DaemonSet of Envoys"
	}
	current := rolloutOf(workloads[0])
	if reason, message = current.unavailable(pods); reason != "" || len(workloads) == 1 {
		return reason, message
	}
	return ReasonRollingOut, current.explain(fmt.Sprintf("%s stays until every Pod of %s is available", rolloutOf(workloads[1]).name, current.name), pods)
}

// unwritten says why the fleet's objects are not those of its plan, if they are not.
func (p *Provisioner) unwritten(r *graph.Reader, plan *plan) (reason, message string) {
	if plan.invalid != nil {
		return ReasonInvalidWorkload, plan.invalid.Error()
	}
	for _, part := range plan.parts() {
		if s, _ := p.setbacks.Get(r, slot{plan.Owner.ID(), part}); s.plan == plan {
			return s.reason, s.message
		}
	}
	for _, part := range plan.parts() {
		if plan.wants(part) && !plan.applied(part, p.get(r, plan, part)) {
			// One text for all parts, or a new fleet's status would be written for each.
			if plan.Site != nil {
				return ReasonProvisioning, beingWritten(plan.Site.Namespace)
			}
			return ReasonProvisioning, fmt.Sprintf("the objects named %s are being written", plan.name(envoySecret))
		}
	}
	return "", ""
}

func isReady(c corev1.PodCondition) bool {
	return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
}

func addressOf(service *corev1.Service) string {
	if service.Spec.Type != corev1.ServiceTypeLoadBalancer {
		return service.Spec.ClusterIP
	}
	if ingress := service.Status.LoadBalancer.Ingress; len(ingress) > 0 {
		return cmp.Or(ingress[0].IP, ingress[0].Hostname)
	}
	return ""
}
