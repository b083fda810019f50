package webhook

import (
	"bytes"
	"context"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// ConfigurationName returns the name of the chart's two configurations of webhooks.
func ConfigurationName(namespace string) string { return "pennant." + namespace }

// Registration is what the API server knows of the webhooks. Each has its one key while they are
// installed, and says why the API server cannot call them, if it cannot.
type Registration struct {
	Injection, Membership *graph.Collection[types.NamespacedName, status.Fault]
	// Writers keep the CA in them.
	Writers []replica.Writer
}

// Register follows the configurations of the installation whose CA is in a Secret.
func Register(sources *source.Set, authority types.NamespacedName) (reg Registration) {
	secrets := source.Objects(sources, &corev1.Secret{}, source.Filter{Only: authority})
	root := func(r *graph.Reader) []byte {
		if secret, exists := secrets.Get(r, authority); exists {
			return secret.Data[corev1.TLSCertKey]
		}
		return nil
	}
	only := source.Filter{Only: types.NamespacedName{Name: ConfigurationName(authority.Namespace)}}
	reg.Injection = keepTrusting(&reg, source.Objects(sources, &registrationv1.MutatingWebhookConfiguration{}, only), root,
		func(c *registrationv1.MutatingWebhookConfiguration) (bundles []*[]byte) {
			for i := range c.Webhooks {
				bundles = append(bundles, &c.Webhooks[i].ClientConfig.CABundle)
			}
			return bundles
		})
	reg.Membership = keepTrusting(&reg, source.Objects(sources, &registrationv1.ValidatingWebhookConfiguration{}, only), root,
		func(c *registrationv1.ValidatingWebhookConfiguration) (bundles []*[]byte) {
			for i := range c.Webhooks {
				bundles = append(bundles, &c.Webhooks[i].ClientConfig.CABundle)
			}
			return bundles
		})
	return reg
}

func keepTrusting[T source.Object](
	reg *Registration, configurations *graph.Collection[types.NamespacedName, T], root func(*graph.Reader) []byte, bundlesOf func(T) []*[]byte,
) *graph.Collection[types.NamespacedName, status.Fault] {
	type change struct{ before, after T }
	changes := graph.Map(configurations, graph.Never, func(r *graph.Reader, _ types.NamespacedName, live T) (_ change, differs bool) {
		wanted, ca := live.DeepCopyObject().(T), root(r)
		for _, bundle := range bundlesOf(wanted) {
			differs, *bundle = differs || !bytes.Equal(*bundle, ca), ca
		}
		return change{live, wanted}, differs && ca != nil
	})
	reg.Writers = append(reg.Writers, replica.Each(changes, 1, func(ctx context.Context, c client.Client, _ types.NamespacedName, ch change) error {
		return c.Patch(ctx, ch.after.DeepCopyObject().(T), client.StrategicMergeFrom(ch.before))
	}))
	return graph.Map(configurations, graph.Same, func(r *graph.Reader, name types.NamespacedName, _ T) (status.Fault, bool) {
		if _, differs := changes.Get(r, name); differs {
			return status.Faultf(status.ReasonPending, "the webhooks of %s do not have Pennant's CA yet", name.Name), true
		}
		return status.Fault{}, true
	})
}
