// Package maistra_test runs control planes, rolls and members on a real API server and pennant.
package maistra_test

import (
	"strings"
	"testing"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// TestServiceMeshes shares one pennant, which has only the rights that the chart gives it.
func TestServiceMeshes(t *testing.T) {
	api, inspect := testenv.Shared(t), testenv.Loopback(testkit.FreePort(t))
	replica := api.StartWithWebhooks(t, "--kubeconfig", api.Install(t, "contour", "maistra", "mesh"), "--front-ends", "contour,maistra,mesh", "--inspect-address", inspect)
	run := func(t *testing.T, test func(*site)) { test(&site{t, api, replica, inspect, api.Namespace(t)}) }

	t.Run("together", func(t *testing.T) {
		for name, test := range map[string]func(*site){
			"status":             testStatus,
			"profiles":           testProfiles,
			"refusals":           testRefusals,
			"two control planes": testTwoPlanes,
			"finalizer":          testFinalizer,
			"meshes":             testMeshes,
			"gateway":            testGateway,
			"isolation":          testIsolation,
			"roll":               testRoll,
			"selectors":          testSelectors,
			"two rolls":          testTwoRolls,
			"members":            testMembers,
			"rights of a roll":   testRightsOfARoll,
			"rights of a member": testRightsOfAMember,
			"injection":          testInjection,
			"exchange":           testExchange,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				run(t, test)
			})
		}
	})
	// Each of these reaches into every namespace.
	t.Run("restart", func(t *testing.T) { run(t, testRestart) })
	t.Run("missing webhooks", func(t *testing.T) { run(t, testMissingWebhooks) })
	t.Run("everything", func(t *testing.T) { run(t, testEverything) })

	for line := range strings.Lines(replica.Log()) {
		if strings.Contains(line, "forbidden") {
			t.Errorf("a right is missing: %s", line)
		}
	}
}
