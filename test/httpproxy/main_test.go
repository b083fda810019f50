//go:build linux

package httpproxy_test

import (
	"testing"

	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) { testenv.MainSealed(m) }

// TestHTTPProxy runs every case against one API server and one pennant. Each has its own
// namespace and hosts. Those that need no settings share a Contour.
func TestHTTPProxy(t *testing.T) {
	s, applied := edgetest.NewSite(t), &fields{}
	t.Run("cases", func(t *testing.T) {
		for name, test := range map[string]func(*tenant){
			"conditions": testConditions, "includes": testIncludes, "answers": testAnswers, "rewrites": testRewrites,
			"headers": testHeaders, "cookies": testCookies, "cors": testCORS,
			"timeouts": testTimeouts, "retries": testRetries, "following": testInternalRedirects, "websockets": testWebSockets,
			"weights": testWeights, "strategies": testStrategies, "health": testHealth, "protocols": testProtocols,
			"tls": testTLS, "delegation": testDelegation, "fallback": testFallback, "tunnels": testTunnels, "tunnel-health": testTunnelHealth,
			"clients": testClientCertificates, "revocation": testRevocation, "addresses": testAddresses,
			"grpc-auth": testGRPCAuthorization, "http-auth": testHTTPAuthorization, "extensions": testExtensions,
			"tokens": testTokens, "remote-keys": testRemoteKeys, "key-sets": testKeySets,
			"local-limits": testLocalLimits, "global-limits": testGlobalLimits,
			"bad-routes": testMalformedRoutes, "bad-hosts": testRefusedHosts, "extremes": testExtremes,
			"status": testStatus, "duplicates": testDuplicateRoots, "merging": testMerging,
			"roots": testRootNamespaces, "client-timeouts": testClientTimeouts, "access-log": testAccessLog,
			"least-request": testLeastRequest, "breaker": testCircuitBreaker, "idle-backends": testIdleBackends, "external-names": testExternalNames,
			"load": testNoRequestFails,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(&tenant{s.Tenant(t, name), applied})
			})
		}
	})
	t.Run("every-field-is-set", func(t *testing.T) {
		for _, path := range applied.lacking(t) {
			t.Errorf("no case sets %s", path)
		}
	})
}
