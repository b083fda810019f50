package provision

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pennant/pennant/internal/fleet"
)

// The labels of a fleet's objects and Pods.
const (
	// OwnerKindLabel holds the owner's kind, in lower case.
	OwnerKindLabel = "pennant.dev/owner-kind"
	// OwnerNameLabel holds the owner's name. One that is too long for a label is
	// shortened, and given whole in an annotation with the same key.
	OwnerNameLabel = "pennant.dev/owner-name"
)

const (
	maxLabel     = validation.DNS1035LabelMaxLength
	digestLength = 16
)

// Name returns the name of a fleet's Deployment, Service, ConfigMap, Secret and
// disruption budget. Only the owner's name decides it.
func Name(owner fleet.Owner) string {
	if name := owner.Name + "-envoy"; len(validation.IsDNS1035Label(name)) == 0 {
		return name
	}
	// This form ends in a hexadecimal digit, so it is never another owner's plain one.
	return shorten("envoy-"+strings.ReplaceAll(owner.Name, ".", "-"), "-", owner.Name)
}

// FleetOf returns the fleet whose labels an object or Pod bears.
func FleetOf(object metav1.Object) (fleet.ID, bool) {
	labels := object.GetLabels()
	id := fleet.ID{Kind: labels[OwnerKindLabel], Namespace: object.GetNamespace(), Name: labels[OwnerNameLabel]}
	if whole := object.GetAnnotations()[OwnerNameLabel]; whole != "" && nameLabel(whole) == id.Name {
		id.Name = whole
	}
	if id.Kind == "" || id.Name == "" {
		return fleet.ID{}, false
	}
	return id, true
}

func childKey(id fleet.ID) types.NamespacedName {
	return types.NamespacedName{Namespace: id.Namespace, Name: Name(fleet.Owner{Name: id.Name})}
}

// selector picks a fleet's Pods. A Deployment's can never change.
func selector(id fleet.ID) map[string]string {
	return map[string]string{OwnerKindLabel: id.Kind, OwnerNameLabel: nameLabel(id.Name)}
}

func ownerLabels(id fleet.ID) map[string]string {
	labels := selector(id)
	labels["app.kubernetes.io/managed-by"] = "pennant"
	return labels
}

func ownerAnnotations(id fleet.ID) map[string]string {
	if nameLabel(id.Name) == id.Name {
		return nil
	}
	return map[string]string{OwnerNameLabel: id.Name}
}

func nameLabel(name string) string {
	if len(name) <= maxLabel {
		return name
	}
	return shorten(name, "_", name) // no object's name has an underscore
}

func shorten(text, separator, whole string) string {
	return text[:min(len(text), maxLabel-len(separator)-digestLength)] + separator + digest([]byte(whole))
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])[:digestLength]
}
