package xds_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

// spoiled marks the clusters and route tables that followers reject.
const spoiled = "spoiled"

// follower is a proxy on a real stream. It joins afresh when it is cut off.
type follower struct {
	held  atomic.Pointer[snapshot.Snapshot]
	stop  func()
	delta bool
}

func (f *follower) join(t *testing.T, s *server, o xdstest.Options) {
	conn, err := xdstest.Dial(s.address, nil)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	c, err := xdstest.Open(ctx, conn, o)
	must(t, err)
	f.held.Store(nil)
	f.delta = o.Delta
	var running sync.WaitGroup
	running.Go(func() {
		err := c.Follow(func(r *xdstest.Response, held *snapshot.Snapshot) error { return f.judge(t, r, held) })
		if ctx.Err() == nil {
			t.Errorf("%s: %v", o.Node, err)
		}
	})
	f.stop = func() {
		cancel()
		running.Wait()
		_ = conn.Close()
	}
}

func (f *follower) judge(t *testing.T, r *xdstest.Response, held *snapshot.Snapshot) error {
	for _, packed := range r.Resources {
		// Follow rejects a response whole. In state of the world that would take
		// the good clusters too, which Envoy applies.
		if bytes.Contains(packed.GetValue(), []byte(spoiled)) && (f.delta || r.Type != snapshot.Cluster) {
			return errors.New(spoiled)
		}
	}
	for _, typ := range []snapshot.Type{snapshot.Route, snapshot.Listener} {
		for resource := range held.All(typ) {
			for _, ref := range resource.References() {
				if ref.Type == snapshot.Cluster && held.Get(ref) == nil {
					t.Errorf("after a %s response, a proxy holds %s without %s", r.Type, resource, ref)
				}
			}
		}
	}
	f.held.Store(held)
	return nil
}

// runs reports whether the follower holds s. It drops children after judging the
// response that orphans them, so only those that s has are compared.
func (f *follower) runs(s *snapshot.Snapshot) error {
	for _, typ := range snapshot.Types() {
		for have, want := range f.held.Load().Diff(s, typ) {
			if want != nil || typ == snapshot.Cluster || typ == snapshot.Listener {
				return fmt.Errorf("a proxy holds %v, want %v", have, want)
			}
		}
	}
	return nil
}

func randomSnapshot(t *testing.T, random *rand.Rand, spoil bool) *snapshot.Snapshot {
	var messages []proto.Message
	clusters := random.Perm(5)[:1+random.IntN(3)]
	for _, c := range clusters {
		cluster := xdstest.Cluster(fmt.Sprint("c", c), time.Duration(1+random.IntN(2))*time.Second)
		if spoil && random.IntN(5) == 0 {
			cluster.AltStatName = spoiled
		}
		messages = append(messages, cluster, xdstest.Endpoints(cluster.GetName(), xdstest.Loopback(1+random.IntN(2))))
	}
	pick := func() string { return fmt.Sprint("c", clusters[random.IntN(len(clusters))]) }
	for _, l := range random.Perm(3)[:1+random.IntN(3)] {
		routes := xdstest.Routes(fmt.Sprint("r", l), pick())
		if spoil && random.IntN(5) == 0 {
			routes.VirtualHosts[0].Name = spoiled
		}
		messages = append(messages, xdstest.HTTPListener(fmt.Sprint("l", l), 80+l, routes.GetName()), routes)
	}
	return xdstest.Snapshot(t, append(messages, xdstest.TCPListener("tcp", 90, pick()))...)
}

// TestAnyHistoryBringsEveryStreamUpToDate adds goroutines, timers and several
// proxies to what TestAnyHistoryEndsInTheCurrentSnapshot explores. The seed in a
// subtest's name fixes its history, and the scheduler varies the interleaving.
func TestAnyHistoryBringsEveryStreamUpToDate(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
			random := rand.New(rand.NewPCG(seed, 0))
			s := serve(t, xds.Options{RemovalGrace: time.Millisecond})
			defer s.stop()
			s.Publish("edge", "1", randomSnapshot(t, random, false))
			followers := make([]follower, 6)
			join := func(i int) {
				followers[i].join(t, s, xdstest.Options{Delta: i%2 == 0, Fleet: "edge", Node: fmt.Sprint("proxy-", i)})
			}
			for i := range followers {
				join(i)
				defer func() { followers[i].stop() }()
			}
			settle := func() {
				current := randomSnapshot(t, random, false)
				s.Publish("edge", "1", current)
				for i := range followers {
					testkit.Eventually(t, func() error { return followers[i].runs(current) })
				}
			}
			for range 100 {
				switch i := random.IntN(len(followers)); random.IntN(8) {
				case 0:
					followers[i].stop()
					join(i)
				case 1:
					settle()
				default:
					s.Publish("edge", "1", randomSnapshot(t, random, true))
					// Streams would otherwise skip most snapshots.
					time.Sleep(time.Duration(random.IntN(2000)) * time.Microsecond)
				}
			}
			settle()
		})
	}
}
