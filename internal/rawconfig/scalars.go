package rawconfig

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
)

// holdsValue reports whether null is a value of the field, not its absence.
func holdsValue(field protoreflect.FieldDescriptor) bool {
	return field.Message() != nil && field.Message().FullName() == "google.protobuf.Value"
}

// wellKnown decodes the messages that have a notation of their own.
func (d *decoder) wellKnown(node *yaml.Node, m protoreflect.Message) (handled bool, f *fault) {
	descriptor := m.Descriptor()
	name, ok := strings.CutPrefix(string(descriptor.FullName()), "google.protobuf.")
	if !ok {
		return false, nil
	}
	switch m := m.Interface().(type) {
	case *anypb.Any:
		return true, d.packed(node, m)
	case *structpb.Value:
		return true, d.dynamic(node, m)
	}
	switch {
	case name == "Struct", name == "ListValue":
		return true, d.field(node, m, descriptor.Fields().Get(0))
	case node.Kind != yaml.ScalarNode:
		// Envoy also reads these field by field, as in {seconds: 5}.
		return false, nil
	case strings.HasSuffix(name, "Value") && descriptor.Fields().Len() == 1:
		return true, d.field(node, m, descriptor.Fields().Get(0))
	}
	want, ok := notations[name]
	if !ok {
		return false, nil
	}
	text, _ := d.text(node)
	// marin3r takes Go's notation too, and its published manifests have 10ms.
	if duration, err := time.ParseDuration(text); err == nil && name == "Duration" {
		proto.Merge(m.Interface(), durationpb.New(duration))
	} else if protojson.Unmarshal(strconv.AppendQuote(nil, text), m.Interface()) != nil {
		return true, faultAt(node, "must be "+want)
	}
	return true, d.charge(node)
}

var notations = map[string]string{
	"Duration":  "a duration with its unit, such as 5s or 250ms",
	"Timestamp": "an RFC 3339 time",
	"FieldMask": "a list of field paths, separated by commas",
}

// dynamic decodes a value that has no schema. Only here does spelling decide
// a type, and never that of a substituted string.
func (d *decoder) dynamic(node *yaml.Node, v *structpb.Value) *fault {
	fields := v.ProtoReflect().Descriptor().Fields()
	switch {
	case node.Kind == yaml.MappingNode:
		return d.field(node, v.ProtoReflect(), fields.ByName("struct_value"))
	case node.Kind == yaml.SequenceNode:
		return d.field(node, v.ProtoReflect(), fields.ByName("list_value"))
	case isNull(node):
		v.Kind = &structpb.Value_NullValue{}
		return nil
	}
	// A placeholder is spelled like neither a boolean nor a number.
	if b, ok := booleans[node.Value]; ok && (isPlain(node) || node.Tag == "!!bool") {
		v.Kind = &structpb.Value_BoolValue{BoolValue: b}
		return nil
	}
	if tag := node.ShortTag(); tag == "!!int" || tag == "!!float" {
		if n, ok := parseFloat(node.Value, true); ok {
			v.Kind = &structpb.Value_NumberValue{NumberValue: n}
			return nil
		}
	}
	return d.field(node, v.ProtoReflect(), fields.ByName("string_value"))
}

// booleans are those of YAML 1.1.
var booleans = map[string]bool{
	"true": true, "True": true, "TRUE": true, "false": false, "False": false, "FALSE": false,
	"yes": true, "Yes": true, "YES": true, "no": false, "No": false, "NO": false,
	"on": true, "On": true, "ON": true, "off": false, "Off": false, "OFF": false,
	"y": true, "Y": true, "n": false, "N": false,
}

// primitive decodes a value of any type but a message.
func (d *decoder) primitive(node *yaml.Node, field protoreflect.FieldDescriptor) (protoreflect.Value, *fault) {
	target := follow(node)
	text, substituted := d.text(target)
	if f := d.charge(node); f != nil {
		return protoreflect.Value{}, f
	}
	if substituted && d.format && field.Kind() == protoreflect.StringKind {
		var err error
		if text, err = escapeFormat(d.scalar(target)); err != nil {
			return protoreflect.Value{}, faultAt(node, err.Error())
		}
	}
	value, ok := parseScalar(text, field, isPlain(target) && !substituted)
	if !ok || target.Kind != yaml.ScalarNode {
		return value, faultAt(node, "must be "+describe(field))
	}
	if substituted && d.format && field.Kind() == protoreflect.BytesKind && strings.Contains(string(value.Bytes()), "%") {
		return value, faultAt(node, "a substituted value cannot be part of a format string in base64")
	}
	return value, nil
}

// parseScalar reads text as the field's type. YAML's notations for numbers,
// such as 0x50, apply only to plain scalars.
func parseScalar(text string, field protoreflect.FieldDescriptor, plain bool) (protoreflect.Value, bool) {
	switch field.Kind() {
	case protoreflect.StringKind:
		return protoreflect.ValueOfString(text), utf8.ValidString(text)
	case protoreflect.BoolKind:
		b, ok := booleans[text]
		return protoreflect.ValueOfBool(b), ok
	case protoreflect.EnumKind:
		n, ok := parseEnum(text, field.Enum().Values())
		return protoreflect.ValueOfEnum(n), ok
	case protoreflect.BytesKind:
		b, err := base64.RawStdEncoding.DecodeString(standardBase64.Replace(text))
		return protoreflect.ValueOfBytes(b), err == nil
	case protoreflect.DoubleKind:
		n, ok := parseFloat(text, plain)
		return protoreflect.ValueOfFloat64(n), ok
	case protoreflect.FloatKind:
		n, ok := parseFloat(text, plain)
		return protoreflect.ValueOfFloat32(float32(n)), ok && (math.Abs(n) <= math.MaxFloat32 || math.IsInf(n, 0))
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		n, ok := parseInteger(strconv.ParseUint, text, plain, 32)
		return protoreflect.ValueOfUint32(uint32(n)), ok
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		n, ok := parseInteger(strconv.ParseUint, text, plain, 64)
		return protoreflect.ValueOfUint64(n), ok
	case protoreflect.Int32Kind, protoreflect.Sint32Kind, protoreflect.Sfixed32Kind:
		n, ok := parseInteger(strconv.ParseInt, text, plain, 32)
		return protoreflect.ValueOfInt32(int32(n)), ok
	default:
		n, ok := parseInteger(strconv.ParseInt, text, plain, 64)
		return protoreflect.ValueOfInt64(n), ok
	}
}

var standardBase64 = strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "")

func parseEnum(text string, values protoreflect.EnumValueDescriptors) (protoreflect.EnumNumber, bool) {
	if v := values.ByName(protoreflect.Name(text)); v != nil {
		return v.Number(), true
	}
	for i := range values.Len() {
		if v := values.Get(i); strings.EqualFold(string(v.Name()), text) || strconv.Itoa(int(v.Number())) == text {
			return v.Number(), true
		}
	}
	return 0, false
}

func parseInteger[T int64 | uint64](parse func(string, int, int) (T, error), text string, plain bool, bits int) (T, bool) {
	base := 10
	if plain {
		base = 0
	}
	n, err := parse(strings.TrimPrefix(text, "+"), base, bits)
	if err != nil {
		// Tools that pass JSON through floating point write 1e+06 and 80.0.
		if f, notFloat := strconv.ParseFloat(text, 64); notFloat == nil && math.Abs(f) < 1<<53 {
			n, err = parse(strconv.FormatFloat(f, 'f', -1, 64), 10, bits)
		}
	}
	return n, err == nil
}

func parseFloat(text string, plain bool) (float64, bool) {
	if n, err := strconv.ParseInt(text, 0, 64); plain && err == nil {
		return float64(n), true
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil
}

// describe says what a field takes.
func describe(field protoreflect.FieldDescriptor) string {
	switch field.Kind() {
	case protoreflect.StringKind:
		return "a string of UTF-8"
	case protoreflect.BoolKind:
		return "true or false"
	case protoreflect.BytesKind:
		return "base64"
	case protoreflect.FloatKind, protoreflect.DoubleKind:
		return "a number"
	case protoreflect.EnumKind:
		names := make([]string, field.Enum().Values().Len())
		for i := range names {
			names[i] = string(field.Enum().Values().Get(i).Name())
		}
		return "one of " + strings.Join(names, ", ")
	default:
		return fmt.Sprintf("a whole number (%s)", field.Kind())
	}
}
