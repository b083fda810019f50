package frontend

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/internal/status"
)

// ResolveSecrets returns the secrets that raw configuration asks for, by their
// names in Envoy, and the worst of their faults. path precedes the field in a message.
func ResolveSecrets(
	r *graph.Reader, secrets *graph.Collection[Name, *corev1.Secret], namespace, path string, sources []rawconfig.SecretSource,
) (resolved map[string]Resource, worst status.Fault) {
	resolved = map[string]Resource{}
	for _, source := range sources {
		var resource Resource
		var err error
		name := Name{Namespace: namespace, Name: source.Secret}
		if secret, exists := secrets.Get(r, name); !exists {
			resource.Fault = status.Faultf(status.ReasonSecretNotFound, "%s%s: Secret %s does not exist", path, source.Field, name)
		} else if resource.Value, err = source.Resource(secret); err != nil {
			resource.Fault = status.Faultf(status.ReasonInvalidSecret, "%s%v", path, err)
		}
		resolved[source.Name], worst = resource, status.Worst(worst, resource.Fault)
	}
	return resolved, worst
}
