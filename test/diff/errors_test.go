package diff_test

import (
	"github.com/pennant/pennant/test/testkit"
)

func testRights(s *site) {
	example := s.file("examples/envoyconfig.yaml")
	asTenant := []string{"--kubeconfig", s.api.As(s.T, "tenant")}
	grant := func(role, verbs, verb string) {
		s.kubectl("", "create", "role", role, "--verb", verbs, "--resource", "envoyconfigs.marin3r.3scale.net")
		s.kubectl("", "create", "rolebinding", role, "--role", role, "--user", "tenant")
		testkit.Eventually(s.T, func() error {
			_, err := s.api.TryKubectl(s.T, "", "auth", "can-i", verb, "envoyconfigs.marin3r.3scale.net", "--as", "tenant", "-n", s.namespace)
			return err
		})
	}
	grant("read", "get", "get")
	s.diff(2, example, asTenant...).changes().complains("EnvoyConfig "+s.namespace+"/gateway", `User "tenant" cannot patch`)

	// An object that Pennant does not read needs no right.
	grant("write", "create,patch", "patch")
	s.diff(1, example+"---\n{apiVersion: v1, kind: LimitRange, metadata: {name: c}}", asTenant...).prints("/gateway: added")

	s.pennant(2, example, append([]string{"diff", "-f", "-", "-n", s.namespace}, asTenant...)...).changes().complains("pennant-system")
}

func testErrors(s *site) {
	s.pennant(2, "", "diff").complains(`"filename" not set`)
	s.diff(2, "", "--nonsense").complains("unknown flag")
	s.diff(2, "").complains("the manifests hold no objects")
	s.diff(2, member+"  nonsense: 1\n").complains("<stdin>:10: LoadBalancer " + s.namespace + "/web: spec.nonsense: unknown field")
	s.diff(2, member, "--context", "nonsense").complains(`"nonsense"`)
	s.diff(0, "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}").complains("warning: Pennant reads none of the 1 objects")
	s.pennant(1, "", "render", "--nonsense")
}
