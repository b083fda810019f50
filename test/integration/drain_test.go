package integration_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
)

func TestADrainingReplicaIsUnreadyAliveAndCurrent(t *testing.T) {
	s := newSite(t, "--xds-insecure", "--drain-time", "1m")
	s.apply(group(""), member("web", listening(1001)))
	s.awaitCondition("web", "Accepted", "Accepted")
	conn, err := xdstest.Dial(s.XDS, nil)
	if err != nil {
		t.Fatal(err)
	}
	var reading sync.WaitGroup
	defer reading.Wait()
	defer func() { _ = conn.Close() }()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()

	// So many streams take 20 seconds to drain, unless they leave by themselves.
	updates := make(chan bool, 1000)
	for range cap(updates) {
		c, err := xdstest.Open(ctx, conn, xdstest.Options{Delta: true, Fleet: s.fleet("web")})
		if err == nil {
			err = c.Subscribe(snapshot.Listener, "TCP-1002")
		}
		if err == nil {
			_, err = c.Recv() // It does not exist yet.
		}
		if err != nil {
			t.Fatal(err)
		}
		reading.Go(func() {
			r, err := c.Recv()
			updates <- err == nil && len(r.Resources) == 1
		})
	}

	if err := syscall.Kill(s.PID(), syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, func() error {
		if _, _, err := get(http.DefaultClient, "http://"+s.Health+"/readyz"); err == nil || !strings.Contains(err.Error(), "shutting down") {
			return errors.Join(err, errors.New("/readyz does not say that the replica is shutting down"))
		}
		return nil
	})
	s.apply(member("web", listening(1002)))
	for ended := 1; !<-updates; ended++ {
		if ended == cap(updates) {
			t.Fatal("no stream was sent the change")
		}
	}
	if _, _, err := get(http.DefaultClient, "http://"+s.Health+"/healthz"); err != nil {
		t.Errorf("/healthz: %v", err)
	}
	cancel()
	select {
	case <-s.Done():
	case <-time.After(time.Minute):
		t.Error("the replica outlives its streams")
	}
}
