package replica

import (
	"sync"
	"time"
)

// alarms wake keys at a later time. Unlike a work queue's delays they can be
// taken back, so a key that has gone is not held until its next renewal.
type alarms[K comparable] struct {
	ring func(K)

	mu    sync.Mutex
	byKey map[K]*alarm
}

type alarm struct {
	*time.Timer
	due time.Time
}

// set leaves an earlier alarm of the key as it is.
func (a *alarms[K]) set(key K, after time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	next := &alarm{due: time.Now().Add(after)}
	if last := a.byKey[key]; last != nil {
		if last.due.Before(next.due) {
			return
		}
		last.Stop()
	}
	a.byKey[key] = next
	next.Timer = time.AfterFunc(after, func() {
		a.mu.Lock()
		if a.byKey[key] == next {
			delete(a.byKey, key)
		}
		a.mu.Unlock()
		a.ring(key)
	})
}

func (a *alarms[K]) cancel(key K) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if last := a.byKey[key]; last != nil {
		last.Stop()
		delete(a.byKey, key)
	}
}

func (a *alarms[K]) cancelAll() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, last := range a.byKey {
		last.Stop()
	}
	clear(a.byKey)
}
