// Package marin3r_test runs EnvoyConfigs on a real API server, pennant and Envoy.
package marin3r_test

import (
	"strings"
	"testing"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// TestEnvoyConfigs shares one pennant, which has only the rights that the chart gives it.
func TestEnvoyConfigs(t *testing.T) {
	api := testenv.Shared(t)
	replica := api.StartReplica(t, "--kubeconfig", api.Install(t, "marin3r"), "--front-ends", "marin3r")

	t.Run("running", func(t *testing.T) {
		cases := map[string]func(*site){
			"example":                 testExample,
			"resources, delta":        func(s *site) { testAllTypes(s, currentForm) },
			"resources, SotW":         func(s *site) { testAllTypes(s, currentForm, "--sotw") },
			"envoyResources, delta":   func(s *site) { testAllTypes(s, olderForm) },
			"envoyResources, SotW":    func(s *site) { testAllTypes(s, olderForm, "--sotw") },
			"churn":                   testChurn,
			"missing sources":         testMissingSources,
			"rejected secret, delta":  func(s *site) { testRejectedSecret(s) },
			"rejected secret, SotW":   func(s *site) { testRejectedSecret(s, "--sotw") },
			"rejected endpoints":      testRejectedEndpoints,
			"faults of the fallback":  testFaultsOfTheFallback,
			"rollback, delta":         func(s *site) { testRollback(s) },
			"rollback, SotW":          func(s *site) { testRollback(s, "--sotw") },
			"partial rejection":       testPartialRejection,
			"nothing to return to":    testRollbackFailed,
			"untried edits":           testUntriedEdits,
			"many bad edits":          testManyBadEdits,
			"overlapping SotW errors": testOverlappingErrors,
			"retry":                   testRetry,
			"names of revisions":      testRevisionNames,
			"exported":                testExported,
			"schema":                  testSchema,
		}
		for name, test := range cases {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(newSite(t, api, replica))
			})
		}
	})
	t.Run("killed", func(t *testing.T) { testKilled(t, api, replica) })

	if log := replica.Log(); strings.Contains(log, "forbidden") {
		t.Errorf("a right is missing:\n%s", log)
	}
}

var must = testkit.Must
