// Package controlplane runs one replica: the watches, the graph, the xDS
// server and, while it leads, the writers.
package controlplane

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/inspect"
	"github.com/pennant/pennant/internal/metrics"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/preview"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/version"
	"github.com/pennant/pennant/internal/webhook"
	"github.com/pennant/pennant/xds"
)

// DefaultNamespace holds the CA and the lease unless another is named.
const DefaultNamespace = frontend.DefaultNamespace

// Config describes a replica.
type Config struct {
	frontend.Settings
	FrontEnds   []frontend.FrontEnd
	REST        *rest.Config
	Namespace   string
	LeaderElect bool
	Insecure    bool // plain-text xDS, and so no relays and no reports from followers
	// LeaseDuration is how long a silent leader keeps the lease. Zero is the default.
	LeaseDuration time.Duration
	// PeerAddress is where the other replicas reach this one's xDS port.
	PeerAddress string
	// CALifetime and CertificateLifetime are those of new certificates. Zero is the default.
	CALifetime, CertificateLifetime time.Duration
	// RemovalGrace is how long proxies keep a removed cluster. Zero is the server's default.
	RemovalGrace time.Duration
	// DrainTime and MaxConnectionAge are those of [xds.Options].
	DrainTime, MaxConnectionAge time.Duration
	// Webhooks, if set, is where they are served.
	Webhooks net.Listener
	Log      *slog.Logger
	// OnFleet, if set, hears of each fleet that is published or removed. It must not block.
	OnFleet func(id fleet.ID, exists bool)
}

// Replica is one process of the control plane.
type Replica struct {
	// Sources lets a benchmark deliver objects as the watches do.
	Sources *source.Set
	// Inspection answers the commands that look at a running replica, wherever the caller serves it.
	Inspection *inspect.Service

	config    Config
	client    client.WithWatch
	clientset *kubernetes.Clientset
	authority *pki.Authority
	pipeline  *frontend.Pipeline
	server    *xds.Server
	ready     chan struct{}

	election   *replica.Election // nil if there is none
	reporter   *peer.Reporter
	register   *peer.Register
	wholeSince time.Time
	hearsAll   atomic.Bool // it leads, and the others have had time to report

	metrics         *metrics.Registry
	leading, cutOff atomic.Bool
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
	restConfig.Wrap(replica.Fence)

	r := &Replica{config: config, authority: pki.NewAuthority(config.Namespace, config.Log), ready: make(chan struct{})}
	r.authority.CALifetime = cmp.Or(config.CALifetime, pki.DefaultCALifetime)
	r.authority.LeafLifetime = cmp.Or(config.CertificateLifetime, pki.DefaultLeafLifetime)
	r.authority.Hosts = hostsOf(config)
	r.metrics = metrics.New(r.ready)
	restConfig.Wrap(r.metrics.Writes())
	if r.client, err = client.NewWithWatch(restConfig, client.Options{Scheme: scheme}); err != nil {
		return nil, err
	}
	if r.clientset, err = kubernetes.NewForConfig(restConfig); err != nil {
		return nil, err
	}
	cache := xds.NewCache()
	authoritySecret := frontend.Name{Namespace: config.Namespace, Name: pki.SecretName}
	options := frontend.Options{
		Settings: config.Settings, Log: config.Log, Cache: cache, OnFleet: config.OnFleet,
		REST: config.REST, Client: r.client, Authority: r.authority, AuthoritySecret: authoritySecret,
	}
	r.pipeline = frontend.NewPipeline(config.FrontEnds, options)
	r.Sources = r.pipeline.Sources
	r.pipeline.Writers = append(r.pipeline.Writers, r.authority.Maintain)
	r.authority.Observe(nil) // a watch says nothing of an object that has never existed
	graph.Watch(source.Objects(r.Sources, &corev1.Secret{}, source.Filter{Only: authoritySecret}),
		func(_ frontend.Name, secret *corev1.Secret, _ bool) { r.authority.Observe(secret) })

	if config.LeaderElect {
		r.election = replica.NewElection(r.clientset.CoordinationV1(), config.Namespace, config.PeerAddress, config.LeaseDuration)
	}
	r.reporter, r.register = peer.NewReporter(), peer.NewRegister(r.pipeline.Proxies.Hear)
	r.Inspection = inspect.NewService(r.ready)
	inspect.Live{Pipeline: r.pipeline, Cache: cache, Name: func() string { return r.reporter.Host }, Leads: r.hearsAll.Load}.AddTo(r.Inspection)
	inspect.Handle(r.Inspection, preview.Route, preview.New(config.FrontEnds, scheme, options, r.Sources).Preview)
	if r.server, err = xds.NewServer(cache, r.serverOptions()); err != nil {
		return nil, err
	}
	r.measure()
	return r, nil
}

// hostsOf returns those that API servers, agents and gRPC clients dial.
func hostsOf(config Config) []string {
	if config.WebhookAddress == "" {
		return nil
	}
	hosts := []string{"pennant." + config.Namespace + ".svc"}
	for _, address := range []string{config.WebhookAddress, config.Provision.XDSAddress} {
		if host, _, err := net.SplitHostPort(address); err == nil && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

func (r *Replica) serverOptions() xds.Options {
	c := r.config
	options := xds.Options{
		Insecure: c.Insecure, Logger: c.Log, RemovalGrace: c.RemovalGrace, DrainTime: c.DrainTime, MaxConnectionAge: c.MaxConnectionAge,
		Observer: r.metrics.Traffic(),
		// Both always hear, since either role can fall to this replica at any time.
		OnProxy: func(proxy xds.ProxyState) {
			r.pipeline.Proxies.Observe(proxy)
			r.reporter.Observe(proxy)
		},
	}
	if !c.Insecure {
		peers := &peer.Service{
			Feeds: &r.pipeline.Feeds, Register: r.register, Reporter: r.reporter,
			Own: r.authority.Own, RemovalGrace: c.RemovalGrace, Log: c.Log,
		}
		options.TLS, options.Identify, options.Methods = r.authority.ServerTLS(), pki.Identify, peers.Methods()
	}
	return options
}

// Ready is closed when the replica starts to serve xDS.
func (r *Replica) Ready() <-chan struct{} { return r.ready }

// Run serves xDS on l until ctx ends and the streams have drained. It serves and
// writes nothing until every input has synced and every snapshot is whole.
func (r *Replica) Run(ctx context.Context, l net.Listener) error {
	defer func() { _ = l.Close() }() // in case it was never served
	r.reporter.Host = peer.Name(l.Addr())
	group, ctx := errgroup.WithContext(ctx)
	// The watches and the graph outlast the server, so that a proxy has current
	// endpoints until its stream ends, and so do the reports to the leader. The
	// writers do not: the others cannot report to a replica that drains.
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
	for _, run := range r.pipeline.Runners {
		after(func() error { run(feeding); return nil })
	}
	after(func() error { return r.write(ctx) }, whole)
	after(func() error {
		serving.Lock()
		defer serving.Unlock()
		r.config.Log.Info("serving xDS", "address", l.Addr().String())
		close(r.ready)
		return r.server.Serve(ctx, l)
	}, servable...)
	if hooks := r.pipeline.Hooks; hooks != nil && r.config.Webhooks != nil {
		server := webhook.Server{Hooks: *hooks, Authority: r.authority, Client: r.client, Log: r.config.Log}
		after(func() error { return server.Serve(feeding, r.config.Webhooks) }, r.ready)
	}
	if r.election != nil && !r.config.Insecure {
		after(func() error { r.reporter.Run(feeding, r.locateLeader, r.authority.Own, r.config.Log); return nil }, r.ready)
		after(func() error { r.election.WatchContact(ctx, cutOffTime, r.setCutOff); return nil }, whole)
	}
	return group.Wait()
}
