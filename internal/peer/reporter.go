package peer

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"maps"
	"net"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/xds"
)

const (
	// searchPause is the longest between two looks for the leader: a fraction of RollCall.
	searchPause = 500 * time.Millisecond
	// farewellTime is how long a stopping process waits for its last report to arrive.
	farewellTime = 2 * time.Second
)

// Reporter tells the leader what this process's proxies run.
type Reporter struct {
	// Unfed, if set before Run, returns the [Sighting.Unfed] of all its proxies.
	Unfed func() string
	// Host, if set before Run, is their [Sighting.Host].
	Host string

	process string
	wake    chan struct{}

	mu      sync.Mutex
	streams map[uint64]proxy // those that are open
	unsent  map[uint64]proxy // nil while no leader listens
	unfed   string           // what was last said of them
	leader  string           // the address at which one does
	found   chan struct{}    // closed while one does
}

// Name returns what a person knows a process by, given its xDS address. In a Pod
// that is the Pod's name. One that binds a single address may share its host with others.
func Name(xdsAddress net.Addr) string {
	host, _ := os.Hostname()
	if bound, ok := xdsAddress.(*net.TCPAddr); ok && !bound.IP.IsUnspecified() {
		return net.JoinHostPort(host, strconv.Itoa(bound.Port))
	}
	return host
}

// NewReporter returns a reporter that knows of no proxy.
func NewReporter() *Reporter {
	return &Reporter{process: rand.Text(), wake: make(chan struct{}, 1), streams: map[uint64]proxy{}, found: make(chan struct{})}
}

// Observe is an [xds.Options.OnProxy]. It never blocks.
func (r *Reporter) Observe(state xds.ProxyState) {
	p := proxyOf(state)
	// One proxy can have thousands of these, and they matter only while they reject something.
	if p.SingleType && p.Rejection == "" {
		p.Connected = false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.streams[p.Stream]; p.Connected {
		r.streams[p.Stream] = p
	} else if delete(r.streams, p.Stream); !known {
		return
	}
	if r.unsent != nil {
		r.unsent[p.Stream] = p
		signal(r.wake)
	}
}

// Run reports to the address that locate returns, until ctx ends. It then sends
// what is left, so that the leader does not take the end for silence.
func (r *Reporter) Run(ctx context.Context, locate func(context.Context) (string, error), own pki.Holder, log *slog.Logger) {
	persist(ctx, log.With("stream", "reports"), searchPause, func(ctx context.Context, working func()) error {
		address, err := locate(ctx)
		if err != nil {
			return err
		}
		calling, hangUp := context.WithCancel(context.WithoutCancel(ctx))
		defer hangUp()
		stopWaiting := context.AfterFunc(ctx, hangUp)
		stream, err := introduce(calling, address, own, introduction{Process: r.process})
		if stopWaiting(); err != nil {
			return err
		}
		defer context.AfterFunc(ctx, func() { time.AfterFunc(farewellTime, hangUp) })()
		r.setLeader(address)
		defer r.setLeader("")
		working()
		return r.report(ctx, stream)
	})
}

// introduce opens a Report, and returns it once the leader has accepted it.
func introduce(ctx context.Context, address string, own pki.Holder, who introduction) (grpc.ClientStream, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer time.AfterFunc(dialTimeout+RollCall, cancel).Stop()
	stream, err := open(ctx, address, methodReport, own)
	if err == nil {
		_ = send(stream, who) // a failure has its reason in what is received
		_, err = receive[empty](stream)
	}
	return stream, err
}

func (r *Reporter) report(ctx context.Context, stream grpc.ClientStream) error {
	ended := make(chan error, 1)
	go func() { ended <- awaitEnd(stream) }()
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for err := r.flush(stream, true); err == nil || errors.Is(err, io.EOF); err = r.flush(stream, false) {
		select {
		case <-r.wake:
		case <-beat.C:
		case err := <-ended:
			return err
		case <-ctx.Done():
			_, _ = r.flush(stream, false), stream.CloseSend()
			return <-ended
		}
	}
	return errors.New("cannot send to the leader")
}

// awaitEnd returns why a Report has ended. It passes over whatever a later release may say on it.
func awaitEnd(stream transport) (err error) {
	for err == nil {
		_, err = receive[empty](stream)
	}
	return err
}

// flush sends what has changed, which may be nothing.
func (r *Reporter) flush(stream transport, whole bool) error {
	proxies := r.takeUnsent()
	for ; len(proxies) > reportSize; proxies = proxies[reportSize:] {
		if err := send(stream, report{Proxies: proxies[:reportSize]}); err != nil {
			return err
		}
	}
	return send(stream, report{Proxies: proxies, Whole: whole})
}

func (r *Reporter) takeUnsent() []proxy {
	var unfed string
	if r.Unfed != nil {
		unfed = r.Unfed()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if unfed != r.unfed {
		r.unfed = unfed
		maps.Copy(r.unsent, r.streams)
	}
	proxies := slices.Collect(maps.Values(r.unsent))
	for i := range proxies {
		proxies[i].Unfed, proxies[i].Host = unfed, r.Host
	}
	r.unsent = map[uint64]proxy{}
	return proxies
}

// setLeader starts or, with no address, ends a report. Each leader is told everything.
func (r *Reporter) setLeader(address string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.leader = address; address == "" {
		r.unsent, r.found = nil, make(chan struct{})
		return
	}
	r.unsent = maps.Clone(r.streams)
	close(r.found)
}

// leaderAddress returns where this process reports, or else what is closed once it does.
func (r *Reporter) leaderAddress() (string, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.leader, r.found
}
