package bootstrap

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/pki"
)

// Credentials are laid out as the kubelet lays out a Secret. Each is a link
// through one link to a generation, so one rename changes them all.
const (
	currentLink      = "..data"
	generationPrefix = "..credentials-"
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
			if err := writeFile(filepath.Join(dir, name), content); err != nil {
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
	if !slices.ContainsFunc(credentialKeys, func(key string) bool { return !holds(filepath.Join(dir, key), secret.Data[key]) }) {
		return nil
	}

	generation := generationPrefix + rand.Text()
	if err := os.MkdirAll(filepath.Join(dir, generation), 0o755); err != nil {
		return err
	}
	for _, key := range credentialKeys {
		mode := fs.FileMode(0o644)
		if key == corev1.TLSPrivateKeyKey {
			mode = 0o600
		}
		if err := os.WriteFile(filepath.Join(dir, generation, key), secret.Data[key], mode); err != nil {
			return err
		}
	}
	previous, _ := os.Readlink(filepath.Join(dir, currentLink)) // none at first
	if err := link(generation, filepath.Join(dir, currentLink)); err != nil {
		return err
	}
	for _, key := range credentialKeys {
		if err := link(filepath.Join(currentLink, key), filepath.Join(dir, key)); err != nil {
			return err
		}
	}
	// An Envoy may be in the middle of reading the previous generation.
	return removeGenerations(dir, generation, previous)
}

func removeGenerations(dir string, except ...string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, generationPrefix) && !slices.Contains(except, name) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name)))
		}
	}
	return err
}

func link(target, path string) error {
	if current, _ := os.Readlink(path); current == target {
		return nil
	}
	return replace(path, func(temporary string) error { return os.Symlink(target, temporary) })
}

func writeFile(path string, content []byte) error {
	if holds(path, content) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return replace(path, func(temporary string) error { return os.WriteFile(temporary, content, 0o644) })
}

func holds(path string, content []byte) bool {
	current, err := os.ReadFile(path)
	return err == nil && bytes.Equal(current, content)
}

// replace puts a file in place by a rename, which is atomic and is what Envoy watches for.
func replace(path string, create func(temporary string) error) error {
	temporary := path + "." + rand.Text()
	err := create(temporary)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}
