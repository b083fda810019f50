package cluster

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/remote"
	"github.com/pennant/pennant/internal/status"
)

// facts are what a Cluster's status is made from.
type facts struct {
	peers
	invitations *graph.Collection[frontend.Name, string]
	bridges     *endpoints.Bridges // nil if there is no front end for Meshes
}

type clusterReport = status.Report[*clusterv1.Cluster, clusterv1.ClusterStatus]

var shape = status.Shape[*clusterv1.Cluster, clusterv1.ClusterStatus]{
	Status: func(c *clusterv1.Cluster) *clusterv1.ClusterStatus { return &c.Status },
	Lists:  stampConditions, Events: flips,
}

func report(b *frontend.Builder, objects *graph.Collection[frontend.Name, *clusterv1.Cluster], f facts) {
	frontend.WriteStatus(b, shape, graph.Map(objects, graph.Never, func(r *graph.Reader, _ frontend.Name, c *clusterv1.Cluster) (clusterReport, bool) {
		var s clusterv1.ClusterStatus
		known := true
		switch e := f.entries.Need(r, c.Name); {
		case e.disabled:
			s = clusterv1.ClusterStatus{State: clusterv1.StateDisabled, Type: clusterv1.TypePeer}
		case e.local:
			s = f.ofLocal(r, e, c.Status.ClusterMetadata)
		default:
			s, known = f.ofPeer(r, e, c.Status.ClusterMetadata)
		}
		return clusterReport{Object: c, Status: s}, known
	}))
}

func condition(conditionType string, holds bool, whenTrue, whenFalse, message string) clusterv1.ClusterCondition {
	if holds {
		return clusterv1.ClusterCondition{Type: conditionType, Status: metav1.ConditionTrue, Reason: whenTrue, Message: message}
	}
	return clusterv1.ClusterCondition{Type: conditionType, Status: metav1.ConditionFalse, Reason: whenFalse, Message: message}
}

// statusOf takes a fault whose reason is a state.
func statusOf(local bool, conflict string, metadata clusterv1.ClusterMetadata, fault status.Fault) clusterv1.ClusterStatus {
	s := clusterv1.ClusterStatus{
		State: cmp.Or(fault.Reason, clusterv1.StateReady), Message: fault.Storable(), Type: clusterv1.TypePeer, ClusterMetadata: metadata,
		Conditions: []clusterv1.ClusterCondition{
			condition(clusterv1.ConditionLocalCluster, local, "ClusterIsLocal", "ClusterIsNotLocal", ""),
			condition(clusterv1.ConditionLocalConflict, conflict != "", "LocalClusterIsConflicting", "LocalClusterIsNotConflicting", conflict),
			condition(clusterv1.ConditionMetadataSet, metadata.Version != "", "ClusterMetadataSet", "ClusterMetadataIsNotSet", ""),
			condition(clusterv1.ConditionReady, !fault.Exists(), "ClusterIsReady", "ClusterIsNotReady", fault.Storable()),
		},
	}
	if local {
		s.Type = clusterv1.TypeLocal
	}
	return s
}

// metadataOf keeps what is stored until more is known, since regions decide the tiers of endpoints.
func metadataOf(seen remote.Sighting, stored clusterv1.ClusterMetadata) clusterv1.ClusterMetadata {
	if seen.ID == "" || seen.NodesPending {
		stored.Version = cmp.Or(seen.Metadata.Version, stored.Version)
		return stored
	}
	return seen.Metadata
}

func failed(message string) status.Fault {
	if message == "" {
		return status.Fault{}
	}
	return status.Fault{Reason: clusterv1.StateFailed, Message: message}
}

func (f facts) ofLocal(r *graph.Reader, e entry, stored clusterv1.ClusterMetadata) clusterv1.ClusterStatus {
	var conflict string
	for _, other := range f.list(r, true) {
		if other.owner.Name != e.owner.Name {
			conflict = fmt.Sprintf("spec.clusterID: Cluster %s is this cluster too", other.owner.Name)
		}
	}
	secret, _ := e.secret()
	unwritten, _ := f.invitations.Get(r, secret)
	seen := f.here(r)
	return statusOf(true, conflict, metadataOf(seen, stored), cmp.Or(failed(conflict), failed(seen.Problem), failed(unwritten).At("spec.authInfo.secretRef")))
}

// ofPeer knows nothing until the first probe has ended.
func (f facts) ofPeer(r *graph.Reader, e entry, stored clusterv1.ClusterMetadata) (_ clusterv1.ClusterStatus, known bool) {
	_, fault := f.kubeconfig(r, e)
	seen, probed := sightingOf(r, f.links, e)
	switch {
	case fault.Exists():
	case !probed || seen.Problem == remote.NoKubeconfig || seen.Problem == "" && !seen.Synced:
		return clusterv1.ClusterStatus{}, false
	case seen.Unsafe:
		fault = status.Fault{Reason: clusterv1.StateInvalidAuthInfo, Message: seen.Problem}.At("spec.authInfo.secretRef")
	default:
		fault = failed(seen.Problem)
	}
	unsynced := cmp.Or(fault.Storable(), f.unsynced(r, seen))
	unusable := f.unusable(r, e)
	s := statusOf(false, "", metadataOf(seen, stored), fault)
	s.Conditions = append(s.Conditions,
		condition(clusterv1.ConditionClustersSynced, unsynced == "", "ClustersAreSynced", "ClustersAreNotSynced", unsynced),
		condition(clusterv1.ConditionEndpointsUsable, !unusable.Exists(), clusterv1.ConditionEndpointsUsable, unusable.Reason, unusable.Storable()))
	return s, true
}

func (f facts) unsynced(r *graph.Reader, seen remote.Sighting) string {
	for _, e := range slices.Concat(f.list(r, true), f.list(r, false)) {
		switch i := slices.IndexFunc(seen.Clusters, func(c remote.Registration) bool { return c.Name == e.owner.Name && c.ID == e.spec.ClusterID }); {
		case i < 0:
			return fmt.Sprintf("the peer has no Cluster %s with the ID %s", e.owner.Name, e.spec.ClusterID)
		case !seen.Clusters[i].Ready:
			return fmt.Sprintf("Cluster %s is not Ready on the peer", e.owner.Name)
		}
	}
	return ""
}

func (f facts) unusable(r *graph.Reader, e entry) status.Fault {
	s, home := f.standings.Need(r, e.owner.Name), f.home(r)
	switch {
	case s.refusal.Exists():
		return s.refusal
	case !s.synced && (s.stored == nil || s.stored.Services == nil):
		return status.Faultf("NotSynced", "its endpoints have not been read")
	case sameNetwork(home, e):
		return status.Fault{}
	}
	fault := status.Faultf("NoMesh", "the front end for Meshes is not running")
	if f.bridges != nil {
		fault = f.bridges.ByPeer.Need(r, e.owner.Name).Fault
	}
	return fault.At(fmt.Sprintf("it is on the network %s, and this cluster on %s", e.network, home.network))
}

func stampConditions(want, stored *clusterv1.ClusterStatus, stamp status.Stamper) {
	want.Conditions = slices.Clone(want.Conditions)
	for i := range want.Conditions {
		c := &want.Conditions[i]
		old := find(stored, c.Type)
		stamped := stamp([]metav1.Condition{{Type: c.Type, Status: c.Status}},
			[]metav1.Condition{{Type: old.Type, Status: old.Status, LastTransitionTime: old.LastTransitionTime}})[0]
		c.ObservedGeneration, c.LastTransitionTime, c.LastHeartbeatTime = stamped.ObservedGeneration, stamped.LastTransitionTime, old.LastHeartbeatTime
		if *c != old {
			c.LastHeartbeatTime = metav1.Now()
		}
	}
}

func find(s *clusterv1.ClusterStatus, conditionType string) clusterv1.ClusterCondition {
	if i := slices.IndexFunc(s.Conditions, func(c clusterv1.ClusterCondition) bool { return c.Type == conditionType }); i >= 0 {
		return s.Conditions[i]
	}
	return clusterv1.ClusterCondition{}
}

// flips has an Event for each condition that has another status, or that starts out bad.
func flips(before, after *clusterv1.ClusterStatus) (events []status.Event) {
	for _, c := range after.Conditions {
		bad := c.Type != clusterv1.ConditionLocalCluster && (c.Status == metav1.ConditionTrue) == (c.Type == clusterv1.ConditionLocalConflict)
		if old := find(before, c.Type); old.Status != c.Status && (bad || old.Type != "") {
			events = append(events, status.Event{Reason: c.Reason, Message: cmp.Or(c.Message, c.Type+" is "+string(c.Status)), Warning: bad})
		}
	}
	return events
}
