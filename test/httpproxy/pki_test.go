//go:build linux

package httpproxy_test

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"math/big"
	"net/url"
	"time"

	"github.com/pennant/pennant/test/webtest"
)

// authority issues certificates and revokes them.
type authority struct {
	x      *tenant
	own    *tls.Certificate
	parent *authority
}

// authority makes a root if parent is nil.
func (x *tenant) authority(name string, parent *authority) *authority {
	template := &x509.Certificate{Subject: pkix.Name{CommonName: name}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageCRLSign}
	return &authority{x, cmp.Or(parent, &authority{x: x}).sign(template), parent}
}

func (a *authority) issue(name string) *tls.Certificate {
	return a.sign(&x509.Certificate{Subject: pkix.Name{CommonName: name}, DNSNames: []string{name}, URIs: []*url.URL{{Scheme: "spiffe", Host: name}}})
}

func (a *authority) sign(template *x509.Certificate) *tls.Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	a.x.Must(err)
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	signer := cmp.Or(a.own, &tls.Certificate{Leaf: template, PrivateKey: key})
	der, err := x509.CreateCertificate(rand.Reader, template, signer.Leaf, key.Public(), signer.PrivateKey)
	a.x.Must(err)
	issued := &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}
	if a.parent != nil {
		issued.Certificate = append(issued.Certificate, a.own.Certificate...)
	}
	issued.Leaf, err = x509.ParseCertificate(der)
	a.x.Must(err)
	return issued
}

func (a *authority) pem() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.own.Leaf.Raw})
}

// revoke returns a revocation list as PEM.
func (a *authority) revoke(certificates ...*tls.Certificate) []byte {
	list := &x509.RevocationList{Number: big.NewInt(1), ThisUpdate: time.Now().Add(-time.Hour), NextUpdate: time.Now().Add(time.Hour)}
	for _, c := range certificates {
		list.RevokedCertificateEntries = append(list.RevokedCertificateEntries, x509.RevocationListEntry{SerialNumber: c.Leaf.SerialNumber, RevocationTime: list.ThisUpdate})
	}
	der, err := x509.CreateRevocationList(rand.Reader, list, a.own.Leaf, a.own.PrivateKey.(*ecdsa.PrivateKey))
	a.x.Must(err)
	return pem.EncodeToMemory(&pem.Block{Type: "X509 CRL", Bytes: der})
}

// presenting returns a client of NAME.$HOST that shows a certificate, whichever authorities are asked for.
func (x *tenant) presenting(name string, certificate *tls.Certificate) webtest.Client {
	by := x.Edge.Client
	by.TLS = &tls.Config{ServerName: name + "." + x.Namespace + ".test", GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
		return cmp.Or(certificate, &tls.Certificate{}), nil
	}}
	return by
}
