package dev

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/test/testkit"
)

func TestACrashLoopBacksOffAndIsReportedOnce(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, bootstrap.File), []byte("not_a_field: 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var crashes atomic.Int32
	begun := time.Now()
	p := startProxy(proxyOptions{dir: dir, args: []string{"--disable-hot-restart"}, onChange: func() {}, onCrash: func(string) { crashes.Add(1) }})
	defer p.stop()
	testkit.Eventually(t, func() error {
		if state := p.state(); state.restarts < 3 || state.ready || !strings.Contains(state.failure, "exit status 1") {
			return fmt.Errorf("the state is %+v", state)
		}
		return nil
	})
	if took, least := time.Since(begun), (250+500+1000)*time.Millisecond; took < least {
		t.Errorf("three restarts took %v, want at least %v", took, least)
	}
	if crashes.Load() != 1 {
		t.Errorf("%d reports, want 1", crashes.Load())
	}
	if log, err := os.ReadFile(filepath.Join(dir, previousEnvoyLog)); !strings.Contains(string(log), "not_a_field") {
		t.Errorf("the kept log does not give the cause: %s (%v)", log, err)
	}
}
