package marin3r

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
)

type (
	shownRevision  = marin3rv1alpha1.EnvoyConfigRevision
	revisionStatus = marin3rv1alpha1.EnvoyConfigRevisionStatus
	revisionReport = status.Report[*shownRevision, revisionStatus]
)

// showing is one revision in the history of one config.
type showing struct {
	owner           fleet.Owner
	nodeID, version string
	stored          frontend.Name
}

// showRevisions keeps an EnvoyConfigRevision for each revision in a config's
// history. Nothing is served from them, so editing or deleting one does no harm.
func showRevisions(b *frontend.Builder, configs *graph.Collection[fleet.ID, config], plans *graph.Collection[fleet.ID, plan], revisions *revision.Store) {
	showings := graph.FlatMap(configs, graph.Same, func(r *graph.Reader, _ fleet.ID, c config) map[frontend.Name]showing {
		byName := map[frontend.Name]showing{}
		for _, name := range c.past.Revisions {
			if _, exists := revisions.Find(r, c.stored(name)); exists && !c.leaving {
				byName[c.stored(c.shownAs(name))] = showing{c.owner, c.nodeID, c.version(name), c.stored(name)}
			}
		}
		return byName
	})
	names := graph.Distinct(showings, func(_ frontend.Name, s showing) []frontend.Name { return []frontend.Name{s.stored} })
	texts := graph.Map(names, graph.Same, func(r *graph.Reader, name frontend.Name, _ struct{}) (string, bool) {
		found, exists := revisions.Find(r, name)
		return found.Content, exists
	})
	policy := b.Endpoints().Policy
	exhibits := graph.Background(texts, graph.Never,
		func(name frontend.Name, _ string) lane { return lane{Pool: name.Namespace} },
		func(_ context.Context, name frontend.Name, text string) exhibit {
			return exhibitOf(name.Namespace, text, policy)
		})

	frontend.Maintain(b, &shownRevision{}, graph.Map(showings, graph.Never, func(r *graph.Reader, name frontend.Name, s showing) (*shownRevision, bool) {
		return s.object(name.Name, exhibits.Need(r, s.stored)), true
	}))
	objects := frontend.Watch(b, &shownRevision{})
	frontend.DropFinalizers(b, objects, isUpstreamFinalizer)
	frontend.WriteStatus(b, status.Shape[*shownRevision, revisionStatus]{
		Status: func(object *shownRevision) *revisionStatus { return &object.Status },
		Common: func(s *revisionStatus) *pennantv1.Status { return &s.Status },
	}, graph.Map(showings, graph.Never, func(r *graph.Reader, name frontend.Name, s showing) (revisionReport, bool) {
		object, exists := objects.Get(r, name)
		if !exists || !metav1.IsControlledBy(object, &metav1.ObjectMeta{UID: s.owner.UID}) {
			return revisionReport{}, false
		}
		p := plans.Need(r, s.owner.ID())
		return revisionReport{Object: object, Status: exhibits.Need(r, s.stored).status(p.published() == s.stored.Name, p.past.Taints, &object.Status)}, true
	}))
}

func (s showing) object(name string, e exhibit) *shownRevision {
	object := &shownRevision{ObjectMeta: s.owner.Child(name), Spec: marin3rv1alpha1.EnvoyConfigRevisionSpec{
		NodeID: s.nodeID, Version: s.version, EnvoyAPI: envoyAPI, Resources: e.spec.Resources, EnvoyResources: e.spec.EnvoyResources,
	}}
	node := s.nodeID
	if len(validation.IsValidLabelValue(node)) > 0 {
		node = plain(node)
	}
	object.Labels = map[string]string{marin3rv1alpha1.NodeIDLabel: node, marin3rv1alpha1.VersionLabel: s.version, marin3rv1alpha1.EnvoyAPILabel: envoyAPI}
	return object
}
