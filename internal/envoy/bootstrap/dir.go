package bootstrap

import (
	"cmp"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/pki"
)

var credentialKeys = []string{pki.CAKey, corev1.TLSCertKey, corev1.TLSPrivateKeyKey}

// WriteDir writes [File] and all that it refers to into dir. A later call swaps
// the credentials under a running Envoy, which loads them.
//
// It sets the options' directories itself. The node ID defaults to the host's
// name, and the admin socket to [AdminSocket]. Insecure needs no credentials.
func WriteDir(dir string, o Options, credentials *corev1.Secret) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	host, _ := os.Hostname()
	o.NodeID = cmp.Or(o.NodeID, host, "envoy")
	o.AdminSocket = cmp.Or(o.AdminSocket, AdminSocket(dir))
	o.ConfigDir, o.CredentialsDir = dir, dir
	files, err := Files(o)
	if err != nil {
		return err
	}
	if !o.Insecure {
		if err := writeCredentials(dir, credentials); err != nil {
			return err
		}
	}
	// File is last, so that whoever waits for it finds the rest.
	for _, name := range []string{certificateFile, trustFile, File} {
		if content, ok := files[name]; ok {
			if err := agent.WriteFile(filepath.Join(dir, name), content); err != nil {
				return err
			}
		}
	}
	return nil
}

// AdminSocket returns the default admin socket for an absolute directory. It is
// in that directory, unless that makes the path too long for a socket.
func AdminSocket(dir string) string { return SocketPath(filepath.Join(dir, "admin.sock")) }

// SocketPath returns an absolute path, or a short one that stands for it if it is too long for a socket.
func SocketPath(path string) string {
	if len(path) <= maxSocketPath {
		return path
	}
	digest := sha256.Sum256([]byte(path))
	return fmt.Sprintf("/tmp/pennant-%x.sock", digest[:12]) // $TMPDIR may be as long
}

func writeCredentials(dir string, secret *corev1.Secret) error {
	if secret == nil {
		return errors.New("mutual TLS needs the fleet's credentials")
	}
	if _, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey]); err != nil {
		return fmt.Errorf("the Secret %s/%s: %w", secret.Namespace, secret.Name, err)
	}
	if len(secret.Data[pki.CAKey]) == 0 {
		return fmt.Errorf("the Secret %s/%s has no %s", secret.Namespace, secret.Name, pki.CAKey)
	}
	files := map[string][]byte{}
	for _, key := range credentialKeys {
		files[key] = secret.Data[key]
	}
	return agent.WriteTogether(dir, files, corev1.TLSPrivateKeyKey)
}
