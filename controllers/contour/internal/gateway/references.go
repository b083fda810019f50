package gateway

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

const reasonRefNotPermitted = string(gatewayv1.RouteReasonRefNotPermitted)

// references looks up what objects name.
type references struct {
	services   *endpoints.Catalogue
	namespaces *graph.Collection[string, labels.Set]
	grants     *graph.Collection[grant, struct{}]
}

// referrer is the objects of one kind of Gateway API in one namespace.
type referrer struct{ kind, namespace string }

// grant lets a referrer name an object of the core group, or with no name, any of the kind.
type grant struct {
	from   referrer
	kind   string
	target frontend.Name
}

func newReferences(b *frontend.Builder) references {
	return references{
		services: b.Endpoints(),
		namespaces: graph.FlatMap(frontend.Watch(b, &corev1.Namespace{}), maps.Equal,
			func(_ *graph.Reader, name frontend.Name, namespace *corev1.Namespace) map[string]labels.Set {
				return map[string]labels.Set{name.Name: namespace.Labels}
			}),
		grants: graph.Distinct(frontend.Watch(b, &gatewayv1.ReferenceGrant{}), grantsIn),
	}
}

func grantsIn(name frontend.Name, object *gatewayv1.ReferenceGrant) (grants []grant) {
	for _, from := range object.Spec.From {
		for _, to := range object.Spec.To {
			if from.Group == gatewayv1.GroupName && to.Group == corev1.GroupName {
				target := frontend.Name{Namespace: name.Namespace, Name: string(ptr.Deref(to.Name, ""))}
				grants = append(grants, grant{referrer{string(from.Kind), string(from.Namespace)}, string(to.Kind), target})
			}
		}
	}
	return grants
}

// permit returns the object that a reference names. Its fault never says whether that exists.
func (refs references) permit(r *graph.Reader, from referrer, kind string, namespace *gatewayv1.Namespace, name gatewayv1.ObjectName) (frontend.Name, status.Fault) {
	target := nameIn(from.namespace, namespace, name)
	granted := func(target frontend.Name) bool {
		_, granted := refs.grants.Get(r, grant{from, kind, target})
		return granted
	}
	if target.Namespace == from.namespace || granted(frontend.Name{Namespace: target.Namespace}) || granted(target) {
		return target, status.Fault{}
	}
	return target, status.Faultf(reasonRefNotPermitted, "no ReferenceGrant lets a %s of namespace %s refer to %s %s", from.kind, from.namespace, kind, target)
}

func nameIn(home string, namespace *gatewayv1.Namespace, name gatewayv1.ObjectName) frontend.Name {
	return frontend.Name{Namespace: string(ptr.Deref(namespace, gatewayv1.Namespace(home))), Name: string(name)}
}

// certificate returns the Secret that a reference may use.
func (refs references) certificate(r *graph.Reader, from referrer, ref gatewayv1.SecretObjectReference) (frontend.Name, status.Fault) {
	if ptr.Deref(ref.Group, "") != corev1.GroupName || ptr.Deref(ref.Kind, "Secret") != "Secret" {
		return frontend.Name{}, status.Faultf(status.ReasonInvalidSecret, "only a Secret can hold a certificate")
	}
	return refs.permit(r, from, "Secret", ref.Namespace, ref.Name)
}

// admission says from which namespaces a parent or a listener takes objects.
type admission struct {
	home     string
	from     gatewayv1.FromNamespaces
	selector *metav1.LabelSelector
}

// admits lets a selector that is missing or malformed take nothing.
func (refs references) admits(r *graph.Reader, a admission, namespace string) bool {
	if a.from != gatewayv1.NamespacesFromSelector {
		return a.from == gatewayv1.NamespacesFromAll || a.from == gatewayv1.NamespacesFromSame && namespace == a.home
	}
	selector, err := metav1.LabelSelectorAsSelector(a.selector)
	stored, _ := refs.namespaces.Get(r, namespace)
	// Files need not have the Namespace, nor the label that an API server adds.
	return err == nil && selector.Matches(labels.Merge(stored, labels.Set{corev1.LabelMetadataName: namespace}))
}
