package httpproxy

import (
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
)

// OnGrowth calls fn each time that a root's trees are made, even if they come out as before.
func (p Proxies) OnGrowth(fn func(root string)) {
	graph.Watch(p.roots, func(name frontend.Name, _ *root, _ bool) { fn(name.Name) })
}
