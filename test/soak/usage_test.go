//go:build e2e

package soak_test

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/pennant/pennant/test/testenv"
)

const (
	// restTime outlasts what is kept on purpose: an ended connection for 20 s, an unused revision for 10 s.
	restTime   = 30 * time.Second
	sampleTime = 3 * time.Second
)

var (
	heapLine      = regexp.MustCompile(`(?m)^# HeapAlloc = (\d+)$`)
	goroutineLine = regexp.MustCompile(`^goroutine profile: total (\d+)`)
)

// process is a replica or a relay.
type process struct {
	*testenv.Replica
	role, pprof string
}

type usage struct{ heap, goroutines int }

func (u usage) String() string {
	return fmt.Sprintf("%d KiB of live heap and %d goroutines", u.heap>>10, u.goroutines)
}

// restingUsage returns the least that each process holds while nothing changes.
func (w *world) restingUsage(moment string) []usage {
	least := make([]usage, len(w.processes))
	for i := range least {
		least[i] = usage{math.MaxInt, math.MaxInt}
	}
	pace := time.NewTicker(sampleTime)
	defer pace.Stop()
	for range restTime / sampleTime {
		<-pace.C
		for i, p := range w.processes {
			w.profile(p, "heap?gc=1") // What a sync.Pool holds goes with the second collection.
			least[i].heap = min(least[i].heap, w.figure(p, "heap?gc=1&debug=1", heapLine))
			least[i].goroutines = min(least[i].goroutines, w.figure(p, "goroutine?debug=1", goroutineLine))
		}
	}
	if *profiles != "" {
		must(w.t, os.MkdirAll(*profiles, 0o755))
		for _, p := range w.processes {
			for _, kind := range []string{"heap", "goroutine"} {
				must(w.t, os.WriteFile(filepath.Join(*profiles, p.role+"-"+kind+"-"+moment+".pprof"), w.profile(p, kind), 0o644))
			}
		}
	}
	return least
}

func (w *world) figure(p process, profile string, line *regexp.Regexp) int {
	match := line.FindSubmatch(w.profile(p, profile))
	if match == nil {
		w.t.Fatalf("the %s's profile %s has no line like %s", p.role, profile, line)
	}
	figure, err := strconv.Atoi(string(match[1]))
	must(w.t, err)
	return figure
}

func (w *world) profile(p process, name string) []byte {
	c := &http.Client{Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := c.Get("http://" + p.pprof + "/debug/pprof/" + name)
	must(w.t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		w.t.Fatalf("the %s's profile %s: %s, %v", p.role, name, response.Status, err)
	}
	return body
}
