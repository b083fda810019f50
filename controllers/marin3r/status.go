package marin3r

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

type configStatus = marin3rv1alpha1.EnvoyConfigStatus

type configReport = status.Report[*marin3rv1alpha1.EnvoyConfig, configStatus]

func reportConfigs(
	b *frontend.Builder, objects *graph.Collection[frontend.Name, *marin3rv1alpha1.EnvoyConfig], plans *graph.Collection[fleet.ID, plan],
	states *graph.Collection[fleet.ID, frontend.State], revisions *revision.Store, ledger *status.Ledger,
) *graph.Collection[frontend.Name, configReport] {
	return frontend.Report(b, objects, status.Shape[*marin3rv1alpha1.EnvoyConfig, configStatus]{
		Status: func(ec *marin3rv1alpha1.EnvoyConfig) *configStatus { return &ec.Status },
		Common: func(s *configStatus) *pennantv1.Status { return &s.Status },
	}.Counting(ledger, func(s *configStatus) (*int64, *string) { return &s.SnapshotVersion, &s.SnapshotHash }), func(r *graph.Reader, ec *marin3rv1alpha1.EnvoyConfig) configStatus {
		id, stored := ownerOf(ec).ID(), &ec.Status
		p := plans.Need(r, id)
		if p.spec.content == nil {
			return configStatus{} // the key waits
		}
		state := states.Need(r, id).Given(stored.FleetStatus, stored.Conditions, stored.ObservedGeneration == ec.Generation)
		s := p.status(state, stored.Conditions)
		s.ObservedGeneration, s.LastGood = ec.Generation, stored.LastGood

		var good bool
		if s.History, good = revisions.Record(r, p.past, p.wanted().Name, p.choice, state.Verdict); good {
			s.LastGood = p.choice.Revision
		} else if p.choice.OnlyEndpoints && s.LastGood == p.choice.Revision && state.RejectsEndpoints {
			s.LastGood = s.AcceptedRevision // it passed for good before Envoy answered
		}
		for _, name := range s.Revisions {
			s.ConfigRevisions = append(s.ConfigRevisions, marin3rv1alpha1.ConfigRevisionRef{Version: p.version(name), Ref: corev1.ObjectReference{
				APIVersion: p.owner.APIVersion, Kind: "EnvoyConfigRevision", Namespace: ec.Namespace, Name: p.shownAs(name),
			}})
		}
		return s
	})
}

// status returns all but the history and the counter.
func (p plan) status(state frontend.State, stored []metav1.Condition) configStatus {
	s := configStatus{FleetStatus: state.FleetStatus, EnvoyAPI: envoyAPI, DesiredVersion: p.version(p.wanted().Name)}
	accepted, programmed := p.fault(state.Resources), p.choice.Programmed(state.Programmed)
	ready := state.Ready
	if p.choice.Fallback() {
		ready = programmed
	}
	conditions := []metav1.Condition{
		status.Condition(pennantv1.ConditionAccepted, accepted),
		status.Condition(pennantv1.ConditionProgrammed, programmed),
		status.Condition(pennantv1.ConditionReady, accepted, ready),
	}

	var outOfSync, failed status.Fault
	cause := cmp.Or(p.spec.fault.Message, p.choice.Rejection, p.spec.secretFault.Message)
	switch {
	case p.published() == "":
		s.CacheState = marin3rv1alpha1.RollbackFailed
		failed = status.Faultf("AllRevisionsTainted", "there is no sound revision to return to: %s", cause)
	case p.choice.Fallback():
		s.CacheState = marin3rv1alpha1.Rollback
	case programmed.Reason == status.ReasonRejected:
		s.CacheState = marin3rv1alpha1.Rejected
	default:
		s.CacheState = marin3rv1alpha1.InSync
	}
	if name := p.published(); name != "" {
		s.PublishedVersion = p.version(name)
	}
	if s.PublishedVersion != s.DesiredVersion {
		outOfSync = status.Faultf("CantPublishDesiredVersion", "version %s cannot be published: %s", s.DesiredVersion, cause)
	}
	conditions = appendAlarm(conditions, stored, marin3rv1alpha1.ConditionCacheOutOfSync, outOfSync, "DesiredVersionPublished")
	conditions = appendAlarm(conditions, stored, marin3rv1alpha1.ConditionRollbackFailed, failed, "Recovered")
	s.Status = status.Of(p.spec.unsupported, conditions...)
	return s
}

// appendAlarm adds a condition that is absent until it is first raised, and False once it is over.
func appendAlarm(conditions, stored []metav1.Condition, conditionType string, cause status.Fault, over string) []metav1.Condition {
	switch {
	case cause.Exists():
		return append(conditions, raised(conditionType, cause))
	case meta.FindStatusCondition(stored, conditionType) != nil:
		return append(conditions, metav1.Condition{Type: conditionType, Status: metav1.ConditionFalse, Reason: over})
	default:
		return conditions
	}
}

// raised returns a condition that is True, and says why.
func raised(conditionType string, cause status.Fault) metav1.Condition {
	condition := status.Condition(conditionType, cause)
	condition.Status = metav1.ConditionTrue
	return condition
}

func storedVersion(config source.Object, _ frontend.Getter) status.Version {
	s := &config.(*marin3rv1alpha1.EnvoyConfig).Status
	return status.Version{Counter: s.SnapshotVersion, Hash: s.SnapshotHash}
}
