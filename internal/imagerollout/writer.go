package imagerollout

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
)

const (
	// fieldManager is not the provisioner's, which drops those of its fields that it does not apply.
	fieldManager = client.FieldOwner("pennant-image-rollout")
	// tick is how often deadlines are looked at.
	tick = 10 * time.Second
	// rest is how long a workload that has not changed is passed over after a write.
	// One that refuses writes must not keep its place in the queue.
	rest = 30 * time.Second
	// maxWrites bounds a step, so that none acts on a view that has aged.
	maxWrites = 50
)

// writer is one term's work.
type writer struct {
	*Rollout
	replica.Term
	judge   judge
	written map[fleet.ID]attempt
	told    verdict
}

type attempt struct {
	version string // of the workload, before
	at      time.Time
}

// Write carries the rollout on for one term.
func (o *Rollout) Write(ctx context.Context, term replica.Term) {
	w := &writer{Rollout: o, Term: term, judge: judge{batch: o.batch}, written: map[fleet.ID]attempt{}}
	o.steps.Work(ctx, term.Log, 1, w.step)
	o.verdicts.Delete(struct{}{})
}

func (w *writer) step(ctx context.Context, _ string, _ struct{}, _ bool) (time.Duration, error) {
	now := time.Now()
	entrants := w.view(now)
	moves, v := w.judge.decide(entrants, now)
	if slices.ContainsFunc(moves, func(m move) bool { return !m.onTrial }) {
		if err := w.Confirm(ctx); err != nil {
			return 0, err
		}
		if err := w.addUnseenTrials(ctx, entrants); err != nil {
			return 0, err
		}
		moves, v = w.judge.decide(entrants, now)
	}
	w.tell(v)
	moves = slices.DeleteFunc(moves, func(m move) bool { return m.resting })
	for _, m := range moves[:min(len(moves), maxWrites)] {
		w.written[m.id] = attempt{m.Workload.GetResourceVersion(), now}
		if err := w.write(ctx, m, now); err == nil {
			w.note(m)
			continue
		} else if replica.UnlessOutdated(err) != nil && ctx.Err() == nil {
			w.Log.Warn("cannot move a fleet in the image rollout", "fleet", m.id.String(), "error", err)
		}
		// The write may have happened, so its place is free only by the next step's count.
		w.steps.Touch(job)
	}
	if len(entrants) == 0 {
		w.judge = judge{batch: w.batch}
		return 0, nil
	}
	return tick, nil
}

// view returns a copy of the entrants.
func (w *writer) view(now time.Time) map[fleet.ID]entrant {
	w.mu.Lock()
	entrants := maps.Clone(w.entrants)
	w.mu.Unlock()
	for id, last := range w.written {
		if e, ok := entrants[id]; ok && e.Workload.GetResourceVersion() == last.version && now.Sub(last.at) < rest {
			e.resting = true
			entrants[id] = e
		} else {
			delete(w.written, id)
		}
	}
	return entrants
}

// addUnseenTrials asks the API server for the trials, since the watch may not
// show those that this leader or the last has just begun.
func (w *writer) addUnseenTrials(ctx context.Context, entrants map[fleet.ID]entrant) error {
	for _, kind := range []string{"DeploymentList", "DaemonSetList"} {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind(kind))
		if err := w.Client.List(ctx, &list, client.HasLabels{provision.TrialLabel}); err != nil {
			return fmt.Errorf("count the fleets on trial: %w", err)
		}
		w.mu.Lock()
		for _, workload := range list.Items {
			// Anyone can label a workload of their own.
			if id, _ := provision.FleetOf(&workload); w.workloads[id] == workload.UID && !entrants[id].onTrial {
				image := workload.Annotations[provision.DefaultImageAnnotation]
				entrants[id] = entrant{
					Standing: provision.Standing{Runs: image, Default: image},
					id:       id, onTrial: true, mark: workload.Labels[provision.TrialLabel], resting: true,
				}
			}
		}
		w.mu.Unlock()
	}
	return nil
}

// write names the version that was judged.
func (w *writer) write(ctx context.Context, m move, now time.Time) error {
	workload := m.Workload.DeepCopyObject().(client.Object)
	labels, annotations := workload.GetLabels(), map[string]string{}
	maps.Copy(annotations, workload.GetAnnotations())
	switch m.action {
	case release:
		delete(labels, provision.TrialLabel)
	case fail:
		labels[provision.TrialLabel] = failedMark
	case admit, redirect, carry:
		annotations[provision.DefaultImageAnnotation], annotations[provision.PreviousImageAnnotation] = m.Default, m.Runs
		// A fleet that has failed stays so marked, and is thus mended before another moves.
		if m.action != carry && m.mark != failedMark {
			labels[provision.TrialLabel] = strconv.FormatInt(now.Unix(), 10)
		}
	}
	workload.SetAnnotations(annotations)
	return w.Client.Patch(ctx, workload, client.MergeFromWithOptions(m.Workload, client.MergeFromWithOptimisticLock{}), fieldManager)
}

func (w *writer) note(m move) {
	switch m.action {
	case admit:
		w.judge.admitted(m.id)
		fallthrough
	case redirect, carry:
		w.Log.Info("moving a fleet to the default image", "fleet", m.id.String(), "from", m.Runs, "to", m.Default, "trial", m.action != carry)
	case release:
		w.Log.Info("a fleet's trial of the default image is over", "fleet", m.id.String(), "ready", m.ready())
	case fail: // tell has said so
	}
}

// tell gives the verdict to the fleets' status, and logs what is new in it.
func (w *writer) tell(v verdict) {
	for _, s := range v.stops {
		if !slices.ContainsFunc(w.told.stops, func(told stop) bool { return told.id == s.id }) {
			w.Log.Warn("the image rollout has stopped", "fleet", s.id.String(), "image", s.image, "cause", s.cause)
		}
	}
	if len(v.stops) == 0 && len(w.told.stops) > 0 {
		w.Log.Info("the image rollout is no longer stopped")
	}
	if v.aside != "" && v.aside != w.told.aside {
		w.Log.Warn("the image rollout goes on without a namespace that alone has held it up", "namespace", v.aside, "for", patience)
	}
	w.told = v
	w.verdicts.Set(struct{}{}, v)
}
