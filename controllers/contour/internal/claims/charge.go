package claims

import (
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/routing"
)

// Charge counts the resources of an object, as if no other object had any of them.
type Charge struct {
	upstreams map[routing.Upstream]bool
	secrets   map[frontend.Name]bool
	total     int
}

// Upstreams adds a cluster and its endpoints for each that is new.
func (c *Charge) Upstreams(named []routing.Upstream) {
	for _, upstream := range named {
		if isNew(&c.upstreams, upstream) {
			c.total += upstream.Resources()
		}
	}
}

// TLSHost adds a route table, and what the host names.
func (c *Charge) TLSHost(tls routing.TLS) {
	c.total++
	c.secret(tls.Secret)
	if tls.Terms != nil {
		c.total += routing.ResourcesOfTerms
		c.Upstreams(tls.Terms.Upstreams)
	}
}

// Total returns the sum so far.
func (c *Charge) Total() int { return c.total }

func (c *Charge) secret(name frontend.Name) { c.total += one(isNew(&c.secrets, name)) }

func isNew[K comparable](seen *map[K]bool, key K) bool {
	if *seen == nil {
		*seen = map[K]bool{}
	}
	known := (*seen)[key]
	(*seen)[key] = true
	return !known
}
