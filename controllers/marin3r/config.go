package marin3r

import (
	"encoding/json"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
)

// config is an EnvoyConfig less the part of its status that changes with every snapshot.
type config struct {
	owner   fleet.Owner
	nodeID  string
	leaving bool
	past    revision.Past
	// options are what the fleet may serve, each once: the spec, and then the fallbacks, best first.
	options []revision.Revision
}

func (c config) wanted() revision.Revision { return c.options[0] }

// stored returns the key of one of the config's revisions.
func (c config) stored(revision string) frontend.Name {
	return frontend.Name{Namespace: c.owner.Namespace, Name: revision}
}

func ownerOf(ec *marin3rv1alpha1.EnvoyConfig) fleet.Owner {
	return fleet.Owner{
		APIVersion: marin3rv1alpha1.GroupVersion.String(), Kind: "EnvoyConfig",
		Namespace: ec.Namespace, Name: ec.Name, UID: ec.UID,
	}
}

func readConfigs(objects *graph.Collection[frontend.Name, *marin3rv1alpha1.EnvoyConfig], revisions *revision.Store) *graph.Collection[fleet.ID, config] {
	// A write of status costs a comparison of the spec, not its encoding.
	specs := graph.Map(objects, graph.Deep, func(_ *graph.Reader, _ frontend.Name, ec *marin3rv1alpha1.EnvoyConfig) (marin3rv1alpha1.EnvoyConfigSpec, bool) {
		return ec.Spec, true
	})
	wanted := graph.Map(specs, graph.Same, func(_ *graph.Reader, _ frontend.Name, spec marin3rv1alpha1.EnvoyConfigSpec) (revision.Revision, bool) {
		return revisionOf(spec), true
	})
	return graph.FlatMap(objects, graph.Deep, func(r *graph.Reader, name frontend.Name, ec *marin3rv1alpha1.EnvoyConfig) map[fleet.ID]config {
		c := config{
			owner: ownerOf(ec), nodeID: ec.Spec.NodeID, leaving: ec.DeletionTimestamp != nil,
			past:    revision.PastOf(ec, ec.Status.History, ec.Status.LastGood),
			options: []revision.Revision{wanted.Need(r, name)},
		}
		for _, fallback := range revisions.Fallbacks(r, c.past) {
			if fallback.Name != c.wanted().Name {
				c.options = append(c.options, fallback)
			}
		}
		return map[fleet.ID]config{c.owner.ID(): c}
	})
}

// revisionOf leaves out the fields that make no difference to Envoy.
func revisionOf(spec marin3rv1alpha1.EnvoyConfigSpec) revision.Revision {
	content := marin3rv1alpha1.EnvoyConfigSpec{Resources: spec.Resources, EnvoyResources: spec.EnvoyResources}
	if spec.Resources != nil && len(spec.Resources) == 0 && spec.EnvoyResources == nil {
		content.EnvoyResources = &marin3rv1alpha1.EnvoyResources{} // an empty list is a configuration, and JSON would omit it
	}
	encoded, _ := json.Marshal(content) // it was decoded from JSON
	return revision.New(frontEndName, encoded)
}

func revisionsInUse(configs *graph.Collection[fleet.ID, config]) *graph.Collection[revision.Use, string] {
	return graph.FlatMap(configs, graph.Same, func(_ *graph.Reader, id fleet.ID, c config) map[revision.Use]string {
		return c.past.Uses(id, c.options...)
	})
}
