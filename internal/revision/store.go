package revision

import (
	"cmp"
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
)

// An unused revision stays this long, since a status that names it may be on
// its way to the API server.
const linger = 10 * time.Second

// Use says that a fleet needs a revision of its namespace.
type Use struct {
	Fleet    fleet.ID
	Revision string
}

// Name is that of the ControllerRevision.
func (u Use) Name() types.NamespacedName {
	return types.NamespacedName{Namespace: u.Fleet.Namespace, Name: u.Revision}
}

// Contents returns each revision's content once, however many users it has.
// A name stands for one content, so any user that knows it will do.
func Contents[K comparable, V any](
	users *graph.Collection[K, V], nameOf func(K) types.NamespacedName, contentOf func(V) string,
) *graph.Collection[types.NamespacedName, string] {
	return graph.Fold(users, graph.Same, nameOf, func(content string, changes []graph.Change[K, V]) string {
		for _, change := range changes {
			if change.Present {
				content = cmp.Or(content, contentOf(change.Value))
			}
		}
		return content
	})
}

// Store holds the revisions of one front end.
type Store struct {
	scope   string
	stored  *graph.Collection[types.NamespacedName, Revision]
	objects *graph.Collection[types.NamespacedName, *appsv1.ControllerRevision]
	missing replica.Backlog[types.NamespacedName, string]
	unused  replica.Backlog[types.NamespacedName, types.UID]
}

// NewStore reads the revisions of the front end called scope from objects.
func NewStore(scope string, objects *graph.Collection[types.NamespacedName, *appsv1.ControllerRevision]) *Store {
	stored := graph.Map(objects, graph.Same, func(_ *graph.Reader, _ types.NamespacedName, object *appsv1.ControllerRevision) (Revision, bool) {
		return decode(scope, object)
	})
	return &Store{stored: stored, scope: scope, objects: objects}
}

// Find returns a revision that is in the cluster, or [BuiltIn].
func (s *Store) Find(r *graph.Reader, name types.NamespacedName) (Revision, bool) {
	if name.Name == "" || name.Name == BuiltIn {
		return Revision{Name: name.Name}, name.Name == BuiltIn
	}
	return s.stored.Get(r, name)
}

// Fallbacks returns those of a fleet's last good and accepted revisions that are stored, in that order and each once.
func (s *Store) Fallbacks(r *graph.Reader, p Past) (fallbacks []Revision) {
	for _, name := range slices.Compact([]string{p.LastGood, p.AcceptedRevision}) {
		if revision, found := s.Find(r, types.NamespacedName{Namespace: p.namespace, Name: name}); found {
			fallbacks = append(fallbacks, revision)
		}
	}
	return fallbacks
}

// Keep stores the revisions that are in use, and prunes the rest. A use's value
// is the revision's content, or empty where only its name is known. Call it once.
func (s *Store) Keep(uses *graph.Collection[Use, string]) {
	used := Contents(uses, Use.Name, func(content string) string { return content })
	graph.Watch(graph.Map(used, graph.Same, func(r *graph.Reader, name types.NamespacedName, content string) (string, bool) {
		_, stored := s.stored.Get(r, name)
		return content, !stored && content != ""
	}), s.missing.Update)

	graph.Watch(graph.Map(s.objects, graph.Same, func(r *graph.Reader, name types.NamespacedName, object *appsv1.ControllerRevision) (types.UID, bool) {
		_, isUsed := used.Get(r, name)
		return object.UID, !isUsed && object.Labels[ScopeLabel] == s.scope
	}), s.unused.Update)
}

// Writers returns what creates and prunes the ControllerRevisions.
func (s *Store) Writers() []replica.Writer { return []replica.Writer{s.create, s.prune} }

func (s *Store) create(ctx context.Context, term replica.Term) {
	s.missing.Work(ctx, term.Log, 2, func(ctx context.Context, name types.NamespacedName, content string, missing bool) (time.Duration, error) {
		if !missing {
			return 0, nil
		}
		object, err := encode(s.scope, name, content)
		if err != nil {
			return 0, err
		}
		return 0, client.IgnoreAlreadyExists(term.Client.Create(ctx, object))
	})
}

func (s *Store) prune(ctx context.Context, term replica.Term) {
	due := map[types.NamespacedName]time.Time{} // one worker, so no lock
	s.unused.Work(ctx, term.Log, 1, func(ctx context.Context, name types.NamespacedName, uid types.UID, unused bool) (time.Duration, error) {
		if !unused {
			delete(due, name)
			return 0, nil
		}
		if due[name].IsZero() {
			due[name] = time.Now().Add(linger)
		}
		if wait := time.Until(due[name]); wait > 0 {
			return wait, nil
		}
		if err := term.Confirm(ctx); err != nil {
			return 0, err
		}
		object := &appsv1.ControllerRevision{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}}
		return 0, client.IgnoreNotFound(term.Client.Delete(ctx, object, client.Preconditions{UID: &uid}))
	})
}
