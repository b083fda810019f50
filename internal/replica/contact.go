package replica

import (
	"context"
	"sync/atomic"
	"time"

	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// WatchContact calls changed when none of the campaign's calls has succeeded for
// limit, and again when one does, until ctx ends. A watch that is cut off looks
// like a quiet one, but every replica reads or renews the lease every few seconds.
func (e *Election) WatchContact(ctx context.Context, limit time.Duration, changed func(cutOff bool)) {
	for cutOff := false; ; {
		was := cutOff
		select {
		case <-e.answered:
			cutOff = false
		case <-time.After(limit):
			cutOff = true
		case <-ctx.Done():
			return
		}
		if cutOff != was {
			changed(cutOff)
		}
	}
}

// observedLock notes what the elector learns from the API server.
type observedLock struct {
	resourcelock.Interface
	answered    chan<- struct{}
	heldByOther atomic.Bool // when last seen, before it was this replica's
}

func (l *observedLock) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	record, raw, err := l.Interface.Get(ctx)
	if err == nil && record.HolderIdentity != l.Identity() {
		l.heldByOther.Store(record.HolderIdentity != "")
	}
	return record, raw, l.note(err)
}

func (l *observedLock) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.note(l.Interface.Update(ctx, record))
}

func (l *observedLock) note(err error) error {
	if err == nil {
		select {
		case l.answered <- struct{}{}:
		default:
		}
	}
	return err
}
