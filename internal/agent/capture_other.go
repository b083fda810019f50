//go:build !linux

package agent

import "errors"

// Apply needs Linux.
func (c Capture) Apply() error { return errors.ErrUnsupported }
