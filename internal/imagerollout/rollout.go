// Package imagerollout moves the fleets of all kinds to a new default Envoy
// image, a few at a time, and stops at the first that fails on it.
//
// Its state is on the workloads: the default that each is to run, and a label
// while it is on trial. The leader changes only those, and the provisioner follows.
package imagerollout

import (
	"cmp"
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/status"
)

// DefaultBatch is how many fleets are on trial at once.
const DefaultBatch = 3

// The reasons of the condition ImageCurrent.
const (
	reasonWaiting = "Waiting"
	reasonStopped = "RolloutStopped"
	reasonOnTrial = "OnTrial"
	reasonFailed  = "Failed"
)

// job is the one key of the backlog: each step looks at all the entrants.
const job = "image rollout"

// Fleet is all that a rollout knows of one.
type Fleet struct {
	provision.Standing
	Programmed status.Fault
}

// Rollout is shared by all the kinds of a graph.
type Rollout struct {
	batch    int
	verdicts graph.Input[struct{}, verdict] // from the writer, so empty outside a term
	steps    replica.Backlog[string, struct{}]

	mu        sync.Mutex
	workloads map[fleet.ID]types.UID // of every fleet
	entrants  map[fleet.ID]entrant
}

// New returns a rollout with a batch, or [DefaultBatch] for zero. Nothing is written until [Rollout.Write] runs.
func New(g *graph.Graph, batch int) *Rollout {
	o := &Rollout{
		batch: cmp.Or(batch, DefaultBatch), verdicts: graph.NewInput[struct{}](g, graph.Deep[verdict]),
		workloads: map[fleet.ID]types.UID{}, entrants: map[fleet.ID]entrant{},
	}
	o.steps.Update(job, struct{}{}, true)
	return o
}

// Update sets or removes a fleet. It has the signature that graph.Watch calls.
func (o *Rollout) Update(id fleet.ID, f Fleet, present bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	_, entered := o.entrants[id]
	delete(o.entrants, id)
	if o.workloads[id] = f.UID; !present {
		delete(o.workloads, id)
	}
	if f.Workload != nil {
		e := entrant{Standing: f.Standing, id: id, programmed: !f.Programmed.Exists()}
		e.mark, e.onTrial = f.Workload.GetLabels()[provision.TrialLabel]
		if f.Programmed.Reason == status.ReasonRejected || f.Programmed.Reason == status.ReasonRolledBack {
			e.rejection = f.Programmed.Message
		}
		o.entrants[id] = e
	}
	if entered || f.Workload != nil {
		o.steps.Touch(job)
	}
}

// Fault says why a fleet is not settled on the default image, given what its
// status last said. It names no fleet of another namespace, and no count, or
// every step would write every status.
func (o *Rollout) Fault(r *graph.Reader, id fleet.ID, s provision.Standing, stored status.Fault) status.Fault {
	if s.Default == "" {
		return status.Fault{}
	}
	switch mark, onTrial := s.Workload.GetLabels()[provision.TrialLabel]; {
	case mark == failedMark:
		return status.Faultf(reasonFailed, "it failed in the rollout of a default image, and has yet to be Ready on %s", s.Runs)
	case onTrial:
		return status.Faultf(reasonOnTrial, "it is rolling to the default image %s", s.Runs)
	}
	v, known := o.verdicts.Get(r, struct{}{})
	switch stop, stopped := v.stopFor(id.Namespace); {
	case !known && stored.Reason == reasonStopped:
		return stored // A new leader has yet to take its first step.
	case !stopped:
		return status.Faultf(reasonWaiting, "it keeps %s until it is Ready and its turn for %s comes", s.Runs, s.Default)
	case stop.id.Namespace == id.Namespace:
		return status.Faultf(reasonStopped, "it keeps %s: the rollout of %s has stopped at %s", s.Runs, s.Default, stop.id)
	default:
		return status.Faultf(reasonStopped, "it keeps %s: the rollout of %s has stopped at a fleet of another namespace, which Pennant's log names", s.Runs, s.Default)
	}
}
