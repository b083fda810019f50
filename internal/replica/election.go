// Package replica decides which replica writes. Every replica translates and
// serves; only the leader runs the writers, term by term, and losing the lease
// only ends the term.
package replica

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coordinationclient "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const leaseName = "pennant"

// Term is what a writer works with while its replica leads.
type Term struct {
	Client client.Client // uncached, and behind [Fence]
	Log    *slog.Logger
	// Warn and Tell record a Warning and a Normal Event on an object.
	Warn, Tell func(object *corev1.ObjectReference, reason, message string)
	// Confirm asks the API server whether this replica still holds the lease.
	// A leader that was paused has not yet noticed that it does not.
	Confirm func(context.Context) error
	// Seized says that the last leader did not give up the lease: it died or was cut off.
	Seized bool
}

// Writer changes the cluster until ctx, and with it the term, ends.
type Writer func(ctx context.Context, term Term)

// Lead runs the writers for one term, and returns when all have stopped.
func Lead(ctx context.Context, term Term, writers []Writer) {
	var running sync.WaitGroup
	for _, write := range writers {
		running.Go(func() { write(ctx, term) })
	}
	running.Wait()
}

// Election is one replica's part in the contest for the lease.
type Election struct {
	leases    coordinationclient.LeasesGetter
	namespace string
	timing    timing
	// identity is what the lease names as its holder: HOST_RANDOM@ADDRESS.
	identity string
	answered chan struct{} // has room for one signal
}

// ErrNoAddress says that the leader cannot be reached by the other replicas.
var ErrNoAddress = errors.New("the leader has no --peer-address, so status leaves out this replica's proxies")

// NewElection prepares a replica that the others reach at an address, which may be empty.
// A duration of zero is the default.
func NewElection(leases coordinationclient.LeasesGetter, namespace, address string, leaseDuration time.Duration) *Election {
	host, _ := os.Hostname() // only makes the lease easier to read
	return &Election{
		leases: leases, namespace: namespace, timing: timingOf(cmp.Or(leaseDuration, DefaultLeaseDuration)),
		identity: host + "_" + rand.Text() + "@" + address, answered: make(chan struct{}, 1),
	}
}

// Campaign stands for election until ctx ends, and leads whenever it wins.
func (e *Election) Campaign(ctx context.Context, term Term, writers []Writer) error {
	term.Confirm = func(ctx context.Context) error {
		holder, err := e.holder(ctx)
		if err == nil && holder != e.identity {
			err = fmt.Errorf("the lease has passed to %q", holder)
		}
		return err
	}
	for ctx.Err() == nil {
		if err := e.standOnce(ctx, term, writers); err != nil {
			return err
		}
	}
	return nil
}

// Leader returns the address of the other replica that holds the lease.
func (e *Election) Leader(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, e.timing.renewDeadline)
	defer cancel()
	holder, err := e.holder(ctx)
	if err != nil {
		return "", err
	}
	if holder == "" || holder == e.identity {
		return "", errors.New("no other replica holds the lease")
	}
	if _, address, _ := strings.Cut(holder, "@"); address != "" {
		return address, nil
	}
	return "", ErrNoAddress
}

func (e *Election) holder(ctx context.Context) (string, error) {
	lease, err := e.leases.Leases(e.namespace).Get(ctx, leaseName, metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	return ptr.Deref(lease.Spec.HolderIdentity, ""), nil
}

// standOnce returns after one term, or when ctx ends.
func (e *Election) standOnce(ctx context.Context, term Term, writers []Writer) error {
	lock := &observedLock{
		timeout: e.timing.renewDeadline / 2, answered: e.answered, tenure: &tenure{length: e.timing.renewDeadline},
		Interface: &resourcelock.LeaseLock{
			LeaseMeta:  metav1.ObjectMeta{Namespace: e.namespace, Name: leaseName},
			Client:     e.leases,
			LockConfig: resourcelock.ResourceLockConfig{Identity: e.identity},
		},
	}
	won := make(chan context.Context, 1)
	elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock: lock, LeaseDuration: e.timing.lease, RenewDeadline: e.timing.renewDeadline, RetryPeriod: e.timing.retry,
		ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(leading context.Context) { won <- leading },
			OnStoppedLeading: func() {},
		},
	})
	if err != nil {
		return err
	}
	// The elector outlives ctx, so that the lease is given up only after the writers have stopped.
	electing, resign := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { elector.Run(electing) })
	defer running.Wait()
	defer resign()

	select {
	case <-ctx.Done():
	case leading := <-won:
		leading, end := lock.tenure.bound(leading)
		defer end()
		defer context.AfterFunc(ctx, end)()
		term.Seized = lock.seized
		term.Log.Info("leading")
		Lead(leading, term, writers)
		term.Log.Info("no longer leading")
	}
	return nil
}
