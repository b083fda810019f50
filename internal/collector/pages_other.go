//go:build !linux

package collector

import "errors"

// ReleaseExecutable needs Linux.
func ReleaseExecutable() error { return errors.ErrUnsupported }
