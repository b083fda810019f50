//go:build linux

package federation_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const secretType = "k8s.cisco.com/cluster-registry-secret"

func secretRef(name string) string {
	return fmt.Sprintf("authInfo: {secretRef: {namespace: %s, name: %s}}", system, name)
}

// putKubeconfig stores in east the one that west has made, after an edit.
func (w *world) putKubeconfig(secret string, edit func(*clientcmdapi.Cluster, *clientcmdapi.AuthInfo)) {
	w.Helper()
	config, err := clientcmd.Load(w.east.API.AwaitSecret(w, system, "west").Data["kubeconfig"])
	w.must(err)
	context := config.Contexts[config.CurrentContext]
	edit(config.Clusters[context.Cluster], config.AuthInfos[context.AuthInfo])
	text, err := clientcmd.Write(*config)
	w.must(err)
	w.putSecret(secret, secretType, "kubeconfig", string(text))
}

func (w *world) putSecret(name string, kind corev1.SecretType, key, value string) {
	w.Helper()
	x := w.in(w.east, system)
	secret := &corev1.Secret{ObjectMeta: x.Meta(name)}
	x.Put(secret, func() { secret.Type, secret.Data = kind, map[string][]byte{key: []byte(value)} })
}

// testReader tries the kubeconfig that west writes for its peers, and writes again if it is lost.
func testReader(w *world) {
	w.in(w.west, system).Delete(w.west.API.AwaitSecret(w, system, "west"))
	secret := w.west.API.AwaitSecret(w, system, "west")
	same(w, "the Secret's type", secret.Type, secretType)
	config, err := clientcmd.RESTConfigFromKubeConfig(secret.Data["kubeconfig"])
	w.must(err)
	api := kubernetes.NewForConfigOrDie(config).CoreV1()
	_, err = api.Services("").List(w.Context(), metav1.ListOptions{})
	w.must(err)

	_, list := api.Secrets("").List(w.Context(), metav1.ListOptions{})
	_, get := api.Secrets(system).Get(w.Context(), "west", metav1.GetOptions{})
	write := api.Services("shop").Delete(w.Context(), "absent", metav1.DeleteOptions{})
	for what, err := range map[string]error{"list Secrets": list, "read a Secret": get, "delete a Service": write} {
		if !apierrors.IsForbidden(err) {
			w.Errorf("%s: got %v, want Forbidden", what, err)
		}
	}
}

func testNoCredentials(w *world) {
	w.putSecret("opaque", corev1.SecretTypeOpaque, "kubeconfig", "{}")
	w.putSecret("keyless", secretType, "config", "{}")
	w.putSecret("garbled", secretType, "kubeconfig", "[")
	for name, c := range map[string]struct{ fields, state, message string }{
		"bare":    {"authInfo: {secretRef: {name: west}}", "MissingAuthInfo", "needs a namespace and a name"},
		"absent":  {secretRef("absent"), "InvalidAuthInfo", "does not exist"},
		"opaque":  {secretRef("opaque"), "InvalidAuthInfo", "must be of type " + secretType},
		"keyless": {secretRef("keyless"), "InvalidAuthInfo", "has no key kubeconfig"},
		"garbled": {secretRef("garbled"), "Failed", "cannot be parsed"},
	} {
		w.register(name, w.west.id, c.fields)
		status := w.awaitCluster(w.east, name, c.state, "Ready=False/ClusterIsNotReady", "ClusterMetadataSet=False/ClusterMetadataIsNotSet", "EndpointsUsable=False/NotSynced")
		w.contains("the message of "+name, status.Message, c.message)
	}
	for _, reason := range []string{"ClusterIsNotReady", "ClusterMetadataIsNotSet", "NotSynced"} {
		w.awaitEvent("bare", "Warning", reason)
	}
}

func testUnsafeKubeconfigs(w *world) {
	trace := filepath.Join(w.TempDir(), "trace")
	for name, c := range map[string]struct {
		user    clientcmdapi.AuthInfo
		message string
	}{
		"exec": {clientcmdapi.AuthInfo{Exec: &clientcmdapi.ExecConfig{
			APIVersion: "client.authentication.k8s.io/v1", Command: "touch", Args: []string{trace}, InteractiveMode: clientcmdapi.NeverExecInteractiveMode,
		}}, "exec plug-in"},
		"provider": {clientcmdapi.AuthInfo{AuthProvider: &clientcmdapi.AuthProviderConfig{Name: "oidc"}}, "auth provider"},
		"file":     {clientcmdapi.AuthInfo{TokenFile: trace}, "names a file"},
	} {
		w.putKubeconfig(name, func(_ *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) { *user = c.user })
		w.register(name, w.west.id, secretRef(name))
		w.contains("the message of "+name, w.awaitCluster(w.east, name, "InvalidAuthInfo").Message, c.message)
	}
	if _, err := os.Stat(trace); !errors.Is(err, fs.ErrNotExist) {
		w.Errorf("the plug-in has been run: %v", err)
	}
}

func testRotatedSecret(w *world) {
	good := func(*clientcmdapi.Cluster, *clientcmdapi.AuthInfo) {}
	w.putKubeconfig("rotated", good)
	w.register("rotated", w.west.id, secretRef("rotated"))
	w.awaitCluster(w.east, "rotated", "Ready")

	w.putKubeconfig("rotated", func(_ *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) { user.Token = "revoked" })
	status := w.awaitCluster(w.east, "rotated", "Failed", "Ready=False/ClusterIsNotReady", "EndpointsUsable=True/EndpointsUsable")
	w.contains("the message", status.Message, "Unauthorized")
	same(w, "the provider of a peer that is away", status.Provider, "google")
	w.awaitEvent("rotated", "Warning", "ClusterIsNotReady")

	w.putKubeconfig("rotated", good)
	w.awaitCluster(w.east, "rotated", "Ready")
	w.awaitEvent("rotated", "Normal", "ClusterIsReady")
}

func testAPIEndpointByNetwork(w *world) {
	closed := testenv.Loopback(testkit.FreePort(w))
	var open string
	w.putKubeconfig("routed", func(server *clientcmdapi.Cluster, _ *clientcmdapi.AuthInfo) {
		open = fmt.Sprintf("serverAddress: %q, caBundle: %s", strings.TrimPrefix(server.Server, "https://"), base64.StdEncoding.EncodeToString(server.CertificateAuthorityData))
		*server = clientcmdapi.Cluster{Server: "https://" + closed}
	})
	endpoints := func(format string) {
		w.register("routed", w.west.id, secretRef("routed")+", kubernetesApiEndpoints: "+fmt.Sprintf(format, open, fmt.Sprintf("serverAddress: %q", closed)))
	}
	endpoints("[{%[2]s}, {clientNetwork: blue, %[2]s}, {%[1]s}]")
	w.awaitCluster(w.east, "routed", "Ready", "Ready=True/ClusterIsReady")
	endpoints("[{%[1]s}, {clientNetwork: default, %[2]s}, {clientNetwork: blue, %[1]s}]")
	w.contains("the message", w.awaitCluster(w.east, "routed", "Failed").Message, "connection refused")

	const label = `{"metadata": {"labels": {"topology.istio.io/network": %s}}}`
	w.patch(w.east, clusterNamed("east"), label, `"blue"`)
	defer w.patch(w.east, clusterNamed("east"), label, "null")
	w.awaitCluster(w.east, "routed", "Ready")
}
