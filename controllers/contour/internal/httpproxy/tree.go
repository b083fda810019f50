package httpproxy

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

// tree is what one root has found of itself and of the objects that it reaches, on one fleet.
type tree struct {
	own     []finding
	reached map[frontend.Name][]finding
	refused bool
}

// visit is what a tree has against one object.
type visit struct {
	findings
	blamed bool // it is why the host is refused, and so no orphan
}

// growth is the work on one tree.
type growth struct {
	top    *reading
	host   *host
	lookUp func(frontend.Name) *reading
	nodes  map[frontend.Name]*node
	visits map[frontend.Name]*visit
	routes []route // in the order of writing, each object's after its includes

	objects map[frontend.Name]*reading
	// crowded says that the objects have too many resources. Only then are those of each
	// added up, which counts a backend again for each object that names it.
	crowded bool
}

func (g *growth) of(name frontend.Name) *visit {
	if g.visits[name] == nil {
		g.visits[name] = &visit{}
	}
	return g.visits[name]
}

// grow returns a claim that lacks only its source.
func grow(top *reading, lookUp func(frontend.Name) *reading) (*tree, *claims.Claim) {
	g := growth{top: top, host: top.host, lookUp: lookUp, nodes: map[frontend.Name]*node{}, visits: map[frontend.Name]*visit{}}
	t := &tree{refused: top.host.refused}
	g.explore()
	if n := g.survey(top); n.size.load() > 1 {
		g.of(top.name).fail(inSpec, reasonIncludeLimit, specPath, "the host is not served, since it is "+overLimit)
		t.refused, g.routes = true, []route{g.standIn(top, everything, specPath)}
	} else {
		g.expand(n, everything, 0)
	}
	var through *tunnel
	if top.tunnel != nil {
		through = g.followTunnel()
		t.refused = t.refused || through == nil
	}
	claim := g.claim(t.refused, through)
	t.own = g.of(top.name).found
	for name, v := range g.visits {
		if name != top.name && (!t.refused || v.blamed) {
			if t.reached == nil {
				t.reached = map[frontend.Name][]finding{}
			}
			t.reached[name] = ordered(v.found)
		}
	}
	return t, claim
}

func (g *growth) expand(n *node, under model.Match, depth int) {
	faults := g.of(n.name)
	for _, e := range n.edges {
		match := within(under, e.match)
		if e.target != nil && depth == maxDepth {
			e = e.cut(reasonIncludeLimit, tooDeep(g.top.name))
		}
		if e.target != nil {
			g.expand(e.target, match, depth+1)
			continue
		}
		faults.note(inInclude, e.reason, e.field, e.problem)
		if e.reason == reasonIncludeLimit && n.reading != g.top {
			g.of(g.top.name).note(inInclude, e.reason, specPath.Child("includes"), fmt.Sprintf("%s %s: %s: %s", kind, n.name, e.field, e.problem))
		}
		// One with no conditions would take the requests of all its siblings.
		if e.reason != reasonCycle && (e.match.Path != noPath || len(e.match.Headers)+len(e.match.Query) > 0) {
			g.routes = append(g.routes, g.standIn(n.reading, match, e.field))
		}
	}
	for _, r := range n.routes {
		g.routes = append(g.routes, g.place(r, under, &faults.findings))
	}
}

// standIn answers for an include that cannot be followed. It yields to a route with the same match.
func (g *growth) standIn(owner *reading, match model.Match, at *field.Path) route {
	return route{owner: owner.name, yields: true, Route: claims.Route{
		Field: at.String(), Plain: claims.RedirectToHTTPS, Route: model.Route{Source: "httpproxy/" + owner.name.String(), Match: match, Respond: noInclude},
	}}
}

// place checks a route against what it inherits.
func (g *growth) place(r route, under model.Match, faults *findings) route {
	at, before, own := routesPath.Index(r.index), faults.faults, r.Match.Path
	r.Match = within(under, r.Match)
	// An expression that was sound alone may not be with a prefix, and would fail the whole host.
	if isRegex := own.Kind == model.RegexPath; r.Match.Path != own && (isRegex || r.rewrites != nil) {
		if !faults.check(inRoute, reasonBadPath, at.Child("conditions"), envoy.CheckRoute(r.withRewrite(r.rewrite()))) && isRegex {
			r.Match.Path = within(under, model.Match{Path: model.Path{Kind: model.StringPrefix, Value: claims.LiteralPrefix(own.Value)}}).Path
		}
	}
	faults.contradictions(inRoute, at.Child("conditions"), &r.Match)
	r.loose = r.loose || faults.faults > before
	if g.needsGate(at, r.Policies, faults) && r.Plain == claims.Serve {
		faults.ignore(true, inRoute, at.Child("permitInsecure"), "authorization and tokens are checked only over HTTPS, so plain HTTP is redirected")
		r.Plain = claims.RedirectToHTTPS
	}
	if faults.faults > before {
		r = r.answering(malformed)
	}
	// A guess at what an unprotected route meant must not cost its siblings their requests.
	if r.yields = r.loose && !r.protected && !g.host.protected; r.yields && r.Match.Path.Kind == model.RegexPath {
		if literal, complete := literalOf(strings.TrimSuffix(r.Match.Path.Value, ".*")); complete {
			r.Match.Path = model.Path{Kind: model.StringPrefix, Value: literal}
		}
	}
	return r
}

func literalOf(expression string) (literal string, complete bool) {
	compiled, err := regexp.Compile(expression)
	if err != nil {
		return "", false
	}
	return compiled.LiteralPrefix()
}

// needsGate says whether a route's requests are checked, and fails if the host cannot do as it asks.
func (g *growth) needsGate(at *field.Path, policies *model.Policies, faults *findings) bool {
	if g.host.refused {
		return false
	}
	own, usual, gate := ptr.Deref(policies, model.Policies{}), ptr.Deref(g.host.policies, model.Policies{}), g.host.gate()
	provider := cmp.Or(own.Token, usual.Token, &model.Token{}).Provider
	if provider != "" && !slices.ContainsFunc(gate.Providers, func(p model.TokenProvider) bool { return p.Name == provider }) {
		faults.fail(inJWT, "JWTProviderNotDefined", at.Child("jwtVerificationPolicy", "require"), fmt.Sprintf("%s %s has no provider %q", kind, g.top.name, provider))
	}
	if own.Check != nil && !own.Check.Skip && gate.Authorize == nil {
		faults.fail(inAuth, reasonAuthBarred, at.Child("authPolicy"), fmt.Sprintf("%s %s has no authorization server", kind, g.top.name))
	}
	return provider != "" || gate.Authorize != nil && !cmp.Or(own.Check, usual.Check, &model.Check{}).Skip
}

// distinctRoutes keeps the last of those with one match, in the order in which they are tried.
func (g *growth) distinctRoutes() []route {
	rank := func(r route) int { return howMany(r.yields) - howMany(r.loose && !r.yields) }
	slices.Reverse(g.routes)
	slices.SortStableFunc(g.routes, func(a, b route) int { return cmp.Or(byMatch(a, b), cmp.Compare(rank(a), rank(b))) })
	var kept []route
	for _, r := range g.routes {
		if last := len(kept) - 1; last < 0 || byMatch(kept[last], r) != 0 {
			kept = append(kept, r)
		} else if winner := kept[last]; winner.Source != r.Source && !r.yields {
			g.of(r.owner).ignore(true, inRoute, routesPath.Index(r.index), fmt.Sprintf("on %s, %s of %s %s has the same conditions", g.host.name, winner.Field, kind, winner.owner))
		}
	}
	return kept
}

func (g *growth) claim(refused bool, through *tunnel) *claims.Claim {
	h := g.host
	claim := &claims.Claim{Exclusive: h.exclusive, Routed: true, Root: &claims.Root{Policies: h.policies}}
	routes := applyRewrites(g.distinctRoutes())
	claim.Routes = make([]claims.Route, 0, len(routes))
	for _, r := range routes {
		if refused {
			// Only what is protected is kept from the host's Ingresses, which may lead to the same backends.
			if !h.protected && !r.protected {
				continue
			}
			r = r.answering(notServed)
		}
		if refused || h.tls == nil {
			r.Plain = claims.Serve
		}
		claim.Routes = append(claim.Routes, r.Route)
	}
	addresses := ptr.Deref(h.policies, model.Policies{}).Addresses
	if refused {
		claim.Root = &claims.Root{Policies: unlessEmpty(model.Policies{Addresses: addresses}), Yields: !h.protected}
	}
	if h.tls == nil {
		return claim
	}
	tls := *h.tls
	if refused {
		tls = routing.TLS{}
	} else if through != nil {
		terms := ptr.Deref(tls.Terms, routing.Terms{})
		terms.Tunnel, terms.Upstreams, tls.Terms = &model.Tunnel{Backends: through.backends, Addresses: addresses}, through.upstreams, &terms
	}
	claim.TLS = []claims.TLS{{TLS: tls, Field: tlsPath.String()}}
	return claim
}
