package collector_test

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/collector"
)

func TestPaceFollowsTheHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	collector.Pace()
	awaitPercent(t, 15)

	heap := make([]byte, 200<<20)
	awaitPercent(t, 27)
	runtime.KeepAlive(heap)

	awaitPercent(t, 15)
}

func awaitPercent(t *testing.T, want uint64) {
	t.Helper()
	percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for start := time.Now(); time.Since(start) < time.Minute; runtime.GC() {
		if metrics.Read(percent); percent[0].Value.Uint64() == want {
			return
		}
	}
	t.Fatalf("garbage may take %d%% of the heap, want %d%%", percent[0].Value.Uint64(), want)
}
