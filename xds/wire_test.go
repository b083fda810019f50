package xds

import (
	"slices"
	"time"

	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/pennant/pennant/snapshot"
)

// wire drives a session as a stream does, through the codec.
type wire struct {
	t       reporter
	variant variant
	edition *edition
	session *session
	decoder *decoder
	now     time.Time
	last    output
	inbox   []received
	streams uint64
	used    map[string]bool // nonces
	// decoded saves validating the same bytes again.
	decoded map[string]*snapshot.Resource
}

type reporter interface {
	Fatalf(format string, args ...any)
	Logf(format string, args ...any)
}

type received struct {
	typ            snapshot.Type
	nonce, version string
	resources      []*snapshot.Resource
	removed        []string
}

const testGrace = time.Minute

var variants = map[string]variant{"delta": delta, "sotw": stateOfTheWorld}

func newWire(t reporter, v variant) *wire {
	return &wire{t: t, variant: v, edition: &edition{}, now: time.Now(), used: map[string]bool{}, decoded: map[string]*snapshot.Resource{}}
}

func (w *wire) must(err error) {
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}

func (w *wire) reconnect() { w.session, w.inbox, w.last = nil, nil, output{} }

func (w *wire) publish(s *snapshot.Snapshot) {
	w.edition = w.edition.next(s, testGrace, w.now)
	if w.session != nil {
		w.flush()
	}
}

func (w *wire) wait(d time.Duration) {
	if w.now = w.now.Add(d); due(w.last.wakeAt, w.now) {
		w.flush()
	}
}

func (w *wire) request(m proto.Message) {
	if w.session == nil {
		w.streams++
		w.session, w.decoder = newSession(w.variant, w.edition.snapshot, testGrace, w.streams<<32), &decoder{variant: w.variant}
	}
	b, err := proto.Marshal(m)
	w.must(err)
	w.must(w.decoder.decode(b))
	if w.session.handle(w.decoder.request) {
		w.flush()
	}
}

func (w *wire) flush() {
	w.last = w.session.flush(w.edition, w.now)
	for _, r := range w.last.responses {
		w.inbox = append(w.inbox, w.parse(r.encode().Materialize()))
		w.check(w.inbox[len(w.inbox)-1])
	}
}

// check applies what holds for every response of every test.
func (w *wire) check(r received) {
	if r.nonce == "" || w.used[r.nonce] || r.version == "" {
		w.t.Fatalf("a response has version %q and nonce %q, after %v", r.version, r.nonce, w.used)
	}
	w.used[r.nonce] = true
	names := slices.Clone(r.removed)
	for _, resource := range r.resources {
		names = append(names, resource.Ref().Name)
	}
	if slices.Sort(names); len(slices.Compact(names)) != len(r.removed)+len(r.resources) {
		w.t.Fatalf("a response names something twice: %v, removing %v", r.resources, r.removed)
	}
}

func (w *wire) parse(b []byte) received {
	if w.variant == stateOfTheWorld {
		var m discoveryv3.DiscoveryResponse
		w.must(proto.Unmarshal(b, &m))
		r := received{typ: typesByURL[m.GetTypeUrl()], nonce: m.GetNonce(), version: m.GetVersionInfo()}
		for _, packed := range m.GetResources() {
			r.resources = append(r.resources, w.unpack(r.typ, packed))
		}
		return r
	}
	var m discoveryv3.DeltaDiscoveryResponse
	w.must(proto.Unmarshal(b, &m))
	r := received{typ: typesByURL[m.GetTypeUrl()], nonce: m.GetNonce(), version: m.GetSystemVersionInfo(), removed: m.GetRemovedResources()}
	for _, wrapped := range m.GetResources() {
		resource := w.unpack(r.typ, wrapped.GetResource())
		if wrapped.GetName() != resource.Ref().Name || wrapped.GetVersion() != resource.Hash().String() {
			w.t.Fatalf("%s is labelled %s@%s", resource, wrapped.GetName(), wrapped.GetVersion())
		}
		r.resources = append(r.resources, resource)
	}
	return r
}

func (w *wire) unpack(t snapshot.Type, packed *anypb.Any) *snapshot.Resource {
	key := t.URL() + packed.GetTypeUrl() + string(packed.GetValue())
	if w.decoded[key] == nil {
		m := t.New()
		w.must(packed.UnmarshalTo(m))
		r, err := snapshot.NewResource(m)
		w.must(err)
		w.decoded[key] = r
	}
	return w.decoded[key]
}
