//go:build linux

package federation_test

import (
	"testing"

	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) { testenv.MainSealed(m) }

// TestTwoClusters follows examples/two-clusters, and stops on the way to try the rest.
func TestTwoClusters(t *testing.T) {
	w := newWorld(t)
	w.together(cases{
		"one network":   oneNetwork,
		"least Mesh":    testLeastMesh,
		"cert-manager":  testCertManager,
		"unsupported":   testUnsupportedFields,
		"refused":       testRefusedFields,
		"NodeGroup Pod": testNodeGroupPod,
	})
	w.run("two networks", twoNetworks)
}

func oneNetwork(w *world) {
	w.serve(w.west, "shop", w.east.backends)
	w.together(cases{"detection": testDetection, "reader": testReader, "failover": testFailover, "not global": testOnlyGlobalServices})
	// These add Clusters, which the others would see.
	w.together(cases{
		"no credentials": testNoCredentials, "unsafe kubeconfig": testUnsafeKubeconfigs, "rotated Secret": testRotatedSecret,
		"API endpoint": testAPIEndpointByNetwork, "conflict": testLocalConflict,
	})
	w.run("wrong ID", testWrongClusterID)
	w.run("drain", testDrain)
}

func twoNetworks(w *world) {
	w.ownMesh("lost", "issuer: {create: true}") // for the restart
	w.awaitMesh(w.west, "lost", "solo", "CertificatesReady", "CertificatesReady")
	w.joinNetworks()
	w.together(cases{"crossing": testCrossing, "strangers": testStrangers, "policy": testPolicy, "DNS and metrics": testDNSAndMetrics, "sidecars": testSidecars})
	w.run("outage", testOutage)
	w.run("restart", testRestart)
}
