package envoy

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"

	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"

	"github.com/pennant/pennant/snapshot"
)

var (
	byteOrderMark = []byte("\uFEFF")
	oidCommonName = asn1.ObjectIdentifier{2, 5, 4, 3}
	oidMustStaple = asn1.ObjectIdentifier{1, 3, 6, 1, 5, 5, 7, 1, 24}
)

// Certificate returns the secret for a PEM chain, leaf first, and its key. It
// refuses what Envoy would, since one bad secret can cost other hosts theirs.
// Envoy is sent only the blocks that were checked. No error quotes the input.
func Certificate(name string, chain, key []byte) (*snapshot.Resource, error) {
	chain, err := cleanChain(chain, checkLeaf)
	if err != nil {
		return nil, err
	}
	key, err = cleanKey(chain, key)
	if err != nil {
		return nil, err
	}
	return snapshot.NewResource(&tlsv3.Secret{Name: name, Type: &tlsv3.Secret_TlsCertificate{
		TlsCertificate: &tlsv3.TlsCertificate{CertificateChain: inline(string(chain)), PrivateKey: inline(string(key))},
	}})
}

// Renamed returns a secret under another name.
func Renamed(secret *snapshot.Resource, name string) (*snapshot.Resource, error) {
	message, err := secret.Message()
	if err != nil {
		return nil, err
	}
	return snapshot.NewResource(&tlsv3.Secret{Name: name, Type: message.(*tlsv3.Secret).GetType()})
}

// CleanAuthorities returns the certificates of a PEM bundle, and nothing else that it holds.
func CleanAuthorities(bundle []byte) ([]byte, error) {
	return cleanChain(bundle, func(*x509.Certificate) error { return nil })
}

// Authorities returns the secret that trusts what [CleanAuthorities] has returned.
func Authorities(name string, bundle []byte) (*snapshot.Resource, error) {
	return snapshot.NewResource(&tlsv3.Secret{Name: name, Type: &tlsv3.Secret_ValidationContext{
		ValidationContext: &tlsv3.CertificateValidationContext{TrustedCa: inline(string(bundle))},
	}})
}

func cleanChain(text []byte, checkFirst func(*x509.Certificate) error) (clean []byte, err error) {
	// Files that were joined may each have had a mark.
	text = bytes.ReplaceAll(text, byteOrderMark, nil)
	count := 0
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != "CERTIFICATE" {
			continue
		}
		count++
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil, fmt.Errorf("certificate %d of the chain is not valid X.509", count)
		}
		if count == 1 {
			if err := checkFirst(certificate); err != nil {
				return nil, err
			}
		}
		clean = append(clean, pem.EncodeToMemory(&pem.Block{Type: block.Type, Bytes: block.Bytes})...)
	}
	switch {
	case count < bytes.Count(text, []byte("-----BEGIN CERTIFICATE-----")): // Decode skips what it cannot read.
		return nil, errors.New("a certificate of the chain is cut short or is not valid PEM")
	case count == 0:
		return nil, errors.New("the chain holds no PEM certificate")
	}
	return clean, nil
}

func checkLeaf(leaf *x509.Certificate) error {
	switch public := leaf.PublicKey.(type) {
	case *rsa.PublicKey:
		if bits := public.N.BitLen(); bits < 2048 || bits > 8192 {
			return fmt.Errorf("the certificate's RSA key has %d bits, and must have 2048 to 8192", bits)
		}
	case *ecdsa.PublicKey:
		if public.Params().BitSize < 256 {
			return fmt.Errorf("the certificate's curve is %s, and must be P-256, P-384 or P-521", public.Params().Name)
		}
		if leaf.KeyUsage != 0 && leaf.KeyUsage&x509.KeyUsageDigitalSignature == 0 {
			return errors.New("the certificate's key usage does not allow digital signatures")
		}
	case ed25519.PublicKey:
	default:
		return errors.New("the certificate's key is not RSA, ECDSA or Ed25519")
	}
	switch {
	case leaf.Subject.CommonName == "" && len(leaf.DNSNames)+len(leaf.IPAddresses)+len(leaf.URIs) == 0:
		return errors.New("the certificate has neither a common name nor a subject alternative name")
	case slices.ContainsFunc(leaf.Subject.Names, func(n pkix.AttributeTypeAndValue) bool { return n.Type.Equal(oidCommonName) && n.Value == "" }):
		return errors.New("the certificate's common name is present but empty")
	case slices.ContainsFunc(leaf.Extensions, func(e pkix.Extension) bool { return e.Id.Equal(oidMustStaple) }):
		return errors.New("the certificate demands OCSP stapling, which Pennant does not do")
	}
	return nil
}

func cleanKey(chain, text []byte) ([]byte, error) {
	// The library's error can quote its input, so it is left out.
	pair, err := tls.X509KeyPair(chain, bytes.ReplaceAll(text, byteOrderMark, nil))
	if err != nil {
		return nil, errors.New("the key is not the unencrypted PEM key of the chain's first certificate")
	}
	if private, ok := pair.PrivateKey.(*rsa.PrivateKey); ok && len(private.Primes) != 2 {
		return nil, errors.New("the RSA key has more than two primes")
	}
	der, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), err
}
