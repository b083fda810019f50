package testenv

import (
	"path/filepath"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/pennant/pennant/internal/install"
)

// Install applies the chart in pennant-system, and returns a kubeconfig with the rights of its service account.
func (s *APIServer) Install(t testing.TB, frontEnds ...string) string {
	t.Helper()
	installation, err := install.Render("pennant-system", "test", install.Values{FrontEnds: frontEnds, IncludeNamespace: true})
	Must(t, err)
	s.Kubectl(t, string(installation), "apply", "--server-side", "--force-conflicts", "-f", "-")
	return s.As(t, "system:serviceaccount:pennant-system:pennant")
}

// As returns a kubeconfig with the rights of a user.
func (s *APIServer) As(t testing.TB, user string) string {
	t.Helper()
	config, err := clientcmd.LoadFromFile(s.Kubeconfig)
	Must(t, err)
	for _, credentials := range config.AuthInfos {
		credentials.Impersonate = user
	}
	path := filepath.Join(t.TempDir(), "kubeconfig")
	Must(t, clientcmd.WriteToFile(*config, path))
	return path
}
