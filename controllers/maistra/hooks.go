package maistra

import (
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	kjson "sigs.k8s.io/json"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/jsonpatch"
)

// injection goes by the graph, since those who may label a namespace may not all enrol it.
func injection(b *frontend.Builder, tenants *tenants, m membership) func(*corev1.Pod, string) (*jsonpatch.Patch, error) {
	contact := b.Contact()
	tenantOf := graph.Mirror(graph.Map(m.seats, graph.Same, func(r *graph.Reader, _ frontend.Name, s seat) (*plane, bool) {
		tenant, exists := tenants.Get(r, s.plane)
		return tenant, exists && s.isMember()
	}))
	return func(pod *corev1.Pod, authority string) (*jsonpatch.Patch, error) {
		tenant, isMember := tenantOf(frontend.Name{Name: pod.Namespace})
		if !isMember { // This replica may be behind, and a Pod that was let through would stay without its sidecar.
			return nil, fmt.Errorf("the namespace %s has the label %s, but is in no mesh at this moment; try again", pod.Namespace, injectLabel)
		}
		return inject.Injector{Settings: tenant.Settings, Contact: contact, Authority: authority}.Patch(pod)
	}
}

// guard keeps a tenant from putting sidecars into another's Pods, and from joining a mesh unasked.
func guard(request *admissionv1.AdmissionRequest) ([]authorizationv1.ResourceAttributes, error) {
	if request.Kind.Kind == "ServiceMeshMember" {
		var member maistrav1.ServiceMeshMember
		err := kjson.UnmarshalCaseSensitivePreserveInts(request.Object.Raw, &member)
		ref := member.Spec.ControlPlaneRef
		return []authorizationv1.ResourceAttributes{
			{Verb: "use", Group: maistrav1.GroupVersion.Group, Resource: "servicemeshcontrolplanes", Namespace: ref.Namespace, Name: ref.Name},
		}, err
	}
	var now, before maistrav1.ServiceMeshMemberRoll
	if err := kjson.UnmarshalCaseSensitivePreserveInts(request.Object.Raw, &now); err != nil {
		return nil, err
	}
	if request.Operation == admissionv1.Update {
		if err := kjson.UnmarshalCaseSensitivePreserveInts(request.OldObject.Raw, &before); err != nil {
			return nil, err
		}
	}
	if _, err := readRoll(&now); err != nil {
		return nil, err
	}
	return needsOf(&now.Spec, &before.Spec), nil
}

// needsOf asks nothing for what stays or goes.
func needsOf(now, before *maistrav1.ServiceMeshMemberRollSpec) (needs []authorizationv1.ResourceAttributes) {
	in := func(namespace string) authorizationv1.ResourceAttributes {
		return authorizationv1.ResourceAttributes{Verb: "update", Resource: "pods", Namespace: namespace}
	}
	for _, selector := range now.MemberSelectors {
		if !slices.ContainsFunc(before.MemberSelectors, func(old metav1.LabelSelector) bool { return equality.Semantic.DeepEqual(old, selector) }) {
			return append(needs, in(metav1.NamespaceAll))
		}
	}
	for _, name := range sets.List(sets.New(now.Members...).Delete(before.Members...)) {
		if name == "*" {
			name = metav1.NamespaceAll
		}
		needs = append(needs, in(name))
	}
	return needs
}
