package bench_test

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// peakResident returns the most bytes that a process has had in memory.
func peakResident(pid int) (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, fmt.Errorf("this benchmark needs Linux: %w", err)
	}
	var kibibytes int64
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes << 10, err
}

// cpuOf returns the time that the threads of a process have run.
func cpuOf(b *testing.B, pid int) (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	must(b, err)
	for _, thread := range threads {
		text, err := os.ReadFile(thread)
		must(b, err)
		var ns time.Duration
		_, err = fmt.Sscan(string(text), &ns)
		must(b, err)
		total += ns
	}
	return total
}

// live is the bytes that a process has in use after a collection.
type live struct{ heap, stacks float64 }

// liveMemory asks a replica's --pprof-address. It returns the least of several
// collections: pools take two to empty, and a write may be under way.
func liveMemory(b *testing.B, address string) live {
	least := live{math.Inf(1), math.Inf(1)}
	for range max(2, size(5)) {
		request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, "http://"+address+"/debug/pprof/heap?gc=1&debug=1", nil)
		must(b, err)
		response, err := http.DefaultClient.Do(request)
		must(b, err)
		profile, err := io.ReadAll(response.Body)
		_ = response.Body.Close()
		must(b, err)
		read := func(name string) (bytes float64) {
			_, rest, _ := strings.Cut(string(profile), "# "+name+" = ")
			_, err := fmt.Sscan(rest, &bytes)
			must(b, err)
			return bytes
		}
		least = live{min(least.heap, read("HeapAlloc")), min(least.stacks, read("Stack"))}
	}
	return least
}
