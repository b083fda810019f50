// Package testkit gives tests Envoy, ports and waiting. Unlike testenv it imports
// nothing of Kubernetes, which `make test-races` would take minutes to compile.
package testkit

import (
	"sync"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/process"
)

// Patience allows for a machine under heavy load. Only a failing test uses it up.
const Patience = 2 * time.Minute

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually polls until check returns nil. If that takes too long, it ends the
// test with the last error.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	deadline := time.Now().Add(Patience)
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("still failing after %v: %v", Patience, err)
		}
		time.Sleep(pause)
	}
}

// reserved keeps every port that was handed out until the process ends.
var reserved struct {
	sync.Mutex
	ports []*process.Port
}

// FreePort returns a port on 127.0.0.1 that is free for TCP and UDP. While this
// process lives, neither it nor another test process gets that port again, and
// the kernel does not give it to an outgoing connection.
func FreePort(t testing.TB) int {
	t.Helper()
	port, err := process.ReservePort(0)
	if err != nil {
		t.Fatal(err)
	}
	reserved.Lock()
	defer reserved.Unlock()
	reserved.ports = append(reserved.ports, port)
	return port.Number
}
