package testenv

import (
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/pennant/pennant/internal/install"
	"github.com/pennant/pennant/test/testkit"
)

// Install applies the chart in pennant-system, and returns a kubeconfig with the rights of its service account.
// It leaves out the webhooks, or the API server would look for their Service outside this machine.
func (s *APIServer) Install(t testing.TB, frontEnds ...string) string {
	t.Helper()
	others, _ := renderChart(t, frontEnds...)
	s.Kubectl(t, strings.Join(others, separator), "apply", "--server-side", "--force-conflicts", "-f", "-")
	return s.As(t, "system:serviceaccount:pennant-system:pennant")
}

const separator = "\n---\n"

func renderChart(t testing.TB, frontEnds ...string) (others, webhooks []string) {
	t.Helper()
	installation, err := install.Render("pennant-system", "test", install.Values{FrontEnds: frontEnds, IncludeNamespace: true})
	testkit.Must(t, err)
	for manifest := range strings.SplitSeq(string(installation), separator) {
		if strings.HasPrefix(manifest, "apiVersion: admissionregistration.k8s.io/") {
			webhooks = append(webhooks, manifest)
		} else {
			others = append(others, manifest)
		}
	}
	return others, webhooks
}

// As returns a kubeconfig with the rights of a user.
func (s *APIServer) As(t testing.TB, user string) string {
	t.Helper()
	config, err := clientcmd.LoadFromFile(s.Kubeconfig)
	testkit.Must(t, err)
	for _, credentials := range config.AuthInfos {
		credentials.Impersonate = user
	}
	path := filepath.Join(t.TempDir(), "kubeconfig")
	testkit.Must(t, clientcmd.WriteToFile(*config, path))
	return path
}
