package maistra_test

import (
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/test/testenv"
)

func testStatus(s *site) {
	shop := s.namespace()
	s.start(shop)
	p := s.awaitPlane("Accepted=True/Accepted", "Installed=True/InstallSuccessful", "Reconciled=True/InstallSuccessful", "Programmed=False/NoProxies")
	var components []string
	for _, c := range p.Status.Components {
		components = append(components, c.Resource)
		must(s.T, holds(p, c.Conditions, "Ready=True/Ready"))
	}
	same(s, "components", components, []string{"pilot", "security", "sidecarInjectorWebhook"})
	same(s, "observedGeneration", p.Status.ObservedGeneration, 1)
	same(s, "the end of reconciledVersion", strings.HasSuffix(p.Status.ReconciledVersion, "-1"), true)
	same(s, "unsupported", len(p.Status.Unsupported), 0)

	s.awaitMember(shop, "Ready=True/Ready")
	table := s.api.Kubectl(s.T, "", "get", "smcp,smmr", "-o", "wide", "-n", s.home) + s.api.Kubectl(s.T, "", "get", "maistra-io", "-n", shop)
	for _, row := range []string{
		`READY +STATUS +TEMPLATE +VERSION +AGE +IMAGE HUB\n\S*basic +3/3 +InstallSuccessful +default +v1.1 +\d\w+ +\S*envoyproxy\n`,
		`READY +STATUS +AGE +MEMBERS\n\S*default +1/1 +Configured +\d\w+ +\["` + shop + `"\]\n`,
		`CONTROL PLANE +READY +AGE\n\S*default +` + s.home + `/basic +True +\d\w+\n`,
	} {
		if !regexp.MustCompile(row).MatchString(table) {
			s.Errorf("no %s in:\n%s", row, table)
		}
	}

	s.setPlane("istio: {kiali: {enabled: true}, grafana: {enabled: false}, " + noGateway + "}")
	p = s.awaitPlane("Reconciled=True/UpdateSuccessful", "Ready=True/ComponentsReady", "FullySupported=False/UnsupportedFields spec.istio.kiali.enabled")
	same(s, "unsupported", len(p.Status.Unsupported), 1)
	testenv.Await(s.T, s.api, s.home, "default", &memberRoll{}, func(r *memberRoll) error {
		return differs("the roll's meshReconciledVersion", r.Status.MeshReconciledVersion, p.Status.ReconciledVersion)
	})
	testenv.Await(s.T, s.api, shop, "default", &member{}, func(m *member) error { return differs("the member's meshGeneration", m.Status.MeshGeneration, 2) })
}

func testProfiles(s *site) {
	s.setPlane("profiles: [a, b], istio: {global: {tag: own}}")
	s.awaitPlane("Reconciled=False/ValidationError a: there is no such profile")
	s.apply("pennant-system", `
apiVersion: v1
kind: ConfigMap
metadata: {name: smcp-templates}
data:
  a: 'spec: {istio: {global: {hub: a, tag: a, proxy: {image: a, logLevel: info}}}, threeScale: {tag: a}}'
  b: 'spec: {profiles: [c], istio: {global: {hub: b, tag: b}}}'
  c: 'spec: {istio: {global: {hub: c, tag: c, proxy: {image: c}}}}'`)
	const merged = `{"global":{"hub":"b","proxy":{"image":"c","logLevel":"info"},"tag":"own"}}`
	last := s.awaitPlane("Ready=True/ComponentsReady").Status.LastAppliedConfiguration
	same(s, "the merged spec", []string{last.Template, string(last.Istio.Raw), string(last.ThreeScale.Raw)}, []string{"b", merged, `{"tag":"a"}`})

	s.patch(&corev1.ConfigMap{}, "pennant-system", "smcp-templates", `{"data": {"c": "spec: {template: b}"}}`)
	last = s.awaitPlane("Reconciled=False/ValidationError b -> c -> b: the profiles form a cycle").Status.LastAppliedConfiguration
	same(s, "what stays in effect", string(last.Istio.Raw), merged)
}

func testRefusals(s *site) {
	shop := s.namespace()
	s.setRoll(shop)
	for spec, message := range map[string]string{
		"threeScale: {enabled: true}":               "spec.threeScale.enabled",
		"networkType: multitenant":                  "spec.networkType",
		"version: v2.0":                             "spec.version",
		"istio: {global: {mtls: {enabled: maybe}}}": "spec.istio.global.mtls.enabled",
	} {
		s.setPlane(spec)
		p := s.awaitPlane("Accepted=False/ValidationError "+message, "Reconciled=False/ValidationError", "Installed=False/InstallError", "Ready=False/ComponentsNotReady")
		same(s, "something has been applied", p.Status.LastAppliedConfiguration != nil, false)
	}
	same(s, "pending", s.awaitRoll("Ready=False/ErrSMCPMissing").Status.PendingMembers, []string{shop})
	s.awaitLabels(shop, "", "")

	s.home = "pennant-system"
	s.setPlane("")
	s.awaitPlane("Reconciled=False/ValidationError Pennant's own namespace")
}

func testTwoPlanes(s *site) {
	shop := s.namespace()
	s.start(shop)
	s.apply(s.home, manifest("ServiceMeshControlPlane", "second", "istio: {global: {proxy: {autoInject: enabled}}, "+noGateway+"}"))
	awaitSecond := func(condition string) {
		s.Helper()
		testenv.Await(s.T, s.api, s.home, "second", &controlPlane{}, func(p *controlPlane) error { return holds(p, p.Status.Conditions, condition) })
	}
	awaitSecond("Reconciled=False/ErrMultipleSMCPs basic is older")
	s.awaitLabels(shop, s.home, "opted-in")

	s.remove(&controlPlane{}, s.home, "basic")
	awaitSecond("Ready=True/ComponentsReady")
	s.awaitLabels(shop, s.home, "all")
	testenv.Await(s.T, s.api, shop, "default", &member{}, func(m *member) error {
		return differs("the mirror's control plane", m.Spec.ControlPlaneRef.Name, "second")
	})

	s.remove(&controlPlane{}, s.home, "second")
	s.awaitRoll("Ready=False/ErrSMCPMissing")
	s.awaitLabels(shop, "", "")
	s.awaitLabels(s.home, "", "")
	s.awaitGone(&member{}, shop, "default")
}

func testFinalizer(s *site) {
	shop := s.namespace()
	s.start()
	s.setRoll()
	s.apply(shop, memberOf(s.home, "basic"))
	for _, o := range []struct {
		object          client.Object
		namespace, name string
	}{{&member{}, shop, "default"}, {&memberRoll{}, s.home, "default"}, {&controlPlane{}, s.home, "basic"}} {
		s.patch(o.object, o.namespace, o.name, `{"metadata": {"finalizers": ["maistra.io/istio-operator", "example.com/keep"]}}`)
		s.remove(o.object, o.namespace, o.name)
		testenv.Await(s.T, s.api, o.namespace, o.name, o.object, func(left client.Object) error {
			return differs("finalizers", left.GetFinalizers(), []string{"example.com/keep"})
		})
	}
	s.awaitPlane("Reconciled=False/Deleting")
	s.awaitLabels(shop, "", "")
}
