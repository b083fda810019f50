package dev

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"log/slog"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/source"
)

const (
	// Every change makes a fleet unready for a moment, which is not worth a line.
	lastingFault = 3 * time.Second
	staleTimeout = 30 * time.Second
)

// announcer prints a line whenever a fleet's status has something new to say.
type announcer struct {
	out     *log.Logger
	reports replica.Backlog[fleet.ID, report]
	printed map[fleet.ID]string

	mu    sync.Mutex
	ready map[fleet.ID]struct{}
}

// report is a fleet's status in words. It is zero while there is none.
type report struct {
	ready bool
	text  string
}

func newAnnouncer(out *log.Logger, sources *source.Set, kinds []frontend.OwnerKind) *announcer {
	a := &announcer{out: out, printed: map[fleet.ID]string{}, ready: map[fleet.ID]struct{}{}}
	for _, kind := range kinds {
		graph.Watch(kind.Statuses(sources), func(name types.NamespacedName, status frontend.OwnerStatus, present bool) {
			a.update(fleet.ID{Kind: kind.Name, Namespace: name.Namespace, Name: name.Name}, reportOf(status), present)
		})
	}
	return a
}

func reportOf(status frontend.OwnerStatus) report {
	ready := meta.FindStatusCondition(status.Conditions, pennantv1.ConditionReady)
	if ready == nil {
		return report{}
	}
	var places []string
	for _, port := range status.Ports {
		places = append(places, fmt.Sprintf("%d/%s at %s:%d", port.Port, port.Protocol, loopback, port.LocalPort))
	}
	where := strings.Join(places, ", ")
	if ready.Status == metav1.ConditionTrue {
		where = cmp.Or(where, ready.Message) // for a kind whose status has no field for ports
	}
	switch {
	case ready.Status == metav1.ConditionTrue && where == "":
		return report{ready: true, text: "is ready, with no listener"}
	case ready.Status == metav1.ConditionTrue:
		return report{ready: true, text: "is ready: " + where}
	case where == "":
		return report{text: "is not ready: " + ready.Message}
	default:
		return report{text: fmt.Sprintf("(%s) is not ready: %s", where, ready.Message)}
	}
}

func (a *announcer) update(id fleet.ID, r report, present bool) {
	a.reports.Update(id, r, present)
	a.mu.Lock()
	defer a.mu.Unlock()
	if r.ready {
		a.ready[id] = struct{}{}
	} else {
		delete(a.ready, id)
	}
}

// awaitNoneReady waits for the control plane to correct the status that an
// earlier run stored. Call it before any Envoy starts.
func (a *announcer) awaitNoneReady(ctx context.Context) {
	// A status that cannot be written must not keep the other fleets down.
	_ = wait.PollUntilContextTimeout(ctx, pollInterval, staleTimeout, true, func(context.Context) (bool, error) {
		a.mu.Lock()
		defer a.mu.Unlock()
		return len(a.ready) == 0, nil
	})
}

func (a *announcer) run(ctx context.Context) {
	type sighting struct {
		report
		since time.Time
	}
	seen := map[fleet.ID]sighting{}
	a.reports.Work(ctx, slog.New(slog.DiscardHandler), 1, func(_ context.Context, id fleet.ID, r report, present bool) (time.Duration, error) {
		if !present {
			if _, known := seen[id]; known {
				a.out.Printf("%s was deleted", id)
			}
			delete(seen, id)
			delete(a.printed, id)
			return 0, nil
		}
		if last, known := seen[id]; !known || last.report != r {
			seen[id] = sighting{r, time.Now()}
		}
		if left := lastingFault - time.Since(seen[id].since); !r.ready && left > 0 {
			return left, nil
		}
		if r.text != "" && r.text != a.printed[id] {
			a.printed[id] = r.text
			a.out.Printf("%s %s", id, r.text)
		}
		return 0, nil
	})
}
