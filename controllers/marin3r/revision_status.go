package marin3r

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/status"
)

func (e exhibit) status(published bool, taints []pennantv1.Taint, stored *revisionStatus) revisionStatus {
	s := revisionStatus{Published: published, LastPublishedAt: stored.LastPublishedAt, ProvidesVersions: e.versions}
	// Translation has no clock, so the time is the one that the writer gave the condition.
	if since := meta.FindStatusCondition(stored.Conditions, marin3rv1alpha1.ConditionRevisionPublished); since != nil {
		s.LastPublishedAt = &since.LastTransitionTime
	}
	if published {
		s.Conditions = []metav1.Condition{
			raised(marin3rv1alpha1.ConditionRevisionPublished, status.Fault{Reason: "VersionPublished"}),
			raised(marin3rv1alpha1.ConditionResourcesInSync, status.Fault{Reason: "ResourcesSynced"}),
		}
	}
	var taint status.Fault
	if e.fault.Exists() {
		taint = status.Fault{Reason: "FailedLoadingResources", Message: e.fault.Message}
	} else if i := slices.IndexFunc(taints, func(t pennantv1.Taint) bool { return t.Config == e.hash }); i >= 0 {
		taint = status.Fault{Reason: "ResourcesFailing", Message: taints[i].Message}
	}
	if s.Tainted = taint.Exists(); s.Tainted {
		s.Conditions = append(s.Conditions, raised(marin3rv1alpha1.ConditionRevisionTainted, taint))
	}
	return s
}
