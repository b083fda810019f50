package frontend

import (
	"context"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/census"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/internal/webhook"
	"github.com/pennant/pennant/xds"
)

// Settings are what the command line says about translation.
type Settings struct {
	Backends  endpoints.Policy
	Provision provision.Options
	// ImageRolloutBatch is how many fleets try a new default image at once. Zero is the usual number.
	ImageRolloutBatch int
	// AdminNamespaces, if any, alone may hold the kinds that reach across namespaces.
	AdminNamespaces []string
	// PeerGrace is how long a peer's endpoints outlast its API server, and MeshCertificateLifetime
	// is that of a mesh's leaves. Zero is the default.
	PeerGrace, MeshCertificateLifetime time.Duration
	// WebhookAddress is where Pods reach the webhooks' server, if it runs.
	WebhookAddress string
	// LocalPort, if set, moves every listener to a port of 127.0.0.1. It must
	// give the same answer for as long as the fleet exists.
	LocalPort func(fleet.ID, model.Protocol, uint16) (uint16, error)
}

// Options connect a pipeline to its surroundings.
type Options struct {
	Settings
	Log *slog.Logger
	// Cache receives the snapshots.
	Cache *xds.Cache

	// These four are unset offline, where objects come by Sources.Put and no writer runs.
	REST            *rest.Config
	Client          client.WithWatch
	Authority       *pki.Authority
	AuthoritySecret Name

	// These, if set, are called in the graph's passes.
	OnFleet   func(id fleet.ID, exists bool)
	OnVerdict func(source.Object, Verdict)
	OnOutlook func(id fleet.ID, outlook provision.Outlook, exists bool)
}

// Verdict is what translation found wrong with an object's spec.
type Verdict struct {
	Faults, Warnings []status.Fault // the worst first
	Unsupported      []pennantv1.UnsupportedField
	// Fallback says why the last good configuration is served in place of the spec, if it is.
	Fallback status.Fault
}

// Pipeline is the graph of some front ends, with its inputs and its writers.
type Pipeline struct {
	Graph   *graph.Graph
	Sources *source.Set
	Proxies *census.Proxies
	Roster  *Roster
	Feeds   peer.Feeds // what relays may read
	Writers []replica.Writer
	Hooks   *webhook.Hooks // nil unless a front end has some
	// Runners feed the graph on every replica, until their context ends.
	Runners []func(context.Context)
	// StatusLags are those of the status writers, by kind in lower case.
	StatusLags map[string][]*status.Lag
	// Credentials are the Secrets that the provisioners keep renewed.
	Credentials []*graph.Collection[Name, *corev1.Secret]
}

// NewPipeline has each front end declare itself. It starts nothing.
func NewPipeline(frontEnds []FrontEnd, options Options) *Pipeline {
	g := graph.New()
	p := &Pipeline{Graph: g, Sources: source.NewSet(g, options.Client), Proxies: census.New(g), Roster: newRoster(), StatusLags: map[string][]*status.Lag{}}
	common := &shared{pipeline: p, options: options, images: newImages(p, options.ImageRolloutBatch)}
	for _, frontEnd := range frontEnds {
		frontEnd.Declare(&Builder{shared: common, frontEnd: frontEnd.Name, owners: frontEnd.Owners})
	}
	for _, fn := range common.finally {
		fn()
	}
	return p
}

// NewScheme returns Kubernetes' own kinds and those of the front ends.
func NewScheme(frontEnds []FrontEnd) (*runtime.Scheme, error) {
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme)
	for _, frontEnd := range frontEnds {
		builder.Register(frontEnd.AddToScheme)
	}
	scheme := runtime.NewScheme()
	return scheme, builder.AddToScheme(scheme)
}
