package provision

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/replica"
)

const (
	fieldManager = client.FieldOwner("pennant")
	workers      = 8
	// recheck is the wait for what no watch reports: that another's object has
	// gone, or that ours came and went while the watch was broken.
	recheck = 3 * time.Second
	// noVersion is a resource version that no object has. With it, an apply can
	// only create.
	noVersion = "1"
)

var errNotOurs = errors.New("exists and does not belong to this fleet")

// writer is one term's work.
type writer struct {
	*Provisioner
	replica.Term
	authority *pki.Authority

	mu       sync.Mutex
	reported map[slot]struct{} // in setbacks
}

// Writer returns what makes the cluster agree with the fleets. Start it only
// once the graph is whole: it deletes the objects of a fleet that is missing.
func (p *Provisioner) Writer(authority *pki.Authority) replica.Writer {
	return func(ctx context.Context, term replica.Term) {
		w := &writer{Provisioner: p, Term: term, authority: authority, reported: map[slot]struct{}{}}
		var running sync.WaitGroup
		running.Go(func() { p.tasks.Work(ctx, term.Log, workers, w.reconcile) })
		running.Go(func() { p.leftovers.Work(ctx, term.Log, workers, w.remove) })
		for ctx.Err() == nil {
			changed := authority.Changed()
			p.tasks.TouchAll()
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
		running.Wait()
		for key := range w.reported {
			p.setbacks.Delete(key)
		}
	}
}

func (w *writer) reconcile(ctx context.Context, key slot, t task, present bool) (time.Duration, error) {
	if !present {
		w.report(key, setback{})
		return 0, nil
	}
	again, err := w.ensure(ctx, key, t)
	switch {
	case err == nil:
		w.report(key, setback{})
	case apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err):
		return recheck, nil // The watch is about to bring a newer object.
	case errors.Is(err, errNotOurs):
		message := fmt.Sprintf("%s %s %v: delete it, or give the fleet another name", key.kind, t.plan.name(key.part), err)
		if t.plan.Site != nil {
			message = fmt.Sprintf("%s %s %v: delete it, or choose another namespace", key.kind, t.plan.key(key.part), err)
		}
		w.report(key, setback{t.plan, ReasonNameConflict, message})
		return recheck, nil
	case refused(err):
		w.report(key, setback{t.plan, ReasonApplyRefused, fmt.Sprintf("%s %s: %v", key.kind, t.plan.name(key.part), err)})
	}
	return again, err
}

// refused tells the API server's verdict from trouble in reaching it.
func refused(err error) bool {
	var status *apierrors.StatusError
	_, busy := apierrors.SuggestsClientDelay(err)
	return errors.As(err, &status) && !busy && !apierrors.IsTimeout(err) && !apierrors.IsServiceUnavailable(err)
}

func (w *writer) report(key slot, s setback) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if s.plan != nil {
		w.reported[key] = struct{}{}
		w.setbacks.Set(key, s)
	} else if _, ok := w.reported[key]; ok {
		delete(w.reported, key)
		w.setbacks.Delete(key)
	}
}

// ensure writes one object if it must, and says when to look at it again.
func (w *writer) ensure(ctx context.Context, key slot, t task) (time.Duration, error) {
	if key.kind == secretKind && !w.canIssue() {
		return 0, nil // The CA's arrival touches every task.
	}
	live := t.live
	if live == nil {
		// The watch does not show an object that lacks our labels.
		live = key.kind.empty()
		if err := w.Client.Get(ctx, t.plan.key(key.part), live); apierrors.IsNotFound(err) {
			live = nil
		} else if err != nil {
			return 0, err
		}
	}
	if live != nil {
		if ours, err := w.claim(ctx, t.plan, live); !ours {
			return recheck, err
		}
	}
	m, again, err := w.manifest(key.part, t.plan, live)
	if err != nil {
		return 0, err
	}
	if t.live == nil {
		again = recheck
	}
	written, err := w.apply(ctx, m, live)
	if service, ok := live.(*corev1.Service); ok && (!written && err == nil || apierrors.IsInvalid(err)) {
		if tidy := withoutStrayPorts(service, t.plan.ports(key.role)); tidy != nil {
			patch := client.MergeFromWithOptions(service, client.MergeFromWithOptimisticLock{})
			err = w.Client.Patch(ctx, tidy, patch, fieldManager)
		}
	}
	if key.kind.runsPods() && live != nil && apierrors.IsInvalid(err) {
		err = w.resetPodSpec(ctx, key.kind, live, m, err)
	}
	return again, err
}

// apply names the version that was judged, so it never lands on another object.
func (w *writer) apply(ctx context.Context, m manifest, live client.Object) (written bool, err error) {
	version := noVersion
	if live != nil {
		// What cannot be compared is left to the API server.
		if changed, err := drifted(live, m); err == nil && !changed {
			return false, nil
		}
		version = live.GetResourceVersion()
	}
	m.meta.WithResourceVersion(version)
	// The client decodes the answer into its argument, and a manifest shares maps with its plan and with other fleets.
	err = w.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(m.detached()), fieldManager, client.ForceOwnership)
	return err == nil, err
}

func (w *writer) canIssue() bool {
	select {
	case <-w.authority.Ready():
		return true
	default:
		return false
	}
}

// claim reports whether a live object may be written for a plan. Where it may
// not and there is no error, the object or the owner is on its way out.
func (w *writer) claim(ctx context.Context, p *plan, live client.Object) (bool, error) {
	id, _ := FleetOf(live)
	switch {
	case BelongsTo(live, p.Owner):
		return standing(live), nil
	case provisioned(live, w.naming) && (id == p.Owner.ID() || p.Site != nil && id.Kind == p.Owner.ID().Kind):
		return false, nil // a leftover of an earlier owner, or of the site's last fleet
	case id != p.Owner.ID() || p.Site != nil || metav1.GetControllerOfNoCopy(live) != nil:
		return false, errNotOurs
	case !standing(live):
		return false, nil
	}
	// An orphan is adopted, unless it was orphaned by a deletion of this very
	// owner that the watch has yet to show.
	owner, err := readOwner(ctx, w.Client, p.Owner)
	return owner != nil && standing(owner), err
}

// readOwner reads an owner's metadata afresh. It is nil if that very object is gone.
func readOwner(ctx context.Context, c client.Reader, of fleet.Owner) (*metav1.PartialObjectMetadata, error) {
	owner := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: of.APIVersion, Kind: of.Kind}}
	err := c.Get(ctx, client.ObjectKey{Namespace: of.Namespace, Name: of.Name}, owner)
	switch {
	case apierrors.IsNotFound(err) || meta.IsNoMatchError(err) || err == nil && owner.UID != of.UID:
		return nil, nil
	case err != nil:
		return nil, err
	default:
		return owner, nil
	}
}

// manifest returns what to apply, and for how long that holds if not for good.
func (w *writer) manifest(part part, p *plan, live client.Object) (m manifest, holds time.Duration, err error) {
	if part.kind == secretKind {
		return w.credentials(part, p, live)
	}
	image := p.options.AgentImage
	if live != nil {
		image = p.agentImage(live.GetAnnotations())
	}
	m = p.manifest(part, image)
	if deployment, ok := live.(*appsv1.Deployment); ok && part == envoyDeployment && p.wants(envoyAutoscaler) {
		p.keepReplicas(m, deployment)
	}
	if service, ok := live.(*corev1.Service); ok {
		keepFamily(m, service)
	}
	m.meta.WithAnnotations(map[string]string{stampAnnotation: p.stamps[part]})
	return m, 0, nil
}

func (w *writer) credentials(part part, p *plan, live client.Object) (manifest, time.Duration, error) {
	issue, untilRenewal := w.authority.Issue, w.authority.UntilRenewal
	if part.role == relayRole {
		issue, untilRenewal = w.authority.IssueRelay, w.authority.UntilRelayRenewal
	} else if p.Joins != nil {
		issue = func(owner fleet.Owner) (map[string][]byte, error) {
			return w.authority.IssueFor(owner, p.Joins.Lifetime)
		}
	}
	if secret, ok := live.(*corev1.Secret); ok && (p.Joins == nil || secret.Annotations[stampAnnotation] == p.secretStamp()) {
		if left := untilRenewal(secret.Data, p.identity()); left > 0 {
			kept := map[string][]byte{}
			for _, key := range []string{pki.CAKey, corev1.TLSCertKey, corev1.TLSPrivateKeyKey} {
				kept[key] = secret.Data[key]
			}
			// Timers stand still while a machine sleeps.
			return p.secret(part, kept, w.authority.Namespace()), min(left, time.Hour), nil
		}
	}
	issued, err := issue(p.identity())
	return p.secret(part, issued, w.authority.Namespace()), 0, err
}

func (w *writer) remove(ctx context.Context, _ child, l leftover, present bool) (time.Duration, error) {
	if !present {
		return 0, nil
	}
	if l.unseen != (fleet.Owner{}) {
		// The watch of owners may be behind that of their objects, or idle.
		if owner, err := readOwner(ctx, w.Client, l.unseen); owner != nil && standing(owner) || err != nil {
			return recheck, err
		}
	}
	// An object that has changed since may have been orphaned, and is judged again.
	uid, version := l.object.GetUID(), l.object.GetResourceVersion()
	err := w.Client.Delete(ctx, l.object, client.Preconditions{UID: &uid, ResourceVersion: &version},
		client.PropagationPolicy(metav1.DeletePropagationBackground))
	if apierrors.IsConflict(err) {
		return 0, nil
	}
	return 0, client.IgnoreNotFound(err)
}
