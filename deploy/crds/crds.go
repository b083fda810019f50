// Package crds holds the generated CustomResourceDefinitions.
package crds

import "embed"

// Files has one YAML file for each CRD, named <group>_<plural>.yaml.
//
//go:embed *.yaml
var Files embed.FS
