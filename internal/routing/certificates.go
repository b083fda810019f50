package routing

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// Certificates are the serving certificates in some Secrets.
type Certificates struct {
	encoded *graph.Collection[frontend.Name, frontend.Resource]
	// Apart from the content, so that a renewal reaches no host.
	faults *graph.Collection[frontend.Name, status.Fault]
}

// NewCertificates reads the wanted Secrets.
func NewCertificates(b *frontend.Builder, wanted *graph.Collection[frontend.Name, struct{}]) *Certificates {
	secrets := b.Secrets(wanted)
	encoded := graph.Map(wanted, frontend.Resource.Equal, func(r *graph.Reader, name frontend.Name, _ struct{}) (frontend.Resource, bool) {
		secret, exists := secrets.Get(r, name)
		if !exists {
			return frontend.Resource{Fault: status.Faultf(status.ReasonSecretNotFound, "Secret %s does not exist", name)}, true
		}
		return certificateIn(name, secret), true
	})
	return &Certificates{
		encoded: encoded,
		faults: graph.Map(encoded, graph.Same, func(_ *graph.Reader, _ frontend.Name, c frontend.Resource) (status.Fault, bool) {
			return c.Fault, true
		}),
	}
}

func certificateIn(name frontend.Name, secret *corev1.Secret) frontend.Resource {
	if secret.Type != corev1.SecretTypeTLS && secret.Type != corev1.SecretTypeOpaque {
		return frontend.Resource{Fault: status.Faultf(status.ReasonInvalidSecret,
			"Secret %s is of type %s, and must be of type %s or %s", name, secret.Type, corev1.SecretTypeTLS, corev1.SecretTypeOpaque)}
	}
	value, err := envoy.Certificate(name.String(), secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
	if err != nil {
		return frontend.Resource{Fault: status.Faultf(status.ReasonInvalidSecret, "Secret %s: %v", name, err)}
	}
	return frontend.Resource{Value: value}
}

// Fault says why a wanted Secret is not usable.
func (c *Certificates) Fault(r *graph.Reader, secret frontend.Name) status.Fault {
	return c.faults.Need(r, secret)
}

// held is a Secret or a pool that a fleet serves.
type held struct {
	fleet fleet.ID
	name  frontend.Name
}

func hostSecrets(secured *graph.Collection[HostKey, TLS]) *graph.Collection[held, struct{}] {
	return graph.Distinct(secured, func(key HostKey, tls TLS) []held {
		if tls.Secret.Name == "" {
			return nil
		}
		return []held{{key.Fleet, tls.Secret}}
	})
}

// of gives each fleet its own certificates.
func (c *Certificates) of(used *graph.Collection[held, struct{}]) *resources {
	// A host that waits for its next Secret keeps the last, which is no longer wanted.
	return graph.Latest(graph.FlatMap(used, frontend.Resource.Equal, func(r *graph.Reader, h held, _ struct{}) map[frontend.ResourceKey]frontend.Resource {
		ref := snapshot.Ref{Type: snapshot.Secret, Name: h.name.String()}
		return Built{{Fleet: h.fleet, Ref: ref}: {Value: c.encoded.Need(r, h.name).Value}}
	}))
}

// SecretKey names a secret of a fleet.
type SecretKey struct {
	Fleet fleet.ID
	Name  string
}

// Under gives fleets wanted certificates under other names than their own, where they are usable.
func (c *Certificates) Under(names *graph.Collection[SecretKey, frontend.Name]) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	return graph.Latest(graph.FlatMap(names, frontend.Resource.Equal, func(r *graph.Reader, key SecretKey, secret frontend.Name) map[frontend.ResourceKey]frontend.Resource {
		certificate := c.encoded.Need(r, secret).Value
		if certificate == nil {
			return nil
		}
		renamed, err := envoy.Renamed(certificate, key.Name)
		return Built{}.Add(key.Fleet, snapshot.Ref{Type: snapshot.Secret, Name: key.Name}, renamed, err)
	}))
}
