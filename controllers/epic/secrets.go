package epic

import (
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/rawconfig"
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
