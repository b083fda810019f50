package imagerollout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/provision"
)

const (
	// deadline ends a trial that nothing else does: a DaemonSet has no deadline of its own.
	deadline = 30 * time.Minute
	// patience is how long one namespace alone can hold up the others.
	patience = time.Hour
	// failedMark is the value of a failed trial's label. Any other is the Unix time of its start.
	failedMark = "failed"
)

// entrant is a fleet that lacks the default image, or is on trial.
type entrant struct {
	provision.Standing
	id         fleet.ID
	onTrial    bool
	mark       string // the value of its trial's label
	programmed bool
	rejection  string
	resting    bool // it was written to, and the watch has yet to show the outcome
}

func (e entrant) ready() bool { return e.Health == provision.Sound && e.programmed }

// failure says why a trial has failed. The mark outlasts its cause, which may
// come and go, and which a new leader may not have heard of.
func (e entrant) failure(now time.Time) string {
	started, _ := strconv.ParseInt(e.mark, 10, 64)
	switch cause := cmp.Or(e.Failure, e.rejection); {
	case cause != "":
		return cause
	case e.mark == failedMark:
		return "it has not been Ready since it failed"
	case now.Sub(time.Unix(started, 0)) > deadline:
		return fmt.Sprintf("it was not Ready within %v", deadline)
	default:
		return ""
	}
}

type action int

const (
	admit    action = iota // give it the default, on trial
	redirect               // give a fleet that is on trial a default that has changed again
	carry                  // give it the default, with no trial
	fail
	release // end its trial
)

type move struct {
	entrant
	action action
}

// stop is a failed trial.
type stop struct {
	id           fleet.ID
	image, cause string
}

// verdict is what the fleets are told of the rollout.
type verdict struct {
	stops []stop // sorted
	aside string // the namespace whose trials no longer hold up the others
}

// stopFor returns what stops a namespace's fleets: one of its own if it can.
func (v verdict) stopFor(namespace string) (stop, bool) {
	i := slices.IndexFunc(v.stops, func(s stop) bool { return s.id.Namespace == namespace })
	if i < 0 {
		i = slices.IndexFunc(v.stops, func(s stop) bool { return s.id.Namespace != v.aside })
	}
	if i < 0 {
		return stop{}, false
	}
	return v.stops[i], true
}

// judge decides a rollout's next moves. What it remembers serves fairness alone, and
// is not kept on workloads because tenants can edit those. A new leader starts without.
type judge struct {
	batch int

	holder    string // the one namespace that is in the way
	heldSince time.Time
	aside     string
	turns     map[string]int // when each namespace last had a fleet admitted
	turn      int
}

func (j *judge) decide(entrants map[fleet.ID]entrant, now time.Time) (moves []move, v verdict) {
	trials := map[string]int{} // by namespace
	var queue, last []entrant
	var unsettled bool
	for _, e := range entrants {
		switch {
		case !e.onTrial && e.ready():
			queue = append(queue, e)
		case !e.onTrial && (e.Health == provision.Down || e.Health == provision.Unwanted):
			last = append(last, e)
		case !e.onTrial:
			// It serves but can be no judge, and new Pods might lack what its old ones have.
			unsettled = true
		case e.Default == "" || e.Health == provision.Unwanted || e.Runs == e.Default && e.ready():
			moves = append(moves, move{e, release})
			trials[e.id.Namespace]++ // until the label is gone
		default:
			trials[e.id.Namespace]++
			cause := e.failure(now)
			if cause != "" {
				v.stops = append(v.stops, stop{e.id, e.Runs, cause})
			}
			if e.Runs != e.Default {
				moves = append(moves, move{e, redirect})
			} else if cause != "" && e.mark != failedMark {
				moves = append(moves, move{e, fail})
			}
		}
	}
	slices.SortFunc(v.stops, func(a, b stop) int { return compare(a.id, b.id) })

	j.weigh(v.stops, trials, now)
	v.aside = j.aside
	delete(trials, j.aside)
	if slices.ContainsFunc(v.stops, func(s stop) bool { return s.id.Namespace != j.aside }) {
		return moves, v
	}
	barred := func(e entrant) bool { return e.resting || e.id.Namespace == j.aside }
	if queue = slices.DeleteFunc(queue, barred); unsettled || len(queue)+len(trials) > 0 {
		return append(moves, j.fill(queue, trials)...), v
	}
	// These can show nothing of an image. They wait even for the unsettled, which
	// every fleet is for a moment after an upgrade, while its proxies reconnect.
	for _, e := range slices.DeleteFunc(last, barred) {
		moves = append(moves, move{e, carry})
	}
	return moves, v
}

// weigh sets a namespace aside once it alone has been in the way for too long.
// Only one can be: failures in two are taken for the image's.
func (j *judge) weigh(stops []stop, trials map[string]int, now time.Time) {
	if trials[j.aside] == 0 {
		j.aside = ""
	}
	inTheWay := map[string]int{}
	for _, s := range stops {
		inTheWay[s.id.Namespace]++
	}
	if len(stops) == 0 && total(trials) >= j.batch {
		inTheWay = trials
	}
	if len(inTheWay) != 1 || j.aside != "" {
		j.holder = ""
	} else if only := slices.Collect(maps.Keys(inTheWay))[0]; only != j.holder {
		j.holder, j.heldSince = only, now
	} else if now.Sub(j.heldSince) >= patience {
		j.aside = only
	}
}

// fill spreads the free places over namespaces, so that a bad image fails in several.
func (j *judge) fill(queue []entrant, trials map[string]int) (moves []move) {
	for len(queue) > 0 && total(trials) < j.batch {
		next := slices.MinFunc(queue, func(a, b entrant) int {
			m, n := a.id.Namespace, b.id.Namespace
			return cmp.Or(cmp.Compare(trials[m], trials[n]), cmp.Compare(j.turns[m], j.turns[n]), compare(a.id, b.id))
		})
		queue = slices.DeleteFunc(queue, func(e entrant) bool { return e.id == next.id })
		trials[next.id.Namespace]++
		moves = append(moves, move{next, admit})
	}
	return moves
}

// admitted notes that the rollout has moved on.
func (j *judge) admitted(id fleet.ID) {
	if j.turns == nil {
		j.turns = map[string]int{}
	}
	j.turn++
	j.turns[id.Namespace], j.holder = j.turn, ""
}

func total(counts map[string]int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}

func compare(a, b fleet.ID) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
}
