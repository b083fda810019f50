package frontend

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/imagerollout"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// images joins every kind that has Pods to the one rollout of the default image.
type images struct {
	rollout *imagerollout.Rollout
	// By kind.
	standings map[string]*graph.Collection[fleet.ID, provision.Standing]
	states    map[string]*graph.Collection[fleet.ID, State]
}

func newImages(p *Pipeline, batch int) images {
	rollout := imagerollout.New(p.Graph, batch)
	p.Writers = append(p.Writers, rollout.Write)
	return images{rollout, map[string]*graph.Collection[fleet.ID, provision.Standing]{}, map[string]*graph.Collection[fleet.ID, State]{}}
}

// reportsWithImages makes the reports of a kind. If it has Pods, they gain the
// condition ImageCurrent, and tell the rollout which fleets are Programmed.
func reportsWithImages[T source.Object, S any](
	i images, objects *graph.Collection[Name, T], shape status.Shape[T, S], fn func(*graph.Reader, T) S,
) *graph.Collection[Name, status.Report[T, S]] {
	kind := strings.ToLower(reflect.TypeFor[T]().Elem().Name())
	idOf := func(name Name) fleet.ID { return fleet.ID{Kind: kind, Namespace: name.Namespace, Name: name.Name} }
	standings := i.standings[kind]
	reports := graph.Map(objects, graph.Never, func(r *graph.Reader, name Name, object T) (status.Report[T, S], bool) {
		report := status.Report[T, S]{Object: object, Status: fn(r, object)}
		if standings != nil {
			standing, _ := standings.Get(r, idOf(name))
			stored := status.FaultOf(shape.Common(shape.Status(object)).Conditions, pennantv1.ConditionImageCurrent)
			setImageCondition(shape.Common(&report.Status), i.rollout.Fault(r, idOf(name), standing, stored))
		}
		return report, true
	})
	if standings == nil {
		return reports
	}
	graph.Watch(graph.Map(standings, graph.Same, func(r *graph.Reader, id fleet.ID, standing provision.Standing) (imagerollout.Fleet, bool) {
		f := imagerollout.Fleet{Standing: standing}
		if standing.Workload == nil {
			return f, true
		}
		// Only the report knows of a rollback, and only the state does not take the last leader's word.
		report, reported := reports.Get(r, Name{Namespace: id.Namespace, Name: id.Name})
		state, served := i.states[standing.Serves.Kind].Get(r, standing.Serves)
		f.Programmed = cmp.Or(status.FaultOf(shape.Common(&report.Status).Conditions, pennantv1.ConditionProgrammed), state.Programmed)
		return f, reported && served
	}), func(id fleet.ID, f imagerollout.Fleet, present bool) {
		if id.Kind == kind { // Another kind's fleet shows as absent here once it stops waiting.
			i.rollout.Update(id, f, present)
		}
	})
	return reports
}

// setImageCondition leaves the slice as it is, since it may be the stored object's.
func setImageCondition(s *pennantv1.Status, fault status.Fault) {
	isOurs := func(c metav1.Condition) bool { return c.Type == pennantv1.ConditionImageCurrent }
	if slices.ContainsFunc(s.Conditions, isOurs) {
		s.Conditions = slices.DeleteFunc(slices.Clone(s.Conditions), isOurs)
	}
	if fault.Exists() {
		s.Conditions = append(slices.Clip(s.Conditions), status.Condition(pennantv1.ConditionImageCurrent, fault))
	}
}
