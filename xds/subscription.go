package xds

import (
	"time"

	"github.com/pennant/pennant/snapshot"
)

// subscription is a session's state for one type.
type subscription struct {
	typ snapshot.Type
	// fullState means that every response lists all resources, and one that is
	// left out is deleted.
	fullState bool

	requested bool // the proxy has asked for this type
	named     bool // it has named something, so an empty list is no wildcard
	wildcard  bool
	names     map[string]struct{}
	nameBytes int // the sum of their lengths
	// dropped is the names that were given up, while flights or pending may hold them.
	dropped extent

	// shared owns names, unless it is nil.
	shared *nameSet
	// blank means that the proxy holds nothing and is due all that it subscribes
	// to, though pending is empty.
	blank bool
	// awaited has the names that an opening waits for, until the first request.
	awaited map[string]struct{}

	// pending has the names that may need sending.
	pending map[string]change
	// kept has resources that left the snapshot and that the proxy still needs.
	kept map[string]keptResource
	// unacked has the names that were sent and are not accepted yet.
	unacked map[string]attempt
	// flights are the responses that await a reply, oldest first.
	flights []flight
	// retries are parts of rejected responses that are to be sent again.
	retries []flight

	lastNonce uint64
	owed      bool // a response is due even if it is empty
	stale     bool // pending has nothing new but the names in a request that crossed a response
	troubled  bool // unacked may hold a rejection
}

// held is what a proxy has under some name. The zero value is nothing.
type held struct {
	hash snapshot.Hash
	// resource is nil if the proxy only told of its version, on reconnecting.
	resource *snapshot.Resource
}

func holding(r *snapshot.Resource) held {
	if r == nil {
		return held{}
	}
	return held{r.Hash(), r}
}

func (h held) exists() bool { return h.hash != snapshot.Hash{} }

// change is a name for which the proxy may not have what it should.
type change struct {
	have  held // what it was last sent
	force bool // answer even if nothing differs
	// published is when the name first changed, and zero if the cause is another.
	published moment
}

type keptResource struct {
	held
	until time.Time // zero until a cluster's grace period starts
	early bool      // it started while routes may still name the cluster
}

// attempt is a name's history since the proxy last accepted it.
type attempt struct {
	good      held   // what the proxy falls back on
	since     uint64 // replies to responses before this one no longer count
	nonce     uint64 // the last response that carried the name
	removal   bool   // and whether that removed it
	credited  bool   // good is inferred, and may be the very form that is rejected
	rejection *rejection
}

// flight is a response as far as its reply needs it.
type flight struct {
	nonce  uint64
	config snapshot.Hash
	items  []item
	// opening owns items while they are left out of unacked.
	opening *opening
	// changed is the earliest time at which one of the items was published, if any.
	sent, changed moment
}

// item sets a name to a resource, or with a nil resource removes it.
type item struct {
	name     string
	resource *snapshot.Resource
}

// maxFlights bounds the unanswered responses of one type. A proxy that is this
// far behind gets the newest state when it catches up. One would be too few:
// Envoy withholds its reply while a cluster warms, and the next response may be
// what ends that.
const maxFlights = 64

func (sub *subscription) covers(name string) bool {
	_, named := sub.names[name]
	return named || sub.wildcard
}

func (sub *subscription) hasWork() bool {
	return (len(sub.pending) > 0 || len(sub.retries) > 0 || sub.owed || sub.blank) &&
		sub.requested && !sub.stale && len(sub.flights) < maxFlights
}

// settled reports whether the proxy has accepted all there is to send.
func (sub *subscription) settled() bool {
	return !sub.requested || len(sub.pending) == 0 && len(sub.unacked) == 0 && !sub.blank && !sub.folded()
}

// touch makes a name pending. If it is already, what the proxy has is known.
func (sub *subscription) touch(name string, have held, force bool) {
	sub.merge(name, change{have: have, force: force})
}

func (sub *subscription) merge(name string, c change) {
	if old, ok := sub.pending[name]; ok {
		c = change{old.have, old.force || c.force, old.published.earlier(c.published)}
	}
	put(&sub.pending, name, c)
	sub.stale = false
}

// forget drops a name that the proxy no longer subscribes to.
func (sub *subscription) forget(name string) {
	delete(sub.pending, name)
	delete(sub.unacked, name)
	if sub.typ == snapshot.Cluster {
		delete(sub.kept, name)
	}
}

func put[V any](m *map[string]V, name string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[name] = value
}

// shrink frees a map that has been emptied of many entries. Go would keep its
// room, and take as long to iterate over it as when it was full.
func shrink[V any](m *map[string]V, emptiedOf int) {
	if len(*m) == 0 && emptiedOf > 8 {
		*m = nil
	}
}
