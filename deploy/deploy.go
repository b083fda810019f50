// Package deploy holds the Helm chart, which is also the source of
// pennant install and pennant crds.
package deploy

import "embed"

// Files holds the folder chart.
//
//go:embed all:chart
var Files embed.FS
