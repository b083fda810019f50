package peer

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pennant/pennant/xds"
)

// Witness is the process that a proxy is connected to. The zero value is this one.
type Witness struct {
	Process string
	// Relay is the owner whose relay it is, and zero for a central replica. A
	// relay's word counts only for the fleets that this owner's relays may serve.
	Relay xds.Identity
}

// Contact says how far a witness's last word can be relied on.
type Contact uint8

// A witness whose report breaks off goes through these in order, unless it comes back.
const (
	InTouch Contact = iota
	Broken          // it is expected back at once, or its proxies elsewhere
	Silent          // what its proxies run is unknown
	Lost            // they are taken to be gone
)

// Sighting is what a witness last said of a stream.
type Sighting struct {
	xds.ProxyState
	Witness Witness
	Contact Contact
	// Host is the witness's [Name]. It is empty for this process, and for a release that gives none.
	Host string
	// Unfed is the witness's host name while it is a relay that no replica feeds.
	// Its proxies may then lack endpoints and secrets, which their Config does not cover.
	Unfed string
}

// Register takes the other processes' reports while this replica leads.
type Register struct {
	hear func(Sighting)

	mu     sync.Mutex
	term   context.Context // nil between terms
	opened chan struct{}   // closed during one
	files  map[Witness]*file
	quotas map[xds.Identity]*quota
}

// file is what is known of one witness.
type file struct {
	streams map[uint64]Sighting
	quota   *quota
	hearing *hearing // the latest, whether or not it has ended
}

// quota is what the relays of one owner hold.
type quota struct {
	files, streams int
	pace           *rate.Limiter
}

// hearing is one call of Report.
type hearing struct {
	witness Witness
	file    *file
	end     context.CancelCauseFunc
	// unnamed has the streams of an earlier hearing, until this one has named all of its own.
	unnamed map[uint64]struct{}
}

var (
	errNotLeading = status.Error(codes.Unavailable, "this replica does not lead")
	errSuperseded = status.Error(codes.Aborted, "the same process has reported anew")
	errNoReport   = status.Error(codes.DeadlineExceeded, "the reports have stopped")
)

// NewRegister returns a register that calls hear, which must not block, with each change.
func NewRegister(hear func(Sighting)) *Register {
	return &Register{hear: hear, opened: make(chan struct{})}
}

// Run takes reports until a term ends, and then forgets them.
func (g *Register) Run(term context.Context) {
	g.mu.Lock()
	g.term, g.files, g.quotas = term, map[Witness]*file{}, map[xds.Identity]*quota{}
	close(g.opened)
	g.mu.Unlock()
	<-term.Done()
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, f := range g.files {
		g.tell(f, Lost)
	}
	g.term, g.opened, g.files, g.quotas = nil, make(chan struct{}), nil, nil
}

// AwaitEnd returns once this replica does not lead.
func (g *Register) AwaitEnd() {
	g.mu.Lock()
	term := g.term
	g.mu.Unlock()
	if term != nil {
		<-term.Done()
	}
}

// open returns a channel that is closed while this replica leads.
func (g *Register) open() <-chan struct{} {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.opened
}

// serve takes one witness's reports until ctx or the term ends.
func (g *Register) serve(ctx context.Context, witness Witness, stream transport) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	h := &hearing{witness: witness, end: end, unnamed: map[uint64]struct{}{}}
	term, err := g.begin(h)
	if err != nil {
		return err
	}
	defer context.AfterFunc(term, func() { end(errNotLeading) })()
	defer g.lapse(h, Broken)
	return until(ctx, func() error {
		watchdog := time.AfterFunc(reportTimeout, func() { end(errNoReport) })
		defer watchdog.Stop()
		err := send(stream, empty{})
		for err == nil {
			var r report
			watchdog.Reset(reportTimeout)
			if r, err = receive[report](stream); err == nil {
				watchdog.Stop()
				err = g.take(ctx, h, r)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
}

func (g *Register) begin(h *hearing) (term context.Context, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.term == nil {
		return nil, errNotLeading
	}
	if h.file = g.files[h.witness]; h.file != nil {
		h.file.hearing.end(errSuperseded)
	} else if h.file, err = g.newFile(h.witness); err != nil {
		return nil, err
	}
	h.file.hearing = h
	for stream := range h.file.streams {
		h.unnamed[stream] = struct{}{}
	}
	return g.term, nil
}

func (g *Register) newFile(witness Witness) (*file, error) {
	q := g.quotas[witness.Relay]
	if q == nil {
		q = &quota{pace: rate.NewLimiter(MaxStreams, MaxStreams)}
		g.quotas[witness.Relay] = q
	}
	if witness.isRelay() && q.files >= maxRelays {
		return nil, errLimit("relays of one owner", maxRelays)
	}
	q.files++
	g.files[witness] = &file{streams: map[uint64]Sighting{}, quota: q}
	return g.files[witness], nil
}

func (w Witness) isRelay() bool { return w.Relay != xds.Identity{} }

// speaks reports whether h is the latest hearing of its witness in this term.
func (g *Register) speaks(h *hearing) bool {
	return g.files[h.witness] == h.file && h.file.hearing == h
}

func (g *Register) take(ctx context.Context, h *hearing, r report) error {
	f := h.file
	if h.witness.isRelay() {
		if err := f.quota.pace.WaitN(ctx, len(r.Proxies)); err != nil {
			return err
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if ctx.Err() != nil || !g.speaks(h) {
		return errSuperseded
	}
	f.quota.streams -= len(f.streams)
	defer func() { f.quota.streams += len(f.streams) }()
	for _, p := range r.Proxies {
		s := Sighting{ProxyState: p.state(), Witness: h.witness, Host: clip(p.Host, maxName), Unfed: clip(p.Unfed, maxName)}
		if _, known := f.streams[p.Stream]; !s.Connected {
			delete(f.streams, p.Stream)
		} else if known || !h.witness.isRelay() || f.quota.streams+len(f.streams) < MaxStreams {
			f.streams[p.Stream] = s
		} else {
			return errLimit("streams through one owner's relays", MaxStreams)
		}
		delete(h.unnamed, p.Stream)
		g.hear(s)
	}
	if r.Whole {
		for stream := range h.unnamed {
			ended := f.streams[stream]
			ended.Connected = false
			g.hear(ended)
			delete(f.streams, stream)
		}
		h.unnamed = nil
	}
	return nil
}

// lapse takes a witness whose hearing has ended a step further from being in
// touch. One that stopped cleanly has no streams left, so nothing is in doubt.
func (g *Register) lapse(h *hearing, contact Contact) {
	h.end(nil) // nothing more is taken from it
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.speaks(h) {
		return
	}
	f := h.file
	g.tell(f, contact)
	switch {
	case contact == Lost || len(f.streams) == 0:
		delete(g.files, h.witness)
		f.quota.streams -= len(f.streams)
		if f.quota.files--; f.quota.files == 0 {
			delete(g.quotas, h.witness.Relay)
		}
	case contact == Broken:
		time.AfterFunc(returnTime, func() { g.lapse(h, Silent) })
	default:
		time.AfterFunc(SilenceTime, func() { g.lapse(h, Lost) })
	}
}

func (g *Register) tell(f *file, contact Contact) {
	for _, s := range f.streams {
		s.Contact = contact
		g.hear(s)
	}
}
