package testenv

import (
	"crypto/tls"
	"crypto/x509"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/test/testkit"
)

// AwaitSecret returns a Secret once it exists.
func (s *APIServer) AwaitSecret(t testing.TB, namespace, name string) *corev1.Secret {
	t.Helper()
	return Await(t, s, namespace, name, &corev1.Secret{}, func(*corev1.Secret) error { return nil })
}

// ClientTLS returns how the holder of the credentials in a Secret dials a server of a name.
func ClientTLS(t testing.TB, secret *corev1.Secret, serverName string) *tls.Config {
	t.Helper()
	pair, err := tls.X509KeyPair(secret.Data["tls.crt"], secret.Data["tls.key"])
	testkit.Must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(secret.Data["ca.crt"])
	return &tls.Config{ServerName: serverName, RootCAs: roots, Certificates: []tls.Certificate{pair}, NextProtos: []string{"h2"}}
}
