//go:build linux

package ingress_test

import (
	"testing"

	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) { testenv.MainSealed(m) }

// TestIngress runs every case against one API server and one pennant. Each has
// its own namespaces and hosts. Those that can, share a Contour with an empty
// spec; the others make their own, with a class.
func TestIngress(t *testing.T) {
	s := edgetest.NewSite(t)
	for name, test := range map[string]func(*tenant){
		"classes":           testClasses,
		"paths":             testPaths,
		"faulty-paths":      testFaultyPaths,
		"hosts":             testHosts,
		"merging":           testMerging,
		"host-ownership":    testHostOwnership,
		"tls":               testTLS,
		"secrets":           testSecrets,
		"delegation":        testDelegation,
		"tls-versions":      testTLSVersions,
		"plain-http":        testPlainHTTP,
		"acme":              testACME,
		"timeouts":          testTimeouts,
		"retries":           testRetries,
		"websockets":        testWebSockets,
		"access-control":    testAccessControl,
		"guarded-paths":     testGuardedPaths,
		"access-log":        testAccessLog,
		"endpoints":         testEndpoints,
		"families":          testAddressFamilies,
		"protocols":         testBackendProtocols,
		"limits":            testLimits,
		"external-names":    testExternalNames,
		"addresses":         testAddresses,
		"shadow":            testShadow,
		"proxy-header":      testProxyHeader,
		"no-request-failed": testNoRequestFails,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(&tenant{s.Tenant(t, name)})
		})
	}
}
