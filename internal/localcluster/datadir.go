package localcluster

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// format is the version of the data directory's layout. Raise it with any change
// that an older Pennant would misread.
const format = "1"

// The files in the private folder, which is the children's working directory.
const (
	formatFile      = "format"
	lockFile        = "lock"
	servingCertFile = "serving.crt"
	servingKeyFile  = "serving.key"
	accountKeyFile  = "service-account.key"
	tokenFile       = "tokens.csv"
)

// dataDir is a data directory that this process has locked.
type dataDir struct {
	kubeconfig string
	private    string
	lock       *os.File
}

func openDataDir(path string) (*dataDir, error) {
	if path == "" {
		return nil, errors.New("no data directory was given")
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	d := &dataDir{kubeconfig: filepath.Join(path, "kubeconfig"), private: filepath.Join(path, "cluster")}
	if err := d.open(); err != nil {
		d.close()
		return nil, fmt.Errorf("data directory %s: %w", path, err)
	}
	return d, nil
}

func (d *dataDir) open() (err error) {
	if err := os.MkdirAll(d.private, 0o700); err != nil {
		return err
	}
	// This mode is all that guards etcd, and a copied folder may have lost it.
	if err := os.Chmod(d.private, 0o700); err != nil {
		return err
	}
	if d.lock, err = os.OpenFile(d.path(lockFile), os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return err
	}
	err = syscall.Flock(int(d.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return errors.New("another Pennant is using it; stop that one or choose another directory")
	}
	if err != nil {
		return fmt.Errorf("lock it: %w", err)
	}

	found, err := os.ReadFile(d.path(formatFile))
	if errors.Is(err, fs.ErrNotExist) {
		return d.initialize()
	}
	if err != nil {
		return err
	}
	if found := strings.TrimSpace(string(found)); found != format {
		return fmt.Errorf("it has format %q and this Pennant reads format %q; use the Pennant that wrote it or choose another directory", found, format)
	}
	return nil
}

func (d *dataDir) initialize() error {
	if _, err := os.Lstat(d.kubeconfig); err == nil {
		return errors.New("it holds a kubeconfig but no cluster; remove that file or choose another directory")
	}
	if err := d.createCredentials(); err != nil {
		return err
	}
	// Written last, so that an interrupted first start is done again.
	return d.replace(d.path(formatFile), []byte(format+"\n"))
}

func (d *dataDir) close() {
	if d.lock != nil {
		// Closing alone would leave it locked while a child that is being forked has a copy.
		_ = syscall.Flock(int(d.lock.Fd()), syscall.LOCK_UN)
		_ = d.lock.Close()
	}
}

func (d *dataDir) path(name string) string { return filepath.Join(d.private, name) }

// replace writes a file that only its owner can read, and that nobody sees half-written.
func (d *dataDir) replace(path string, content []byte) error {
	temporary := d.path("incomplete")
	if err := os.WriteFile(temporary, content, 0o600); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
