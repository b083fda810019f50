package crds

import (
	"embed"
	"io"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// The folder is outside the chart, whose every file counts against Helm's limit on a release.
//
//go:embed gateway-api
var gatewayAPI embed.FS

// WriteGatewayAPI prints the CRDs of Gateway API's standard channel.
func WriteGatewayAPI(w io.Writer) error { return write(w, gatewayAPI, "gateway-api/standard", nil) }

// GatewayAPI returns the CRDs of Gateway API's experimental channel, which has
// every field that Pennant reads. The caller owns the result.
func GatewayAPI() ([]*apiextensionsv1.CustomResourceDefinition, error) {
	return list(gatewayAPI, "gateway-api/experimental", nil)
}
