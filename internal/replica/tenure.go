package replica

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"
)

var errLapsed = errors.New("the lease was not renewed in time, so this replica may no longer write")

// tenure is the time in which no other replica can lead. The elector alone
// cannot tell: after a pause it tries to renew for its whole deadline again,
// and then to release the lease, before it ends the term.
type tenure struct {
	length time.Duration

	mu    sync.Mutex
	until time.Time // zero until the lease is won
}

// renew takes the time at which a successful renewal was sent. A tenure that
// has lapsed stays so, since another replica may have led meanwhile.
func (t *tenure) renew(sent time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.until.IsZero() || time.Now().Before(t.until) {
		t.until = sent.Add(t.length)
	}
}

// forfeit ends the tenure, if it has begun.
func (t *tenure) forfeit() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.until.IsZero() {
		t.until = time.Now()
	}
}

func (t *tenure) left() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return time.Until(t.until)
}

type tenureKey struct{}

// bound returns a context that ends with the tenure, and whose writes [Fence] checks.
func (t *tenure) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, end := context.WithCancel(context.WithValue(ctx, tenureKey{}, t))
	go func() {
		defer end()
		for left := t.left(); left > 0 && ctx.Err() == nil; left = t.left() {
			select {
			case <-time.After(left):
			case <-ctx.Done():
			}
		}
	}()
	return ctx, end
}

// Fence wraps the transport of a [Term]'s client, and refuses the writes of a
// term that has lapsed. After a pause, a writer may run before the timer that ends its context.
func Fence(next http.RoundTripper) http.RoundTripper { return fence{next} }

type fence struct{ next http.RoundTripper }

func (f fence) RoundTrip(r *http.Request) (*http.Response, error) {
	if t, inTerm := r.Context().Value(tenureKey{}).(*tenure); inTerm && r.Method != http.MethodGet && t.left() <= 0 {
		if r.Body != nil {
			_ = r.Body.Close()
		}
		return nil, errLapsed
	}
	return f.next.RoundTrip(r)
}

// WrappedRoundTripper lets client-go reach the transport's connections.
func (f fence) WrappedRoundTripper() http.RoundTripper { return f.next }
