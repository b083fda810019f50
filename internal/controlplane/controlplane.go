// Package controlplane runs one replica: the watches, the graph, the xDS
// server and, while it leads, the writers.
package controlplane

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/version"
	"github.com/pennant/pennant/xds"
)

// DefaultNamespace holds the CA and the lease unless another is named.
const DefaultNamespace = "pennant-system"

// reconnectTime outlasts the 30 seconds to which Envoy's retry delay grows.
const reconnectTime = 35 * time.Second

// Config describes a replica.
type Config struct {
	frontend.Settings
	FrontEnds   []frontend.FrontEnd
	REST        *rest.Config
	Namespace   string
	LeaderElect bool
	Insecure    bool // plain-text xDS
	// RemovalGrace is how long proxies keep a removed cluster. Zero is the server's default.
	RemovalGrace time.Duration
	// DrainTime and MaxConnectionAge are those of [xds.Options].
	DrainTime, MaxConnectionAge time.Duration
	Log                         *slog.Logger
	// OnFleet, if set, hears of each fleet that is published or removed. It must not block.
	OnFleet func(id fleet.ID, exists bool)
}

// Replica is one process of the control plane.
type Replica struct {
	// Sources lets a benchmark deliver objects as the watches do.
	Sources *source.Set

	config    Config
	client    client.WithWatch
	clientset *kubernetes.Clientset
	authority *pki.Authority
	pipeline  *frontend.Pipeline
	server    *xds.Server
	ready     chan struct{}
}

// New prepares a replica without contacting the cluster.
func New(config Config) (*Replica, error) {
	scheme, err := frontend.NewScheme(config.FrontEnds)
	if err != nil {
		return nil, err
	}
	// Each writer has a fixed number of workers, and the API server has its own fair queues.
	restConfig := rest.CopyConfig(config.REST)
	restConfig.QPS, restConfig.UserAgent = -1, "pennant/"+version.Get()

	r := &Replica{config: config, authority: pki.NewAuthority(config.Namespace, config.Log), ready: make(chan struct{})}
	if r.client, err = client.NewWithWatch(restConfig, client.Options{Scheme: scheme}); err != nil {
		return nil, err
	}
	if r.clientset, err = kubernetes.NewForConfig(restConfig); err != nil {
		return nil, err
	}
	cache := xds.NewCache()
	authoritySecret := frontend.Name{Namespace: config.Namespace, Name: pki.SecretName}
	r.pipeline = frontend.NewPipeline(config.FrontEnds, frontend.Options{
		Settings: config.Settings, Log: config.Log, Cache: cache, OnFleet: config.OnFleet,
		Client: r.client, Authority: r.authority, AuthoritySecret: authoritySecret,
	})
	r.Sources = r.pipeline.Sources
	r.pipeline.Writers = append(r.pipeline.Writers, r.authority.Maintain)
	r.authority.Observe(nil) // a watch says nothing of an object that has never existed
	graph.Watch(source.Objects(r.Sources, &corev1.Secret{}, source.Filter{Only: authoritySecret}),
		func(_ frontend.Name, secret *corev1.Secret, _ bool) { r.authority.Observe(secret) })

	options := xds.Options{
		Insecure: config.Insecure, OnProxy: r.pipeline.Proxies.Observe, Logger: config.Log,
		RemovalGrace: config.RemovalGrace, DrainTime: config.DrainTime, MaxConnectionAge: config.MaxConnectionAge,
	}
	if !config.Insecure {
		options.TLS, options.Identify = r.authority.ServerTLS(), pki.Identify
	}
	r.server, err = xds.NewServer(cache, options)
	return r, err
}

// Ready is closed when the replica starts to serve xDS.
func (r *Replica) Ready() <-chan struct{} { return r.ready }

// Run serves xDS on l until ctx ends and the streams have drained. It serves and
// writes nothing until every input has synced and every snapshot is whole.
func (r *Replica) Run(ctx context.Context, l net.Listener) error {
	defer func() { _ = l.Close() }() // in case it was never served
	group, ctx := errgroup.WithContext(ctx)
	// The watches and the graph outlast the server, so that a proxy has current
	// endpoints until its stream ends. The writers do not: they would report the
	// proxies that are moving to another replica as gone.
	feeding, stopFeeding := context.WithCancel(context.WithoutCancel(ctx))
	defer stopFeeding()
	var serving sync.Mutex // held while the server runs
	context.AfterFunc(ctx, func() {
		serving.Lock()
		defer serving.Unlock()
		stopFeeding()
	})
	after := func(step func() error, signals ...<-chan struct{}) {
		group.Go(func() error {
			for _, signal := range signals {
				select {
				case <-signal:
				case <-ctx.Done():
					return nil
				}
			}
			return step()
		})
	}
	synced, whole := make(chan struct{}), r.pipeline.Graph.Whole()
	servable := []<-chan struct{}{whole}
	if !r.config.Insecure {
		servable = append(servable, r.authority.Ready())
	}

	after(func() error { return r.Sources.Watch(feeding, r.config.Log, func() { close(synced) }) })
	after(func() error { r.pipeline.Graph.Run(feeding); return nil }, synced)
	after(func() error { return r.write(ctx) }, whole)
	after(func() error {
		serving.Lock()
		defer serving.Unlock()
		r.config.Log.Info("serving xDS", "address", l.Addr().String())
		close(r.ready)
		defer time.AfterFunc(reconnectTime, r.pipeline.Proxies.EndStart).Stop()
		return r.server.Serve(ctx, l)
	}, servable...)
	return group.Wait()
}

// write runs the writers whenever this replica leads.
func (r *Replica) write(ctx context.Context) error {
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
		Confirm: func(context.Context) error { return nil }, // without an election there is no rival
	}
	if r.config.LeaderElect {
		return replica.Campaign(ctx, r.clientset.CoordinationV1(), r.config.Namespace, term, r.pipeline.Writers)
	}
	replica.Lead(ctx, term, r.pipeline.Writers)
	return nil
}
