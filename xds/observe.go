package xds

import (
	"crypto/x509"
	"iter"
	"slices"
	"time"

	"github.com/pennant/pennant/snapshot"
)

// Observer hears of a server's traffic, for metrics. Each function is optional. They are
// called on the streams' own goroutines, so they must be safe for concurrent use and never block.
type Observer struct {
	// Sent is called for each response.
	Sent func(snapshot.Type)
	// Accepted is called when a proxy accepts published changes, with the time
	// since the oldest of them. A first sync is no such change.
	Accepted func(snapshot.Type, time.Duration)
	// Rejected is called when a proxy rejects a response.
	Rejected func(snapshot.Type)
}

// StreamHealth is how one proxy's stream stands at a moment.
type StreamHealth struct {
	// Behind is the age of the oldest change or response that the proxy has yet
	// to answer, whether it was sent or is held back. It is zero if there is none.
	Behind time.Duration
	// Rejecting says that a rejection stands.
	Rejecting bool
	// Certificate is what the proxy presented for the stream that it opened at
	// Opened. It is nil in plain text, and must not be modified.
	Certificate *x509.Certificate
	Opened      time.Time
}

// Streams yields the open xDS streams, in no order. It is meant for a periodic
// scrape: it visits every stream, so that no stream has to keep a gauge.
func (s *Server) Streams() iter.Seq[StreamHealth] {
	return func(yield func(StreamHealth) bool) {
		s.mu.Lock()
		rosters := slices.Clone(s.rosters)
		s.mu.Unlock()
		for _, r := range rosters {
			for _, c := range r.all() {
				if st := c.proxy.Load(); st != nil && c.ctx.Err() == nil && !yield(st.health()) {
					return
				}
			}
		}
	}
}

// enlist shows a roster's streams in Streams, until leave is called.
func (s *Server) enlist(r *roster) (leave func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rosters = append(s.rosters, r)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.rosters = slices.DeleteFunc(s.rosters, func(other *roster) bool { return other == r })
	}
}

func (st *stream) health() StreamHealth {
	h := StreamHealth{Opened: st.opened}
	if chains := st.connection.State.VerifiedChains; len(chains) > 0 {
		h.Certificate = chains[0][0]
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.session != nil {
		h.Behind, h.Rejecting = st.session.behindSince().age(), st.session.rejection.Message != ""
	}
	return h
}

// observeReply reports the verdict in a request that the session is yet to handle.
func (st *stream) observeReply(r *request) {
	o := st.options.Observer
	switch changed, answers := st.session.answered(r); {
	case !answers:
	case r.failure != "" && o.Rejected != nil:
		o.Rejected(r.typ)
	case r.failure == "" && changed != 0 && o.Accepted != nil:
		o.Accepted(r.typ, changed.age())
	}
}

// answered reports whether a request is the first reply to some response, and
// when the oldest change that it covers was published.
func (s *session) answered(r *request) (changed moment, ok bool) {
	for _, f := range s.subs[r.typ].flights {
		if changed = changed.earlier(f.changed); f.nonce == r.nonce {
			return changed, true
		}
	}
	return 0, false
}

func (s *session) behindSince() (since moment) {
	for t := range s.subs {
		for _, f := range s.subs[t].flights {
			since = since.earlier(f.changed).earlier(f.sent)
		}
		for _, c := range s.subs[t].pending {
			since = since.earlier(c.published)
		}
	}
	return since
}

// moment is a monotonic time in a third of a time.Time's room, since every
// pending name has one. Zero is none.
type moment time.Duration

var epoch = time.Now()

func momentOf(t time.Time) moment { return moment(t.Sub(epoch)) }

func (m moment) earlier(other moment) moment {
	if m == 0 || other != 0 && other < m {
		return other
	}
	return m
}

func (m moment) age() time.Duration {
	if m == 0 {
		return 0
	}
	return time.Since(epoch) - time.Duration(m)
}
