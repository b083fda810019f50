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

// CleanRevocations is [CleanAuthorities] for revocation lists.
func CleanRevocations(text []byte) ([]byte, error) {
	return cleanPEM(text, "X509 CRL", "revocation list", func(_ int, der []byte) error {
		if _, err := x509.ParseRevocationList(der); err != nil {
			return errors.New("a revocation list is not valid X.509 of version 2")
		}
		return nil
	})
}

// Authorities returns the secret that trusts what [CleanAuthorities] has returned,
// less what [CleanRevocations] has, if anything.
func Authorities(name, bundle, revocations string) (*snapshot.Resource, error) {
	checks := &tlsv3.CertificateValidationContext{TrustedCa: inline(bundle)}
	if revocations != "" {
		checks.Crl = inline(revocations)
	}
	return snapshot.NewResource(&tlsv3.Secret{Name: name, Type: &tlsv3.Secret_ValidationContext{ValidationContext: checks}})
}

func cleanChain(text []byte, checkFirst func(*x509.Certificate) error) ([]byte, error) {
	return cleanPEM(text, "CERTIFICATE", "certificate", func(number int, der []byte) error {
		certificate, err := x509.ParseCertificate(der)
		if err != nil {
			return fmt.Errorf("certificate %d of the chain is not valid X.509", number)
		}
		if number == 1 {
			return checkFirst(certificate)
		}
		return nil
	})
}

// cleanPEM returns the blocks of one type, if there are any and each passes a check.
func cleanPEM(text []byte, blockType, noun string, check func(number int, der []byte) error) (clean []byte, err error) {
	text = withoutByteOrderMarks(text)
	count := 0
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != blockType {
			continue
		}
		count++
		if err := check(count, block.Bytes); err != nil {
			return nil, err
		}
		clean = append(clean, pem.EncodeToMemory(&pem.Block{Type: block.Type, Bytes: block.Bytes})...)
	}
	switch {
	case count < bytes.Count(text, []byte("-----BEGIN "+blockType+"-----")): // Decode skips what it cannot read.
		return nil, fmt.Errorf("a %s of the chain is cut short or is not valid PEM", noun)
	case count == 0:
		return nil, fmt.Errorf("the chain holds no PEM %s", noun)
	}
	return clean, nil
}

// withoutByteOrderMarks takes all, since files that were joined may each have had one.
func withoutByteOrderMarks(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\uFEFF"), nil) }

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
	pair, err := tls.X509KeyPair(chain, withoutByteOrderMarks(text))
	if err != nil {
		return nil, errors.New("the key is not the unencrypted PEM key of the chain's first certificate")
	}
	if private, ok := pair.PrivateKey.(*rsa.PrivateKey); ok && len(private.Primes) != 2 {
		return nil, errors.New("the RSA key has more than two primes")
	}
	der, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), err
}
