package epic

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/internal/status"
)

func (rendered *rendering) secretSources() []rawconfig.SecretSource {
	if rendered.err != nil || rendered.templated == nil {
		return nil
	}
	return rendered.templated.template.Secrets()
}

func wantedSecrets(renderings *graph.Collection[recipeKey, *rendering]) *graph.Collection[frontend.Name, struct{}] {
	return graph.Distinct(renderings, func(key recipeKey, rendered *rendering) (names []frontend.Name) {
		for _, source := range rendered.secretSources() {
			names = append(names, frontend.Name{Namespace: key.member.Namespace, Name: source.Secret})
		}
		return names
	})
}

// resolveSecrets returns a rendering's secrets, and the worst of their faults.
func resolveSecrets(
	r *graph.Reader, secrets *graph.Collection[frontend.Name, *corev1.Secret], rendered *rendering,
) (resolved map[string]frontend.Resource, fault status.Fault) {
	resolved = map[string]frontend.Resource{}
	for _, source := range rendered.secretSources() {
		resolved[source.Name] = resolveSecret(r, secrets, rendered.key.member.Namespace, source)
		fault = status.Worst(fault, resolved[source.Name].Fault)
	}
	return resolved, fault
}

func resolveSecret(r *graph.Reader, secrets *graph.Collection[frontend.Name, *corev1.Secret], namespace string, source rawconfig.SecretSource) frontend.Resource {
	name := frontend.Name{Namespace: namespace, Name: source.Secret}
	secret, exists := secrets.Get(r, name)
	if !exists {
		return frontend.Resource{Fault: status.Faultf(status.ReasonSecretNotFound,
			"%s: Secret %s does not exist", inTemplate(source.Field), name)}
	}
	value, err := source.Resource(secret)
	if err != nil {
		return frontend.Resource{Fault: status.Faultf(status.ReasonInvalidSecret, "%s", inTemplate(err.Error()))}
	}
	return frontend.Resource{Value: value}
}
