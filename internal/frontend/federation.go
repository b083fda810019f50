package frontend

import (
	"cmp"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/remote"
	"github.com/pennant/pennant/internal/source"
)

// Finally has fn called once every front end has declared itself.
func (b *Builder) Finally(fn func()) { b.finally = append(b.finally, fn) }

// IsOffline says that nothing is watched, as when files are rendered or a change is previewed.
func (b *Builder) IsOffline() bool { return b.options.REST == nil }

// DefaultNamespace holds the CA and the lease unless another is named.
const DefaultNamespace = "pennant-system"

// Namespace returns Pennant's own.
func (b *Builder) Namespace() string {
	return cmp.Or(b.options.AuthoritySecret.Namespace, DefaultNamespace)
}

// Remotes returns the links to API servers. Each replica keeps its own.
func (b *Builder) Remotes() *remote.Links {
	if b.links == nil {
		b.links = remote.NewLinks(b.pipeline.Graph, remote.Options{
			Own: b.options.REST, Policy: b.options.Backends, Grace: b.options.PeerGrace, Log: b.options.Log, Dials: !b.IsOffline(),
		})
		source.Carry(b.pipeline.Sources, b.links.Sightings)
		source.Carry(b.pipeline.Sources, b.links.Exports)
		b.pipeline.Runners = append(b.pipeline.Runners, b.links.Run)
	}
	return b.links
}

// KeepCheckpoints has the leader store what it knows of some peers, and returns what is stored.
func (b *Builder) KeepCheckpoints() *remote.Checkpoints {
	checkpoints := remote.NewCheckpoints(b.Remotes(), b.Namespace(), WatchLabelled(b, &corev1.ConfigMap{}, provision.OwnerKindLabel))
	b.pipeline.Writers = append(b.pipeline.Writers, checkpoints.Write)
	return checkpoints
}

// Invite has the leader keep Secrets with which peers can read this cluster, and returns why it cannot.
func (b *Builder) Invite(wanted *graph.Collection[Name, remote.Invitation]) *graph.Collection[Name, string] {
	faults := graph.NewInput[Name](b.pipeline.Graph, graph.Same[string])
	b.pipeline.Writers = append(b.pipeline.Writers, remote.Invite(wanted, faults, b.options.REST, b.Namespace()))
	return faults.Collection
}

// Identities returns the certificates of meshes. Call it once.
func (b *Builder) Identities() *identity.Issuer {
	requests, served := source.Listed(b.pipeline.Sources, &certmanagerv1.CertificateRequest{}, source.Filter{HasLabel: provision.OwnerKindLabel})
	issuer := identity.NewIssuer(b.pipeline.Graph, WatchLabelled(b, &corev1.Secret{}, provision.OwnerKindLabel), requests, served, b.options.MeshCertificateLifetime)
	b.pipeline.Writers = append(b.pipeline.Writers, issuer.Write)
	return issuer
}

// Certify says who needs a certificate from a mesh.
func (b *Builder) Certify(holders *graph.Collection[identity.Holder, struct{}]) {
	if b.holders != nil {
		holders = graph.Union(b.holders, holders)
	}
	b.holders = holders
}

// Holders returns what every front end has passed to [Builder.Certify]. Call it only in [Builder.Finally].
func (b *Builder) Holders() *graph.Collection[identity.Holder, struct{}] { return b.holders }

// Own keeps a kind idle under another installation's CRD, as [Report] does.
func Own[T source.Object](b *Builder, example T) *graph.Collection[Name, T] {
	source.RequireOwnCRD[T](b.pipeline.Sources)
	return Watch(b, example)
}
