package agent

import "os"

// Install copies the running program to path, for a container whose image lacks it.
func Install(path string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	// An init container may run again, and a program in use cannot be overwritten.
	temporary := path + ".new"
	if err := os.WriteFile(temporary, program, 0o755); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
