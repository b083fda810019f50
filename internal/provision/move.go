package provision

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/graph"
)

// leaves returns the namespace from which the fleet is moving, if any.
func (p *plan) leaves() string {
	if p.Site == nil || p.Workload == nil {
		return ""
	}
	return p.Site.Move.From
}

// moveAwaits says why a fleet's new site cannot take over yet, or is empty.
func (p *Provisioner) moveAwaits(r *graph.Reader, plan *plan) string {
	if _, message := p.unwritten(r, plan); message != "" {
		return message
	}
	if envoys := rolloutOf(p.get(r, plan, plan.envoyWorkload())); !envoys.complete() {
		return fmt.Sprintf("not every Pod of %s is available", envoys.name)
	}
	if service, ok := p.get(r, plan, envoyService).(*corev1.Service); ok && plan.Site.Move.AwaitAddress && addressOf(service) == "" {
		return fmt.Sprintf("Service %s has no address", plan.key(envoyService))
	}
	return ""
}

// observeMove describes the objects that still serve, with the fault of those that are to replace them.
func (p *Provisioner) observeMove(r *graph.Reader, next *plan) Observed {
	site := *next.Site
	site.Namespace = next.leaves()
	o, arriving := p.observeInPlace(r, &plan{Fleet: Fleet{Owner: next.Owner, Site: &site}, options: next.options}), p.observeInPlace(r, next)
	o.Reason = cmp.Or(arriving.Reason, ReasonRollingOut)
	o.Message = fmt.Sprintf("moving from namespace %s to %s: %s", site.Namespace, next.namespace(),
		cmp.Or(arriving.Message, p.moveAwaits(r, next), "the old objects are being deleted"))
	return o
}
