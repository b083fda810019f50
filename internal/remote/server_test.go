package remote

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// kubeconfig takes further fields of its cluster, and those of its own user and of one that is not in use.
func kubeconfig(cluster, user, unused string) string {
	return fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: b
contexts: [{name: b, context: {cluster: b, user: reader}}]
clusters: [{name: b, cluster: {server: "https://127.0.0.1:1", %s}}]
users: [{name: reader, user: {%s}}, {name: other, user: {%s}}]`, cluster, user, unused)
}

func TestAKubeconfigMayRunNothingAndReadNoFile(t *testing.T) {
	const plugIn = "exec: {apiVersion: client.authentication.k8s.io/v1, command: absent, interactiveMode: Never}"
	for _, test := range []struct{ cluster, user, unused, want string }{
		{user: plugIn, want: `"reader" has an exec plug-in`},
		{user: "token: t", unused: plugIn, want: `"other" has an exec plug-in`},
		{user: "auth-provider: {name: oidc}", want: "auth provider"},
		{user: "tokenFile: absent", want: "names a file"},
		{user: "client-certificate: absent", want: "names a file"},
		{user: "client-key: absent", want: "names a file"},
		{cluster: "certificate-authority: absent", want: `cluster "b" names a file`},
	} {
		_, err := configOf(Target{Kubeconfig: kubeconfig(test.cluster, test.user, test.unused)})
		if !errors.Is(err, errUnsafe) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestABrokenKubeconfigIsNeitherQuotedNorReplacedByDefaults(t *testing.T) {
	for _, text := range []string{"hunter2", "users: hunter2", "{apiVersion: v1, kind: Config}", strings.Replace(kubeconfig("", "token: hunter2", ""), "current-context: b", "", 1)} {
		if _, err := configOf(Target{Kubeconfig: text}); err == nil || errors.Is(err, errUnsafe) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAnEndpointReplacesTheKubeconfigsServer(t *testing.T) {
	text := kubeconfig("insecure-skip-tls-verify: true", "token: t", "")
	for address, want := range map[string]string{
		"": "https://127.0.0.1:1", "b.example": "https://b.example", "192.0.2.1:6443": "https://192.0.2.1:6443",
		"fd00::1": "https://[fd00::1]", "[fd00::1]:6443": "https://[fd00::1]:6443", "https://b.example/k8s": "https://b.example/k8s",
	} {
		config, err := configOf(Target{Kubeconfig: text, Server: address, Authorities: "PEM"})
		if err != nil || config.Host != want || config.BearerToken != "t" || string(config.CAData) != "PEM" || config.Insecure {
			t.Errorf("%q: got %v and %v, want %s, verified by the bundle", address, config, err, want)
		}
	}
}
