package source_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// fetches can refuse the reads of single Secrets, and notes which were made.
type fetches struct {
	next    http.RoundTripper
	refuse  atomic.Bool
	refused atomic.Int32
	names   sync.Map
}

func (f *fetches) RoundTrip(r *http.Request) (*http.Response, error) {
	if _, name, single := strings.Cut(r.URL.Path, "/secrets/"); single {
		if f.names.Store(name, true); f.refuse.Load() {
			f.refused.Add(1)
			return nil, errors.New("refused")
		}
	}
	return f.next.RoundTrip(r)
}

// awaitRefusal returns after a retry, by when the first failure has had all its effect.
func (f *fetches) awaitRefusal(t *testing.T) {
	before := f.refused.Load()
	testkit.Eventually(t, func() error {
		if f.refused.Load() < before+2 {
			return errors.New("no fetch has been retried")
		}
		return nil
	})
}

func TestASecretThatCannotBeFetchedIsNotMissing(t *testing.T) {
	api, f, log := testenv.Cluster(t), &fetches{}, slog.New(slog.DiscardHandler)
	config := rest.CopyConfig(api.Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { f.next = next; return f })
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		t.Fatal(err)
	}
	c, err := client.NewWithWatch(api.Config, client.Options{HTTPClient: httpClient})
	if err != nil {
		t.Fatal(err)
	}
	store := func(name, value string) {
		api.Kubectl(t, fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {key: %s}}", name, value), "apply", "-f", "-")
	}
	store("wanted", "first")
	store("unwanted", "other")

	g := graph.New()
	set, wanted := source.NewSet(g, c), graph.NewInput[types.NamespacedName, struct{}](g, graph.Same)
	wanted.Set(types.NamespacedName{Namespace: metav1.NamespaceDefault, Name: "wanted"}, struct{}{})
	var current atomic.Pointer[corev1.Secret]
	graph.Watch(source.Referenced(set, log, &corev1.Secret{}, wanted.Collection), func(_ types.NamespacedName, secret *corev1.Secret, _ bool) { current.Store(secret) })
	value := func() string {
		if secret := current.Load(); secret != nil {
			return fmt.Sprint(string(secret.Data["key"]), len(secret.Annotations)+len(secret.ManagedFields))
		}
		return "missing"
	}
	await := func(want string) {
		t.Helper()
		testkit.Eventually(t, func() error {
			if got := value(); got != want {
				return fmt.Errorf("got %s, want %s", got, want)
			}
			return nil
		})
	}

	f.refuse.Store(true)
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		if err := set.Watch(t.Context(), log, func() { running.Go(func() { g.Run(t.Context()) }) }); err != nil {
			t.Error(err)
		}
	})
	f.awaitRefusal(t)
	select {
	case <-g.Whole():
		t.Fatal("the graph is whole without the Secret")
	default:
	}
	f.refuse.Store(false)
	await("first0")
	<-g.Whole()

	f.refuse.Store(true)
	store("wanted", "second")
	if f.awaitRefusal(t); value() != "first0" {
		t.Fatalf("a failed fetch changed the value to %s", value())
	}
	f.refuse.Store(false)
	await("second0")

	api.Kubectl(t, "", "delete", "secret", "wanted")
	await("missing")
	if _, fetched := f.names.Load("unwanted"); fetched {
		t.Error("a Secret that nothing refers to was fetched")
	}
}
