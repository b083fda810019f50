// Package children keeps the objects that front ends derive from their own
// kinds, and lets go of finalizers that no controller is left to remove.
package children

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/jsonpatch"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
)

const (
	workers = 4
	// No watch shows the going of an object that is not Pennant's.
	obstacleRetry = 15 * time.Second
)

// task is a child as it should be and as it is. Either may be absent.
type task[T client.Object] struct {
	wanted, live     T
	isWanted, isLive bool
}

// Maintain returns the writer that makes the live objects, which are those
// with owner labels, equal to the wanted ones. It creates none until listed has its key.
func Maintain[T client.Object](
	wanted, live *graph.Collection[types.NamespacedName, T], listed *graph.Collection[struct{}, struct{}],
) replica.Writer {
	kept := graph.Map(wanted, graph.Never, func(r *graph.Reader, name types.NamespacedName, object T) (task[T], bool) {
		t := task[T]{wanted: object, isWanted: true}
		t.live, t.isLive = live.Get(r, name)
		_, served := listed.Get(r, struct{}{})
		return t, served
	})
	strays := graph.Map(live, graph.Never, func(r *graph.Reader, name types.NamespacedName, object T) (task[T], bool) {
		_, isWanted := wanted.Get(r, name)
		return task[T]{live: object, isLive: true}, !isWanted && isChild(object) && object.GetDeletionTimestamp() == nil
	})
	var backlog replica.Backlog[types.NamespacedName, task[T]]
	graph.Watch(graph.Join(kept, strays), backlog.Update)
	return func(ctx context.Context, term replica.Term) {
		backlog.Work(ctx, term.Log, workers, func(ctx context.Context, _ types.NamespacedName, t task[T], present bool) (time.Duration, error) {
			switch {
			case !present:
				return 0, nil
			case !t.isWanted:
				version := t.live.GetResourceVersion()
				return 0, replica.UnlessOutdated(term.Client.Delete(ctx, t.live, client.Preconditions{ResourceVersion: &version}))
			default:
				return t.write(ctx, term)
			}
		})
	}
}

// isChild tells a child from a user's copy, and from one that was orphaned on purpose.
func isChild(object client.Object) bool {
	id, _ := provision.FleetOf(object)
	owner := metav1.GetControllerOfNoCopy(object)
	return owner != nil && strings.EqualFold(owner.Kind, id.Kind) && provision.LabelValue(owner.Name) == provision.LabelValue(id.Name)
}

func (t task[T]) write(ctx context.Context, term replica.Term) (time.Duration, error) {
	wanted := t.wanted.DeepCopyObject().(T)
	owner := metav1.GetControllerOf(wanted)
	if owner == nil {
		return 0, fmt.Errorf("a wanted %T has no controller reference", wanted)
	}
	ownerLabels := map[string]string{provision.OwnerKindLabel: strings.ToLower(owner.Kind), provision.OwnerNameLabel: provision.LabelValue(owner.Name)}
	wanted.SetLabels(labels.Merge(wanted.GetLabels(), ownerLabels))

	live := t.live
	if !t.isLive {
		if err := term.Client.Create(ctx, wanted); !apierrors.IsAlreadyExists(err) {
			return 0, err
		}
		live = reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
		if err := term.Client.Get(ctx, client.ObjectKeyFromObject(wanted), live); err != nil {
			return 0, err
		}
	}
	if maps.Equal(live.GetLabels(), labels.Merge(live.GetLabels(), ownerLabels)) {
		return 0, replica.UnlessOutdated(update(ctx, term.Client, live, wanted))
	}
	term.Warn(&corev1.ObjectReference{APIVersion: owner.APIVersion, Kind: owner.Kind, Namespace: wanted.GetNamespace(), Name: owner.Name, UID: owner.UID},
		"NameTaken", fmt.Sprintf("%s %s exists and is not this object's; delete it to have it replaced", reflect.TypeFor[T]().Elem().Name(), wanted.GetName()))
	return obstacleRetry, nil
}

// update leaves alone the labels and annotations that others have added.
func update(ctx context.Context, c client.Client, live, wanted client.Object) error {
	liveSpec, err := specOf(live)
	if err != nil {
		return err
	}
	spec, err := specOf(wanted)
	if err != nil {
		return err
	}
	allLabels, annotations := labels.Merge(live.GetLabels(), wanted.GetLabels()), labels.Merge(live.GetAnnotations(), wanted.GetAnnotations())
	annotated := maps.Equal(annotations, live.GetAnnotations())
	if annotated && bytes.Equal(spec, liveSpec) && maps.Equal(allLabels, live.GetLabels()) && reflect.DeepEqual(wanted.GetOwnerReferences(), live.GetOwnerReferences()) {
		return nil
	}
	var patch jsonpatch.Patch
	jsonpatch.Add(&patch, live.GetResourceVersion(), "metadata", "resourceVersion")
	jsonpatch.Add(&patch, allLabels, "metadata", "labels")
	jsonpatch.Add(&patch, wanted.GetOwnerReferences(), "metadata", "ownerReferences")
	jsonpatch.Add(&patch, spec, "spec")
	if !annotated {
		jsonpatch.Merge(&patch, live.GetAnnotations(), wanted.GetAnnotations(), "metadata", "annotations")
	}
	text, err := patch.Bytes()
	if err != nil {
		return err
	}
	return c.Patch(ctx, wanted, client.RawPatch(types.JSONPatchType, text))
}

func specOf(object client.Object) (json.RawMessage, error) {
	whole, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	parts := struct{ Spec json.RawMessage }{json.RawMessage("{}")}
	err = json.Unmarshal(whole, &parts)
	return parts.Spec, err
}
