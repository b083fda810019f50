// Package identity keeps the certificates of meshes. The leader issues them into
// Secrets, from which every replica serves the same bytes.
package identity

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"strings"
	"sync"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	cmmeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// DefaultLifetime is that of a leaf, which is renewed at half of it.
const DefaultLifetime = 24 * time.Hour

// LeastLifetime leaves time to renew, although a certificate counts whole seconds.
const LeastLifetime = 4 * time.Second

const (
	// leafLabel marks the Secret of a leaf, and says what signed it.
	leafLabel         = "pennant.dev/mesh-leaf"
	builtIn, external = "built-in", "cert-manager"

	uriAnnotation   = "pennant.dev/identity"
	termsAnnotation = "pennant.dev/applied"
	renewAnnotation = "pennant.dev/renew-at"
)

// Mesh says what signs a mesh's certificates: its own CA, unless it has an issuer.
type Mesh struct {
	Owner  fleet.Owner
	Domain string
	Issuer cmmeta.IssuerReference
	Labels map[string]string
}

func (m Mesh) isBuiltIn() bool { return m.Issuer.Name == "" }

func (m Mesh) caName() types.NamespacedName {
	return types.NamespacedName{Namespace: m.Owner.Namespace, Name: m.Owner.Name + "-ca"}
}

// owns also takes one that was restored from a backup without its owner reference.
func (m Mesh) owns(object metav1.Object) bool {
	id, _ := provision.FleetOf(object)
	controller := metav1.GetControllerOfNoCopy(object)
	return id.Kind == m.Owner.ID().Kind && id.Name == provision.LabelValue(m.Owner.Name) && (controller == nil || controller.UID == m.Owner.UID)
}

func (m Mesh) child(name types.NamespacedName) metav1.ObjectMeta {
	labels := map[string]string{provision.OwnerKindLabel: m.Owner.ID().Kind, provision.OwnerNameLabel: provision.LabelValue(m.Owner.Name)}
	maps.Copy(labels, m.Labels)
	child := m.Owner.Child(name.Name)
	child.Labels = labels
	return child
}

// Holder is one identity in one mesh.
type Holder struct {
	Mesh               types.NamespacedName
	Namespace, Account string
}

// URI returns the identity in a trust domain.
func (h Holder) URI(domain string) *url.URL {
	return &url.URL{Scheme: "spiffe", Host: domain, Path: "/ns/" + h.Namespace + "/sa/" + h.Account}
}

func (h Holder) secret() types.NamespacedName {
	return types.NamespacedName{Namespace: h.Mesh.Namespace, Name: fmt.Sprintf("%.200s-leaf-%s", strings.ReplaceAll(h.Mesh.Name, ".", "-"), envoy.Digest(h))}
}

// Leaf is a holder's certificate.
type Leaf struct {
	// Secret has the same name for each holder of a mesh.
	Secret *snapshot.Resource
	// These are PEM.
	Root       string
	Chain, Key []byte
	owner      types.UID
}

// Issuer keeps some meshes' CAs and leaves.
type Issuer struct {
	lifetime time.Duration
	secrets  *graph.Collection[types.NamespacedName, *corev1.Secret]
	requests *graph.Collection[types.NamespacedName, *certmanagerv1.CertificateRequest]
	served   *graph.Collection[struct{}, struct{}]
	leaves   *graph.Collection[types.NamespacedName, Leaf]
	// setbacks, by Secret, are known only to the leader, which alone writes status.
	setbacks graph.Input[types.NamespacedName, status.Fault]

	authorities replica.Backlog[types.NamespacedName, authorityTask]
	tasks       replica.Backlog[types.NamespacedName, leafTask]
}

// NewIssuer reads the Secrets and requests that have owner labels. served has its key while cert-manager is installed.
func NewIssuer(
	g *graph.Graph, secrets *graph.Collection[types.NamespacedName, *corev1.Secret],
	requests *graph.Collection[types.NamespacedName, *certmanagerv1.CertificateRequest], served *graph.Collection[struct{}, struct{}], lifetime time.Duration,
) *Issuer {
	leaves := graph.Map(secrets, graph.Never, func(_ *graph.Reader, _ types.NamespacedName, secret *corev1.Secret) (Leaf, bool) {
		owner := metav1.GetControllerOfNoCopy(secret)
		if secret.Labels[leafLabel] == "" || owner == nil {
			return Leaf{}, false
		}
		encoded, err := envoy.Certificate(Secrets(types.NamespacedName{Namespace: secret.Namespace, Name: owner.Name}).Certificate, secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
		root, noRoot := envoy.CleanAuthorities(secret.Data[pki.CAKey])
		return Leaf{encoded, string(root), secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey], owner.UID}, err == nil && noRoot == nil
	})
	return &Issuer{
		lifetime: cmp.Or(lifetime, DefaultLifetime), secrets: secrets, requests: requests, served: served, leaves: leaves,
		setbacks: graph.NewInput[types.NamespacedName](g, graph.Same[status.Fault]),
	}
}

// HasCertManager says whether its CRDs are installed.
func (i *Issuer) HasCertManager(r *graph.Reader) bool {
	_, served := i.served.Get(r, struct{}{})
	return served
}

// Leaf returns a holder's certificate, once it has one from this very Mesh.
func (i *Issuer) Leaf(r *graph.Reader, h Holder, mesh types.UID) (Leaf, bool) {
	if leaf, exists := i.leaves.Get(r, h.secret()); exists && leaf.owner == mesh {
		return leaf, true
	}
	return Leaf{}, false
}

// Keep says which meshes and holders there are, and returns why a holder lacks a certificate or cannot renew it.
func (i *Issuer) Keep(meshes *graph.Collection[types.NamespacedName, Mesh], holders *graph.Collection[Holder, struct{}]) *graph.Collection[Holder, status.Fault] {
	graph.Watch(graph.Map(meshes, graph.Never, func(r *graph.Reader, _ types.NamespacedName, m Mesh) (authorityTask, bool) {
		i.secrets.Get(r, m.caName()) // so that a change of it is noticed
		return authorityTask{m}, m.isBuiltIn()
	}), i.authorities.Update)

	wanted := graph.FlatMap(holders, graph.Never, func(r *graph.Reader, h Holder, _ struct{}) map[types.NamespacedName]leafTask {
		m, exists := meshes.Get(r, h.Mesh)
		if !exists {
			return nil
		}
		t := leafTask{mesh: m, uri: h.URI(m.Domain)}
		t.live, _ = i.secrets.Get(r, h.secret())
		_, t.usable = i.Leaf(r, h, m.Owner.UID)
		if m.isBuiltIn() {
			t.ca, _ = i.secrets.Get(r, m.caName())
		} else {
			t.request, _ = i.requests.Get(r, h.secret())
		}
		return map[types.NamespacedName]leafTask{h.secret(): t}
	})
	strays := graph.Map(i.secrets, graph.Never, func(r *graph.Reader, name types.NamespacedName, secret *corev1.Secret) (leafTask, bool) {
		if secret.Labels[leafLabel] == "" {
			return leafTask{}, false
		}
		_, isWanted := wanted.Get(r, name)
		return leafTask{live: secret}, !isWanted
	})
	graph.Watch(graph.Join(wanted, strays), i.tasks.Update)

	return graph.Map(holders, graph.Same, func(r *graph.Reader, h Holder, _ struct{}) (status.Fault, bool) {
		m, exists := meshes.Get(r, h.Mesh)
		ofCA, _ := i.setbacks.Get(r, m.caName())
		ofLeaf, _ := i.setbacks.Get(r, h.secret())
		fault := cmp.Or(ofCA, ofLeaf)
		if _, issued := i.Leaf(r, h, m.Owner.UID); !issued {
			fault = cmp.Or(fault, status.Faultf(status.ReasonPending, "%s has no certificate yet", h.URI(m.Domain)))
		}
		return fault, exists && fault.Exists()
	})
}

// Write is a [replica.Writer].
func (i *Issuer) Write(ctx context.Context, term replica.Term) {
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() {
		known := map[types.NamespacedName]knownCA{}
		i.authorities.Work(ctx, term.Log, 1, func(ctx context.Context, name types.NamespacedName, t authorityTask, present bool) (time.Duration, error) {
			if name = (types.NamespacedName{Namespace: name.Namespace, Name: name.Name + "-ca"}); !present {
				delete(known, name)
				return i.note(name, outcome{})
			}
			return i.note(name, t.write(ctx, term.Client, known))
		})
	})
	w := leafWriter{Client: term.Client, lifetime: i.lifetime, pending: map[types.NamespacedName]pending{}}
	i.tasks.Work(ctx, term.Log, 1, func(ctx context.Context, name types.NamespacedName, t leafTask, present bool) (time.Duration, error) {
		if !present {
			return i.note(name, w.abandon(ctx, name))
		}
		return i.note(name, w.write(ctx, name, t))
	})
}

// outcome is that of one attempt.
type outcome struct {
	again time.Duration
	fault status.Fault
	err   error
}

func (i *Issuer) note(secret types.NamespacedName, o outcome) (time.Duration, error) {
	if o.err = client.IgnoreAlreadyExists(o.err); replica.UnlessOutdated(o.err) != nil {
		o.fault = status.Faultf("WriteFailed", "Secret %s: %v", secret, o.err)
	}
	if o.fault.Exists() {
		i.setbacks.Set(secret, o.fault)
	} else {
		i.setbacks.Delete(secret)
	}
	// Timers stand still while a machine sleeps.
	return min(o.again, time.Hour), o.err
}
