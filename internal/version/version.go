// Package version knows which release is running.
package version

import "runtime/debug"

// version is set by the linker.
var version string

// Get returns the version given to the linker, else the module's, else "dev".
func Get() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
