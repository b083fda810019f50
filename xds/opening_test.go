package xds

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// crowd makes the sessions of one fleet.
type crowd struct {
	t       *testing.T
	variant variant
	edition *edition
	commons *commons
	names   []string
}

func newCrowd(t *testing.T, v variant, clusters int) *crowd {
	c := &crowd{t: t, variant: v, commons: new(commons)}
	var resources []*snapshot.Resource
	for i := range clusters {
		name := fmt.Sprint("web", i)
		c.names = append(c.names, name)
		resources = append(resources, xdstest.Resource(t, xdstest.Cluster(name, time.Second)), xdstest.Resource(t, xdstest.Endpoints(name)))
	}
	c.edition = &edition{snapshot: (*snapshot.Snapshot)(nil).Apply(resources, nil)}
	return c
}

// join asks for clusters and the named endpoints, and accepts nothing yet.
func (c *crowd) join(names ...string) (s *session, clusters, endpoints *response) {
	s = newSession(c.variant, c.edition.snapshot, testGrace, 0)
	s.commons = c.commons
	s.handle(&request{typ: snapshot.Cluster})
	clusters = s.flush(c.edition, time.Now()).responses[0]

	var m proto.Message = &discoveryv3.DiscoveryRequest{TypeUrl: snapshot.Endpoint.URL(), ResourceNames: names}
	if c.variant == delta {
		m = &discoveryv3.DeltaDiscoveryRequest{TypeUrl: snapshot.Endpoint.URL(), ResourceNamesSubscribe: names}
	}
	in := &decoder{variant: c.variant, authorized: true}
	if err := in.begin(xdstest.Any(m).GetValue()); err != nil {
		c.t.Fatal(err)
	}
	s.handle(in.finish())
	return s, clusters, s.flush(c.edition, time.Now()).responses[0]
}

func TestALaterJoinAllocatesNoMoreAmongManyClusters(t *testing.T) {
	allocations := func(v variant, size int) float64 {
		c := newCrowd(t, v, size)
		first, _, _ := c.join(c.names...)
		defer runtime.KeepAlive(first)
		return testing.AllocsPerRun(10, func() {
			rand.Shuffle(size, func(i, j int) { c.names[i], c.names[j] = c.names[j], c.names[i] })
			s, clusters, endpoints := c.join(c.names...)
			s.handle(&request{typ: snapshot.Endpoint, nonce: endpoints.nonce, sameNames: true})
			s.handle(&request{typ: snapshot.Cluster, nonce: clusters.nonce, sameNames: true})
			if out := s.flush(c.edition, time.Now()); out.config != c.edition.snapshot.ConfigHash() || len(endpoints.resources) != size {
				t.Fatalf("the proxy runs %s with %d assignments", out.config, len(endpoints.resources))
			}
		})
	}
	for label, v := range variants {
		if few, many := allocations(v, 5), allocations(v, 1000); many > few {
			t.Errorf("%s: %v allocations among many clusters, %v among few", label, many, few)
		}
	}
}

func TestSessionsThatShareAnOpeningStayApart(t *testing.T) {
	for label, v := range variants {
		t.Run(label, func(t *testing.T) {
			c := newCrowd(t, v, 3)
			expect := func(r *response, want ...*snapshot.Resource) {
				t.Helper()
				if got, want := fmt.Sprint(r.resources), fmt.Sprint(want); got != want {
					t.Errorf("got %s, want %s", got, want)
				}
			}
			get := func(name string) *snapshot.Resource {
				return c.edition.snapshot.Get(snapshot.Ref{Type: snapshot.Endpoint, Name: name})
			}
			calm, _, _ := c.join("web0", "web1")

			// Another rejects the same response and changes its names.
			fickle, _, sent := c.join("web1", "web0")
			fickle.handle(&request{
				typ: snapshot.Endpoint, nonce: sent.nonce, failure: "no",
				names: []string{"web1", "web2"}, subscribe: []string{"web2"}, unsubscribe: []string{"web0"},
			})
			fickle.flush(c.edition, time.Now())
			_, _, sent = c.join("web0", "web1")
			expect(sent, get("web0"), get("web1"))

			c.edition = &edition{snapshot: c.edition.snapshot.Apply([]*snapshot.Resource{
				xdstest.Resource(t, xdstest.Endpoints("web0", xdstest.Loopback(1))), xdstest.Resource(t, xdstest.Endpoints("web2", xdstest.Loopback(1))),
			}, nil)}
			late, _, sent := c.join("web0", "web1")
			expect(sent, get("web0"), get("web1"))
			_, _, sent = c.join("web0", "web2")
			expect(sent, get("web0"), get("web2"))

			out := calm.flush(c.edition, time.Now())
			if len(out.responses) != 1 || out.rejection.Message != "" {
				t.Fatalf("the first session has the output %+v", out)
			}
			expect(out.responses[0], get("web0"))
			runtime.KeepAlive(late)
		})
	}
}
