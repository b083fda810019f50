package pki

import (
	"bytes"
	"crypto/x509"
	"crypto/x509/pkix"
	"time"

	"github.com/pennant/pennant/internal/fleet"
)

// CAKey is the key of the CA's certificate in a fleet's credentials, beside
// those of any TLS Secret.
const CAKey = "ca.crt"

// Issue returns new credentials for the owner's fleet, as the data of a Secret.
func (a *Authority) Issue(owner fleet.Owner) (map[string][]byte, error) {
	return a.IssueFor(owner, a.LeafLifetime)
}

// IssueFor is [Authority.Issue] with a lifetime of the caller's choice.
func (a *Authority) IssueFor(owner fleet.Owner, lifetime time.Duration) (map[string][]byte, error) {
	return a.issue(lifetime, &x509.Certificate{
		Subject:     pkix.Name{CommonName: "Pennant fleet"},
		URIs:        nameOf(roleFleet, owner),
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	})
}

// IssueRelay returns new credentials for the owner's relays, as the data of a
// Secret. With them a relay is a client of the replicas, and serves as [RelayName].
func (a *Authority) IssueRelay(owner fleet.Owner) (map[string][]byte, error) {
	return a.issue(a.LeafLifetime, &x509.Certificate{
		Subject:     pkix.Name{CommonName: "Pennant relay"},
		URIs:        nameOf(roleRelay, owner),
		DNSNames:    []string{RelayName(owner)},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth, x509.ExtKeyUsageServerAuth},
	})
}

func (a *Authority) issue(lifetime time.Duration, template *x509.Certificate) (map[string][]byte, error) {
	ca, err := a.current()
	if err != nil {
		return nil, err
	}
	return ca.credentials(lifetime, template)
}

// credentials returns a new leaf as the data of a Secret.
func (s *signer) credentials(lifetime time.Duration, template *x509.Certificate) (map[string][]byte, error) {
	leaf, err := s.issue(template, lifetime)
	if err != nil {
		return nil, err
	}
	credentials, err := encodePair(leaf.Leaf, leaf.PrivateKey)
	if err != nil {
		return nil, err
	}
	credentials[CAKey] = encodeCertificate(s.certificate)
	return credentials, nil
}

// UntilRenewal returns how long credentials may be kept. That is zero if they
// are past their half life, are not the owner's, or are not of the current CA.
func (a *Authority) UntilRenewal(credentials map[string][]byte, owner fleet.Owner) time.Duration {
	return a.untilRenewal(credentials, roleFleet, owner)
}

// UntilRelayRenewal is [Authority.UntilRenewal] for the credentials of the owner's relays.
func (a *Authority) UntilRelayRenewal(credentials map[string][]byte, owner fleet.Owner) time.Duration {
	return a.untilRenewal(credentials, roleRelay, owner)
}

func (a *Authority) untilRenewal(credentials map[string][]byte, r role, owner fleet.Owner) time.Duration {
	ca, err := a.current()
	if err != nil || !bytes.Equal(credentials[CAKey], encodeCertificate(ca.certificate)) {
		return 0
	}
	pair, err := readPair(credentials)
	if err != nil {
		return 0
	}
	identity, err := identify(pair.Leaf, r)
	if err != nil || identity != IdentityOf(owner) {
		return 0
	}
	// The signature alone is checked, and not the chain: were the CA out of date,
	// no new leaf would do better, and they would be issued without end.
	if pair.Leaf.CheckSignatureFrom(ca.certificate) != nil || time.Now().Before(pair.Leaf.NotBefore) {
		return 0
	}
	return max(0, time.Until(halfLife(pair.Leaf)))
}
