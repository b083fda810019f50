package inspect

import (
	"cmp"
	"encoding/json"

	"k8s.io/apimachinery/pkg/runtime"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// A cluster with no kubelet cannot forward, so its kubeconfig names a socket under this extension.
const extensionName = "pennant.dev/inspect"

type extension struct {
	Socket string `json:"socket"`
}

// NameSocket notes in a kubeconfig where the replica of its clusters listens.
func NameSocket(kubeconfig *clientcmdapi.Config, socket string) error {
	raw, err := json.Marshal(extension{socket})
	for _, cluster := range kubeconfig.Clusters {
		cluster.Extensions = map[string]runtime.Object{extensionName: &runtime.Unknown{Raw: raw, ContentType: runtime.ContentTypeJSON}}
	}
	return err
}

// SocketOf returns the socket of a context's cluster, if it has one. The empty context is the current one.
func SocketOf(kubeconfig clientcmdapi.Config, context string) string {
	chosen := kubeconfig.Contexts[cmp.Or(context, kubeconfig.CurrentContext)]
	if chosen == nil || kubeconfig.Clusters[chosen.Cluster] == nil {
		return ""
	}
	var e extension
	if raw, ok := kubeconfig.Clusters[chosen.Cluster].Extensions[extensionName].(*runtime.Unknown); !ok || json.Unmarshal(raw.Raw, &e) != nil {
		return ""
	}
	return e.Socket
}
