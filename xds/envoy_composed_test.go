package xds_test

import (
	"fmt"
	"testing"
	"time"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

func composed(t *testing.T, base proto.Message, messages ...proto.Message) *snapshot.Resource {
	var put []*snapshot.Part
	for _, m := range messages {
		part, err := snapshot.NewPart(m)
		must(t, err)
		put = append(put, part)
	}
	r, err := snapshot.Compose(base, new(snapshot.Parts).Apply(put, nil))
	must(t, err)
	return r
}

// composedSnapshot has the site's host and filter chain among others that no request matches.
func (s *site) composedSnapshot(cluster string) *snapshot.Snapshot {
	var hosts, chains []proto.Message
	for i := range 20 {
		name := fmt.Sprint("part-", i)
		host, chain := xdstest.Routes("", "absent").GetVirtualHosts()[0], xdstest.HTTPListener(name, 0, "routes").GetFilterChains()[0]
		host.Name, host.Domains = name, []string{name}
		chain.Name, chain.FilterChainMatch = name, &listenerv3.FilterChainMatch{DestinationPort: wrapperspb.UInt32(uint32(s.port - i))}
		hosts, chains = append(hosts, host), append(chains, chain)
	}
	listener := xdstest.HTTPListener("web", s.port, "")
	listener.FilterChains = nil
	return s.snapshot(cluster, time.Second).Apply([]*snapshot.Resource{
		composed(s.t, &routev3.RouteConfiguration{Name: "routes"}, append(hosts, xdstest.Routes("", cluster).GetVirtualHosts()[0])...),
		composed(s.t, listener, chains...),
	}, nil)
}

func TestEnvoyFollowsComposedResourcesThroughDifferences(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		server, site := serve(t, xds.Options{}), newSite(t, "x", "y", "z")
		var origin, relayed *snapshot.Snapshot
		moveTo := func(cluster string) {
			next := site.composedSnapshot(cluster)
			patched, err := relayed.Patch(origin.Difference(next))
			must(t, err)
			origin, relayed = next, patched
			server.program(t, relayed)
			site.await(site.port, "/", cluster, true)
		}
		server.Publish("edge", "1", nil)
		startEnvoy(t, server.address, delta)
		moveTo("x")
		defer site.load()()
		moveTo("y")
		moveTo("z")
	})
}
