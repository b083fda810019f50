package xds_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/http2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

func TestAProxyThatStopsReadingIsClosed(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		t.Parallel()
		s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) { l.Frozen = 200 * time.Millisecond }))
		s.Publish("edge", "1", xdstest.Snapshot(t, bulky("web", 0)))
		conn := s.dial(t, nil)
		receive(t, subscribe(t, conn, xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Endpoint, "web"), "web")
		revision := 0
		s.await(t, func(p xds.ProxyState) bool {
			revision++
			s.Publish("edge", "1", xdstest.Snapshot(t, bulky("web", revision%60))) // Too few to end it for want of replies.
			return !p.Connected
		})
		if !conn.WaitForStateChange(streamContext(t), connectivity.Ready) {
			t.Error("the connection is still open, with all that is queued on it")
		}
		if log := s.logged(); !strings.Contains(log, "Closed a frozen xDS stream") {
			t.Errorf("the log is %s", log)
		}
	})
}

func TestAProxyThatStopsReplyingIsClosedUnlessItIsWarming(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		t.Parallel()
		s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) { l.Frozen = time.Second }))
		s.Publish("edge", "1", nil)
		o := xdstest.Options{Delta: delta, Fleet: "edge"}
		warming, mute := subscribe(t, s.dial(t, nil), o, snapshot.Cluster), subscribe(t, s.dial(t, nil), o, snapshot.Endpoint, "it")
		var last *xdstest.Response
		for revision := 1; revision <= 64; revision++ {
			s.Publish("edge", "1", oneOfEachType(t, revision))
			last = receive(t, warming, "it")
			receive(t, mute, "it")
		}
		ended(t, mute, codes.Unavailable)
		s.Publish("edge", "1", oneOfEachType(t, 65))
		must(t, warming.Ack(last))
		receive(t, warming, "it")
	})
}

func TestARouteBehindAnUnansweredClusterIsReportedAndStaysHeld(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) { l.Stuck = 50 * time.Millisecond }))
		blue := xdstest.Cluster("blue", time.Second)
		s.Publish("edge", "1", xdstest.Snapshot(t, blue, xdstest.Routes("routes", "blue")))
		c := subscribe(t, s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Cluster)
		must(t, c.Ack(receive(t, c, "blue")))
		must(t, c.Subscribe(snapshot.Route, "routes"))
		must(t, c.Ack(receive(t, c, "routes")))

		s.Publish("edge", "1", xdstest.Snapshot(t, blue, xdstest.Cluster("green", time.Second), xdstest.Endpoints("green"), xdstest.Routes("routes", "green")))
		clusters, err := c.Recv()
		must(t, err)
		s.await(t, func(p xds.ProxyState) bool { return p.Stuck })
		if log := s.logged(); !strings.Contains(log, "stuck") || !strings.Contains(log, "held=route/routes") {
			t.Errorf("the log is %s", log)
		}
		must(t, c.Subscribe(snapshot.Endpoint, "green"))
		receive(t, c, "green") // The route would have come first.
		must(t, c.Ack(clusters))
		receive(t, c, "routes")
		s.await(t, func(p xds.ProxyState) bool { return !p.Stuck })
	})
}

// greet opens a bare HTTP/2 connection, since gRPC's client cannot ping as often
// as these tests need, or leave a ping unanswered.
func greet(t *testing.T, s *server) *http2.Framer {
	conn, err := net.Dial("tcp", s.address)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	must(t, conn.SetDeadline(time.Now().Add(patience)))
	_, err = io.WriteString(conn, http2.ClientPreface)
	must(t, err)
	framer := http2.NewFramer(conn, conn)
	must(t, framer.WriteSettings())
	return framer
}

// pingRepeatedly pings more often than gRPC forgives, if the pause is too short.
func pingRepeatedly(framer *http2.Framer, pause time.Duration) error {
	for range 6 {
		time.Sleep(pause)
		if err := framer.WritePing(false, [8]byte{}); err != nil {
			return err
		}
		for answered := false; !answered; {
			frame, err := framer.ReadFrame()
			if err != nil {
				return err
			}
			if away, ok := frame.(*http2.GoAwayFrame); ok {
				return fmt.Errorf("GOAWAY: %s", away.DebugData())
			}
			answered = frame.Header().Type == http2.FramePing && frame.Header().Flags.Has(http2.FlagPingAck)
		}
	}
	return nil
}

func TestPingsAtTheBootstrapsPaceAreWelcome(t *testing.T) {
	const bootstrapInterval, speedUp = 15 * time.Second, 200
	s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) { l.ClientPingInterval /= speedUp }))
	must(t, pingRepeatedly(greet(t, s), bootstrapInterval/speedUp))
	if err := pingRepeatedly(greet(t, serve(t, xds.Options{})), 0); err == nil {
		t.Error("a flood of pings was let through")
	}
}

func TestAPeerThatAnswersNoPingIsClosed(t *testing.T) {
	t.Parallel()
	s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) { l.PingInterval, l.PingTimeout = time.Second, 100*time.Millisecond }))
	framer, pinged := greet(t, s), false
	for {
		frame, err := framer.ReadFrame()
		if err != nil {
			if !pinged || !errors.Is(err, io.EOF) {
				t.Errorf("pinged: %v, and then %v", pinged, err)
			}
			return
		}
		pinged = pinged || frame.Header().Type == http2.FramePing
	}
}
