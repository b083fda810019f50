package remote

import (
	"maps"
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/graph"
)

// exports feeds the peers' Services into a graph, and has them by peer for those who cannot read that.
type exports struct {
	input graph.Input[endpoints.ExportKey, endpoints.Export]

	mu     sync.Mutex
	byPeer map[string]map[types.NamespacedName]endpoints.Export // shares its values with the graph
}

func (e *exports) set(peer string, service types.NamespacedName, export endpoints.Export) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.byPeer[peer] == nil {
		e.byPeer[peer] = map[types.NamespacedName]endpoints.Export{}
	}
	e.byPeer[peer][service] = export
	e.input.Set(endpoints.ExportKey{Peer: peer, Service: service}, export)
}

func (e *exports) remove(peer string, service types.NamespacedName) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if delete(e.byPeer[peer], service); len(e.byPeer[peer]) == 0 {
		delete(e.byPeer, peer)
	}
	e.input.Delete(endpoints.ExportKey{Peer: peer, Service: service})
}

// of returns a copy.
func (e *exports) of(peer string) map[types.NamespacedName]endpoints.Export {
	e.mu.Lock()
	defer e.mu.Unlock()
	return maps.Clone(e.byPeer[peer])
}

// withdraw removes all those of a peer but the ones that are kept.
func (e *exports) withdraw(peer string, kept ...types.NamespacedName) {
	stale := e.of(peer)
	for _, service := range kept {
		delete(stale, service)
	}
	for service := range stale {
		e.remove(peer, service)
	}
}
