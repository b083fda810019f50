package rawconfig

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// decoder fills messages from YAML nodes. The schema, not the spelling,
// decides a scalar's type, so "no" is false in one field and a word in another.
type decoder struct {
	*Document
	budget *Budget
	depth  int
	anys   int  // how many Any messages enclose the node
	format bool // the node is within a field that Envoy reads as a format string
}

// charge pays for a node. Each enclosing Any encodes and validates it again.
func (d *decoder) charge(node *yaml.Node) *fault {
	text, _ := d.scalar(follow(node))
	if err := d.budget.decode(1+d.anys/2, len(text)); err != nil {
		return faultAt(node, err.Error())
	}
	return nil
}

// enter descends into a node. The caller decrements depth, unless it fails.
func (d *decoder) enter(node *yaml.Node) *fault {
	if d.depth++; d.depth > maxDepth {
		return faultAt(node, errDepth.Error())
	}
	return d.charge(node)
}

func (d *decoder) message(node *yaml.Node, m protoreflect.Message) *fault {
	if f := d.enter(node); f != nil {
		return f
	}
	defer func() { d.depth-- }()

	node = follow(node)
	if handled, f := d.wellKnown(node, m); handled {
		return f
	}
	content, f := d.pairs(node)
	if f != nil {
		return f
	}
	return d.fields(node, content, m)
}

func (d *decoder) fields(node *yaml.Node, content pairs, m protoreflect.Message) *fault {
	descriptor := m.Descriptor()
	seen := make([]protoreflect.FieldNumber, 0, 16)
	for key, value := range content.all {
		name, substituted := d.text(key)
		if substituted {
			return faultAt(key, "a substituted value cannot be the name of a field")
		}
		field := descriptor.Fields().ByName(protoreflect.Name(name))
		if field == nil {
			field = descriptor.Fields().ByJSONName(name)
		}
		var f *fault
		switch {
		case field == nil && isStrayField(descriptor, name):
			f = d.charge(key)
		case field == nil:
			f = faultAt(key, "unknown field")
		case d.absent(value, field):
			f = d.charge(value)
		case slices.Contains(seen, field.Number()):
			f = faultAt(key, "is given twice")
		case field.ContainingOneof() != nil && m.WhichOneof(field.ContainingOneof()) != nil:
			f = faultAt(key, fmt.Sprintf("cannot be given together with %s", m.WhichOneof(field.ContainingOneof()).Name()))
		default:
			seen = append(seen, field.Number())
			f = d.field(value, m, field)
		}
		if f != nil {
			return f.underKey(name)
		}
	}
	modernize(m.Interface())
	if err := d.budget.check(m.Interface()); err != nil {
		return faultAt(node, err.Error())
	}
	return nil
}

// absent reports whether a node leaves its field unset: it is null, or a
// template left it empty where no string belongs.
func (d *decoder) absent(node *yaml.Node, field protoreflect.FieldDescriptor) bool {
	if holdsValue(field) {
		return false
	}
	if node = follow(node); node.Kind != yaml.ScalarNode || isNull(node) {
		return node.Kind == yaml.ScalarNode
	}
	if field.Kind() == protoreflect.StringKind && !field.IsList() ||
		field.Message() != nil && field.Message().FullName() == "google.protobuf.StringValue" {
		return false
	}
	text, substituted := d.text(node)
	_, rendered := d.rendered[node.Value] // a string of an object cannot render as null
	return (substituted || rendered) && text == ""
}

func (d *decoder) field(node *yaml.Node, m protoreflect.Message, field protoreflect.FieldDescriptor) *fault {
	if format, listed := formatFields[field.FullName()]; listed {
		defer func(outer bool) { d.format = outer }(d.format)
		d.format = format
	}
	switch {
	case field.IsList():
		return d.list(follow(node), m.Mutable(field).List(), field)
	case field.IsMap():
		return d.mapping(follow(node), m.Mutable(field).Map(), field)
	case field.Message() != nil:
		return d.message(node, m.Mutable(field).Message())
	}
	value, f := d.primitive(node, field)
	if f == nil {
		m.Set(field, value)
	}
	return f
}

// element decodes an item of a list or a map.
func (d *decoder) element(node *yaml.Node, field protoreflect.FieldDescriptor, empty func() protoreflect.Value) (protoreflect.Value, *fault) {
	if field.Message() == nil {
		return d.primitive(node, field)
	}
	value := empty()
	return value, d.message(node, value.Message())
}

func (d *decoder) list(node *yaml.Node, list protoreflect.List, field protoreflect.FieldDescriptor) *fault {
	if node.Kind != yaml.SequenceNode {
		return faultAt(node, "must be a list")
	}
	for i, item := range node.Content {
		// A dash whose content a template left out is no item.
		if isNull(item) && !holdsValue(field) {
			if f := d.charge(item); f != nil {
				return f
			}
			continue
		}
		value, f := d.element(item, field, list.NewElement)
		if f != nil {
			return f.underIndex(i)
		}
		list.Append(value)
	}
	return nil
}

func (d *decoder) mapping(node *yaml.Node, entries protoreflect.Map, field protoreflect.FieldDescriptor) *fault {
	content, f := d.pairs(node)
	if f != nil {
		return f
	}
	for keyNode, valueNode := range content.all {
		// Envoy formats the values of a JSON log format, not its keys.
		format := d.format
		d.format = false
		key, f := d.primitive(keyNode, field.MapKey())
		d.format = format
		switch {
		case f != nil:
			return f
		case entries.Has(key.MapKey()):
			return faultAt(keyNode, "is given twice").underKey(key.String())
		case isNull(valueNode) && !holdsValue(field.MapValue()):
			continue
		}
		value, f := d.element(valueNode, field.MapValue(), entries.NewValue)
		if f != nil {
			return f.underKey(key.String())
		}
		entries.Set(key.MapKey(), value)
	}
	return nil
}
