//go:build e2e

// Package soak_test churns every front end for a long time, and checks that the
// processes then hold no more than they did before.
package soak_test

import (
	"flag"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"k8s.io/klog/v2"

	"github.com/pennant/pennant/test/testenv"
)

var (
	duration = flag.Duration("soak", 10*time.Minute, "how long the churn lasts, after the warm-up")
	profiles = flag.String("profiles", "", "folder for each process's heap and goroutine profiles, at the baseline and at the end")
)

const (
	// warmUpRounds fills the histories of ten revisions, and does each kind of round twice.
	warmUpRounds = 2 * longestCycle
	// roundTime is the least that a round takes, which keeps the churn moderate.
	roundTime = 3 * time.Second

	// Ten minutes have up to 1,000 fleets and 6,000 streams, so the margins are
	// 400 bytes for each fleet or 70 for each stream, and a goroutine for one fleet in 300.
	heapMargin      = 384 << 10
	goroutineMargin = 3
)

func TestMain(m *testing.M) {
	// The API server would warn in every round that slices of type FQDN are deprecated.
	klog.SetSlogLogger(slog.New(slog.DiscardHandler))
	testenv.Main(m)
}

func TestHeapAndGoroutinesReturnToTheirBaseline(t *testing.T) {
	w := newWorld(t)
	for range warmUpRounds {
		w.playRound()
	}
	baseline := w.restingUsage("baseline")

	w.fleets, w.streams = 0, 0
	pace := time.NewTicker(roundTime)
	defer pace.Stop()
	// Whole cycles leave the same objects behind as the warm-up did.
	for end := time.Now().Add(*duration); time.Now().Before(end) || w.round%longestCycle != 0; <-pace.C {
		w.playRound()
	}
	if w.fleets == 0 {
		t.Fatalf("-soak %v leaves time for no round", *duration)
	}
	t.Logf("%d rounds made and deleted %d fleets, and opened and closed %d streams", w.round-warmUpRounds, w.fleets, w.streams)
	t.Logf("the margins are %d goroutines and %d KiB: %d bytes for each fleet, or %d for each stream",
		goroutineMargin, heapMargin>>10, heapMargin/w.fleets, heapMargin/w.streams)

	for i, end := range w.restingUsage("end") {
		report := fmt.Sprintf("the %s had %v, and ends with %v", w.processes[i].role, baseline[i], end)
		if end.heap > baseline[i].heap+heapMargin || end.goroutines > baseline[i].goroutines+goroutineMargin {
			t.Error(report)
		} else {
			t.Log(report)
		}
	}
}
