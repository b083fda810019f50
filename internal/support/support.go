// Package support says which versions of Envoy and Kubernetes Pennant works with.
package support

import "golang.org/x/mod/semver"

// Each is a minor version, and stands for all its patch releases.
const (
	OldestEnvoy      = "1.36"
	NewestEnvoy      = "1.40"
	OldestKubernetes = "1.30"
)

// EnvoyRange is the supported versions of Envoy, as text.
const EnvoyRange = OldestEnvoy + " to " + NewestEnvoy

// Envoy reports whether a version, such as 1.40.0, is in [EnvoyRange].
func Envoy(version string) (supported bool) {
	minor := semver.MajorMinor("v" + version) // empty, and so the lowest, if it is no version
	return semver.Compare(minor, "v"+OldestEnvoy) >= 0 && semver.Compare(minor, "v"+NewestEnvoy) <= 0
}
