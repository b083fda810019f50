package pki

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	corev1 "k8s.io/api/core/v1"
)

// RelayFolder returns the holder of the relay's credentials in dir. It reads
// them for each handshake, so a renewal needs no signal. While they are
// unusable, as they are between the writes of a key and of its certificate,
// it gives the last that were not.
func RelayFolder(dir string, log *slog.Logger) (Holder, error) {
	leaf, roots, err := readRelayFolder(dir)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	var failing bool
	return func() (*tls.Certificate, *x509.CertPool, error) {
		mu.Lock()
		defer mu.Unlock()
		newLeaf, newRoots, err := readRelayFolder(dir)
		if err == nil {
			leaf, roots = newLeaf, newRoots
		} else if !failing {
			log.Warn("the credentials are unusable, so the last good ones stay in use", "error", err)
		}
		failing = err != nil
		return leaf, roots, nil
	}, nil
}

func readRelayFolder(dir string) (*tls.Certificate, *x509.CertPool, error) {
	certificate, authority := filepath.Join(dir, corev1.TLSCertKey), filepath.Join(dir, CAKey)
	pair, err := tls.LoadX509KeyPair(certificate, filepath.Join(dir, corev1.TLSPrivateKeyKey))
	if err != nil {
		return nil, nil, fmt.Errorf("read %s and its key: %w", certificate, err)
	}
	if !hasRole(pair.Leaf, roleRelay) {
		return nil, nil, fmt.Errorf("%s is not a relay's certificate", certificate)
	}
	text, err := os.ReadFile(authority)
	if err != nil {
		return nil, nil, err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, nil, fmt.Errorf("%s holds no certificate", authority)
	}
	return &pair, roots, nil
}
