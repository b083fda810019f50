package ipam

import (
	"cmp"
	"net/netip"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/pennant/pennant/internal/fleet"
)

// ClaimLabel is on every claim. Claims are not Leases, since the right to
// delete those could not be kept from the election's.
const ClaimLabel = "pennant.dev/address-claim"

// Claim says who holds an address.
type Claim struct {
	Address netip.Addr
	Holder  fleet.Owner
	// Pool names where the address came from, and may be empty.
	Pool string

	version string
}

// Compare puts claims in the order in which they were written. Every watch
// sees them in that order, so no later claim changes which is first.
func (c Claim) Compare(other Claim) int {
	order, _ := resourceversion.CompareResourceVersion(c.version, other.version) // 0 for one that no server wrote
	return cmp.Or(order, c.Address.Compare(other.Address))
}

var dashes = strings.NewReplacer(".", "-", ":", "-")

func claimName(address netip.Addr) string {
	return "address-" + dashes.Replace(address.StringExpanded())
}

// Object returns the claim as it is stored.
func (c Claim) Object(namespace string) *corev1.ConfigMap {
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: claimName(c.Address), ResourceVersion: c.version,
			Labels: map[string]string{ClaimLabel: "true", "app.kubernetes.io/managed-by": "pennant"},
		},
		Data: map[string]string{
			"address": c.Address.String(), "pool": c.Pool,
			"apiVersion": c.Holder.APIVersion, "kind": c.Holder.Kind,
			"namespace": c.Holder.Namespace, "name": c.Holder.Name, "uid": string(c.Holder.UID),
		},
	}
}

// claimOf reads a stored claim. A copy under another name excludes nobody, and so is none.
func claimOf(object *corev1.ConfigMap) (Claim, bool) {
	data := object.Data
	address, err := ParseAddress(data["address"])
	return Claim{
		Address: address, Pool: data["pool"], version: object.ResourceVersion,
		Holder: fleet.Owner{
			APIVersion: data["apiVersion"], Kind: data["kind"],
			Namespace: data["namespace"], Name: data["name"], UID: types.UID(data["uid"]),
		},
	}, err == nil && object.Name == claimName(address)
}
