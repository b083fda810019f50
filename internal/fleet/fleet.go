// Package fleet names fleets: the sets of proxies that get the same snapshot.
package fleet

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// ID names a fleet after the object that owns it.
type ID struct {
	Kind      string // in lower case
	Namespace string
	Name      string
}

// Parse reads the form that [ID.String] writes. The kind may be in any case.
func Parse(text string) (ID, error) {
	parts := strings.Split(text, "/")
	if len(parts) != 3 || slices.Contains(parts, "") {
		return ID{}, fmt.Errorf("%q is not a fleet: write KIND/NAMESPACE/NAME, such as loadbalancer/default/web", text)
	}
	return ID{Kind: strings.ToLower(parts[0]), Namespace: parts[1], Name: parts[2]}, nil
}

func (id ID) String() string { return id.Kind + "/" + id.Namespace + "/" + id.Name }

// Owner is the object that a fleet belongs to.
type Owner struct {
	APIVersion string
	Kind       string
	Namespace  string
	Name       string
	UID        types.UID
}

// ID returns the ID of the owner's fleet.
func (o Owner) ID() ID {
	return ID{Kind: strings.ToLower(o.Kind), Namespace: o.Namespace, Name: o.Name}
}

// Child returns the metadata of an object beside the owner, which goes when that does.
func (o Owner) Child(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: o.Namespace, Name: name, OwnerReferences: []metav1.OwnerReference{{
		APIVersion: o.APIVersion, Kind: o.Kind, Name: o.Name, UID: o.UID, Controller: new(true),
	}}}
}
