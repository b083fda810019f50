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

// ReasonInvalidBundle is that of a ConfigMap or Secret that has no usable authorities.
const ReasonInvalidBundle = "InvalidCABundle"

// BundleRef names an entry of a ConfigMap or a Secret.
type BundleRef struct {
	frontend.Name
	InSecret bool
	Holds    Holds
	Key      string // if it has no fixed one
}

// Holds is what a bundle has.
type Holds uint8

// The values of Holds.
const (
	Authorities Holds = iota
	Revocations
	KeySet
)

func (ref BundleRef) key() string {
	return [...]string{Authorities: "ca.crt", Revocations: "crl.pem", KeySet: ref.Key}[ref.Holds]
}

var cleaners = [...]func([]byte) ([]byte, error){Authorities: envoy.CleanAuthorities, Revocations: envoy.CleanRevocations, KeySet: envoy.CleanKeySet}

func (ref BundleRef) String() string {
	if ref.InSecret {
		return "Secret " + ref.Name.String()
	}
	return "ConfigMap " + ref.Name.String()
}

// Bundle is what Envoy is given of an entry, or why it cannot be.
type Bundle struct {
	Text  string
	Fault status.Fault
}

// Bundles reads the wanted ConfigMaps and Secrets. Look them up with Need.
func Bundles(b *frontend.Builder, wanted *graph.Collection[BundleRef, struct{}]) *graph.Collection[BundleRef, Bundle] {
	names := func(inSecret bool) *graph.Collection[frontend.Name, struct{}] {
		return graph.Distinct(wanted, func(ref BundleRef, _ struct{}) []frontend.Name {
			if ref.InSecret != inSecret {
				return nil
			}
			return []frontend.Name{ref.Name}
		})
	}
	configMaps, secrets := b.ConfigMaps(names(false)), b.Secrets(names(true))
	return graph.Map(wanted, graph.Same, func(r *graph.Reader, ref BundleRef, _ struct{}) (Bundle, bool) {
		if ref.InSecret {
			return bundleIn(r, secrets, ref, status.ReasonSecretNotFound, func(s *corev1.Secret) []byte { return s.Data[ref.key()] }), true
		}
		return bundleIn(r, configMaps, ref, status.ReasonConfigMapNotFound, func(c *corev1.ConfigMap) []byte {
			return append([]byte(c.Data[ref.key()]), c.BinaryData[ref.key()]...) // a key is in only one of them
		}), true
	})
}

func bundleIn[T any](r *graph.Reader, objects *graph.Collection[frontend.Name, T], ref BundleRef, missing string, text func(T) []byte) Bundle {
	object, exists := objects.Get(r, ref.Name)
	if !exists {
		return Bundle{Fault: status.Faultf(missing, "%s does not exist", ref)}
	}
	clean, err := cleaners[ref.Holds](text(object))
	if err != nil {
		return Bundle{Fault: status.Faultf(ReasonInvalidBundle, "%s: %s: %v", ref, ref.key(), err)}
	}
	return Bundle{Text: string(clean)}
}

// ServeAuthorities turns bundles into secrets.
func ServeAuthorities(bundles *graph.Collection[SecretKey, string]) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	return graph.FlatMap(bundles, frontend.Resource.Equal, func(_ *graph.Reader, key SecretKey, pem string) map[frontend.ResourceKey]frontend.Resource {
		secret, err := envoy.Authorities(key.Name, pem, "")
		return Built{}.Add(key.Fleet, snapshot.Ref{Type: snapshot.Secret, Name: key.Name}, secret, err)
	})
}

// Trust names the Secrets by which a peer's certificate is judged. Either may be zero.
type Trust struct {
	Authorities, Revocations frontend.Name
}

// Secret returns the name of the fleet's secret, which no Secret has, or none for no authorities.
func (t Trust) Secret() string {
	switch {
	case t.Authorities.Name == "":
		return ""
	case t.Revocations.Name == "":
		return t.Authorities.String() + "/ca"
	}
	return t.Authorities.String() + "/" + t.Revocations.String() + "/ca"
}

type trustUse struct {
	fleet fleet.ID
	Trust
}

func trusting(id fleet.ID, t Trust) []trustUse {
	if t.Secret() == "" {
		return nil
	}
	return []trustUse{{id, t}}
}

func usedTrusts(
	secured *graph.Collection[HostKey, TLS], upstreams *graph.Collection[Use, struct{}],
	usedPools *graph.Collection[held, struct{}], pools *graph.Collection[frontend.Name, Pool],
) *graph.Collection[trustUse, struct{}] {
	ofPools := graph.Map(usedPools, graph.Same, func(r *graph.Reader, h held, _ struct{}) (Trust, bool) {
		pool, exists := pools.Get(r, h.name)
		return pool.Tuning.Verify.Trust, exists
	})
	return graph.Union(graph.Union(
		graph.Distinct(secured, func(key HostKey, tls TLS) []trustUse { return trusting(key.Fleet, tls.terms().Trust) }),
		graph.Distinct(upstreams, func(u Use, _ struct{}) []trustUse { return trusting(u.Fleet, u.tuning().Verify.Trust) })),
		graph.Distinct(ofPools, func(h held, t Trust) []trustUse { return trusting(h.fleet, t) }))
}

// serveTrusts keeps the last value of one that is no longer wanted, for a host that waits for its next.
func serveTrusts(used *graph.Collection[trustUse, struct{}], bundles *graph.Collection[BundleRef, Bundle]) *resources {
	return graph.Latest(graph.FlatMap(used, frontend.Resource.Equal, func(r *graph.Reader, u trustUse, _ struct{}) map[frontend.ResourceKey]frontend.Resource {
		authorities, revocations := bundles.Need(r, BundleRef{Name: u.Authorities, InSecret: true}), Bundle{}
		if u.Revocations.Name != "" {
			revocations = bundles.Need(r, BundleRef{Name: u.Revocations, InSecret: true, Holds: Revocations})
		}
		if authorities.Text == "" || revocations.Fault.Exists() {
			return nil
		}
		secret, err := envoy.Authorities(u.Secret(), authorities.Text, revocations.Text)
		return Built{}.Add(u.fleet, snapshot.Ref{Type: snapshot.Secret, Name: u.Secret()}, secret, err)
	}))
}
