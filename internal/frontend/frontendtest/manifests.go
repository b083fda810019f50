package frontendtest

import (
	"crypto/x509/pkix"
	"fmt"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/xdstest"
)

// Service returns the manifest of a Service, given its spec in flow style.
func Service(name, spec string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Service\nmetadata: {name: %s}\nspec: {%s}", name, spec)
}

// Slice returns the manifest of an EndpointSlice, given its lists in flow style.
func Slice(name, service, family, ports, endpoints string) string {
	return fmt.Sprintf(`apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: %s, labels: {kubernetes.io/service-name: %s}}
addressType: %s
ports: [%s]
endpoints: [%s]`, name, service, family, ports, endpoints)
}

// TLSSecret returns the manifest of a Secret with a new certificate, given its metadata in flow style, and its key.
func TLSSecret(t *testing.T, metadata string) (manifest, key string) {
	certificate, key := xdstest.PEM(t, xdstest.NewAuthority(t).Issue(t, pkix.Name{CommonName: "web"}, time.Hour))
	return fmt.Sprintf("apiVersion: v1\nkind: Secret\nmetadata: {%s}\ntype: kubernetes.io/tls\nstringData: {tls.crt: %q, tls.key: %q}",
		metadata, certificate, key), key
}
