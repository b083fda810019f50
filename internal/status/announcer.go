package status

import (
	"context"
	"slices"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/reference"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/replica"
)

const (
	// The API server forgets an Event after an hour, and the fault would then show nowhere.
	reminderInterval = 45 * time.Minute
	// The recorder drops what exceeds 25 Events for an object, or 1,000 in its queue.
	eventsPerObject = 8
	eventsPerSecond = 50
)

// Notice is what is wrong with an object whose status has no place for it.
type Notice struct {
	Object client.Object
	// Faults cost traffic and warnings do not. Each has the worst first.
	Faults, Warnings []Fault
}

// Equal is the graph.Equal of notices. It lets go of an object's earlier versions.
func (n Notice) Equal(other Notice) bool {
	return n.Object == other.Object && slices.Equal(n.Faults, other.Faults) && slices.Equal(n.Warnings, other.Warnings)
}

// Announcer turns the notices of one kind into Events. The zero value has none.
type Announcer struct {
	backlog replica.Backlog[types.NamespacedName, Notice]
}

// Update takes the latest notice on an object. It never blocks.
func (a *Announcer) Update(name types.NamespacedName, notice Notice, present bool) {
	a.backlog.Update(name, notice, present && len(notice.Faults)+len(notice.Warnings) > 0)
}

// announced is what a term has said of an object.
type announced struct {
	uid      types.UID
	faults   []Fault
	remindAt time.Time
}

// Write is a [replica.Writer].
func (a *Announcer) Write(ctx context.Context, term replica.Term) {
	said := map[types.NamespacedName]announced{}
	pace := rate.NewLimiter(eventsPerSecond, eventsPerSecond)
	a.backlog.Work(ctx, term.Log, 1, func(ctx context.Context, name types.NamespacedName, notice Notice, present bool) (time.Duration, error) {
		if !present {
			delete(said, name)
			return 0, nil
		}
		object, err := reference.GetReference(term.Client.Scheme(), notice.Object)
		if err != nil {
			return 0, err
		}
		last := said[name]
		if last.uid != object.UID || !time.Now().Before(last.remindAt) {
			last = announced{uid: object.UID, remindAt: time.Now().Add(reminderInterval)}
		}
		faults := slices.Concat(notice.Faults, notice.Warnings)
		faults = faults[:min(len(faults), eventsPerObject)]
		for _, fault := range faults {
			if slices.Contains(last.faults, fault) {
				continue
			}
			if err := pace.Wait(ctx); err != nil {
				return 0, err
			}
			term.Warn(object, fault.Reason, fault.Storable())
		}
		last.faults = faults
		said[name] = last
		return max(time.Until(last.remindAt), time.Millisecond), nil
	})
}
