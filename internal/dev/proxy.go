package dev

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/process"
)

// The logs in a proxy's folder.
const (
	envoyLog         = "envoy.log"
	previousEnvoyLog = "envoy.previous.log"
)

const (
	firstRestartDelay = 250 * time.Millisecond
	lastRestartDelay  = 10 * time.Second
	// An Envoy that lasted this long was not in a crash loop.
	stableRun = time.Minute

	probeInterval = time.Second // reached by degrees, so that a start is seen early
	probeTimeout  = 10 * time.Second
	stopGrace     = 2 * time.Second
)

type proxyOptions struct {
	dir      string // holds the bootstrap
	args     []string
	onChange func()
	onCrash  func(why string) // once for a crash loop
}

type proxyState struct {
	pid      int // 0 while no process runs
	started  time.Time
	ready    bool
	restarts int32
	failure  string // why the last process ended
}

// proxy keeps one Envoy process running.
type proxy struct {
	proxyOptions
	cancel context.CancelFunc
	done   chan struct{}

	mu      sync.Mutex
	current proxyState
}

func startProxy(options proxyOptions) *proxy {
	ctx, cancel := context.WithCancel(context.Background())
	p := &proxy{proxyOptions: options, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		p.supervise(ctx)
	}()
	return p
}

// stop returns once the process has exited.
func (p *proxy) stop() {
	p.cancel()
	<-p.done
}

func (p *proxy) state() proxyState {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.current
}

func (p *proxy) setState(state proxyState) {
	p.mu.Lock()
	changed := state != p.current
	p.current = state
	p.mu.Unlock()
	if changed {
		p.onChange()
	}
}

func (p *proxy) supervise(ctx context.Context) {
	delay := firstRestartDelay
	for restarts := int32(0); ; restarts++ {
		started := time.Now()
		err := p.runOnce(ctx, proxyState{started: started, restarts: restarts})
		if ctx.Err() != nil {
			return
		}
		p.setState(proxyState{restarts: restarts, failure: err.Error()})
		if time.Since(started) > stableRun {
			delay = firstRestartDelay
		}
		if delay == firstRestartDelay {
			p.onCrash(err.Error())
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(delay):
			delay = min(2*delay, lastRestartDelay)
		}
	}
}

// runOnce runs one process until it exits or ctx ends, and says which.
func (p *proxy) runOnce(ctx context.Context, state proxyState) error {
	log, previous, socket := filepath.Join(p.dir, envoyLog), filepath.Join(p.dir, previousEnvoyLog), bootstrap.AdminSocket(p.dir)
	envoy, err := process.Start(process.Command{
		Path: "envoy", Dir: p.dir, Log: log,
		Args: append([]string{"--config-path", filepath.Join(p.dir, bootstrap.File)}, p.args...),
	})
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(socket) }()
	defer envoy.Stop(stopGrace)

	admin := &http.Client{Timeout: probeTimeout, Transport: &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}
	defer admin.CloseIdleConnections()
	state.pid = envoy.PID()
	for pause := pollInterval; ; pause = min(pause*5/4, probeInterval) {
		p.setState(state)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-envoy.Done():
			// The log is named and not quoted: this goes into status, and Envoy
			// prints the configuration that it rejects, keys included.
			how := "exit status 0"
			if exit := errors.Unwrap(envoy.Err()); exit != nil {
				how = exit.Error()
			}
			return errors.Join(fmt.Errorf("its Envoy exited (%s) and will be restarted; see %s", how, previous), os.Rename(log, previous))
		case <-time.After(pause):
			state.ready = probe(ctx, admin)
		}
	}
}

func probe(ctx context.Context, admin *http.Client) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://envoy"+bootstrap.ReadyPath, http.NoBody)
	if err != nil {
		return false
	}
	response, err := admin.Do(request)
	if err != nil {
		return false
	}
	_ = response.Body.Close()
	return response.StatusCode == http.StatusOK
}
