package provision

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/replica"
)

// siteWriter is one term's work.
type siteWriter struct {
	*Sites
	replica.Term
	protected []string
}

// Writer returns what makes the cluster agree with the tenancies. It never
// deletes Kubernetes' own namespaces, or Pennant's. Start it only once the graph is whole.
func (s *Sites) Writer(ownNamespace string) replica.Writer {
	return func(ctx context.Context, term replica.Term) {
		w := siteWriter{s, term, []string{
			ownNamespace, metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, corev1.NamespaceNodeLease,
		}}
		var running sync.WaitGroup
		running.Go(func() { s.steps.Work(ctx, term.Log, workers, w.take) })
		running.Go(func() { s.chores.Work(ctx, term.Log, workers, w.tend) })
		running.Wait()
		s.refusals.Replace(nil)
	}
}

func (w siteWriter) take(ctx context.Context, id fleet.ID, next step, present bool) (again time.Duration, err error) {
	switch {
	case !present:
		w.refusals.Delete(id)
		return 0, nil
	case next.action == createNamespace:
		err = w.create(ctx, next.Tenancy)
	default:
		err = w.setFinalizer(ctx, next.Owner, next.action == addFinalizer)
	}
	if refused(err) && !apierrors.IsConflict(err) {
		w.refusals.Set(id, refusal{next, err.Error()})
	}
	// The write may be undone before the watch has shown it.
	return recheck, err
}

func (w siteWriter) create(ctx context.Context, t Tenancy) error {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: t.Namespace, Labels: siteLabels(t.Owner),
		Annotations: map[string]string{placeAnnotation: t.Namespace, removeAnnotation: strconv.FormatBool(t.Remove)},
	}}
	maps.Copy(namespace.Labels, w.rules.Labels(t.Owner.ID()))
	maps.Copy(namespace.Annotations, ownerAnnotations(t.Owner.ID()))
	if err := client.IgnoreAlreadyExists(w.Client.Create(ctx, namespace, fieldManager)); err != nil {
		return fmt.Errorf("create namespace %s: %w", t.Namespace, err)
	}
	return nil
}

// setFinalizer patches metadata alone, so it cannot write to a spec.
func (w siteWriter) setFinalizer(ctx context.Context, of fleet.Owner, wanted bool) error {
	edit := controllerutil.RemoveFinalizer
	if wanted {
		edit = controllerutil.AddFinalizer
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		owner, err := readOwner(ctx, w.Client, of)
		if owner == nil || wanted && !standing(owner) {
			return err
		}
		patch := client.MergeFromWithOptions(owner.DeepCopy(), client.MergeFromWithOptimisticLock{})
		if !edit(owner, w.rules.Finalizer) {
			return nil
		}
		return client.IgnoreNotFound(w.Client.Patch(ctx, owner, patch, fieldManager))
	})
}

func (w siteWriter) tend(ctx context.Context, _ types.NamespacedName, c chore, present bool) (time.Duration, error) {
	if !present {
		return 0, nil
	}
	id, _ := FleetOf(c.namespace)
	if c.ownerless {
		// A deletion cannot be undone, and the watch of owners may be behind that of namespaces.
		if owner, err := readOwner(ctx, w.Client, w.ownerOf(c.namespace)); owner != nil || err != nil {
			return recheck, err
		}
	}
	edited := c.namespace.DeepCopy()
	patch := client.MergeFromWithOptions(c.namespace, client.MergeFromWithOptimisticLock{})
	var err error
	switch {
	case !c.vacated:
		edited.Annotations[removeAnnotation] = strconv.FormatBool(c.remove)
		err = w.Client.Patch(ctx, edited, patch, fieldManager)
	case c.remove && !slices.Contains(w.protected, edited.Name):
		err = w.Client.Delete(ctx, edited, client.Preconditions{UID: &edited.UID, ResourceVersion: &edited.ResourceVersion})
	default:
		w.disown(edited, id)
		err = w.Client.Patch(ctx, edited, patch, fieldManager)
	}
	if apierrors.IsConflict(err) {
		return 0, nil // The watch is about to bring a newer namespace.
	}
	return 0, client.IgnoreNotFound(err)
}

// disown makes a namespace that outlives its owner's stay like any other, which nothing will delete.
func (w siteWriter) disown(namespace *corev1.Namespace, id fleet.ID) {
	for _, labels := range []map[string]string{siteLabels(fleet.Owner{}), w.rules.Labels(id)} {
		for key := range labels {
			delete(namespace.Labels, key)
		}
	}
	for _, key := range []string{placeAnnotation, removeAnnotation, OwnerNameLabel} {
		delete(namespace.Annotations, key)
	}
}
