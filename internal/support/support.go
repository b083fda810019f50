// Package support says which versions of Envoy and Kubernetes Pennant works with.
package support

import "golang.org/x/mod/semver"

// Each is a minor version, and stands for all its patch releases.
const (
	// EnvoyRange starts here because 1.39 lacks a field of the built-in HTTP listeners.
	EnvoyRange       = "1.40"
	OldestKubernetes = "1.30"
	TestedKubernetes = "1.34"
)

// Envoy reports whether a version, such as 1.40.0, is in [EnvoyRange].
func Envoy(version string) (supported bool) {
	return semver.MajorMinor("v"+version) == "v"+EnvoyRange
}
