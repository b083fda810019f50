package install_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const (
	contours    = "contours.operator.projectcontour.io"
	delegations = "tlscertificatedelegations.projectcontour.io"
	members     = "loadbalancers.epic.acnodal.io"
)

type cluster struct {
	*testenv.APIServer
	t *testing.T
}

// besideContour is a cluster with the CRDs of a Contour and of its operator.
func besideContour(t *testing.T) cluster {
	c := cluster{testenv.ClusterWithoutCRDs(t), t}
	crd, err := os.ReadFile("testdata/foreign-crd.yaml")
	must(t, err)
	for _, names := range []*strings.Replacer{
		strings.NewReplacer("PLURAL", "contours", "GROUP", "operator.projectcontour.io", "KIND", "Contour", "VERSION", "v1alpha1"),
		strings.NewReplacer("PLURAL", "tlscertificatedelegations", "GROUP", "projectcontour.io", "KIND", "TLSCertificateDelegation", "VERSION", "v1"),
	} {
		c.Kubectl(t, names.Replace(string(crd)), "apply", "-f", "-")
	}
	return c
}

// description tells one edition of a CRD from another.
func (c cluster) description(name string) string {
	c.t.Helper()
	var crd apiextensionsv1.CustomResourceDefinition
	must(c.t, c.Client.Get(c.t.Context(), client.ObjectKey{Name: name}, &crd))
	if crd.DeletionTimestamp != nil {
		c.t.Errorf("%s is being deleted", name)
	}
	return crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Description
}

func (c cluster) wantTheirs(names ...string) {
	c.t.Helper()
	for _, name := range names {
		if c.description(name) != "theirs" {
			c.t.Errorf("%s has been replaced", name)
		}
	}
}

// wantUninstalled checks that nothing is left but the CRDs and what they hold.
func (c cluster) wantUninstalled() {
	c.t.Helper()
	c.Kubectl(c.t, "", "get", "-f", "../../examples/first-load-balancer.yaml")
	c.description(members)
	if c.description(contours) == "theirs" {
		c.t.Errorf("%s was not taken over", contours)
	}
	c.wantTheirs(delegations)
	kinds := "deployments,services,serviceaccounts,poddisruptionbudgets,roles,rolebindings,clusterroles,clusterrolebindings," +
		"mutatingwebhookconfigurations,validatingwebhookconfigurations"
	if left := c.Kubectl(c.t, "", "get", kinds, "--all-namespaces", "-o", "name"); strings.Contains(left, "pennant") {
		c.t.Errorf("left behind:\n%s", left)
	}
	if phase := c.Kubectl(c.t, "", "get", "namespace", "pennant-system", "-o", "jsonpath={.status.phase}"); phase != "Active" {
		c.t.Errorf("the namespace, which holds the CA, is %s", phase)
	}
}

func (c cluster) addUsersObjects() {
	c.t.Helper()
	testkit.Eventually(c.t, func() error {
		_, err := c.TryKubectl(c.t, "", "apply", "-f", "../../examples/first-load-balancer.yaml")
		return err
	})
}

func TestHelmBesideAnotherInstallation(t *testing.T) {
	t.Parallel()
	c := besideContour(t)
	helm := func(args ...string) error {
		_, err := tryHelm(t, append(args, "--kubeconfig", c.Kubeconfig, "--namespace", "pennant-system")...)
		return err
	}
	if err := helm("install", "pennant", chart, "--create-namespace"); err == nil || !strings.Contains(err.Error(), "exists and cannot be imported") {
		t.Errorf("installing over another's CRDs: %v", err)
	}
	must(t, helm("install", "pennant", chart, "--create-namespace", "--set", "frontEnds={epic}"))
	c.wantTheirs(contours, delegations)
	c.addUsersObjects()
	c.checkRights("epic")

	t.Log("a later chart has another edition of a CRD")
	later := filepath.Join(t.TempDir(), "chart")
	must(t, os.CopyFS(later, os.DirFS(chart)))
	file := filepath.Join(later, "definitions/epic.acnodal.io_loadbalancers.yaml")
	crd, err := os.ReadFile(file)
	must(t, err)
	must(t, os.WriteFile(file, []byte(strings.Replace(string(crd), " LoadBalancer is ", " LoadBalancer is now ", 1)), 0o600))
	must(t, helm("upgrade", "pennant", later, "--set", "frontEnds={epic}"))
	if got := c.description(members); !strings.HasPrefix(got, "LoadBalancer is now ") {
		t.Errorf("the upgrade left the CRD as it was: %s", got)
	}

	t.Log("the operator has stopped, and its CRD is taken over on purpose")
	must(t, helm(append([]string{"upgrade", "pennant", later, "--values", "testdata/values.yaml", "--set", "skipCRDs={" + delegations + "}"}, takeOver(t)...)...))
	c.checkRights("epic", "contour", "marin3r", "maistra")

	must(t, helm("uninstall", "pennant"))
	c.wantUninstalled()

	t.Log("Contour has gone too, and a new release takes up the CRDs that were kept")
	c.Kubectl(t, "", "delete", "crd", delegations)
	must(t, helm("install", "pennant", chart))
	c.checkReleaseRecord()
}

// takeOver returns the flags with which Helm replaces another's objects.
func takeOver(t *testing.T) []string {
	version, err := tryHelm(t, "version", "--short")
	must(t, err)
	if strings.HasPrefix(version, "v3.") {
		return []string{"--take-ownership"}
	}
	return []string{"--take-ownership", "--force-conflicts"}
}

// checkReleaseRecord wants room for all the front ends that are planned, at the present mean size.
func (c cluster) checkReleaseRecord() {
	var record corev1.Secret
	must(c.t, c.Client.Get(c.t.Context(), client.ObjectKey{Namespace: "pennant-system", Name: "sh.helm.release.v1.pennant.v1"}, &record))
	const planned = 6
	size, present := len(record.Data["release"]), len(controllers.All())
	c.t.Logf("the release record has %d bytes", size)
	if size == 0 || size*max(planned, present)/present > corev1.MaxSecretSize {
		c.t.Errorf("the release record has %d bytes with %d front ends, so %d would not fit in 1 MiB", size, present, planned)
	}
}

func TestInstallBesideAnotherInstallation(t *testing.T) {
	t.Parallel()
	c := besideContour(t)
	apply := func(stream string, flags ...string) error {
		_, err := c.TryKubectl(t, stream, append([]string{"apply", "--server-side", "--field-manager", "pennant-install", "-f", "-"}, flags...)...)
		return err
	}
	must(t, apply(pennant(t, "install", "--front-ends", "epic")))
	c.addUsersObjects()
	if err := apply(pennant(t, "install")); err == nil || !strings.Contains(err.Error(), "conflict") {
		t.Errorf("applying over another's CRDs: %v", err)
	}
	c.wantTheirs(contours, delegations)

	t.Log("all but the CRDs was applied, so Pennant runs")
	c.Kubectl(t, "{apiVersion: operator.projectcontour.io/v1alpha1, kind: Contour, metadata: {name: theirs}, spec: {}}", "create", "-f", "-")
	replica := c.StartReplica(t)
	idle := regexp.MustCompile(`.*lacks the annotation pennant.dev/own-crd.*`).FindAllString(replica.Log(), -1)
	if len(idle) == 0 || slices.ContainsFunc(idle, func(line string) bool { return !strings.HasSuffix(line, "kind=Contour") }) {
		t.Errorf("want the watches of Contours alone to be idle, got %q", idle)
	}
	testkit.Eventually(t, func() error { // the leader is at work on what is Pennant's
		if c.Kubectl(t, "", "get", "services", "--all-namespaces", "--selector", "pennant.dev/owner-kind=loadbalancer", "-o", "name") == "" {
			return errors.New("the LoadBalancer has no Service")
		}
		return nil
	})
	if version := c.Kubectl(t, "", "get", "contour", "theirs", "-o", "jsonpath={.metadata.generation}{.metadata.finalizers}"); version != "1" {
		t.Errorf("the operator's Contour was written to: %s", version)
	}

	must(t, apply(pennant(t, "install", "--skip-crds", delegations), "--force-conflicts"))
	testenv.Await(t, c.APIServer, "projectcontour", "envoy", &corev1.Service{}, func(*corev1.Service) error { return nil })
	replica.Stop(time.Minute)
	must(t, apply(pennant(t, "install", "--skip-crds", delegations, "--image", "r.example/pennant:2")))
	c.Kubectl(t, pennant(t, "install"), "delete", "--selector", "app.kubernetes.io/name=pennant", "-f", "-")
	c.wantUninstalled()
}

// checkRights asks the API server about Pennant's account, and reads the tenants' roles.
func (c cluster) checkRights(frontEnds ...string) {
	c.t.Helper()
	withContour := slices.Contains(frontEnds, "contour")
	type right = authorizationv1.ResourceAttributes
	for _, test := range []struct {
		right
		want bool
	}{
		{right{Verb: "watch", Group: "epic.acnodal.io", Resource: "loadbalancers"}, true},
		{right{Verb: "update", Group: "coordination.k8s.io", Resource: "leases", Namespace: "pennant-system", Name: "pennant"}, true},
		{right{Verb: "update", Resource: "secrets", Namespace: "pennant-system", Name: "pennant-ca"}, true},
		{right{Verb: "delete", Resource: "namespaces"}, withContour},
		{right{Verb: "create", Group: "apps", Resource: "daemonsets"}, withContour},
		{right{Verb: "watch", Group: "networking.k8s.io", Resource: "ingresses"}, withContour},
		{right{Verb: "patch", Group: "admissionregistration.k8s.io", Resource: "mutatingwebhookconfigurations", Name: "another"}, false},
		{right{Verb: "patch", Group: "networking.k8s.io", Resource: "ingresses"}, false},
		{right{Verb: "delete", Group: "epic.acnodal.io", Resource: "loadbalancers"}, false},
		{right{Verb: "delete", Group: "coordination.k8s.io", Resource: "leases", Namespace: "pennant-system", Name: "pennant"}, false},
		{right{Verb: "update", Group: "coordination.k8s.io", Resource: "leases", Namespace: "kube-system", Name: "pennant"}, false},
		{right{Verb: "patch", Group: "apiextensions.k8s.io", Resource: "customresourcedefinitions"}, false},
		{right{Verb: "create", Group: rbacv1.GroupName, Resource: "rolebindings"}, false},
		{right{Verb: "create", Resource: "pods", Subresource: "exec"}, false},
	} {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: "system:serviceaccount:pennant-system:pennant", ResourceAttributes: &test.right,
		}}
		must(c.t, c.Client.Create(c.t.Context(), review))
		if review.Status.Allowed != test.want {
			c.t.Errorf("with %s, the right to %s %s is %t", frontEnds, test.Verb, test.Resource, review.Status.Allowed)
		}
	}

	editable := "gwendpointslices gwproxies gwroutes lbservicegroups loadbalancers remoteendpoints"
	readable := editable
	if slices.Contains(frontEnds, "marin3r") {
		editable += " envoyconfigs envoydeployments"
		readable = editable + " envoyconfigrevisions"
	}
	if slices.Contains(frontEnds, "maistra") {
		const membership = " servicemeshmemberrolls servicemeshmembers"
		editable, readable = editable+membership, readable+membership+" servicemeshcontrolplanes"
	}
	c.checkRole("view", readable, "get list watch")
	c.checkRole("edit", editable, "create update patch delete deletecollection")
	c.checkRole("admin", "", "")
}

// checkRole compares what one of Kubernetes' own roles gains.
func (c cluster) checkRole(role, resources, verbs string) {
	c.t.Helper()
	selector := "app.kubernetes.io/name=pennant,rbac.authorization.k8s.io/aggregate-to-" + role + "=true"
	for field, want := range map[string]string{"resources": resources, "verbs": verbs} {
		got := c.Kubectl(c.t, "", "get", "clusterroles", "--selector", selector, "-o", "jsonpath={.items[*].rules[*]."+field+"[*]}")
		if !sets.New(strings.Fields(got)...).Equal(sets.New(strings.Fields(want)...)) {
			c.t.Errorf("%s gains the %s %q, want %q", role, field, got, want)
		}
	}
}
