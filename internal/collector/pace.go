// Package collector keeps a replica's memory small: it paces Go's garbage
// collector, and lets go of what only start-up needed.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Garbage gets far less room than Go's default. The heap is mostly objects that
// last, and a change allocates little, so collections are rare and room is waste.
// Beyond smallHeap it gets more, since each byte then takes longer to mark.
const (
	smallHeap                  = 128 << 20
	smallPercent, largePercent = 15, 27
)

// Pace sets the collector's target now and after each collection, unless GOGC does.
func Pace() {
	if os.Getenv("GOGC") == "" {
		adjust()
	}
}

func adjust() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percent(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(next func()) { next() }, adjust) // the next collection finds it unreachable
}

func percent(live uint64) int {
	if live <= smallHeap {
		return smallPercent
	}
	return largePercent
}
