package pki

import (
	"crypto/x509"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"
)

// Validity is the life of one of the CA's certificates.
type Validity struct {
	Expires  time.Time
	Lifetime time.Duration
}

// ValidityOf leaves out the time by which a certificate is dated back.
func ValidityOf(certificate *x509.Certificate) Validity {
	return Validity{certificate.NotAfter, 2 * certificate.NotAfter.Sub(halfLife(certificate))}
}

// Left returns the part of the life that remains at a time, from 0 to 1. Renewal is due at 0.5.
func (v Validity) Left(at time.Time) float64 {
	if v.Lifetime <= 0 {
		return 0
	}
	return min(1, max(0, float64(v.Expires.Sub(at))/float64(v.Lifetime)))
}

// Validity returns that of the CA itself, or false while there is none.
func (a *Authority) Validity() (Validity, bool) {
	ca, err := a.current()
	if err != nil {
		return Validity{}, false
	}
	return ValidityOf(ca.certificate), true
}

// ValidityIn returns that of a Secret's certificate. It verifies nothing and reads no key.
func ValidityIn(secret *corev1.Secret) (Validity, bool) {
	chain, err := cert.ParseCertsPEM(secret.Data[corev1.TLSCertKey])
	if err != nil {
		return Validity{}, false
	}
	return ValidityOf(chain[0]), true
}
