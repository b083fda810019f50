package rawconfig

import (
	"bytes"
	"cmp"
	"crypto/x509"
	"encoding/asn1"
	"encoding/pem"
	"errors"
	"fmt"
	"regexp"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/snapshot"
)

// SecretKind is a kind of Envoy secret.
type SecretKind uint8

// The kinds of secret.
const (
	TLSCertificate    SecretKind = iota // tls.crt and tls.key
	ValidationContext                   // trusts tls.crt
	Generic                             // one key of an Opaque Secret
)

// SecretSource asks for an Envoy secret that is made from a Kubernetes Secret
// in the spec's own namespace.
type SecretSource struct {
	Field  string // the path in the spec, for messages
	Name   string // Envoy's name
	Secret string // Kubernetes' name
	Kind   SecretKind
	Key    string // only for Generic
}

func (c *Config) addGeneratedSecret(field string, item *marin3rv1alpha1.Resource) error {
	if o := item.GenerateFromOpaqueSecret; o != nil {
		if len(validation.IsConfigMapKey(o.Key)) > 0 {
			return errors.New("generateFromOpaqueSecret.key: must be a key of a Secret")
		}
		return c.addSecret(SecretSource{Field: field, Name: o.Alias, Secret: o.Name, Kind: Generic, Key: o.Key})
	}
	source := SecretSource{Field: field, Name: item.GenerateFromTLSSecret, Secret: item.GenerateFromTLSSecret}
	switch item.Blueprint {
	case "", marin3rv1alpha1.TLSCertificate:
	case marin3rv1alpha1.ValidationContext:
		source.Kind = ValidationContext
	default:
		return errors.New("blueprint: must be tlsCertificate or validationContext")
	}
	return c.addSecret(source)
}

func (c *Config) addSecret(s SecretSource) error {
	if s.Name == "" || s.Name == "*" {
		return errors.New("the Envoy secret needs a name")
	}
	if len(validation.IsDNS1123Subdomain(s.Secret)) > 0 {
		return errors.New("does not give the name of a Secret in this object's namespace")
	}
	for _, other := range c.Secrets {
		if other.Name != s.Name {
			continue
		}
		if s.Field = other.Field; s == other {
			return nil
		}
		return fmt.Errorf("a different secret named %.64q is made by %s", s.Name, other.Field)
	}
	c.Secrets = append(c.Secrets, s)
	return nil
}

// Resource makes the Envoy secret. The error begins with s.Field, and holds
// none of the Secret's data.
func (s SecretSource) Resource(secret *corev1.Secret) (*snapshot.Resource, error) {
	resource, err := s.resource(secret)
	if err != nil {
		return nil, fmt.Errorf("%s: Secret %q: %w", s.Field, s.Secret, err)
	}
	return resource, nil
}

func (s SecretSource) resource(secret *corev1.Secret) (*snapshot.Resource, error) {
	wantType, keys := corev1.SecretTypeTLS, []string{corev1.TLSCertKey}
	switch s.Kind {
	case TLSCertificate:
		keys = append(keys, corev1.TLSPrivateKeyKey)
	case Generic:
		wantType, keys = corev1.SecretTypeOpaque, []string{s.Key}
	}
	if got := cmp.Or(secret.Type, corev1.SecretTypeOpaque); got != wantType {
		return nil, fmt.Errorf("has type %.64q, not %q", got, wantType)
	}
	for _, key := range keys {
		if len(secret.Data[key]) == 0 {
			return nil, fmt.Errorf("key %q is missing or empty", key)
		}
	}

	m := &tlsv3.Secret{Name: s.Name}
	switch s.Kind {
	case TLSCertificate:
		return envoy.Certificate(s.Name, secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
	case ValidationContext:
		bundle, err := cleanBundle(secret.Data[corev1.TLSCertKey])
		if err != nil {
			return nil, fmt.Errorf("key %q %w", corev1.TLSCertKey, err)
		}
		m.Type = &tlsv3.Secret_ValidationContext{ValidationContext: &tlsv3.CertificateValidationContext{TrustedCa: inline(bundle)}}
	case Generic:
		m.Type = &tlsv3.Secret_GenericSecret{GenericSecret: &tlsv3.GenericSecret{Secret: inline(secret.Data[s.Key])}}
	}
	return snapshot.NewResource(m)
}

func inline(data []byte) *corev3.DataSource {
	return &corev3.DataSource{Specifier: &corev3.DataSource_InlineBytes{InlineBytes: data}}
}

var pemStart = regexp.MustCompile(`(?m)^-----BEGIN `)

// cleanBundle returns the certificates and revocation lists alone, since a key
// beside them would be in a field that nothing redacts. It refuses a corrupt one,
// as Envoy then loads none, but looks only at their outer form: old roots break
// rules that Go enforces and Envoy does not.
func cleanBundle(bundle []byte) (public []byte, _ error) {
	// Files that were joined may each have had a mark, which hides the block after it.
	bundle = bytes.ReplaceAll(bundle, []byte("\uFEFF"), nil)
	if !x509.NewCertPool().AppendCertsFromPEM(bundle) {
		return nil, errors.New("holds no PEM certificate")
	}
	count := 0
	for block, rest := pem.Decode(bundle); block != nil; block, rest = pem.Decode(rest) {
		switch count++; block.Type {
		case "CERTIFICATE", "X509 CRL":
			var signed struct{ Content, Algorithm, Signature asn1.RawValue }
			if _, err := asn1.Unmarshal(block.Bytes, &signed); err != nil {
				return nil, fmt.Errorf("has a PEM block, number %d, that is not valid X.509", count)
			}
		case "TRUSTED CERTIFICATE", "X509 CERTIFICATE": // OpenSSL's own forms, which are left to Envoy
		default:
			continue
		}
		public = append(public, pem.EncodeToMemory(block)...)
	}
	if count < len(pemStart.FindAllIndex(bundle, -1)) { // Decode skips what it cannot read.
		return nil, errors.New("has a PEM block that is cut short or is not base64")
	}
	return public, nil
}
