package rawconfig

import (
	"slices"
	"strings"
	"testing"

	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/webtest"
)

func read(t *testing.T, text string) (*Config, error) {
	t.Helper()
	var spec marin3rv1alpha1.EnvoyConfigSpec
	if err := yaml.UnmarshalStrict([]byte(text), &spec); err != nil {
		t.Fatal(err)
	}
	return Read(&spec, "mine")
}

func TestReadRefuses(t *testing.T) {
	const slices = "generateFromEndpointSlices: {clusterName: c, targetPort: p, selector: {}}"
	for text, want := range map[string]string{
		"{}": "resources: either this or envoyResources is required",
		"{resources: [{type: cluster}], envoyResources: {}}":                "resources: cannot be used together",
		"resources: [{type: clutser}]":                                      "resources[0]: type: must be one of",
		"resources: [{type: cluster}]":                                      "resources[0]: value is required",
		"resources: [{type: cluster, value: [a]}]":                          "resources[0]: value must be an object or a string",
		"resources: [{type: cluster, value: {}, generateFromTlsSecret: a}]": "resources[0]: generateFromTlsSecret and",
		"resources: [{type: cluster, " + slices + "}]":                      "resources[0]: generateFromEndpointSlices is only",
		"resources: [{type: route, value: {}, blueprint: tlsCertificate}]":  "resources[0]: blueprint needs",
		"resources: [{type: secret}]":                                       "resources[0]: a secret needs exactly one",
		"resources: [{type: secret, value: {}, generateFromTlsSecret: a}]":  "resources[0]: a secret needs exactly one",
		"resources: [{type: secret, generateFromTlsSecret: other/a}]":       "resources[0]: does not give the name of a Secret",
		"resources: [{type: endpoint, value: {}, " + slices + "}]":          "resources[0]: an endpoint needs exactly one",
		"resources: [&a {type: endpoint, " + slices + "}, *a]":              `resources[1]: generateFromEndpointSlices.clusterName: "c" is also made by resources[0]`,
		"envoyResources: {secrets: [{name: a, ref: {namespace: theirs}}]}":  "envoyResources.secrets[0].ref.namespace: a Secret must be in this object's namespace",
		"envoyResources: {secrets: [{name: a}, {name: a, ref: {name: b}}]}": `envoyResources.secrets[1]: a different secret named "a" is made by envoyResources.secrets[0]`,
		"resources: [{type: endpoint, generateFromEndpointSlices: {clusterName: c, targetPort: p, selector: {matchLabels: {'b b': x, 'a a': x}}}}]": `resources[0]: generateFromEndpointSlices.selector: key: Invalid value: "a a"`,
	} {
		if _, err := read(t, text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestReadSources(t *testing.T) {
	old, err := read(t, "envoyResources: {secrets: [{name: a}, {name: a}, {name: b, ref: {name: c, namespace: mine}}]}")
	if err != nil {
		t.Fatal(err)
	}
	current, err := read(t, `resources:
- {type: secret, generateFromTlsSecret: ca, blueprint: validationContext}
- {type: secret, generateFromOpaqueSecret: {name: s, key: k, alias: hmac}}
- {type: endpoint, generateFromEndpointSlices: {clusterName: c, targetPort: p, selector: {matchLabels: {app: web}}}}`)
	if err != nil {
		t.Fatal(err)
	}
	want := []SecretSource{
		{Field: "envoyResources.secrets[0]", Name: "a", Secret: "a"},
		{Field: "envoyResources.secrets[2]", Name: "b", Secret: "c"},
		{Field: "resources[0]", Name: "ca", Secret: "ca", Kind: ValidationContext},
		{Field: "resources[1]", Name: "hmac", Secret: "s", Kind: Generic, Key: "k"},
	}
	if diff := cmp.Diff(want, append(old.Secrets, current.Secrets...)); diff != "" {
		t.Error(diff)
	}
	s := current.Slices[0]
	if s.ClusterName != "c" || s.TargetPort != "p" || !s.Selector.Matches(labels.Set{"app": "web"}) || s.Selector.Matches(labels.Set{"app": "db"}) {
		t.Errorf("got %+v", s)
	}
}

func TestSecretResource(t *testing.T) {
	certificate, key := webtest.Certificate(t, "web.example")
	_, otherKey := webtest.Certificate(t, "web.example")
	tls := func(certificate, key []byte) *corev1.Secret {
		return &corev1.Secret{Type: corev1.SecretTypeTLS, Data: map[string][]byte{"tls.crt": certificate, "tls.key": key}}
	}
	opaque := &corev1.Secret{Data: map[string][]byte{"k": []byte("hush")}}
	for _, c := range []struct {
		kind   SecretKind
		secret *corev1.Secret
		want   string // the data that Envoy gets, or the error
	}{
		{TLSCertificate, tls(certificate, key), string(certificate) + string(key)},
		{ValidationContext, tls(certificate, key), string(certificate)},
		{ValidationContext, tls(slices.Concat(key, certificate, key), key), string(certificate)},
		{ValidationContext, tls(slices.Concat(certificate, []byte("\uFEFF"), certificate), key), string(certificate) + string(certificate)},
		{Generic, opaque, "hush"},
		{TLSCertificate, opaque, `f: Secret "s": has type "Opaque", not "kubernetes.io/tls"`},
		{TLSCertificate, tls(certificate, nil), `f: Secret "s": key "tls.key" is missing or empty`},
		{TLSCertificate, tls(certificate, otherKey), `f: Secret "s": the key is not the unencrypted PEM key of the chain's first certificate`},
		{TLSCertificate, tls(slices.Concat(certificate, certificate[:100]), key), `f: Secret "s": a certificate of the chain is cut short or is not valid PEM`},
		{ValidationContext, tls(key, key), `f: Secret "s": key "tls.crt" holds no PEM certificate`},
		{Generic, new(corev1.Secret), `f: Secret "s": key "k" is missing or empty`},
	} {
		resource, err := SecretSource{Field: "f", Name: "n", Secret: "s", Kind: c.kind, Key: "k"}.Resource(c.secret)
		if err != nil {
			if err.Error() != c.want {
				t.Errorf("got %v, want %s", err, c.want)
			}
			continue
		}
		m, err := resource.Message()
		if err != nil {
			t.Fatal(err)
		}
		s, _ := m.(*tlsv3.Secret)
		got := s.GetTlsCertificate().GetCertificateChain().GetInlineString() + s.GetTlsCertificate().GetPrivateKey().GetInlineString() +
			string(s.GetValidationContext().GetTrustedCa().GetInlineBytes()) + string(s.GetGenericSecret().GetSecret().GetInlineBytes())
		if s.GetName() != "n" || got != c.want {
			t.Errorf("kind %d: secret %q holds %q, want %q", c.kind, s.GetName(), got, c.want)
		}
	}
}
