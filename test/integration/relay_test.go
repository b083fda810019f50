package integration_test

import (
	"io"
	"net"
	"sync"
	"testing"
	"time"
)

// relay forwards connections on loopback, until it is told to freeze them.
type relay struct {
	address string

	mu    sync.Mutex
	links []*link
}

// link is one connection through a relay.
type link struct {
	client, server net.Conn
	opened         time.Time
	forwarding     sync.WaitGroup
}

func newRelay(t *testing.T, target string) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{address: listener.Addr().String()}
	var accepting sync.WaitGroup
	accepting.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := net.Dial("tcp", target)
			if err != nil {
				t.Errorf("the relay: %v", err)
				_ = client.Close()
				continue
			}
			r.forward(&link{client: client, server: server, opened: time.Now()})
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		accepting.Wait()
		for _, l := range r.links {
			_, _ = l.client.Close(), l.server.Close()
		}
	})
	return r
}

// forward passes on bytes alone, and never the closing of either end.
func (r *relay) forward(l *link) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.links = append(r.links, l)
	l.forwarding.Go(func() { _, _ = io.Copy(l.client, l.server) })
	l.forwarding.Go(func() { _, _ = io.Copy(l.server, l.client) })
}

// freeze leaves the present connections open and silent, as a firewall that has
// lost its state would. Later ones work.
func (r *relay) freeze() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, l := range r.links {
		_, _ = l.client.SetDeadline(time.Now()), l.server.SetDeadline(time.Now())
		l.forwarding.Wait()
	}
}

// lastOpened returns when the newest connection was made.
func (r *relay) lastOpened() time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.links[len(r.links)-1].opened
}
