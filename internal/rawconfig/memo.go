package rawconfig

import (
	"sync"

	"go.yaml.in/yaml/v3"
)

// memo remembers what recent texts parsed to. Parsing is half the cost of a
// rendering, and texts recur: with placeholders for its strings, an assignment
// reads the same for every cluster that has as many backends on the same ports.
type memo struct {
	roots       map[string]*yaml.Node
	items, text int
}

// What one memo may hold: a few megabytes in all.
const (
	memoItems = 20_000
	memoText  = 1 << 20
)

// A pool needs no lock, and lets the collector take memos that go unused.
var memos sync.Pool

// remembered returns parse's result for a text of so many items. The nodes are
// shared and must not be modified.
func remembered(text string, items int, parse func() (*yaml.Node, error)) (*yaml.Node, error) {
	if items > memoItems || len(text) > memoText {
		return parse()
	}
	m, ok := memos.Get().(*memo)
	if !ok {
		m = &memo{roots: map[string]*yaml.Node{}}
	}
	defer memos.Put(m)
	if root, ok := m.roots[text]; ok {
		return root, nil
	}
	root, err := parse()
	if err != nil {
		return nil, err
	}
	if m.items+items > memoItems || m.text+len(text) > memoText {
		*m = memo{roots: map[string]*yaml.Node{}}
	}
	m.roots[text], m.items, m.text = root, m.items+items, m.text+len(text)
	return root, nil
}
