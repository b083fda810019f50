package pki

import (
	"bytes"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/xds"
)

// CAKey is the key of the CA's certificate in a fleet's credentials, beside
// those of any TLS Secret.
const CAKey = "ca.crt"

// A fleet's leaf has one name: pennant://fleet/KIND/NAMESPACE/NAME?uid=UID.
const (
	uriScheme = "pennant"
	uriHost   = "fleet"
	uriUID    = "uid"
)

// Issue returns new credentials for the owner's fleet, as the data of a Secret.
func (a *Authority) Issue(owner fleet.Owner) (map[string][]byte, error) {
	ca, err := a.current()
	if err != nil {
		return nil, err
	}
	leaf, err := ca.issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "Pennant fleet"},
		URIs: []*url.URL{{
			Scheme: uriScheme, Host: uriHost, Path: "/" + owner.ID().String(),
			RawQuery: url.Values{uriUID: {string(owner.UID)}}.Encode(),
		}},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}, a.LeafLifetime)
	if err != nil {
		return nil, err
	}
	credentials, err := encodePair(leaf.Leaf, leaf.PrivateKey)
	if err != nil {
		return nil, err
	}
	credentials[CAKey] = encodeCertificate(ca.certificate)
	return credentials, nil
}

// UntilRenewal returns how long credentials may be kept. That is zero if they
// are past their half life, are not the owner's, or are not of the current CA.
func (a *Authority) UntilRenewal(credentials map[string][]byte, owner fleet.Owner) time.Duration {
	ca, err := a.current()
	if err != nil || !bytes.Equal(credentials[CAKey], encodeCertificate(ca.certificate)) {
		return 0
	}
	pair, err := readPair(credentials)
	if err != nil {
		return 0
	}
	identity, err := Identify(pair.Leaf)
	if err != nil || identity != (xds.Identity{Fleet: owner.ID().String(), UID: string(owner.UID)}) {
		return 0
	}
	// The signature alone is checked, and not the chain: were the CA out of date,
	// no new leaf would do better, and they would be issued without end.
	if pair.Leaf.CheckSignatureFrom(ca.certificate) != nil || time.Now().Before(pair.Leaf.NotBefore) {
		return 0
	}
	return max(0, time.Until(halfLife(pair.Leaf)))
}

// Identify says whose a verified client certificate is.
func Identify(leaf *x509.Certificate) (xds.Identity, error) {
	if len(leaf.URIs) == 1 && leaf.URIs[0].Scheme == uriScheme && leaf.URIs[0].Host == uriHost {
		id, err := fleet.Parse(strings.TrimPrefix(leaf.URIs[0].Path, "/"))
		if uid := leaf.URIs[0].Query().Get(uriUID); err == nil && uid != "" {
			return xds.Identity{Fleet: id.String(), UID: uid}, nil
		}
	}
	return xds.Identity{}, errors.New("the client's certificate names no fleet")
}
