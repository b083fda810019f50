//go:build linux

package edgetest

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// KeepCalling posts to each URL through each edge, on new and on kept connections, until stopped.
func (x *Tenant) KeepCalling(edges []*Edge, atLeast int64, urls ...string) (stop func()) {
	ctx, cancel := context.WithCancel(x.Context())
	var callers sync.WaitGroup
	var total atomic.Int64
	for _, e := range edges {
		for _, url := range urls {
			for _, keep := range []bool{false, true} {
				callers.Go(func() {
					sent, err := e.KeepPosting(ctx, url, keep, 2*time.Millisecond) // leaves the other cases some of the machine
					if total.Add(sent); err != nil || sent < atLeast {
						x.Errorf("%s by %s, keeping the connection %t: after %d requests: %v", url, e.HTTP, keep, sent, err)
					}
				})
			}
		}
	}
	return func() {
		cancel()
		callers.Wait()
		x.Logf("%d requests", total.Load())
	}
}
