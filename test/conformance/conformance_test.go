// Package conformance_test runs Gateway API's own suite against the cluster of KUBECONFIG.
// It is a module of its own, so that Pennant does not depend on the suite.
package conformance_test

import (
	"testing"

	"sigs.k8s.io/gateway-api/conformance"
	"sigs.k8s.io/gateway-api/conformance/utils/kubernetes"
)

func TestConformance(t *testing.T) {
	options := conformance.DefaultOptions(t)
	// Unless flags name the features, the suite reads them from the class, and does not wait for it.
	kubernetes.GWCMustHaveAcceptedConditionTrue(t, options.Client, options.TimeoutConfig, options.GatewayClassName)
	conformance.RunConformanceWithOptions(t, options)
}
