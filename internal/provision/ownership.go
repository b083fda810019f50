package provision

import (
	"cmp"
	"maps"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pennant/pennant/internal/fleet"
)

// The labels of a fleet's objects and Pods.
const (
	// OwnerKindLabel holds the owner's kind, in lower case.
	OwnerKindLabel = "pennant.dev/owner-kind"
	// OwnerNameLabel holds the owner's name. One that is too long for a label is
	// shortened, and given whole in an annotation with the same key.
	OwnerNameLabel = "pennant.dev/owner-name"

	// At a site, these two stand in for an owner reference.
	ownerNamespaceLabel = "pennant.dev/owner-namespace"
	ownerUIDLabel       = "pennant.dev/owner-uid"
	// roleLabel tells a site's relays from its Envoys.
	roleLabel = "app"
)

// placeAnnotation holds the name under which an object was made, if its kind does not settle that.
// It tells the object from a user's copy, which has the same labels.
const placeAnnotation = "pennant.dev/made-as"

func place(namespace, name string) string { return strings.TrimPrefix(namespace+"/"+name, "/") }

// FleetOf returns the fleet whose labels an object or Pod bears.
func FleetOf(object metav1.Object) (fleet.ID, bool) {
	labels := object.GetLabels()
	id := fleet.ID{Kind: labels[OwnerKindLabel], Namespace: cmp.Or(labels[ownerNamespaceLabel], object.GetNamespace()), Name: labels[OwnerNameLabel]}
	if whole := object.GetAnnotations()[OwnerNameLabel]; whole != "" && LabelValue(whole) == id.Name {
		id.Name = whole
	}
	if id.Kind == "" || id.Name == "" {
		return fleet.ID{}, false
	}
	return id, true
}

// BelongsTo reports whether an object is marked as this very owner's, and not
// as that of an earlier one of the same name.
func BelongsTo(object metav1.Object, owner fleet.Owner) bool {
	if id, _ := FleetOf(object); id != owner.ID() {
		return false
	}
	if uid, sited := object.GetLabels()[ownerUIDLabel]; sited {
		return uid == string(owner.UID)
	}
	controller := metav1.GetControllerOfNoCopy(object)
	return controller != nil && controller.UID == owner.UID
}

// provisioned reports whether an object was made for the owner that its labels
// name, or an earlier one. A copy was not, and one that was orphaned on purpose no longer counts.
func provisioned(object metav1.Object, naming Naming) bool {
	if _, sited := object.GetLabels()[ownerUIDLabel]; sited {
		return madeAtSite(object)
	}
	id, _ := FleetOf(object)
	controller := metav1.GetControllerOfNoCopy(object)
	return controller != nil && strings.EqualFold(controller.Kind, id.Kind) && controller.Name == id.Name &&
		object.GetNamespace() == id.Namespace && (object.GetName() == naming.Of(id.Name) || isInPlace(object))
}

func madeAtSite(object metav1.Object) bool {
	_, sited := object.GetLabels()[ownerUIDLabel]
	return sited && isInPlace(object)
}

func isInPlace(object metav1.Object) bool {
	return object.GetAnnotations()[placeAnnotation] == place(object.GetNamespace(), object.GetName())
}

// selector picks the Pods of a role. A workload's can never change.
func (p *plan) selector(role role) map[string]string {
	if p.Site == nil {
		return map[string]string{OwnerKindLabel: p.Owner.ID().Kind, OwnerNameLabel: LabelValue(p.Owner.Name)}
	}
	labels := siteLabels(p.Owner)
	labels[roleLabel] = p.name(part{role, serviceKind})
	return labels
}

func (p *plan) labels(role role) map[string]string {
	labels := map[string]string{"app.kubernetes.io/managed-by": "pennant"}
	if p.Site != nil {
		maps.Copy(labels, p.Site.Labels)
	}
	maps.Copy(labels, p.selector(role))
	return labels
}

func siteLabels(owner fleet.Owner) map[string]string {
	return map[string]string{
		OwnerKindLabel: owner.ID().Kind, OwnerNameLabel: LabelValue(owner.Name),
		ownerNamespaceLabel: owner.Namespace, ownerUIDLabel: string(owner.UID),
	}
}

func ownerAnnotations(id fleet.ID) map[string]string {
	if LabelValue(id.Name) == id.Name {
		return nil
	}
	return map[string]string{OwnerNameLabel: id.Name}
}
