package xds_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// serveTurns serves fleets that are large enough for a sync to need a turn.
func serveTurns(t *testing.T, tune func(*xds.Limits), fleets ...string) (*server, []string) {
	s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) {
		l.Turns, l.FleetTurns, l.MaxTurn, l.QueueTime = 3, 2, time.Hour, 100*time.Hour
		if tune != nil {
			tune(l)
		}
	}))
	names := namesOfLength(101, 3)
	var messages []proto.Message
	for _, name := range names {
		messages = append(messages, xdstest.Cluster(name, time.Second), xdstest.Endpoints(name))
	}
	large := xdstest.Snapshot(t, messages...)
	for _, fleet := range fleets {
		s.Publish(fleet, "1", large)
	}
	return s, names
}

func TestAStormIsAdmittedAFewAtATime(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		for _, c := range []struct {
			name   string
			fleets []string
			late   bool
			most   int32
		}{
			{"one fleet", []string{"a"}, false, 2},
			{"many fleets", []string{"a", "b", "c"}, false, 3},
			{"the large request comes second", []string{"a"}, true, 2},
		} {
			s, names := serveTurns(t, nil, c.fleets...)
			conn := s.dial(t, nil)
			var syncing atomic.Int32
			var storm sync.WaitGroup
			for i := range 18 {
				client, err := xdstest.Open(streamContext(t), conn, xdstest.Options{Delta: delta, Fleet: c.fleets[i%len(c.fleets)]})
				must(t, err)
				if c.late {
					must(t, client.Subscribe(snapshot.Cluster, names[0]))
					must(t, client.Ack(receive(t, client, names[0])))
					must(t, client.Subscribe(snapshot.Endpoint, names...))
				} else {
					must(t, client.Subscribe(snapshot.Cluster))
				}
				storm.Go(func() {
					r, err := client.Recv()
					if n := syncing.Add(1); err != nil || n > c.most {
						t.Errorf("%s: %d syncs at once, and %v", c.name, n, err)
						return
					}
					time.Sleep(10 * time.Millisecond) // The proxy applies the response.
					syncing.Add(-1)
					_ = client.Ack(r) // If it is lost, the others time out.
				})
			}
			storm.Wait()
		}
	})
}

func TestAFleetWithEveryTurnTakenDelaysNoOtherAndNoUpdate(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, names := serveTurns(t, nil, "edge", "other")
		conn, o := s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}
		settled := subscribe(t, conn, o, snapshot.Endpoint, names...)
		must(t, settled.Ack(receive(t, settled, names...)))
		leaving, warming := s.dial(t, nil), subscribe(t, conn, o, snapshot.Cluster)
		receive(t, warming, names...)
		receive(t, subscribe(t, leaving, o, snapshot.Cluster), names...)
		subscribe(t, leaving, o, snapshot.Cluster)
		waiting := subscribe(t, conn, o, snapshot.Cluster)

		receive(t, subscribe(t, conn, xdstest.Options{Delta: delta, Fleet: "other"}, snapshot.Cluster), names...)
		receive(t, subscribe(t, conn, o, snapshot.Endpoint, names[0]), names[0])
		for port := 1; port <= 70; port++ { // More than can go unanswered.
			s.Publish("edge", "1", s.Snapshot("edge").Apply([]*snapshot.Resource{xdstest.Resource(t, xdstest.Endpoints(names[1], xdstest.Loopback(port)))}, nil))
			must(t, settled.Ack(receive(t, settled, names[1])))
		}
		// Envoy answers for its clusters only once it has their endpoints.
		must(t, warming.Subscribe(snapshot.Endpoint, names...))
		receive(t, warming, names...)

		must(t, leaving.Close())
		receive(t, waiting, names...)
	})
}

func TestAProxyWithNothingToBeSentKeepsNoTurn(t *testing.T) {
	s, names := serveTurns(t, func(l *xds.Limits) { l.FleetTurns = 1 }, "edge")
	conn, o := s.dial(t, nil), xdstest.Options{Fleet: "edge"}
	c := subscribe(t, conn, o, snapshot.Endpoint, names...)
	must(t, c.Ack(receive(t, c, names...)))
	// State of the world has no answer to names that do not exist.
	must(t, c.Subscribe(snapshot.Endpoint, namesOfLength(101, 4)...))
	must(t, c.Subscribe(snapshot.Cluster, names[0]))
	must(t, c.Ack(receive(t, c, names[0])))
	receive(t, subscribe(t, conn, o, snapshot.Cluster), names...)

	// It was not the end of the first stream that freed the turn.
	must(t, c.Subscribe(snapshot.Endpoint, names[1]))
	receive(t, c, names[1])
}

func TestProxiesThatNeverReplyLoseTheirTurns(t *testing.T) {
	for name, tune := range map[string]func(*xds.Limits){
		"after the longest turn": func(l *xds.Limits) { l.MaxTurn = 10 * time.Millisecond },
		"for the queue's sake":   func(l *xds.Limits) { l.QueueTime = 100 * time.Millisecond },
	} {
		t.Run(name, func(t *testing.T) {
			inBothVariants(t, func(t *testing.T, delta bool) {
				s, names := serveTurns(t, tune, "edge")
				conn, o := s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}
				var frozen []*xdstest.Client
				for range 10 {
					frozen = append(frozen, subscribe(t, conn, o, snapshot.Cluster))
				}
				for _, c := range frozen {
					receive(t, c, names...)
				}
				if n := len(s.connected()); n != len(frozen) {
					t.Errorf("only %d streams are left", n)
				}
			})
		})
	}
}
