package provision_test

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var naming = provision.Naming{Suffix: "-envoy"}

// world is a namespace with a LoadBalancer named web, and a leader that
// provisions there. The test plays the front end.
type world struct {
	*testing.T
	cluster   *testenv.APIServer
	owner     fleet.Owner
	options   provision.Options
	authority *pki.Authority
	wishes    map[fleet.ID]provision.Fleet
	sited     bool // the kind has tenancies, of which the watch shows none

	// extend adds to a leader's graph, and returns a writer that runs beside the provisioner's.
	extend func(*graph.Graph, *provision.Provisioner) replica.Writer

	fleets graph.Input[fleet.ID, provision.Fleet]
	stop   func()

	mu       sync.Mutex
	observed map[fleet.ID]provision.Observed
	calls    []string // by the writer, as "METHOD resource/name"
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{
		T: t, cluster: testenv.Shared(t), wishes: map[fleet.ID]provision.Fleet{},
		authority: pki.NewAuthority("pennant-system", slog.Default()),
		options:   provision.Options{EnvoyImage: "envoy:1", AgentImage: "pennant:1", XDSAddress: "pennant.pennant-system.svc:18000", Naming: naming},
	}
	w.owner = fleet.Owner{APIVersion: "epic.acnodal.io/v1", Kind: "LoadBalancer", Namespace: w.cluster.Namespace(t), Name: "web"}
	w.createOwner()
	w.newCA()
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) createOwner() {
	owner := &epicv1.LoadBalancer{ObjectMeta: metav1.ObjectMeta{Namespace: w.owner.Namespace, Name: w.owner.Name}}
	w.must(w.cluster.Client.Create(w.Context(), owner))
	w.owner.UID = owner.UID
}

func (w *world) newCA() {
	secret, err := w.authority.Generate()
	w.must(err)
	w.authority.Observe(secret)
}

func (w *world) kubectl(args ...string) string {
	w.Helper()
	return w.cluster.Kubectl(w.T, "", append([]string{"--namespace", w.owner.Namespace}, args...)...)
}

func workload(replicas int32) *provision.Workload {
	return &provision.Workload{Replicas: replicas, Ports: []provision.Port{{Name: "http", Protocol: corev1.ProtocolTCP, Number: 80}}}
}

// want sets web's workload, and starts the leader if none runs.
func (w *world) want(workload *provision.Workload) {
	w.wishes[w.owner.ID()] = provision.Fleet{Owner: w.owner, Workload: workload}
	w.publish()
}

func (w *world) publish() {
	if w.stop == nil {
		w.start()
		return
	}
	w.fleets.Replace(maps.Clone(w.wishes))
}

func (w *world) start() {
	ctx, cancel := context.WithCancel(w.Context())
	clientset := kubernetes.NewForConfigOrDie(w.cluster.Config)
	all := informers.NewSharedInformerFactoryWithOptions(clientset, 0, informers.WithNamespace(w.owner.Namespace))
	ours := informers.NewSharedInformerFactoryWithOptions(clientset, 0, informers.WithNamespace(w.owner.Namespace),
		informers.WithTweakListOptions(func(o *metav1.ListOptions) { o.LabelSelector = "pennant.dev/owner-kind" }))
	g := graph.New()
	w.fleets = graph.NewInput[fleet.ID](g, graph.Deep[provision.Fleet])
	w.fleets.Replace(maps.Clone(w.wishes))
	var synced []cache.InformerSynced
	live := provision.Live{
		Deployments: follow[*appsv1.Deployment](w, g, ours.Apps().V1().Deployments().Informer(), &synced),
		DaemonSets:  follow[*appsv1.DaemonSet](w, g, ours.Apps().V1().DaemonSets().Informer(), &synced),
		Services:    follow[*corev1.Service](w, g, all.Core().V1().Services().Informer(), &synced),
		ConfigMaps:  follow[*corev1.ConfigMap](w, g, ours.Core().V1().ConfigMaps().Informer(), &synced),
		Secrets:     follow[*corev1.Secret](w, g, ours.Core().V1().Secrets().Informer(), &synced),
		Budgets:     follow[*policyv1.PodDisruptionBudget](w, g, ours.Policy().V1().PodDisruptionBudgets().Informer(), &synced),
		Pods:        follow[*corev1.Pod](w, g, ours.Core().V1().Pods().Informer(), &synced),
	}
	if w.sited {
		w.options.Sites = provision.NewSites(g, provision.SiteRules{Kind: epicv1.GroupVersion.WithKind("LoadBalancer")},
			graph.NewInput[fleet.ID](g, graph.Same[provision.Tenancy]).Collection,
			graph.NewInput[types.NamespacedName](g, graph.Same[*corev1.Namespace]).Collection, live)
	}
	p := provision.New(g, "loadbalancer", w.fleets.Collection, live, w.options)
	w.observed = map[fleet.ID]provision.Observed{}
	graph.Watch(p.Observed, func(id fleet.ID, o provision.Observed, _ bool) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.observed[id] = o
	})
	writers := []replica.Writer{p.Writer(w.authority)}
	if w.extend != nil {
		writers = append(writers, w.extend(g, p))
	}
	all.Start(ctx.Done())
	ours.Start(ctx.Done())
	cache.WaitForCacheSync(ctx.Done(), synced...)

	var running sync.WaitGroup
	running.Go(func() { g.Run(ctx) })
	<-g.Whole()
	term := replica.Term{Client: w.recordingClient(), Log: slog.New(slog.NewTextHandler(w.Output(), nil)), Confirm: func(context.Context) error { return nil }}
	running.Go(func() { replica.Lead(ctx, term, writers) })
	stop := func() {
		cancel()
		running.Wait()
		w.stop = nil
	}
	w.stop = stop
	w.Cleanup(stop)
}

func follow[T client.Object](w *world, g *graph.Graph, informer cache.SharedIndexInformer, synced *[]cache.InformerSynced) *graph.Collection[types.NamespacedName, T] {
	input := graph.NewInput[types.NamespacedName](g, graph.Never[T])
	set := func(object any) {
		live := object.(T).DeepCopyObject().(T)
		live.SetManagedFields(nil)
		input.Set(client.ObjectKeyFromObject(live), live)
	}
	handler, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    set,
		UpdateFunc: func(_, object any) { set(object) },
		DeleteFunc: func(object any) {
			name, _ := cache.DeletionHandlingObjectToName(object)
			input.Delete(name.AsNamespacedName())
		},
	})
	w.must(err)
	*synced = append(*synced, handler.HasSynced)
	return input.Collection
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func (w *world) recordingClient() client.Client {
	config := rest.CopyConfig(w.cluster.Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(request *http.Request) (*http.Response, error) {
			if _, object, ok := strings.Cut(request.URL.Path, w.owner.Namespace+"/"); ok {
				w.mu.Lock()
				w.calls = append(w.calls, request.Method+" "+object)
				w.mu.Unlock()
			}
			return next.RoundTrip(request)
		})
	})
	c, err := client.New(config, client.Options{Mapper: w.cluster.Client.RESTMapper()})
	w.must(err)
	return c
}

// settle passes another fleet through the writer's queues, behind all that is
// in them, and returns the calls for other objects since the last time.
func (w *world) settle() []string {
	w.Helper()
	marker := w.owner
	marker.Name = "marker"
	w.wishes[marker.ID()] = provision.Fleet{Owner: marker, Workload: &provision.Workload{Replicas: 1}}
	w.publish()
	w.awaitOf(marker.ID(), "RollingOut", "")
	delete(w.wishes, marker.ID())
	w.publish()
	w.awaitObjects("marker-envoy")

	w.mu.Lock()
	defer w.mu.Unlock()
	calls := slices.DeleteFunc(w.calls, func(call string) bool { return strings.Contains(call, "/marker") })
	w.calls = nil
	return calls
}

// await waits until web is observed with a reason, and a message that holds some text.
func (w *world) await(reason, text string) provision.Observed {
	w.Helper()
	return w.awaitOf(w.owner.ID(), reason, text)
}

func (w *world) awaitOf(id fleet.ID, reason, text string) provision.Observed {
	w.Helper()
	return w.awaitObserved(id, func(o provision.Observed) bool { return o.Reason == reason && strings.Contains(o.Message, text) })
}

func (w *world) awaitObserved(id fleet.ID, wanted func(provision.Observed) bool) (o provision.Observed) {
	w.Helper()
	testkit.Eventually(w, func() error {
		w.mu.Lock()
		defer w.mu.Unlock()
		var ok bool
		if o, ok = w.observed[id]; !ok || !wanted(o) {
			return fmt.Errorf("observed %+v", o)
		}
		return nil
	})
	return o
}

var everything = []string{"ConfigMap", "Deployment", "PodDisruptionBudget", "Secret", "Service"}

// objects returns those that have a name, by kind.
func (w *world) objects(name string) map[string]client.Object {
	w.Helper()
	found := map[string]client.Object{}
	for i, object := range []client.Object{
		&corev1.ConfigMap{}, &appsv1.Deployment{}, &policyv1.PodDisruptionBudget{}, &corev1.Secret{}, &corev1.Service{},
	} {
		if err := w.cluster.Client.Get(w.Context(), client.ObjectKey{Namespace: w.owner.Namespace, Name: name}, object); !apierrors.IsNotFound(err) {
			w.must(err)
			found[everything[i]] = object
		}
	}
	return found
}

// awaitObjects waits until just these kinds have an object with a name.
func (w *world) awaitObjects(name string, kinds ...string) (found map[string]client.Object) {
	w.Helper()
	testkit.Eventually(w, func() error {
		found = w.objects(name)
		if got := slices.Sorted(maps.Keys(found)); !slices.Equal(got, kinds) {
			return fmt.Errorf("%s: have %v, want %v", name, got, kinds)
		}
		return nil
	})
	return found
}

// awaitObject waits until web has an object of some kind that is as wanted.
func awaitObject[O any, T interface {
	*O
	client.Object
}](w *world, wanted func(T) bool) (object T) {
	w.Helper()
	testkit.Eventually(w, func() error {
		object = new(O)
		err := w.cluster.Client.Get(w.Context(), client.ObjectKey{Namespace: w.owner.Namespace, Name: naming.Of(w.owner.Name)}, object)
		if err == nil && !wanted(object) {
			err = fmt.Errorf("not as wanted: %v", object)
		}
		return err
	})
	return object
}

func (w *world) deployment() *appsv1.Deployment {
	w.Helper()
	return awaitObject(w, func(*appsv1.Deployment) bool { return true })
}

// report plays the Deployment controller.
func (w *world) report(status appsv1.DeploymentStatus) {
	w.Helper()
	deployment := w.deployment()
	status.ObservedGeneration, status.ReadyReplicas = deployment.Generation, status.AvailableReplicas
	deployment.Status = status
	w.must(w.cluster.Client.Status().Update(w.Context(), deployment))
}

func available(n int32) appsv1.DeploymentStatus {
	return appsv1.DeploymentStatus{Replicas: n, UpdatedReplicas: n, AvailableReplicas: n}
}

// pod returns one that the Deployment's controller would create.
func (w *world) pod(name string) *corev1.Pod {
	template := w.deployment().Spec.Template
	template.Namespace, template.Name = w.owner.Namespace, name
	return &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
}
