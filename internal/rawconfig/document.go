package rawconfig

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/proto"

	_ "github.com/pennant/pennant/internal/envoy/extensions" // any typed_config can occur
	"github.com/pennant/pennant/snapshot"
)

// Document is parsed YAML or JSON. It is immutable.
type Document struct {
	root   *yaml.Node // nil if empty
	source string
	from   Rendering

	// rendered replaces some strings of an object.
	rendered map[string]Rendered
}

// Empty reports whether the text held nothing but comments and white space.
func (d *Document) Empty() bool { return d.root == nil }

// Decode returns the document as a message of type t, with aged idioms
// brought up to date. It does not validate. The error is an [*Error].
func (d *Document) Decode(t snapshot.Type, budget *Budget) (proto.Message, error) {
	if d.Empty() {
		return nil, &Error{Reason: "is empty"}
	}
	m := t.New()
	decoder := decoder{Document: d, budget: budget}
	if f := decoder.message(d.root, m.ProtoReflect()); f != nil {
		return nil, d.errorFor(f)
	}
	return m, nil
}

// Resource decodes the document, lets adjust change the message unless it is
// nil, and validates the result. The error is an [*Error].
func (d *Document) Resource(t snapshot.Type, adjust func(proto.Message) error, budget *Budget) (*snapshot.Resource, error) {
	m, err := d.Decode(t, budget)
	if err != nil {
		return nil, err
	}
	if adjust != nil {
		if err := adjust(m); err != nil {
			return nil, d.Locate(err)
		}
	}
	resource, err := snapshot.NewResource(m)
	if err != nil {
		return nil, d.Locate(err)
	}
	return resource, nil
}

// Locate turns a fault in the decoded message into an [*Error]. For a
// [*snapshot.FieldError] it has the line of the field, or of the nearest
// enclosing one that was written.
func (d *Document) Locate(err error) error {
	var invalid *snapshot.FieldError
	if !errors.As(err, &invalid) {
		return &Error{Reason: err.Error()}
	}
	f := faultAt(d.root, invalid.Reason)
	decoder := decoder{Document: d, budget: new(Budget)}
	node := d.root
	for _, step := range invalid.Path {
		if i, err := strconv.Atoi(step); err == nil {
			f.path += indexPath(i)
		} else {
			f.path += keyPath(step)
		}
		var start *yaml.Node
		if start, node = decoder.child(node, step); start != nil {
			f.node = start
		}
	}
	return d.errorFor(f)
}

// child follows one step of a message's path, and returns where the child
// starts and its value, or nils.
func (d *decoder) child(node *yaml.Node, step string) (start, value *yaml.Node) {
	if node == nil {
		return nil, nil
	}
	switch node = follow(node); node.Kind {
	case yaml.SequenceNode:
		items := slices.DeleteFunc(slices.Clone(node.Content), isNull)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			return items[i], items[i]
		}
	case yaml.MappingNode:
		pairs, _ := d.pairs(node) // It has been decoded once already.
		for key, value := range pairs.all {
			if name, _ := d.text(key); fold(name) == fold(step) {
				return key, value
			}
		}
		if url := pairs.get(typeKey); url != nil && isTypedStruct(url.Value) {
			return d.child(pairs.get("value"), step)
		}
	}
	return nil, nil
}

// fold makes a field's two spellings equal.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (d *Document) errorFor(f *fault) *Error {
	e := &Error{Field: strings.TrimPrefix(f.path, "."), Reason: f.reason}
	if f.node != nil {
		e.Line = d.from.Line(d.offset(f.node.Line, f.node.Column))
	}
	return e
}

// Strings calls visit with each scalar of an object, keys too, and a function
// that gives its path.
func (d *Document) Strings(visit func(text string, field func() string)) {
	var walk func(node *yaml.Node, path func() string)
	walk = func(node *yaml.Node, path func() string) {
		if node.Kind == yaml.ScalarNode {
			visit(node.Value, func() string { return strings.TrimPrefix(path(), ".") })
		}
		for i, child := range node.Content {
			walk(child, func() string {
				if node.Kind == yaml.MappingNode {
					return path() + keyPath(node.Content[i&^1].Value)
				}
				return path() + indexPath(i)
			})
		}
	}
	if !d.Empty() {
		walk(d.root, func() string { return "" })
	}
}

// Rendered is what a template made of one string of an object.
type Rendered struct {
	Text string
	From Rendering
}

// With returns the document in which each string that is a key of rendered
// reads as what was made of it.
func (d *Document) With(rendered map[string]Rendered) *Document {
	with := *d
	with.rendered = rendered
	return &with
}
