package routing

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// ReasonInvalidBundle is that of a ConfigMap or Secret that has no usable authorities.
const ReasonInvalidBundle = "InvalidCABundle"

const bundleKey = "ca.crt"

// BundleRef names a ConfigMap or a Secret that holds the certificates of authorities.
type BundleRef struct {
	frontend.Name
	InSecret bool
}

func (ref BundleRef) String() string {
	if ref.InSecret {
		return "Secret " + ref.Name.String()
	}
	return "ConfigMap " + ref.Name.String()
}

// Bundle is certificates as PEM, or why there are none.
type Bundle struct {
	PEM   string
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
			return bundleIn(r, secrets, ref, status.ReasonSecretNotFound, func(s *corev1.Secret) []byte { return s.Data[bundleKey] }), true
		}
		return bundleIn(r, configMaps, ref, status.ReasonConfigMapNotFound, func(c *corev1.ConfigMap) []byte {
			return append([]byte(c.Data[bundleKey]), c.BinaryData[bundleKey]...) // a key is in only one of them
		}), true
	})
}

func bundleIn[T any](r *graph.Reader, objects *graph.Collection[frontend.Name, T], ref BundleRef, missing string, text func(T) []byte) Bundle {
	object, exists := objects.Get(r, ref.Name)
	if !exists {
		return Bundle{Fault: status.Faultf(missing, "%s does not exist", ref)}
	}
	clean, err := envoy.CleanAuthorities(text(object))
	if err != nil {
		return Bundle{Fault: status.Faultf(ReasonInvalidBundle, "%s: %s: %v", ref, bundleKey, err)}
	}
	return Bundle{PEM: string(clean)}
}

// ServeAuthorities turns bundles into secrets.
func ServeAuthorities(bundles *graph.Collection[SecretKey, string]) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	return graph.FlatMap(bundles, frontend.Resource.Equal, func(_ *graph.Reader, key SecretKey, pem string) map[frontend.ResourceKey]frontend.Resource {
		secret, err := envoy.Authorities(key.Name, []byte(pem))
		return built{}.add(key.Fleet, snapshot.Ref{Type: snapshot.Secret, Name: key.Name}, secret, err)
	})
}
