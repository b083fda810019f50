package manifest

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// document is a value and where its parts were written, or else a syntax error.
type document struct {
	json []byte
	// The tree's line numbers count from linesBefore.
	tree        *yaml.Node
	linesBefore int
	err         error
}

// fault is what is wrong with one field of a document, or with all of it.
type fault struct {
	field string
	// line is set only where the field does not determine it.
	line int
	err  error
}

func (f fault) lineIn(doc document) int {
	if f.line > 0 {
		return f.line
	}
	return doc.line(f.field)
}

// line returns the line of a field, or of the nearest enclosing one that was written.
func (d document) line(path string) int {
	node, line := d.tree, d.tree.Line
	for path != "" {
		var key *yaml.Node
		if key, node, path = step(node, path); key == nil {
			break
		}
		line = key.Line
	}
	return d.linesBefore + line
}

// step follows the first name or index of a path. Names may hold dots, and
// Kubernetes writes them after a dot or in brackets, so the longest match wins.
func step(node *yaml.Node, path string) (key, value *yaml.Node, rest string) {
	node = resolve(node)
	if node.Kind == yaml.SequenceNode {
		digits, rest, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
		if i, err := strconv.Atoi(digits); err == nil && i >= 0 && i < len(node.Content) {
			return node.Content[i], node.Content[i], rest
		}
		return nil, nil, ""
	}
	for k, v := range entries(node) {
		after, ok := strings.CutPrefix(path, "["+k.Value+"]")
		if !ok {
			after, ok = strings.CutPrefix(strings.TrimPrefix(path, "."), k.Value)
		}
		if ok && (after == "" || after[0] == '.' || after[0] == '[') && len(after) < len(path) && (key == nil || len(after) < len(rest)) {
			key, value, rest = k, v, after
		}
	}
	return key, value, rest
}

// entries yields a mapping's own keys and values, and then those merged into it.
func entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for queue := []*yaml.Node{mapping}; len(queue) > 0; queue = queue[1:] {
			node := resolve(queue[0])
			if node.Kind == yaml.SequenceNode {
				queue = append(queue, node.Content...)
				continue
			}
			for i := 0; i+1 < len(node.Content); i += 2 {
				if node.Content[i].Tag == "!!merge" {
					queue = append(queue, node.Content[i+1])
				} else if !yield(node.Content[i], node.Content[i+1]) {
					return
				}
			}
		}
	}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// duplicateKeys finds the keys that one mapping repeats. Overriding a merged
// key is no repeat.
func (d document) duplicateKeys(node *yaml.Node, path *field.Path) (faults []fault) {
	if node = resolve(node); node.Kind != yaml.MappingNode {
		return nil
	}
	first := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		name, line := resolve(key).Value, d.linesBefore+key.Line
		if at, ok := first[name]; ok {
			faults = append(faults, fault{field: path.Child(name).String(), line: line, err: fmt.Errorf("duplicate field, first on line %d", at)})
		} else if key.Tag != "!!merge" {
			first[name] = line
		}
	}
	return faults
}

// duplicatesBelow finds the repeated keys at any depth below a node.
func (d document) duplicatesBelow(node *yaml.Node, path *field.Path) (faults []fault) {
	visit := func(child *yaml.Node, path *field.Path) {
		faults = append(faults, d.duplicateKeys(child, path)...)
		faults = append(faults, d.duplicatesBelow(child, path)...)
	}
	node = resolve(node)
	for i, child := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode:
			visit(child, path.Index(i))
		case i%2 == 1:
			visit(child, path.Child(node.Content[i-1].Value))
		}
	}
	return faults
}
