package testenv

import (
	"io"
	"net"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/pennant/pennant/test/testkit"
)

// Service stands in for a Service: it passes each connection to the first of
// the processes that is ready, and returns its own address.
func Service(t testing.TB, targets func() []*Replica) (address string) {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	go func() {
		for in, err := l.Accept(); err == nil; in, err = l.Accept() {
			go pass(in, targets())
		}
	}()
	return l.Addr().String()
}

func pass(in net.Conn, targets []*Replica) {
	defer func() { _ = in.Close() }()
	i := slices.IndexFunc(targets, func(r *Replica) bool {
		// A process that is paused accepts the probe, and never answers.
		_, err := get(&http.Client{Timeout: 3 * time.Second}, "http://"+r.Health+"/readyz")
		return err == nil
	})
	if i < 0 {
		return
	}
	if out, err := net.Dial("tcp", targets[i].XDS); err == nil {
		go func() { _, _ = io.Copy(out, in); _ = out.Close() }()
		_, _ = io.Copy(in, out)
	}
}
