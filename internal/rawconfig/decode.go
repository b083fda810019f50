package rawconfig

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"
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
		case isNull(value) && !holdsValue(field):
			f = d.charge(key)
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

func (d *decoder) field(node *yaml.Node, m protoreflect.Message, field protoreflect.FieldDescriptor) *fault {
	if !d.format && formatFields[field.FullName()] {
		d.format = true
		defer func() { d.format = false }()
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

const (
	typeKey   = "@type"
	urlPrefix = "type.googleapis.com/"
)

var v2Type = regexp.MustCompile(`(^|/)envoy\.(.*\.)?v2(alpha\d*)?\.`)

// newMessage makes a message of the type that a scalar names.
func (d *decoder) newMessage(node *yaml.Node) (protoreflect.Message, *fault) {
	url, substituted := d.text(node)
	if substituted {
		return nil, faultAt(node, "a substituted value cannot be the name of a type")
	}
	if strings.Contains(url, ".v2") && v2Type.MatchString(url) {
		return nil, faultAt(node, shown(url)+" belongs to the v2 API, which Envoy has removed: name the v3 type")
	}
	t, err := protoregistry.GlobalTypes.FindMessageByURL(url)
	if err != nil {
		return nil, faultAt(node, "unknown type "+shown(url))
	}
	return t.New(), nil
}

func isTypedStruct(url string) bool {
	return strings.HasSuffix(url, "xds.type.v3.TypedStruct") || strings.HasSuffix(url, "udpa.type.v1.TypedStruct")
}

func (d *decoder) packed(node *yaml.Node, into *anypb.Any) *fault {
	content, f := d.pairs(node)
	if f != nil || len(content) == 0 {
		return f
	}
	url := content.get(typeKey)
	if url == nil {
		return faultAt(node, `needs an "@type"`)
	}
	m, f := d.newMessage(url)
	if f != nil {
		return f.underKey(typeKey)
	}
	content = content.without(typeKey)

	// Envoy reads a TypedStruct as the type that it names. Where that type is
	// known, doing the same here gives it the same checks, fixes and escaping.
	inValue := m.Descriptor().ParentFile().Package() == "google.protobuf" && m.Descriptor().Name() != "Empty"
	if isTypedStruct(url.Value) {
		for _, key := range []string{"type_url", "typeUrl"} {
			if url := content.get(key); url != nil {
				if inner, f := d.newMessage(url); f == nil {
					m, content, inValue = inner, content.without(key), true
				} else if _, substituted := d.text(url); substituted {
					return f.underKey(key)
				}
			}
		}
	}

	d.anys++
	defer func() { d.anys-- }()
	if inValue {
		f = d.valueField(content, m)
	} else {
		f = d.fields(node, content, m)
	}
	if f != nil {
		return f
	}
	encoded, err := proto.MarshalOptions{Deterministic: true}.Marshal(m.Interface())
	if err != nil {
		return faultAt(node, "cannot be encoded")
	}
	into.TypeUrl, into.Value = urlPrefix+string(m.Descriptor().FullName()), encoded
	return nil
}

// valueField decodes a message that is written under the single key "value".
func (d *decoder) valueField(content pairs, m protoreflect.Message) *fault {
	if rest := content.without("value"); len(rest) > 0 {
		return faultAt(rest[0], "unknown field").underKey(rest[0].Value)
	}
	if value := content.get("value"); value != nil && !isNull(value) {
		if f := d.message(value, m); f != nil {
			return f.underKey("value")
		}
	}
	return nil
}
