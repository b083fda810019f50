package inspect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/source"
)

// Stored reports what the owners' own status holds, under the user's rights.
// It leaves out what the user may not read, and says so in unread; that is an
// error only if nothing could be read.
func Stored(ctx context.Context, c client.Client, kinds []frontend.OwnerKind, query Query) (report Report, unread []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	r := &reading{client: c, holders: map[holderKey]source.Object{}}
	report = Report{Source: FromObjects, Fleets: []Fleet{}}
	for _, kind := range kinds {
		for _, owner := range r.owners(ctx, kind, query) {
			if kind.Has(owner) {
				report.Fleets = append(report.Fleets, r.fleetOf(ctx, kind, owner))
			}
		}
	}
	if r.failure == nil && !r.answered {
		r.failure = errors.Join(r.refusals...)
	}
	for _, refusal := range r.refusals {
		unread = append(unread, refusal.Error())
	}
	slices.SortFunc(report.Fleets, byID)
	return report, unread, r.failure
}

// reading is the requests of one report.
type reading struct {
	client   client.Client
	holders  map[holderKey]source.Object // of counters; nil where there is none to be read
	answered bool
	refusals []error
	failure  error
}

type holderKey struct {
	kind string
	name frontend.Name
}

// note reports whether a request gave something.
func (r *reading) note(err error) bool {
	switch {
	case err == nil || apierrors.IsNotFound(err):
		r.answered = true
	case meta.IsNoMatchError(err): // the front end is not installed
	case apierrors.IsForbidden(err):
		r.refusals = append(r.refusals, err)
	case r.failure == nil:
		r.failure = err
	}
	return err == nil
}

// owners gets named fleets one by one, which takes no right to list.
func (r *reading) owners(ctx context.Context, kind frontend.OwnerKind, query Query) (owners []source.Object) {
	if len(query.Fleets) == 0 {
		r.note(r.each(ctx, kind.Example, query.Namespace, func(owner source.Object) { owners = append(owners, owner) }))
	}
	for _, text := range query.Fleets {
		id, _ := fleet.Parse(text) // one that is malformed is of no kind
		owner := kind.Example.DeepCopyObject().(source.Object)
		if id.Kind == kind.Name && r.note(r.client.Get(ctx, frontend.Name{Namespace: id.Namespace, Name: id.Name}, owner)) {
			owners = append(owners, owner)
		}
	}
	return owners
}

func (r *reading) each(ctx context.Context, example source.Object, namespace string, visit func(source.Object)) error {
	kind, err := r.client.GroupVersionKindFor(example)
	if err != nil {
		return err
	}
	list, err := r.client.Scheme().New(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err != nil {
		return err
	}
	if err := r.client.List(ctx, list.(client.ObjectList), client.InNamespace(namespace)); err != nil {
		return err
	}
	return meta.EachListItem(list, func(item runtime.Object) error { visit(item.(source.Object)); return nil })
}

func (r *reading) fleetOf(ctx context.Context, kind frontend.OwnerKind, owner source.Object) Fleet {
	stored := kind.Status(owner)
	f := Fleet{
		ID:               fleet.ID{Kind: kind.Name, Namespace: owner.GetNamespace(), Name: owner.GetName()}.String(),
		ConnectedProxies: int(stored.ConnectedProxies),
		Programmed:       &Condition{Status: string(metav1.ConditionUnknown), Reason: "NotObserved", Message: "Pennant has not written the status of this generation"},
	}
	if c := meta.FindStatusCondition(stored.Conditions, pennantv1.ConditionProgrammed); c != nil && c.ObservedGeneration == owner.GetGeneration() {
		f.Programmed = &Condition{Status: string(c.Status), Reason: c.Reason, Message: Printable(c.Message)}
	}
	if kind.Version != nil {
		version := kind.Version(owner, func(name frontend.Name, empty source.Object) source.Object { return r.holder(ctx, name, empty) })
		f.Version, f.Hash = version.Counter, version.Hash
	}
	return f
}

// holder reads an object once, however many fleets count in it.
func (r *reading) holder(ctx context.Context, name frontend.Name, empty source.Object) source.Object {
	key := holderKey{fmt.Sprintf("%T", empty), name}
	if _, asked := r.holders[key]; !asked {
		if r.holders[key] = nil; r.note(r.client.Get(ctx, name, empty)) {
			r.holders[key] = empty
		}
	}
	return r.holders[key]
}
