package marin3r

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	operatorv1alpha1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// configVerdict is what an EnvoyDeployment's status takes from its EnvoyConfig's.
type configVerdict struct {
	accepted, programmed status.Fault
	proxies              int32
	ports                []pennantv1.PortStatus
}

// report takes the EnvoyConfigs' reports, not their states: only those know of a rollback.
func (d deployments) report(b *frontend.Builder, configs *graph.Collection[frontend.Name, configReport]) {
	verdicts := graph.Map(configs, graph.Deep, func(_ *graph.Reader, name frontend.Name, report configReport) (configVerdict, bool) {
		s, subject := &report.Status, "EnvoyConfig "+name.Name
		return configVerdict{
			accepted:   status.FaultOf(s.Conditions, pennantv1.ConditionAccepted).At(subject),
			programmed: status.FaultOf(s.Conditions, pennantv1.ConditionProgrammed).At(subject),
			proxies:    s.ConnectedProxies, ports: s.Ports,
		}, true
	})

	frontend.Report(b, d.objects, status.Shape[*operatorv1alpha1.EnvoyDeployment, operatorv1alpha1.EnvoyDeploymentStatus]{
		Status: func(object *operatorv1alpha1.EnvoyDeployment) *operatorv1alpha1.EnvoyDeploymentStatus {
			return &object.Status
		},
		Common: func(s *operatorv1alpha1.EnvoyDeploymentStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, object *operatorv1alpha1.EnvoyDeployment) operatorv1alpha1.EnvoyDeploymentStatus {
		id := deploymentID(source.NameOf(object))
		wish, observed := d.wishes.Need(r, id), d.observed.Need(r, id)
		config, found := verdicts.Get(r, wish.config)
		if !found {
			config.programmed = configNotFound(wish.config)
		}
		s := operatorv1alpha1.EnvoyDeploymentStatus{
			Status: status.Of(unsupportedInDeployment(object), deploymentConditions(wish.fault, config, observed)...),
			FleetStatus: pennantv1.FleetStatus{
				Address: observed.Address, ServiceName: observed.ServiceName, Ports: portsOf(wish, config),
				AvailableReplicas: observed.AvailableReplicas, ConnectedProxies: config.proxies,
			},
		}
		s.PortSummary = frontend.SummarizePorts(s.Ports)
		if workload, ok := d.workloadOf(r, wish.Owner); ok {
			s.DeploymentName, s.DeploymentStatus = workload.Name, &workload.Status
		}
		return s
	})
}

func deploymentConditions(accepted status.Fault, config configVerdict, observed provision.Observed) []metav1.Condition {
	programmed := config.programmed
	if len(observed.ReadyPods) == 0 {
		// The EnvoyConfig's proxies may all be others'.
		programmed = cmp.Or(programmed, status.Faultf("NoProxies", "no Pod of this EnvoyDeployment is ready"))
	}
	// A configuration that is refused keeps new Pods unready, so it is the cause.
	var refused status.Fault
	if programmed.Reason == status.ReasonRejected || programmed.Reason == status.ReasonRolledBack {
		refused = programmed
	}
	unavailable := status.Fault{Reason: observed.Reason, Message: observed.Message}
	return []metav1.Condition{
		status.Condition(pennantv1.ConditionAccepted, accepted),
		status.Condition(pennantv1.ConditionProgrammed, programmed),
		status.Condition(pennantv1.ConditionReady, accepted, config.accepted, refused, unavailable, programmed),
	}
}

// portsOf returns the declared ports, unless the listeners were moved to local ones.
func portsOf(wish deploymentWish, config configVerdict) (ports []pennantv1.PortStatus) {
	if slices.ContainsFunc(config.ports, func(p pennantv1.PortStatus) bool { return p.LocalPort != 0 }) {
		return config.ports
	}
	if wish.Workload != nil {
		for _, port := range wish.Workload.Ports {
			ports = append(ports, pennantv1.PortStatus{Protocol: port.Protocol, Port: port.Number})
		}
	}
	return ports
}
