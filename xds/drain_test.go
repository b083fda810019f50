package xds_test

import (
	"fmt"
	"net"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

func TestADrainIsGradualAndKeepsPublishing(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		t.Parallel()
		const proxies, drainTime = 150, 2 * time.Second
		s := serve(t, xds.Options{DrainTime: drainTime})
		s.Publish("edge", "1", oneOfEachType(t, 1))
		changed, conn := oneOfEachType(t, 2), s.dial(t, nil)
		var clients []*xdstest.Client
		for range proxies {
			c := subscribe(t, conn, xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Cluster)
			must(t, c.Ack(receive(t, c, "it")))
			clients = append(clients, c)
		}
		watch, err := healthv1.NewHealthClient(s.dial(t, nil)).Watch(streamContext(t), &healthv1.HealthCheckRequest{})
		must(t, err)
		expectHealth := func(want healthv1.HealthCheckResponse_ServingStatus) {
			if r, err := watch.Recv(); r.GetStatus() != want {
				t.Fatalf("health is %v and %v, want %v", r, err, want)
			}
		}
		expectHealth(healthv1.HealthCheckResponse_SERVING)

		start := time.Now()
		go s.stop()
		expectHealth(healthv1.HealthCheckResponse_NOT_SERVING)
		s.Publish("edge", "1", changed)
		ends, updated := make([]time.Duration, proxies), make([]bool, proxies)
		var reading sync.WaitGroup
		for i, c := range clients {
			reading.Go(func() {
				r, err := c.Recv()
				if err == nil {
					updated[i] = len(r.Resources) == 1 && len(r.Removed) == 0
					r, err = c.Recv()
				}
				if ends[i] = time.Since(start); status.Code(err) != codes.Unavailable || status.Convert(err).Message() != "the server is stopping" {
					t.Errorf("the stream went on with %+v and %v", r, err)
				}
			})
		}
		testkit.Eventually(t, func() error {
			if late, err := net.Dial("tcp", s.address); err == nil {
				_ = late.Close()
				return fmt.Errorf("%s still accepts connections", s.address)
			}
			return nil
		})
		reading.Wait()
		if !slices.Contains(updated, true) {
			t.Error("no proxy was sent the change")
		}
		// A busy machine can make an end later, but not sooner.
		slices.Sort(ends)
		for i, end := range ends {
			if end < drainTime/proxies*time.Duration(i) {
				t.Fatalf("%d of %d streams had ended after %v of %v", i+1, proxies, end, drainTime)
			}
		}
	})
}

func TestAFewStreamsDoNotTakeTheDrainTime(t *testing.T) {
	s := serve(t, xds.Options{DrainTime: time.Hour})
	s.Publish("edge", "1", clusterNamed(t, "web"))
	c := subscribe(t, s.dial(t, nil), xdstest.Options{Fleet: "edge"}, snapshot.Cluster)
	receive(t, c, "web")
	go s.stop()
	ended(t, c, codes.Unavailable)
}

func TestHealthKnowsOnlyTheWholeServer(t *testing.T) {
	health := healthv1.NewHealthClient(serve(t, xds.Options{}).dial(t, nil))
	if r, err := health.Check(streamContext(t), &healthv1.HealthCheckRequest{}); r.GetStatus() != healthv1.HealthCheckResponse_SERVING {
		t.Errorf("the server is %v and %v", r, err)
	}
	if _, err := health.Check(streamContext(t), &healthv1.HealthCheckRequest{Service: "other"}); status.Code(err) != codes.NotFound {
		t.Errorf("another service: %v", err)
	}
}

// connections counts the addresses from which streams came.
func (s *server) connections() int {
	peers := regexp.MustCompile(`peer=\S+`).FindAllString(s.logged(), -1)
	slices.Sort(peers)
	return len(slices.Compact(peers))
}

func TestAnOldConnectionsStreamEndsCleanlyAndTheNextHasANewOne(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		t.Parallel()
		const age = 2 * time.Second
		s := serve(t, xds.Options{MaxConnectionAge: age})
		s.Publish("edge", "1", clusterNamed(t, "web"))
		start, conn, o := time.Now(), s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}
		c := subscribe(t, conn, o, snapshot.Cluster)
		r := receive(t, c, "web")
		time.Sleep(age + 100*time.Millisecond)
		if len(s.connected()) != 1 && time.Since(start) < age+4*time.Second {
			t.Error("the stream was ended in the middle of a change")
		}
		must(t, c.Ack(r))
		if err := finalStatus(c); status.Code(err) != codes.Unavailable || status.Convert(err).Message() != "the connection has reached its maximum age" {
			t.Errorf("the stream ended with %v", err)
		}
		receive(t, subscribe(t, conn, o, snapshot.Cluster), "web")
		if n := s.connections(); n != 2 {
			t.Errorf("the streams came on %d connections", n)
		}
	})
}

func TestEnvoyMovesToANewConnectionWithoutFailingARequest(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		t.Parallel()
		s, web := serve(t, xds.Options{MaxConnectionAge: 1500 * time.Millisecond}), newSite(t, "blue", "green")
		s.Publish("edge", "1", web.snapshot("blue", time.Second))
		startEnvoy(t, s.address, delta)
		web.await(web.port, "/", "blue", true)
		defer web.load()()
		s.await(t, func(xds.ProxyState) bool { return s.connections() >= 2 })
		s.program(t, web.snapshot("green", time.Second))
		web.await(web.port, "/", "green", true)
	})
}
