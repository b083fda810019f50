package metrics

import (
	"iter"
	"time"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/xds"
)

// Certificates says where a process finds them. Authority and Fleets are nil on a relay.
type Certificates struct {
	Own       pki.Holder
	Server    *xds.Server
	Authority *pki.Authority
	Fleets    *Fleets
}

// soonest sums up certificates, whose lifetimes can be minutes or years. The
// first to expire need not be the one whose renewal is the most overdue.
type soonest struct {
	expires time.Time
	left    float64
}

// byUse is keyed by the label "certificate".
type byUse map[string]soonest

func (all byUse) note(use string, validity pki.Validity, at time.Time) {
	s, known := all[use]
	if !known || validity.Expires.Before(s.expires) {
		s.expires = validity.Expires
	}
	if left := validity.Left(at); !known || left < s.left {
		s.left = left
	}
	all[use] = s
}

// Certificates adds their expiry. A use that has none has no series.
func (r *Registry) Certificates(c Certificates) {
	expiry := describe("pennant_certificate_expiry_timestamp_seconds", "When the first certificate of a use expires.", "certificate")
	left := describe("pennant_certificate_life_left_ratio", "The least part of its lifetime that a certificate of a use has left. Renewal is due at 0.5.", "certificate")
	r.onScrape(func(set setGauge) {
		for use, s := range c.read(time.Now()) {
			set(expiry, float64(s.expires.Unix()), use)
			set(left, s.left, use)
		}
	}, expiry, left)
}

func (c Certificates) read(now time.Time) byUse {
	all := byUse{}
	if leaf, _, err := c.Own(); err == nil {
		all.note("server", pki.ValidityOf(leaf.Leaf), now)
	}
	if c.Authority != nil {
		if validity, loaded := c.Authority.Validity(); loaded {
			all.note("ca", validity, now)
		}
	}
	if c.Fleets != nil {
		for _, validity := range c.Fleets.credentialsInUse() {
			all.note("fleet", validity, now)
		}
	}
	all.noteClients(c.Server.Streams())
	return all
}

// noteClients judges each certificate as of when it was presented. A stream may
// rightly use one to its very end, while the proxy holds the renewed one for the next.
func (all byUse) noteClients(streams iter.Seq[xds.StreamHealth]) {
	for stream := range streams {
		if stream.Certificate != nil {
			all.note("client", pki.ValidityOf(stream.Certificate), stream.Opened)
		}
	}
}
