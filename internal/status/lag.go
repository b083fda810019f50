package status

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

// Lag times one kind's status, from a change to the write that stores it. It
// keeps nothing outside a term, since only the leader owes writes.
type Lag struct {
	// OnStored, if set before the first term, hears of each write.
	OnStored func(time.Duration)

	mu sync.Mutex
	// A change that comes during a write waits for the next one, with a time of its own.
	waiting, writing map[types.NamespacedName]time.Time
}

// Oldest returns the age of the oldest change that is not stored yet, or zero.
// Unlike OnStored, it shows writes that hang or keep failing.
func (l *Lag) Oldest() (age time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	for _, changes := range [...]map[types.NamespacedName]time.Time{l.waiting, l.writing} {
		for _, since := range changes {
			age = max(age, now.Sub(since))
		}
	}
	return age
}

func (l *Lag) startTerm() (end func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting, l.writing = map[types.NamespacedName]time.Time{}, map[types.NamespacedName]time.Time{}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.waiting, l.writing = nil, nil
	}
}

func (l *Lag) changed(name types.NamespacedName) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, earlier := l.waiting[name]; !earlier && l.waiting != nil {
		l.waiting[name] = time.Now()
	}
}

func (l *Lag) startAttempt(name types.NamespacedName) {
	l.mu.Lock()
	defer l.mu.Unlock()
	since, known := l.waiting[name]
	if !known {
		since = time.Now() // It was due when the term began.
	}
	delete(l.waiting, name)
	l.writing[name] = since
}

// endAttempt takes one that neither stored nor failed to have found nothing to write.
func (l *Lag) endAttempt(name types.NamespacedName, stored bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	since := l.writing[name]
	delete(l.writing, name)
	if err != nil {
		l.waiting[name] = since
	} else if stored && l.OnStored != nil {
		l.OnStored(time.Since(since))
	}
}
