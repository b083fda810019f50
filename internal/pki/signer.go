package pki

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const (
	formatAnnotation = "pennant.dev/format-version"
	formatVersion    = "1"
	// Certificates are dated back by skew, for machines whose clocks are behind.
	skew = time.Hour
)

// signer is one immutable state of the CA.
type signer struct {
	certificate *x509.Certificate
	key         crypto.Signer
	roots       *x509.CertPool // holds certificate
}

func newSigner(lifetime time.Duration) (*signer, error) {
	key, err := newKey()
	if err != nil {
		return nil, err
	}
	return selfSign(&x509.Certificate{Subject: pkix.Name{CommonName: "Pennant CA"}}, key, lifetime)
}

// renewed keeps all that a leaf knows its issuer by, so that old and new leaves
// verify against the old and the new certificate alike.
func (s *signer) renewed(lifetime time.Duration) (*signer, error) {
	same := &x509.Certificate{RawSubject: s.certificate.RawSubject, SubjectKeyId: s.certificate.SubjectKeyId}
	return selfSign(same, s.key, lifetime)
}

func selfSign(template *x509.Certificate, key crypto.Signer, lifetime time.Duration) (*signer, error) {
	template.IsCA, template.MaxPathLenZero, template.KeyUsage = true, true, x509.KeyUsageCertSign
	certificate, err := signerOf(template, key).sign(template, key.Public(), lifetime)
	if err != nil {
		return nil, err
	}
	return signerOf(certificate, key), nil
}

func signerOf(certificate *x509.Certificate, key crypto.Signer) *signer {
	roots := x509.NewCertPool()
	roots.AddCert(certificate)
	return &signer{certificate: certificate, key: key, roots: roots}
}

func readSigner(secret *corev1.Secret) (*signer, error) {
	if format, ok := secret.Annotations[formatAnnotation]; ok && format != formatVersion {
		return nil, fmt.Errorf("%s is %q, and this release reads only %q", formatAnnotation, format, formatVersion)
	}
	pair, err := readPair(secret.Data)
	if err != nil {
		return nil, err
	}
	key, ok := pair.PrivateKey.(crypto.Signer)
	if !ok || pair.Leaf.CheckSignatureFrom(pair.Leaf) != nil {
		return nil, errors.New(corev1.TLSCertKey + " is not a self-signed CA certificate")
	}
	return signerOf(pair.Leaf, key), nil
}

// issue makes a leaf with a key of its own.
func (s *signer) issue(template *x509.Certificate, lifetime time.Duration) (*tls.Certificate, error) {
	key, err := newKey()
	if err != nil {
		return nil, err
	}
	template.KeyUsage = x509.KeyUsageDigitalSignature
	leaf, err := s.sign(template, key.Public(), lifetime)
	if err != nil {
		return nil, err
	}
	return &tls.Certificate{Certificate: [][]byte{leaf.Raw}, PrivateKey: key, Leaf: leaf}, nil
}

func (s *signer) sign(template *x509.Certificate, key crypto.PublicKey, lifetime time.Duration) (*x509.Certificate, error) {
	now := time.Now()
	template.NotBefore, template.NotAfter = now.Add(-skew), now.Add(lifetime)
	template.BasicConstraintsValid = true
	der, err := x509.CreateCertificate(rand.Reader, template, s.certificate, key, s.key)
	if err != nil {
		return nil, fmt.Errorf("sign a certificate: %w", err)
	}
	return x509.ParseCertificate(der)
}

// halfLife is when a certificate is due for renewal.
func halfLife(certificate *x509.Certificate) time.Time {
	issued := certificate.NotBefore.Add(skew)
	return issued.Add(certificate.NotAfter.Sub(issued) / 2)
}

func newKey() (*ecdsa.PrivateKey, error) { return ecdsa.GenerateKey(elliptic.P256(), rand.Reader) }

func readPair(data map[string][]byte) (tls.Certificate, error) {
	return tls.X509KeyPair(data[corev1.TLSCertKey], data[corev1.TLSPrivateKeyKey])
}

// encodePair returns the data of a TLS Secret.
func encodePair(certificate *x509.Certificate, key crypto.PrivateKey) (map[string][]byte, error) {
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	return map[string][]byte{
		corev1.TLSCertKey:       encodeCertificate(certificate),
		corev1.TLSPrivateKeyKey: pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}),
	}, nil
}

func encodeCertificate(certificate *x509.Certificate) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw})
}
