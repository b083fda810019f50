package agent

import (
	"bytes"
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files are laid out as the kubelet lays out a Secret. Each is a link
// through one link to a generation, so one rename changes them all.
const (
	currentLink      = "..data"
	generationPrefix = "..credentials-"
)

// WriteTogether replaces some files in dir at one moment, unless none has changed. Only their owner can read the private ones.
func WriteTogether(dir string, files map[string][]byte, private ...string) error {
	names := slices.Sorted(maps.Keys(files))
	if !slices.ContainsFunc(names, func(name string) bool { return !holds(filepath.Join(dir, name), files[name]) }) {
		return nil
	}
	generation := generationPrefix + rand.Text()
	if err := os.MkdirAll(filepath.Join(dir, generation), 0o755); err != nil {
		return err
	}
	for _, name := range names {
		mode := os.FileMode(0o644)
		if slices.Contains(private, name) {
			mode = 0o600
		}
		if err := os.WriteFile(filepath.Join(dir, generation, name), files[name], mode); err != nil {
			return err
		}
	}
	previous, _ := os.Readlink(filepath.Join(dir, currentLink)) // none at first
	if err := link(generation, filepath.Join(dir, currentLink)); err != nil {
		return err
	}
	for _, name := range names {
		if err := link(filepath.Join(currentLink, name), filepath.Join(dir, name)); err != nil {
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

// WriteFile replaces a file at one moment, unless it has that content.
func WriteFile(path string, content []byte) error {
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
