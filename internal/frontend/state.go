package frontend

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/census"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// states holds what a fleet's State is made from.
type states struct {
	configs   *graph.Collection[fleet.ID, config]
	faults    *graph.Index[fleet.ID, ResourceKey, status.Fault]
	proxies   *census.Proxies
	workloads *graph.Collection[fleet.ID, provision.Observed]
	local     *localPorts // nil unless listeners are moved
}

// config is a publication less its endpoints and secrets.
type config struct {
	hash      snapshot.Hash
	published bool
	fault     status.Fault
}

var noConfiguration = status.Faultf("NoConfiguration", "there is no valid configuration to serve")

func (s states) of(fleets *graph.Collection[fleet.ID, Fleet]) *graph.Collection[fleet.ID, State] {
	return graph.Map(fleets, graph.Deep, func(r *graph.Reader, id fleet.ID, f Fleet) (State, bool) {
		workload, current := s.workloads.Need(r, id), s.configs.Need(r, id)
		workload.ReadyPods = slices.Concat(workload.ReadyPods, f.Pods)
		counted := census.Fleet{Owner: f.Owner, Relay: f.Relay}
		proxies := s.proxies.Of(r, counted)
		state := State{
			FleetStatus: pennantv1.FleetStatus{
				Address:           workload.Address,
				Ports:             s.ports(r, id, f),
				ServiceName:       workload.ServiceName,
				AvailableReplicas: workload.AvailableReplicas,
				ConnectedProxies:  int32(len(proxies)),
			},
			Presence:    workload.Presence,
			Resources:   status.Worst(append(s.faultsOf(r, id, f), current.fault)...),
			Programmed:  noConfiguration,
			Unavailable: status.Fault{Reason: workload.Reason, Message: workload.Message},
		}
		state.heard, state.phase = s.proxies.SinceStart(r, counted, proxies)
		state.PortSummary = SummarizePorts(state.Ports)
		if current.published {
			state.Programmed = programmed(current.hash, proxies, workload.ReadyPods)
			state.Accepted, state.Refusal = !state.Programmed.Exists(), refusal(current.hash, proxies)
			state.RejectsEndpoints = slices.ContainsFunc(proxies, rejectsEndpoints)
			state.Proven = state.Accepted || len(proxies)+len(workload.ReadyPods) == 0
		}
		if state.Ready = cmp.Or(state.Programmed, state.Unavailable); len(proxies) == 0 && len(workload.ReadyPods) == 0 {
			state.Ready = cmp.Or(state.Unavailable, state.Programmed) // with no Pod, that is the cause
		}
		return state, true
	})
}

func (s states) faultsOf(r *graph.Reader, id fleet.ID, f Fleet) []status.Fault {
	faults := s.faults.List(r, id, status.Fault.Compare)
	if f.Base != (fleet.ID{}) {
		faults = append(faults, s.faults.List(r, f.Base, status.Fault.Compare)...)
	}
	return faults
}

// Given adds what the stored status knows of proxies that are not connected
// now. Without it, a new leader would unset Programmed until it hears of them, and a
// configuration that they rejected would pass for untried. sameSpec says that
// the stored status is of the current generations.
func (s State) Given(stored pennantv1.FleetStatus, conditions []metav1.Condition, sameSpec bool) State {
	lastWord := status.FaultOf(conditions, pennantv1.ConditionProgrammed)
	awaited := s.phase != census.Started && s.heard < stored.ConnectedProxies
	if awaited {
		s.ConnectedProxies, s.Verdict = stored.ConnectedProxies, revision.Verdict{}
	}
	switch {
	case s.Programmed.Reason == status.ReasonRejected:
	case sameSpec && lastWord.Reason == status.ReasonRejected && (awaited || s.ConnectedProxies == 0),
		sameSpec && awaited && s.phase == census.Starting:
		s.Programmed, s.Ready, s.Verdict = lastWord, cmp.Or(lastWord, s.Unavailable), revision.Verdict{}
	case awaited && s.Programmed != noConfiguration:
		s.Programmed = status.Faultf(status.ReasonUnheard, "%d of %d proxies have not been heard of since the leader changed", stored.ConnectedProxies-s.heard, stored.ConnectedProxies)
		s.Ready = cmp.Or(s.Unavailable, s.Programmed)
	}
	return s
}

func rejectsEndpoints(proxy peer.Sighting) bool {
	return proxy.Rejection.Message != "" && proxy.Rejection.Type == snapshot.Endpoint
}

// refusal returns Envoy's reason if every proxy is known to reject this very configuration.
func refusal(hash snapshot.Hash, proxies []peer.Sighting) (reason string) {
	for _, proxy := range proxies {
		rejection := proxy.Rejection
		if rejection.Message == "" || rejection.Config != hash || rejection.Type == snapshot.Endpoint || rejection.Type == snapshot.Secret ||
			proxy.Contact != peer.InTouch || proxy.Unfed != "" {
			return ""
		}
		reason = cmp.Or(reason, fmt.Sprintf("%s: %s", rejection.Type, rejection.Message))
	}
	return reason
}

// programmed says why the proxies cannot be said to run a configuration.
func programmed(hash snapshot.Hash, proxies []peer.Sighting, readyPods []string) status.Fault {
	var rejecting, unheard, unfed, behind []peer.Sighting
	connected := map[string]bool{}
	for _, proxy := range proxies {
		connected[proxy.Node] = true
		switch {
		case proxy.Rejection != xds.Rejection{}:
			rejecting = append(rejecting, proxy)
		case proxy.Contact == peer.Silent:
			unheard = append(unheard, proxy)
		case proxy.Unfed != "":
			unfed = append(unfed, proxy)
		case proxy.Config != hash:
			behind = append(behind, proxy)
		}
	}
	if len(rejecting) > 0 {
		first := rejecting[0]
		return status.Faultf(status.ReasonRejected, "%d of %d proxies rejected the configuration; %s said of a %s: %s",
			len(rejecting), len(proxies), first.Node, first.Rejection.Type, first.Rejection.Message)
	}
	for _, pod := range readyPods {
		if !connected[pod] {
			return status.Faultf("Disconnected", "Pod %s is ready but has no xDS stream", pod)
		}
	}
	if len(proxies) == 0 {
		return status.Faultf("NoProxies", "no proxy is connected")
	}
	if len(unheard) > 0 {
		return status.Faultf(status.ReasonUnheard, "%d of %d proxies, such as %s, are on a replica or relay that has stopped reporting", len(unheard), len(proxies), unheard[0].Node)
	}
	if len(unfed) > 0 {
		return status.Faultf(status.ReasonUnheard, "%d of %d proxies are on a relay that gets no updates, such as %s on %s; that relay's log says why", len(unfed), len(proxies), unfed[0].Node, unfed[0].Unfed)
	}
	if i := slices.IndexFunc(behind, func(p peer.Sighting) bool { return p.Stuck }); i >= 0 {
		return status.Faultf("Stuck", "%s has not answered a new cluster for a long time, and the routes to it are held back", behind[i].Node)
	}
	if len(behind) > 0 {
		return status.Faultf(status.ReasonPending, "%d of %d proxies have yet to accept the configuration, such as %s", len(behind), len(proxies), behind[0].Node)
	}
	return status.Fault{}
}

func (s states) ports(r *graph.Reader, id fleet.ID, f Fleet) (ports []pennantv1.PortStatus) {
	if s.local != nil {
		return s.local.List(r, id, func(a, b pennantv1.PortStatus) int {
			return cmp.Or(cmp.Compare(a.Port, b.Port), cmp.Compare(a.Protocol, b.Protocol))
		})
	}
	if f.Workload == nil {
		return s.workloads.Need(r, id).Ports // the Service is left as it is, and serves on
	}
	for _, port := range f.Workload.Ports {
		ports = append(ports, pennantv1.PortStatus{Protocol: port.Protocol, Port: port.Number})
	}
	return ports
}

// SummarizePorts writes ports as kubectl does those of a Service.
func SummarizePorts(ports []pennantv1.PortStatus) string {
	words := make([]string, len(ports))
	for i, p := range ports {
		words[i] = fmt.Sprintf("%d/%s", p.Port, p.Protocol)
		if p.LocalPort != 0 {
			words[i] = fmt.Sprintf("%d:%d/%s", p.Port, p.LocalPort, p.Protocol)
		}
	}
	return strings.Join(words, ",")
}
