// Package addresses_test runs pennant, with the chart's rights, on ServicePrefixes,
// DNS records, Accounts and the EPIC object.
package addresses_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const home = "pennant-system"

func TestMain(m *testing.M) { testenv.Main(m) }

func TestAddresses(t *testing.T) {
	api := testenv.DualStackCluster(t)
	flags := []string{"--kubeconfig", api.Install(t, "epic"), "--leader-elect", "--front-ends", "epic"}
	api.Kubectl(t, "", "create", "namespace", epicv1.Namespace)
	leader := api.StartReplica(t, flags...)
	t.Run("one replica", func(t *testing.T) {
		for name, test := range map[string]func(tenant){
			"example": testExample, "small pool": testSmallPool, "restore": testRestore,
			"DNS": testDNS, "tenancy": testTenancy, "finalizers": testFinalizers,
			"invalid spec": testInvalidSpec, "cluster IP": testClusterIP, "orphan": testOrphan, "families": testFamilies,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(tenant{t, api, api.Namespace(t)})
			})
		}
	})
	follower := api.StartReplica(t, flags...)
	t.Run("leader change", func(t *testing.T) { testLeaderChange(tenant{t, api, api.Namespace(t)}, leader) })

	// Without an election it writes as a deposed leader would that has not noticed.
	leader.Args = append(leader.Args, "--leader-elect=false")
	leader.Start()
	t.Run("two leaders", func(t *testing.T) { testTwoLeaders(tenant{t, api, api.Namespace(t)}) })
	if log := leader.Log() + follower.Log(); strings.Contains(log, "forbidden") {
		t.Errorf("a right is missing:\n%s", log)
	}
}

var check = testkit.Must

func expect[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s: got %v, want %v", what, got, want)
	}
	return nil
}

// tenant is a test and its namespace.
type tenant struct {
	*testing.T
	api       *testenv.APIServer
	namespace string
}

func (t tenant) kubectl(args ...string) string {
	t.Helper()
	return t.api.Kubectl(t, "", append([]string{"-n", t.namespace}, args...)...)
}

func (t tenant) apply(manifests ...string) {
	t.Helper()
	t.api.Kubectl(t, "---\n"+strings.Join(manifests, "\n---\n"), "apply", "-f", "-")
}

func (t tenant) object(kind, name, metadata, spec string) string {
	return fmt.Sprintf("apiVersion: epic.acnodal.io/v1\nkind: %s\nmetadata: {namespace: %s, name: %s, %s}\nspec: {%s}", kind, t.namespace, name, metadata, spec)
}

func (t tenant) prefix(name, pool string) string {
	t.namespace = epicv1.Namespace
	return t.object("ServicePrefix", name, "", fmt.Sprintf("public-pool: {pool: %q}", pool))
}

func (t tenant) group(prefix, spec string) string {
	return t.object("LBServiceGroup", "g", fmt.Sprintf("labels: {%s: %q}", epicv1.PrefixLabel, prefix), spec)
}

func (t tenant) member(kind, name, spec string) string {
	return t.object(kind, name, "labels: {"+epicv1.GroupLabel+": g}", "public-ports: [{port: 80}], "+spec)
}

// awaitMember waits for a LoadBalancer's address, and the reason of its condition Accepted.
func (t tenant) awaitMember(name, address, reason string) *epicv1.LoadBalancer {
	t.Helper()
	return testenv.Await(t, t.api, t.namespace, name, &epicv1.LoadBalancer{}, func(lb *epicv1.LoadBalancer) error {
		if c := meta.FindStatusCondition(lb.Status.Conditions, "Accepted"); c == nil || c.Reason != reason || lb.Status.PublicAddress != address {
			return fmt.Errorf("%s: want %q and %s; status is %+v", name, address, reason, lb.Status)
		}
		return nil
	})
}

// awaitPrefix waits for the reason of AddressesAvailable, and the counts.
func (t tenant) awaitPrefix(name, want string) {
	t.Helper()
	testenv.Await(t, t.api, epicv1.Namespace, name, &epicv1.ServicePrefix{}, func(p *epicv1.ServicePrefix) error {
		c := meta.FindStatusCondition(p.Status.Conditions, "AddressesAvailable")
		if c == nil {
			return fmt.Errorf("%s has no condition", name)
		}
		return expect(name, fmt.Sprintf("%s %d/%s+%d", c.Reason, p.Status.Allocated, p.Status.Size, p.Status.Retained), want)
	})
}

// awaitOutput waits for what kubectl get prints by a JSONPath.
func (t tenant) awaitOutput(what, path, want string) {
	t.Helper()
	testkit.Eventually(t, func() error {
		got, err := t.api.TryKubectl(t, "", append([]string{"-n", t.namespace, "-o", "jsonpath=" + path, "get"}, strings.Fields(what)...)...)
		if err != nil {
			return err
		}
		return expect(what, got, want)
	})
}
