package relay_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// candidate stands for election over a link to the API server that can be cut.
type candidate struct {
	http.RoundTripper
	cut, knowsIt atomic.Bool
	term         atomic.Pointer[replica.Term]
	stop         func()
}

func (c *candidate) RoundTrip(r *http.Request) (*http.Response, error) {
	if c.cut.Load() {
		return nil, errors.New("the link is cut")
	}
	return c.RoundTripper.RoundTrip(r)
}

func stand(t *testing.T) *candidate {
	c, config := &candidate{}, rest.CopyConfig(testenv.Shared(t).Config)
	config.Wrap(func(link http.RoundTripper) http.RoundTripper { c.RoundTripper = link; return c })
	election := replica.NewElection(kubernetes.NewForConfigOrDie(config).CoordinationV1(), namespace, "", replica.DefaultLeaseDuration)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { election.WatchContact(ctx, 5*time.Second, c.knowsIt.Store) })
	running.Go(func() {
		lead := func(ctx context.Context, term replica.Term) { c.term.Store(&term); <-ctx.Done() }
		if err := election.Campaign(ctx, replica.Term{Log: slog.New(slog.DiscardHandler)}, []replica.Writer{lead}); err != nil {
			t.Error(err)
		}
	})
	c.stop = func() { cancel(); running.Wait() }
	t.Cleanup(c.stop)
	return c
}

func (c *candidate) awaitTerm(t *testing.T, seized bool) {
	t.Helper()
	testkit.Eventually(t, func() error {
		if c.term.Load() == nil {
			return errors.New("it does not lead")
		}
		return nil
	})
	if got := c.term.Load().Seized; got != seized {
		t.Errorf("seized is %t", got)
	}
}

func (c *candidate) setCut(t *testing.T, cut bool) {
	t.Helper()
	c.cut.Store(cut)
	testkit.Eventually(t, func() error {
		if c.knowsIt.Load() != cut {
			return fmt.Errorf("cut off is %t", !cut)
		}
		return nil
	})
}

func TestTheLeaseShowsWhoIsCutOff(t *testing.T) {
	t.Parallel()
	first := stand(t)
	first.awaitTerm(t, false)
	second := stand(t)
	first.setCut(t, true)
	second.awaitTerm(t, true)
	first.term.Store(nil)
	first.setCut(t, false)
	second.stop()
	first.awaitTerm(t, false)
}
