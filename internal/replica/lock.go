package replica

import (
	"context"
	"time"

	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// observedLock bounds the elector's calls, and notes what they learn. Only the
// elector's goroutine calls it.
type observedLock struct {
	resourcelock.Interface
	// timeout keeps one call that hangs from costing the lease, or all later chances of it.
	timeout  time.Duration
	answered chan<- struct{}
	tenure   *tenure

	holder string // as last read
	// seized says that the lease was another's when last read before the tenure began.
	seized, won bool
}

func (l *observedLock) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, l.timeout)
	defer cancel()
	record, raw, err := l.Interface.Get(ctx)
	if err != nil {
		return nil, nil, err
	}
	l.noteAnswer()
	if l.holder = record.HolderIdentity; l.holder != l.Identity() {
		l.tenure.forfeit()
		if !l.won {
			l.seized = l.holder != ""
		}
	}
	return record, raw, nil
}

func (l *observedLock) Create(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.write(ctx, record, l.Interface.Create)
}

func (l *observedLock) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	// To release, the elector reads the lease but goes by its memory, which after a pause would depose the successor.
	if record.HolderIdentity == "" && l.holder != l.Identity() {
		return nil
	}
	return l.write(ctx, record, l.Interface.Update)
}

func (l *observedLock) write(
	ctx context.Context, record resourcelock.LeaderElectionRecord, call func(context.Context, resourcelock.LeaderElectionRecord) error,
) error {
	ctx, cancel := context.WithTimeout(ctx, l.timeout)
	defer cancel()
	sent := time.Now()
	if err := call(ctx, record); err != nil {
		return err
	}
	l.noteAnswer()
	if record.HolderIdentity == l.Identity() {
		l.won = true
		l.tenure.renew(sent)
	}
	return nil
}

func (l *observedLock) noteAnswer() {
	select {
	case l.answered <- struct{}{}:
	default:
	}
}
