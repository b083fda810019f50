package controlplane

import (
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"

	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/replica"
)

// How long a leader waits for the proxies that stored status counts.
const (
	// reconnectTime, from the start of the process, outlasts the 30 seconds to
	// which Envoy's retry delay grows.
	reconnectTime = 35 * time.Second
	// reportTime, from the start of the term, allows for a follower that is slow to report.
	reportTime = 10 * time.Second
)

// cutOffTime is how long a replica goes without an answer from the API server
// before it takes its snapshots for stale.
const cutOffTime = 30 * time.Second

// write runs the writers whenever this replica leads.
func (r *Replica) write(ctx context.Context) error {
	r.wholeSince = time.Now()
	// Where Pennant is installed, the namespace exists and creating one may be forbidden.
	_ = r.client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: r.config.Namespace}})

	events := record.NewBroadcaster(record.WithContext(ctx))
	defer events.Shutdown()
	events.StartRecordingToSink(&corev1client.EventSinkImpl{Interface: r.clientset.CoreV1().Events("")})
	recorder := events.NewRecorder(r.client.Scheme(), corev1.EventSource{Component: "pennant"})
	term := replica.Term{
		Client: r.client,
		Log:    r.config.Log,
		Warn: func(object *corev1.ObjectReference, reason, message string) {
			recorder.Event(object, corev1.EventTypeWarning, reason, message)
		},
		Tell: func(object *corev1.ObjectReference, reason, message string) {
			recorder.Event(object, corev1.EventTypeNormal, reason, message)
		},
		Confirm: func(context.Context) error { return nil }, // without an election there is no rival
	}
	if r.election != nil {
		return r.election.Campaign(ctx, term, []replica.Writer{r.lead})
	}
	r.lead(ctx, term)
	return nil
}

// lead is one term. It hears the other replicas and the relays before it writes.
func (r *Replica) lead(ctx context.Context, term replica.Term) {
	r.leading.Store(true)
	defer r.leading.Store(false)
	var running sync.WaitGroup
	defer running.Wait()

	endStart := r.pipeline.Proxies.Start()
	running.Go(func() {
		defer endStart()
		began := time.Now()
		// The proxies of a leader that died get as long as those of a follower that did.
		if pause(ctx, max(reportTime, reconnectTime-time.Since(r.wholeSince))) && term.Seized {
			r.pipeline.Proxies.Overdue()
			pause(ctx, peer.SilenceTime-time.Since(began))
		}
	})
	running.Go(func() { r.register.Run(ctx) })
	// After an outage the lease comes back sooner than the watches do.
	r.Sources.AwaitCurrent(ctx)
	// Stored status cannot tell of a proxy that came while there was no leader,
	// and whose rejection would keep a configuration from passing for good.
	if r.election != nil && !pause(ctx, peer.RollCall) {
		return
	}
	r.hearsAll.Store(true)
	running.Go(func() { <-ctx.Done(); r.hearsAll.Store(false) })
	replica.Lead(ctx, term, r.pipeline.Writers)
}

// setCutOff leaves the replica ready: if the API server is down, all replicas
// are cut off, and what they have is still the best that there is.
func (r *Replica) setCutOff(cutOff bool) {
	r.cutOff.Store(cutOff)
	r.pipeline.Feeds.SetStale(cutOff)
	if cutOff {
		r.config.Log.Warn("cut off from the API server, so feeding only relays that have nothing", "for", cutOffTime)
	} else {
		r.config.Log.Info("in touch with the API server again")
	}
}

// locateLeader returns where to report. It waits for as long as this replica leads.
func (r *Replica) locateLeader(ctx context.Context) (string, error) {
	r.register.AwaitEnd()
	address, err := r.election.Leader(ctx)
	if errors.Is(err, replica.ErrNoAddress) {
		pause(ctx, peer.RollCall) // that will last, so spare the API server
	}
	return address, err
}

// pause reports whether the time passed before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
