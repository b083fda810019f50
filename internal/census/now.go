package census

import (
	"sync"

	"github.com/pennant/pennant/internal/peer"
)

// outside holds the streams as of the last pass, for readers that are not in one.
type outside struct {
	mu      sync.Mutex
	streams map[streamKey]*stream // never modified, so a reader copies only pointers
}

func (o *outside) update(key streamKey, s stream, present bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if present {
		o.streams[key] = &s
	} else {
		delete(o.streams, key)
	}
}

// Count is the census at one moment.
type Count struct{ byScope map[scope][]*stream }

// Now may be called from any goroutine.
func (p *Proxies) Now() Count {
	p.outside.mu.Lock()
	defer p.outside.mu.Unlock()
	c := Count{map[scope][]*stream{}}
	for _, s := range p.outside.streams {
		at := scope{s.Fleet, s.Witness.Relay}
		c.byScope[at] = append(c.byScope[at], s)
	}
	return c
}

// Of is [Proxies.Of] at that moment.
func (c Count) Of(f Fleet) []peer.Sighting {
	var streams []stream
	for _, at := range f.scopes() {
		for _, s := range c.byScope[at] {
			streams = append(streams, *s)
		}
	}
	return f.proxiesOn(streams)
}
