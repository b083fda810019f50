package pki

import (
	"crypto/sha256"
	"crypto/x509"
	"fmt"
	"net/url"
	"strings"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/xds"
)

// Every leaf has one URI, pennant://ROLE/KIND/NAMESPACE/NAME?uid=UID, and is
// good for that role alone. A replica's ends with its role.
const (
	uriScheme = "pennant"
	uriUID    = "uid"
)

type role string

const (
	roleFleet   role = "fleet"
	roleRelay   role = "relay"
	roleReplica role = "replica"
)

func nameOf(r role, owner fleet.Owner) []*url.URL {
	return []*url.URL{{
		Scheme: uriScheme, Host: string(r), Path: "/" + owner.ID().String(),
		RawQuery: url.Values{uriUID: {string(owner.UID)}}.Encode(),
	}}
}

// RelayName returns the name that proxies verify when they dial the owner's
// relays. It is a digest, since an object's name need not fit a DNS name.
func RelayName(owner fleet.Owner) string {
	digest := sha256.Sum256([]byte(owner.ID().String() + "/" + string(owner.UID)))
	return fmt.Sprintf("%x.relay.pennant.dev", digest[:16])
}

// IdentityOf returns what the certificates of an owner's fleet and relays name.
func IdentityOf(owner fleet.Owner) xds.Identity {
	return xds.Identity{Fleet: owner.ID().String(), UID: string(owner.UID)}
}

// Identify says to which fleet a proxy's verified certificate belongs.
func Identify(leaf *x509.Certificate) (xds.Identity, error) { return identify(leaf, roleFleet) }

// IdentifyRelay says to which owner a relay's verified certificate belongs.
func IdentifyRelay(leaf *x509.Certificate) (xds.Identity, error) { return identify(leaf, roleRelay) }

// IsReplica says whether a verified certificate is that of a central replica.
func IsReplica(leaf *x509.Certificate) bool { return hasRole(leaf, roleReplica) }

func hasRole(leaf *x509.Certificate, r role) bool {
	return len(leaf.URIs) == 1 && leaf.URIs[0].Scheme == uriScheme && leaf.URIs[0].Host == string(r)
}

func identify(leaf *x509.Certificate, r role) (xds.Identity, error) {
	if hasRole(leaf, r) {
		id, err := fleet.Parse(strings.TrimPrefix(leaf.URIs[0].Path, "/"))
		if uid := leaf.URIs[0].Query().Get(uriUID); err == nil && uid != "" {
			return xds.Identity{Fleet: id.String(), UID: uid}, nil
		}
	}
	return xds.Identity{}, fmt.Errorf("the client's certificate names no %s", r)
}
