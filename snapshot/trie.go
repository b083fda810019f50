package snapshot

import (
	"bytes"
	"crypto/sha256"
	"slices"
)

// key places a name in a trie. Being a digest, it keeps the trie shallow
// whatever names its users choose.
type key [sha256.Size]byte

func keyOf(name string) key {
	var buffer [128]byte // A conversion would allocate for all but short names.
	return sha256.Sum256(append(buffer[:0], name...))
}

const fanout = 16

func (k *key) digit(depth int) int { return int(k[depth/2]>>(4-depth%2*4)) % fanout }

// node is a persistent Merkle trie; nil is the empty one. A subtree with one
// entry is always a leaf and one with more is always a branch, so the shape,
// and with it the hash, depends on the entries and not on their history.
type node[V any] struct {
	hash     Hash
	size     int
	children *[fanout]*node[V] // nil in a leaf

	key   key
	value V
}

// edit sets a key to a leaf, or with a nil leaf removes it.
type edit[V any] struct {
	key  key
	leaf *node[V]
}

func set[V any](k key, value V, hash Hash) edit[V] {
	return edit[V]{k, &node[V]{hash: hash, size: 1, key: k, value: value}}
}

func (n *node[V]) get(k key) (value V) {
	for depth := 0; n != nil && n.children != nil; depth++ {
		n = n.children[k.digit(depth)]
	}
	if n != nil && n.key == k {
		return n.value
	}
	return value
}

// each yields the values in the order of their keys, until yield returns false.
func (n *node[V]) each(yield func(V) bool) bool {
	if n == nil {
		return true
	}
	if n.children == nil {
		return yield(n.value)
	}
	for _, child := range n.children {
		if child != nil && !child.each(yield) {
			return false
		}
	}
	return true
}

// child treats a leaf as a branch that holds only that leaf.
func (n *node[V]) child(depth, digit int) *node[V] {
	switch {
	case n == nil:
		return nil
	case n.children != nil:
		return n.children[digit]
	case n.key.digit(depth) == digit:
		return n
	}
	return nil
}

// apply returns the trie with edits made, copying each touched branch once.
// No two edits may have the same key.
func (n *node[V]) apply(edits []edit[V]) *node[V] {
	slices.SortFunc(edits, func(a, b edit[V]) int { return bytes.Compare(a.key[:], b.key[:]) })
	return n.applySorted(edits, 0)
}

func (n *node[V]) applySorted(edits []edit[V], depth int) *node[V] {
	if len(edits) == 0 {
		return n
	}
	if len(edits) == 1 && (n == nil || n.children == nil && n.key == edits[0].key) {
		return edits[0].leaf
	}
	var children [fanout]*node[V]
	for digit := range children {
		end := 0
		for end < len(edits) && edits[end].key.digit(depth) == digit {
			end++
		}
		children[digit] = n.child(depth, digit).applySorted(edits[:end], depth+1)
		edits = edits[end:]
	}
	return branch(&children)
}

func branch[V any](children *[fanout]*node[V]) *node[V] {
	var buffer [1 + fanout*(1+len(Hash{}))]byte
	content := append(buffer[:0], domainBranch)
	var last *node[V]
	size := 0
	for digit, child := range children {
		if child != nil {
			content = append(append(content, byte(digit)), child.hash[:]...)
			last, size = child, size+child.size
		}
	}
	if size <= 1 {
		return last
	}
	return &node[V]{hash: digest(content), size: size, children: children}
}

// diff yields the values of every key that differs between a and b, with the
// zero value for a side that lacks it. It skips subtrees by their hashes.
func diff[V any](a, b *node[V], depth int, yield func(V, V) bool) bool {
	var none V
	switch {
	case a == b || a != nil && b != nil && a.hash == b.hash:
		return true
	case a == nil && b.children == nil:
		return yield(none, b.value)
	case b == nil && a.children == nil:
		return yield(a.value, none)
	case a != nil && b != nil && a.children == nil && b.children == nil && a.key == b.key:
		return yield(a.value, b.value)
	}
	for digit := range fanout {
		if x, y := a.child(depth, digit), b.child(depth, digit); x != y && !diff(x, y, depth+1, yield) {
			return false
		}
	}
	return true
}
