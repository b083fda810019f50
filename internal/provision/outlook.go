package provision

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
)

// Outlook is what the writer is to make of a fleet, in a form that can be compared.
type Outlook struct {
	// Pods changes when the Envoys' Pods are replaced. It is empty if there are none.
	Pods string
	// Replicas is their number, if the fleet's spec fixes that.
	Replicas *int32
	// Objects has a digest of each, under a name like "Service default/web-envoy".
	// It is nil while they are left as they are.
	Objects map[string]string
	// Service is the Envoys' as it stands, if it does, and Annotations are those that it is to be given.
	Service     *corev1.Service
	Annotations map[string]string
}

// Outlooks returns a value for each fleet.
func (p *Provisioner) Outlooks() *graph.Collection[fleet.ID, Outlook] {
	return graph.Map(p.plans, graph.Never, func(r *graph.Reader, _ fleet.ID, plan *plan) (o Outlook, _ bool) {
		pods := func(workload part, template string) string {
			return fmt.Sprint(child{workload.kind, plan.key(workload)}, " ", template)
		}
		if plan.Workload == nil {
			for _, workload := range []part{envoyDeployment, envoyDaemonSet} {
				if live := p.own(r, plan, workload); standing(live) {
					o.Pods = pods(workload, live.GetAnnotations()[templateAnnotation])
				}
			}
			return o, true
		}
		o.Pods, o.Objects = pods(plan.envoyWorkload(), plan.template), map[string]string{}
		if !plan.Workload.DaemonSet && plan.Workload.Autoscaler == nil {
			o.Replicas = &plan.Workload.Replicas
		}
		for part, stamp := range plan.stamps {
			o.Objects[child{part.kind, plan.key(part)}.String()] = stamp
		}
		if plan.wants(envoyService) {
			o.Service, _ = p.own(r, plan, envoyService).(*corev1.Service)
			o.Annotations = plan.service().meta.Annotations
		}
		return o, true
	})
}
