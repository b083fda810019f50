//go:build linux

package gateway_test

import (
	"testing"

	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) { testenv.MainSealed(m) }

// TestGateway runs every case against one API server and one pennant, which has only the
// rights of an installation. Each case has a namespace, a Contour and a class of its own.
func TestGateway(t *testing.T) {
	api := testenv.Cluster(t)
	api.ApplyGatewayAPI(t)
	pennant := api.StartReplica(t, "--allow-loopback-backends=false", "--kubeconfig", api.Install(t))
	for name, test := range map[string]func(*tenant){
		"hosts":            testHosts,
		"hosts-sotw":       testHostsBySotW,
		"port-returns":     testPortReturns,
		"on-demand":        testCertificatesOnDemand,
		"broken-rules":     testBrokenRules,
		"backend-filters":  testBackendFilters,
		"http-auth":        testAuthorizationByHTTP,
		"grpc-auth":        testAuthorizationByGRPC,
		"sessions":         testSessions,
		"default-gateways": testDefaultGateways,
		"programmed":       testProgrammed,
		"shared-status":    testSharedStatus,
		"withdrawal":       testWithdrawal,
		"contour-gone":     testContourGone,
		"shadow":           testShadow,
		"infrastructure":   testInfrastructure,
		"settings":         testSettings,
		"relays":           testRelays,
		"flipping":         testFlipping,
		"thousand-routes":  testThousandRoutes,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newTenant(t, api, pennant, name))
		})
	}
}

// TestLateCRDs installs Gateway API under a running pennant, and only its standard channel.
func TestLateCRDs(t *testing.T) {
	api := testenv.Cluster(t)
	pennant := api.StartReplica(t, "--allow-loopback-backends=false")
	api.Kubectl(t, "", "apply", "--server-side", "-f", "../../deploy/crds/gateway-api/standard")
	api.Kubectl(t, "", "wait", "--for", "condition=Established", "crd", "--all")

	x := newTenant(t, api, pennant, "late")
	x.apps("web")
	x.route("web", "rules: [%s]", rule("/", "web"))
	x.serveHTTP()
	x.expect(outcomes{"http://web.test": "web"})
}
