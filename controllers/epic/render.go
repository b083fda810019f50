package epic

import (
	"context"
	"encoding/json"

	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// recipeKey holds the whole recipe, so that a rendering of an earlier spec is
// never taken for that of the current one.
type recipeKey struct {
	member   frontend.Name
	revision string
	inputs   string
}

func keyOf(member frontend.Name, rc *recipe) recipeKey {
	inputs, _ := json.Marshal(rc.LastGood) // plain data
	return recipeKey{member, rc.Revision, string(inputs)}
}

// template names the revision.
func (k recipeKey) template() frontend.Name {
	return frontend.Name{Namespace: k.member.Namespace, Name: k.revision}
}

// origin says where one resource, other than a secret, comes from. One field is set.
type origin struct {
	fixed  *snapshot.Resource
	pool   *pool
	slices *rawconfig.SliceSource
}

// rendering is a recipe turned into configuration, or the reason why it cannot be.
type rendering struct {
	key       recipeKey
	recipe    *recipe
	templated *templated // nil for the built-in template
	origins   map[snapshot.Ref]origin
	err       error
	backends  status.Fault // of those that cluster entries read
	listening status.Fault
}

type compiled struct {
	template *lbtemplate.Template
	err      error
}

func renderRecipes(members *graph.Collection[fleet.ID, member], backends backendFinder) *graph.Collection[recipeKey, *rendering] {
	recipes := graph.FlatMap(members, graph.Deep, func(_ *graph.Reader, id fleet.ID, m member) map[recipeKey]*recipe {
		byKey := map[recipeKey]*recipe{}
		for _, rc := range m.recipes() {
			byKey[keyOf(memberOf(id), rc)] = rc
		}
		return byKey
	})
	templates := compileTemplates(recipes)
	jobs := graph.Map(recipes, graph.Never, func(r *graph.Reader, key recipeKey, rc *recipe) (rendering, bool) {
		job := rendering{key: key, recipe: rc}
		if rc.Revision == "" {
			return job, true
		}
		c := templates.Need(r, key.template())
		if job.err = c.err; c.template == nil {
			return job, true
		}
		job.templated = bind(c.template, key.member, rc, backends.Policy)
		if c.template.UsesBackends() {
			for _, p := range job.templated.pools {
				found, fault := backends.list(r, key.member, p)
				job.templated.member.Backends = append(job.templated.member.Backends, objectsOf(p.name, found)...)
				job.backends = status.Worst(job.backends, fault)
			}
		}
		return job, true
	})
	return graph.Background(jobs, graph.Never,
		func(key recipeKey, _ rendering) lane { return laneOf(key.template()) },
		func(_ context.Context, key recipeKey, job rendering) *rendering {
			switch {
			case job.err != nil:
			case job.templated != nil:
				job.origins, job.err = job.templated.render()
				job.listening = checkListeners(job.recipe, job.origins)
			default:
				job.origins, job.err = renderBuiltIn(key.member.Namespace, job.recipe)
			}
			return &job
		})
}

// compileTemplates parses each template once, however many members use it.
func compileTemplates(recipes *graph.Collection[recipeKey, *recipe]) *graph.Collection[frontend.Name, compiled] {
	contents := graph.Fold(recipes, graph.Same, recipeKey.template, func(content string, changes []graph.Change[recipeKey, *recipe]) string {
		for _, change := range changes {
			if change.Present {
				content = change.Value.template
			}
		}
		return content
	})
	return graph.Background(contents, graph.Never, func(name frontend.Name, _ string) lane { return laneOf(name) }, func(_ context.Context, name frontend.Name, content string) (c compiled) {
		if name.Name != "" {
			c.template, c.err = compile(name.Namespace, content)
		}
		return c
	})
}

// lane gives each template its turn, and each namespace a bounded share of the process.
type lane = graph.Lane[string, string]

func laneOf(template frontend.Name) lane { return lane{Pool: template.Namespace, Name: template.Name} }
