package replica

import (
	"context"
	"time"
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
