package pki

import (
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"net"
	"net/url"
	"strings"
	"time"
)

// Holder gives a process's own certificate of the moment, and the CA that it trusts.
type Holder func() (*tls.Certificate, *x509.CertPool, error)

// ServerTLS returns the configuration of an xDS server, which admits only
// clients with a certificate from the current CA. Handshakes fail until one is loaded.
func (a *Authority) ServerTLS() *tls.Config { return Holder(a.Own).ServerTLS() }

// ServerTLS returns the configuration of a server that asks h in each handshake.
func (h Holder) ServerTLS() *tls.Config {
	base := &tls.Config{
		MinVersion: tls.VersionTLS13,
		NextProtos: []string{"h2"},
		ClientAuth: tls.RequireAndVerifyClientCert,
		// Every connection proves itself against the CA of the moment.
		SessionTicketsDisabled: true,
	}
	config := base.Clone()
	config.GetConfigForClient = func(*tls.ClientHelloInfo) (*tls.Config, error) {
		leaf, roots, err := h()
		if err != nil {
			return nil, err
		}
		current := base.Clone()
		current.Certificates, current.ClientCAs = []tls.Certificate{*leaf}, roots
		return current, nil
	}
	return config
}

// ClientTLS returns the configuration of one connection to a central replica.
func (h Holder) ClientTLS() (*tls.Config, error) {
	leaf, roots, err := h()
	if err != nil {
		return nil, err
	}
	return &tls.Config{MinVersion: tls.VersionTLS13, ServerName: ServerName, Certificates: []tls.Certificate{*leaf}, RootCAs: roots}, nil
}

// Own is the [Holder] of a central replica, whose key is never stored.
func (a *Authority) Own() (*tls.Certificate, *x509.CertPool, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.ca == nil {
		return nil, nil, errNoCA
	}
	if a.server == nil || !time.Now().Before(halfLife(a.server.Leaf)) {
		template := &x509.Certificate{
			Subject:     pkix.Name{CommonName: ServerName},
			DNSNames:    []string{ServerName},
			URIs:        []*url.URL{{Scheme: uriScheme, Host: string(roleReplica)}},
			ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
		}
		for _, host := range a.Hosts {
			if ip := net.ParseIP(host); ip != nil {
				template.IPAddresses = append(template.IPAddresses, ip)
			} else {
				template.DNSNames = append(template.DNSNames, strings.TrimSuffix(host, "."))
			}
		}
		leaf, err := a.ca.issue(template, a.LeafLifetime)
		if err != nil {
			return nil, nil, err
		}
		a.server = leaf
	}
	return a.server, a.ca.roots, nil
}
