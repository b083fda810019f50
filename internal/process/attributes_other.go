//go:build !linux

package process

import "syscall"

// Only Linux is relied on for a parent-death signal.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
