package epic

import (
	"slices"
	"strings"
	"unicode"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/snapshot"
)

// configHash leaves out routes, and endpoints even where cluster entries read
// them: or what was rejected would be tried again whenever one came or went.
func (job *rendering) configHash() string {
	if job.recipe.ofGateway() || job.templated != nil && job.templated.template.UsesBackends() {
		return revision.Digest(job.key.inputs)
	}
	var fixed []*snapshot.Resource
	for _, o := range job.origins {
		if o.fixed != nil {
			fixed = append(fixed, o.fixed)
		}
	}
	return new(snapshot.Snapshot).Apply(fixed, nil).ConfigHash().String()
}

// taintKey returns the key under which Envoy's refusal taints the rendering.
// Where the refusal quotes a route, correcting what is quoted changes the key.
func (job *rendering) taintKey(refusal string) string {
	if job.templated == nil {
		return job.config // The built-in configuration has checked its routes.
	}
	words := strings.FieldsFunc(refusal, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`'",:`, r) })
	quoted := slices.DeleteFunc(gwroute.Values(job.routes), func(value string) bool { return !slices.Contains(words, value) })
	if len(quoted) == 0 {
		return job.config
	}
	return revision.Digest(job.config + " " + strings.Join(quoted, " "))
}

// keyAmong returns the key of the taint that holds for the rendering, or else one that no taint has.
func (job *rendering) keyAmong(taints []pennantv1.Taint) string {
	for _, taint := range taints {
		if taint.Config == job.taintKey(taint.Message) {
			return taint.Config
		}
	}
	return job.config
}
