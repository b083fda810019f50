package pki

import (
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"time"
)

// ServerTLS returns the configuration of an xDS server, which admits only
// clients with a certificate from the current CA. Handshakes fail until one is loaded.
func (a *Authority) ServerTLS() *tls.Config {
	base := &tls.Config{
		MinVersion: tls.VersionTLS13,
		NextProtos: []string{"h2"},
		ClientAuth: tls.RequireAndVerifyClientCert,
		// Every connection proves itself against the CA of the moment.
		SessionTicketsDisabled: true,
	}
	config := base.Clone()
	config.GetConfigForClient = func(*tls.ClientHelloInfo) (*tls.Config, error) {
		leaf, roots, err := a.serverLeaf()
		if err != nil {
			return nil, err
		}
		current := base.Clone()
		current.Certificates, current.ClientCAs = []tls.Certificate{*leaf}, roots
		return current, nil
	}
	return config
}

// serverLeaf returns this replica's own certificate, whose key is never stored.
func (a *Authority) serverLeaf() (*tls.Certificate, *x509.CertPool, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.ca == nil {
		return nil, nil, errNoCA
	}
	if a.server == nil || !time.Now().Before(halfLife(a.server.Leaf)) {
		leaf, err := a.ca.issue(&x509.Certificate{
			Subject:     pkix.Name{CommonName: ServerName},
			DNSNames:    []string{ServerName},
			ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		}, a.LeafLifetime)
		if err != nil {
			return nil, nil, err
		}
		a.server = leaf
	}
	return a.server, a.ca.roots, nil
}
