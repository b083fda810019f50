package httpproxy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
)

// The limits of one root. Includes count as routes, since each costs a step.
const (
	maxDepth  = 32
	maxRoutes = 10_000
	maxBytes  = 4 << 20
)

// size is what an object comes to, with all that it includes.
type size struct{ routes, bytes, resources int }

func (s size) plus(other size) size {
	return size{s.routes + other.routes, s.bytes + other.bytes, s.resources + other.resources}
}

// load is above 1 for what is over a limit.
func (s size) load() float64 {
	return max(float64(s.routes)/maxRoutes, float64(s.bytes)/maxBytes, float64(s.resources)/claims.MaxResources)
}

// sizeOf is about what a match adds to an encoded route.
func sizeOf(m model.Match) int {
	const overhead = 16
	bytes := overhead + len(m.Path.Value)
	for _, c := range slices.Concat(m.Headers, m.Query) {
		bytes += overhead + len(c.Name) + len(c.Value)
	}
	return bytes
}

// node is an object in the graph under one root. The graph has no cycle, and no node with
// an edge is over a limit, so it is measured in one step for each object, however it multiplies.
type node struct {
	*reading
	edges []edge
	size  size
	open  bool // it is being surveyed, so an include of it closes a cycle
}

// edge is an include. Without a target, it has the reason.
type edge struct {
	*include
	target          *node
	reason, problem string
	again           bool // an earlier edge of its node has the same target
}

func (e *edge) size() size {
	var under size
	if e.target != nil {
		under = e.target.size
	}
	if e.again {
		under.resources = 0
	}
	return size{under.routes + 1, under.bytes + (under.routes+1)*sizeOf(e.match), under.resources}
}

// explore finds the objects that a root can reach within the limit of a chain, and nil for
// those that are missing. However long a chain is, the root depends on no more of it.
func (g *growth) explore() {
	g.objects = map[frontend.Name]*reading{g.top.name: g.top}
	all := []*reading{g.top}
	for depth, next := 0, 0; depth < maxDepth; depth++ {
		for _, object := range all[next:] {
			next++
			for _, in := range object.includes {
				if _, known := g.objects[in.target]; known {
					continue
				}
				target := g.lookUp(in.target)
				if g.objects[in.target] = target; target != nil && target.host == nil {
					all = append(all, target)
				}
			}
		}
	}
	g.crowded = len(all) > 1 && resourcesOf(all...) > claims.MaxResources
}

// resourcesOf is what a root is charged for some objects, or a little more.
func resourcesOf(objects ...*reading) int {
	var charge claims.Charge
	for _, object := range objects {
		for i := range object.routes {
			charge.Upstreams(object.routes[i].Upstreams)
		}
		if object.tunnel != nil {
			charge.Upstreams(object.tunnel.upstreams)
		}
		if object.host != nil && object.host.tls != nil {
			charge.TLSHost(*object.host.tls)
		}
	}
	return charge.Total()
}

func (g *growth) survey(object *reading) *node {
	n := &node{reading: object, open: true}
	g.nodes[object.name] = n
	for i := range object.routes {
		n.size = n.size.plus(size{routes: 1, bytes: object.routes[i].size})
	}
	if g.crowded {
		n.size.resources = resourcesOf(object)
	}
	included := map[*node]bool{}
	for i := range object.includes {
		e := g.edge(&object.includes[i])
		e.again, included[e.target] = included[e.target], true
		n.edges, n.size = append(n.edges, e), n.size.plus(e.size())
	}
	if n.size.load() > 1 {
		n.shed()
	}
	n.open = false
	return n
}

func (g *growth) edge(in *include) edge {
	name := in.target
	target := g.nodes[name]
	switch object, inReach := g.objects[name]; {
	case !inReach:
		return in.cut(reasonIncludeLimit, tooDeep(g.top.name))
	case object == nil:
		return in.cut(reasonNoInclude, missing(name))
	case object.host != nil:
		return in.cut(reasonIncludesRoot, isRoot(name))
	case target == nil:
		target = g.survey(object)
	case target.open:
		return in.cut(reasonCycle, leadsBack(name))
	}
	return edge{include: in, target: target}
}

func (in *include) cut(reason, problem string) edge {
	return edge{include: in, reason: reason, problem: problem}
}

// shed cuts off the objects that weigh the most until the rest fit, so that the tenant who has too much bears the cost.
func (n *node) shed() {
	weights, edges := map[*node]size{}, map[*node][]*edge{}
	var targets []*node
	for i := range slices.Backward(n.edges) {
		if e := &n.edges[i]; e.target != nil {
			if edges[e.target] == nil {
				targets = append(targets, e.target)
			}
			weights[e.target], edges[e.target] = weights[e.target].plus(e.size()), append(edges[e.target], e)
		}
	}
	slices.SortStableFunc(targets, func(a, b *node) int { return cmp.Compare(weights[b].load(), weights[a].load()) })
	for _, target := range targets {
		if n.size.load() <= 1 {
			return
		}
		n.size = n.size.plus(size{-weights[target].routes, -weights[target].bytes, -weights[target].resources})
		for _, e := range edges[target] {
			*e = e.cut(reasonIncludeLimit, fmt.Sprintf("with %s %s, this object is %s", kind, target.name, overLimit))
			n.size = n.size.plus(e.size())
		}
	}
}

var overLimit = fmt.Sprintf("over the limit of %d routes and includes, of %d MiB, or of %d resources", maxRoutes, maxBytes>>20, claims.MaxResources)

func missing(name frontend.Name) string {
	return fmt.Sprintf("%s %s does not exist, or is of another class", kind, name)
}

func isRoot(name frontend.Name) string { return fmt.Sprintf("%s %s is a root", kind, name) }

func leadsBack(name frontend.Name) string {
	return fmt.Sprintf("it is skipped, since %s %s leads back here", kind, name)
}

func tooDeep(root frontend.Name) string {
	return fmt.Sprintf("under %s %s, it is past the limit of %d includes in a chain", kind, root, maxDepth)
}
