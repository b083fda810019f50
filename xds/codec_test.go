package xds

import (
	"fmt"
	"slices"
	"testing"

	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// The decoder must agree with the generated one, in whatever order fields come.
func FuzzDecoder(f *testing.F) {
	a, _ := proto.Marshal(&discoveryv3.DiscoveryRequest{ResourceNames: []string{"a", "b"}, TypeUrl: snapshot.Route.URL()})
	b, _ := proto.Marshal(&discoveryv3.DiscoveryRequest{VersionInfo: "v", ResourceNames: []string{"c"}, ResponseNonce: "1"})
	for _, seed := range [][]byte{a, slices.Concat(a, b), slices.Concat(b, a), a[:len(a)-3]} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		var want discoveryv3.DiscoveryRequest
		d := &decoder{variant: stateOfTheWorld}
		err, wantErr := d.decode(encoded), proto.Unmarshal(encoded, &want)
		if _, known := typesByURL[want.GetTypeUrl()]; wantErr != nil || !known {
			if err == nil && d.request != nil {
				t.Fatalf("decoded %+v from an invalid or unknown request", d.request)
			}
			return
		}
		if err != nil || !slices.Equal(d.request.names, want.GetResourceNames()) || d.request.version != want.GetVersionInfo() {
			t.Fatalf("got %+v and %v, want %v", d.request, err, &want)
		}
	})
}

// The work for one changed assignment must not grow with the subscription.
func TestAChangeAllocatesNoMoreAmongManyNames(t *testing.T) {
	for _, v := range []variant{delta, stateOfTheWorld} {
		if few, many := allocationsPerChange(t, v, 10), allocationsPerChange(t, v, 2000); many > few {
			t.Errorf("variant %d: %v allocations among many names, %v among few", v, many, few)
		}
	}
}

func allocationsPerChange(t *testing.T, v variant, size int) float64 {
	var resources []*snapshot.Resource
	var names []string
	for i := range size {
		names = append(names, fmt.Sprint("web", i))
		resources = append(resources, xdstest.Resource(t, xdstest.Endpoints(names[i])))
	}
	before := (*snapshot.Snapshot)(nil).Apply(resources, nil)
	editions := []*edition{{snapshot: before}, {snapshot: before.Apply([]*snapshot.Resource{xdstest.Resource(t, xdstest.Endpoints("web0", xdstest.Loopback(1)))}, nil)}}
	var m proto.Message = &discoveryv3.DeltaDiscoveryRequest{TypeUrl: snapshot.Endpoint.URL(), ResourceNamesSubscribe: names}
	if v == stateOfTheWorld {
		m = &discoveryv3.DiscoveryRequest{TypeUrl: snapshot.Endpoint.URL(), ResourceNames: names}
	}
	w := newWire(t, v)
	w.edition = editions[0]
	w.request(m)
	if v == delta {
		m = &discoveryv3.DeltaDiscoveryRequest{TypeUrl: snapshot.Endpoint.URL()}
	}
	ack, err := proto.Marshal(m)
	w.must(err)
	last := w.last.responses[0]
	return testing.AllocsPerRun(100, func() {
		w.must(w.decoder.decode(ack))
		w.decoder.request.nonce = last.nonce
		w.session.handle(w.decoder.request)
		editions[0], editions[1] = editions[1], editions[0]
		last = w.session.flush(editions[0], w.now).responses[0]
		if parts := last.encode(); len(parts) != 2 || &parts[1].ReadOnlyData()[0] != &v.encoded(last.resources[0])[0] {
			t.Fatal("the response is not a head and one resource's own bytes")
		}
	})
}
