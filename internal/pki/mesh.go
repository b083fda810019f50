package pki

import (
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net/url"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/keyutil"
)

// MeshCA signs the identities of one mesh. It shares nothing with the [Authority] of xDS.
type MeshCA struct{ ca *signer }

// NewMeshCA makes one. The serial keeps the subjects of federated roots apart.
func NewMeshCA(name, serial string) (MeshCA, error) {
	key, err := newKey()
	if err != nil {
		return MeshCA{}, err
	}
	const longestCommonName = 64
	ca, err := selfSign(&x509.Certificate{Subject: pkix.Name{CommonName: name[:min(len(name), longestCommonName)], SerialNumber: serial}}, key, DefaultCALifetime)
	return MeshCA{ca}, err
}

// ReadMeshCA reads what [MeshCA.Store] has written.
func ReadMeshCA(secret *corev1.Secret) (MeshCA, error) {
	ca, err := readSigner(secret)
	return MeshCA{ca}, err
}

// Store puts the CA into a Secret.
func (m MeshCA) Store(secret *corev1.Secret) error {
	secret.Type, secret.Data = corev1.SecretTypeTLS, map[string][]byte{CAKey: m.Root()}
	return m.ca.store(secret)
}

// Root returns its certificate as PEM.
func (m MeshCA) Root() []byte { return encodeCertificate(m.ca.certificate) }

// UntilRenewal is not positive once it is past half its life.
func (m MeshCA) UntilRenewal() time.Duration { return time.Until(halfLife(m.ca.certificate)) }

// Renewed has the same key and subject, so that old and new leaves verify against either.
func (m MeshCA) Renewed() (MeshCA, error) {
	ca, err := m.ca.renewed(DefaultCALifetime)
	return MeshCA{ca}, err
}

// Issue returns the data of a TLS Secret that is good for both ends of a connection.
func (m MeshCA) Issue(identity *url.URL, lifetime time.Duration) (map[string][]byte, error) {
	return m.ca.credentials(lifetime, &x509.Certificate{
		Subject: pkix.Name{Organization: []string{identity.Host}}, URIs: []*url.URL{identity},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth, x509.ExtKeyUsageServerAuth},
	})
}

// NewRequest returns a new key, and the request with which another authority can certify it, as PEM.
func NewRequest(identity *url.URL) (request, key []byte, err error) {
	private, err := newKey()
	if err != nil {
		return nil, nil, err
	}
	der, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{Subject: pkix.Name{Organization: []string{identity.Host}}, URIs: []*url.URL{identity}}, private)
	if err != nil {
		return nil, nil, err
	}
	key, err = keyutil.MarshalPrivateKeyToPEM(private)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der}), key, err
}
