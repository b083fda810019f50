package rawconfig

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func follow(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// isPlain reports whether a scalar's type is left to its spelling.
func isPlain(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Style == 0 }

func isNull(node *yaml.Node) bool {
	switch node = follow(node); node.Value {
	case "", "~", "null", "Null", "NULL":
		return isPlain(node) || node.Tag == "!!null"
	}
	return false
}

// pairs are a mapping's keys and values in turn.
type pairs []*yaml.Node

func (p pairs) all(yield func(key, value *yaml.Node) bool) {
	for i := 0; i+1 < len(p); i += 2 {
		if !yield(follow(p[i]), p[i+1]) {
			return
		}
	}
}

func (p pairs) get(name string) *yaml.Node {
	for key, value := range p.all {
		if key.Value == name {
			return follow(value)
		}
	}
	return nil
}

func (p pairs) without(name string) pairs {
	for i := 0; i+1 < len(p); i += 2 {
		if follow(p[i]).Value == name {
			return slices.Concat(p[:i], p[i+2:])
		}
	}
	return p
}

// pairs returns the content of a mapping, with merges applied.
func (d *decoder) pairs(node *yaml.Node) (pairs, *fault) {
	if node.Kind != yaml.MappingNode {
		return nil, faultAt(node, "must be a mapping")
	}
	merges := false
	for key := range pairs(node.Content).all {
		if key.Kind != yaml.ScalarNode {
			return nil, faultAt(key, "a key must be a string")
		}
		merges = merges || isMerge(key)
	}
	if !merges {
		return node.Content, nil
	}
	return d.merge(node.Content)
}

func isMerge(key *yaml.Node) bool { return key.Tag == "!!merge" }

// merge gives a mapping's own keys precedence, and then earlier sources.
func (d *decoder) merge(own pairs) (pairs, *fault) {
	var merged pairs
	var sources []*yaml.Node
	seen := map[string]bool{}
	for key, value := range own.all {
		switch value = follow(value); {
		case !isMerge(key):
			name, _ := d.text(key)
			merged, seen[name] = append(merged, key, value), true
		case value.Kind == yaml.SequenceNode:
			sources = append(sources, value.Content...)
		default:
			sources = append(sources, value)
		}
	}
	for _, source := range sources {
		if f := d.enter(source); f != nil {
			return nil, f
		}
		inherited, f := d.pairs(follow(source))
		if f != nil {
			return nil, f
		}
		d.depth--
		for key, value := range inherited.all {
			name, _ := d.text(key)
			if !seen[name] {
				merged, seen[name] = append(merged, key, value), true
			}
			if f := d.charge(key); f != nil {
				return nil, f
			}
		}
	}
	return merged, nil
}

// scalar returns a scalar's text, placeholders included, and who knows them.
func (d *decoder) scalar(node *yaml.Node) (string, Rendering) {
	if r, ok := d.rendered[node.Value]; ok {
		return r.Text, r.From
	}
	return node.Value, d.from
}

// text returns a scalar with its placeholders filled, and whether it had any.
func (d *decoder) text(node *yaml.Node) (text string, substituted bool) {
	s, from := d.scalar(node)
	before, value, after, found := from.Cut(s)
	if !found {
		return s, false
	}
	// An alias repeats a value that rendering paid for once. The next charge
	// reports any excess.
	d.budget.text += len(value)
	if before == "" && after == "" {
		return value, true
	}
	var b strings.Builder
	for found && d.budget.text <= maxText {
		b.WriteString(before)
		b.WriteString(value)
		before, value, after, found = from.Cut(after)
		d.budget.text += len(value)
	}
	return b.String() + before, true
}
