package rawconfig

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"
)

const (
	typeKey   = "@type"
	urlPrefix = "type.googleapis.com/"
)

var v2Type = regexp.MustCompile(`(^|/)envoy\.(.*\.)?v2(alpha\d*)?\.`)

// newMessage makes a message of the type that a scalar names.
func (d *decoder) newMessage(node *yaml.Node) (protoreflect.Message, *fault) {
	if f := d.charge(node); f != nil {
		return nil, f
	}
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
