package epic

import (
	"cmp"
	"context"
	"encoding/json"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/controllers/epic/internal/gwserve"
	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// recipeKey holds the whole recipe, so that a rendering of an earlier spec is
// never taken for that of the current one.
type recipeKey struct {
	member   fleet.ID
	revision string
	inputs   string
}

func keyOf(member fleet.ID, rc *recipe) recipeKey {
	inputs, _ := json.Marshal(rc.LastGood) // plain data
	return recipeKey{member, rc.Revision, string(inputs)}
}

// template names the revision.
func (k recipeKey) template() frontend.Name {
	return frontend.Name{Namespace: k.member.Namespace, Name: k.revision}
}

// provenance says where one resource, other than a secret, comes from. One field is set.
type provenance struct {
	fixed  *snapshot.Resource
	pool   *pool
	slices *rawconfig.SliceSource
}

// rendering is a recipe turned into configuration, or the reason why it cannot be.
type rendering struct {
	key       recipeKey
	recipe    *recipe
	routes    []*epicv1.GWRoute // those of a GWProxy
	templated *templated        // nil for the built-in template; once rendered, a GWProxy's has no routes
	backends  status.Fault      // of those that cluster entries read

	err       error
	origins   map[snapshot.Ref]provenance
	gateway   *gwserve.Config // the rest of a GWProxy that has no template
	config    string          // the key of its taint, less any route's part in it
	listening status.Fault

	unserved map[string]status.Fault // by the name of a route
	omits    int                     // how many rules the template fails on
	omission error                   // its error with all the routes
	unfit    error                   // its error with a sample route, if it takes no real one
}

func (job *rendering) render() (err error) {
	rc := job.recipe
	var refused []*epicv1.GWRoute
	job.routes, refused = gwroute.WithinRoom(job.routes)
	switch {
	case rc.builtIn() && rc.ofGateway():
		err = job.renderBuiltInGateway()
	case rc.builtIn():
		job.origins, err = renderBuiltIn(job.key.member.Namespace, rc)
	case rc.ofGateway():
		err = job.renderRoutes()
	default:
		job.origins, err = job.templated.render()
	}
	if err != nil {
		return err
	}
	for _, route := range refused {
		job.unserved[route.Name] = status.Faultf(frontend.ReasonResourceLimit,
			"parentRefs: with this route or older ones, GWProxy %s is past the limit of %d backends", nameOf(job.key.member), gwroute.MaxBackends)
	}
	if !rc.builtIn() {
		job.listening = cmp.Or(job.listening, checkListeners(rc, job.origins))
	}
	job.config = job.configHash()
	return nil
}

type compiled struct {
	template *lbtemplate.Template
	err      error
}

func renderRecipes(members *graph.Collection[fleet.ID, member], routes routeFinder, backends backendFinder) *graph.Collection[recipeKey, *rendering] {
	recipes := graph.FlatMap(members, graph.Deep, func(_ *graph.Reader, id fleet.ID, m member) map[recipeKey]*recipe {
		byKey := map[recipeKey]*recipe{}
		for _, rc := range m.recipes() {
			byKey[keyOf(id, rc)] = rc
		}
		return byKey
	})
	templates := compileTemplates(recipes)
	jobs := graph.Map(recipes, graph.Never, func(r *graph.Reader, key recipeKey, rc *recipe) (rendering, bool) {
		job := rendering{key: key, recipe: rc}
		if rc.ofGateway() {
			job.routes = routes.list(r, key.member)
		}
		if rc.builtIn() {
			return job, true
		}
		c := templates.Need(r, key.template())
		if job.err = c.err; c.template == nil {
			return job, true
		}
		job.templated = bind(c.template, nameOf(key.member), rc, backends.Policy)
		if c.template.UsesBackends() {
			for _, p := range job.templated.pools {
				found, fault := backends.list(r, nameOf(key.member), p)
				job.templated.member.Backends = append(job.templated.member.Backends, objectsOf(p.name, found)...)
				job.backends = status.Worst(job.backends, fault)
			}
		}
		return job, true
	})
	return graph.Background(jobs, graph.Never,
		func(key recipeKey, _ rendering) lane { return laneOf(key.template()) },
		func(_ context.Context, _ recipeKey, job rendering) *rendering {
			if job.err == nil {
				job.err = job.render()
			}
			return &job
		})
}

// compileTemplates parses each template once, however many members use it.
func compileTemplates(recipes *graph.Collection[recipeKey, *recipe]) *graph.Collection[frontend.Name, compiled] {
	contents := revision.Contents(recipes, recipeKey.template, func(rc *recipe) string { return rc.template })
	return graph.Background(contents, graph.Never, func(name frontend.Name, _ string) lane { return laneOf(name) }, func(_ context.Context, name frontend.Name, content string) (c compiled) {
		if name.Name != revision.BuiltIn {
			c.template, c.err = compile(name.Namespace, content)
		}
		return c
	})
}

// lane gives each template its turn, and each namespace a bounded share of the process.
type lane = graph.Lane[string, string]

func laneOf(template frontend.Name) lane { return lane{Pool: template.Namespace, Name: template.Name} }
