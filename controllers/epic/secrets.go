package epic

import (
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/origin"
	"github.com/pennant/pennant/internal/rawconfig"
)

func (rendered *rendering) secretSources() []rawconfig.SecretSource {
	if rendered.err != nil || rendered.templated == nil {
		return nil
	}
	return rendered.templated.template.Secrets()
}

func followSecrets(b *frontend.Builder, renderings *graph.Collection[recipeKey, *rendering]) origin.Secrets {
	return origin.NewSecrets(b, templatePath, renderings, func(key recipeKey, rendered *rendering) (string, []rawconfig.SecretSource) {
		return key.member.Namespace, rendered.secretSources()
	})
}
