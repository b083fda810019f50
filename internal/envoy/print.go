package envoy

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cncf/xds/go/udpa/annotations"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/snapshot"
)

const redacted = "[redacted]"

// Print writes a fleet's snapshot as one YAML document, without the values
// that Envoy's API marks as sensitive.
func Print(w io.Writer, fleet string, s *snapshot.Snapshot) error {
	lists := map[string][]json.RawMessage{}
	for _, t := range snapshot.Types() {
		for _, resource := range slices.SortedFunc(s.All(t), byName) {
			text, err := RedactedJSON(resource)
			if err != nil {
				return fmt.Errorf("%s of %s: %w", resource.Ref(), fleet, err)
			}
			lists[t.String()+"s"] = append(lists[t.String()+"s"], text)
		}
	}
	document, err := yaml.Marshal(struct {
		Fleet     string                       `json:"fleet"`
		Resources map[string][]json.RawMessage `json:"resources"`
	}{fleet, lists})
	if err == nil {
		_, err = fmt.Fprintf(w, "---\n%s", document)
	}
	return err
}

func byName(a, b *snapshot.Resource) int { return strings.Compare(a.Ref().Name, b.Ref().Name) }

// RedactedJSON returns a resource without the values that Envoy's API marks as sensitive.
func RedactedJSON(resource *snapshot.Resource) ([]byte, error) {
	message, err := resource.Message()
	if err != nil {
		return nil, err
	}
	// The walk unpacks each Any, and packs it again after a change.
	if err := protorange.Range(message.ProtoReflect(), redact); err != nil {
		return nil, err
	}
	return protojson.MarshalOptions{UseProtoNames: true}.Marshal(message)
}

func redact(p protopath.Values) error {
	if !slices.ContainsFunc(p.Path, isSensitive) {
		return nil
	}
	last := p.Index(-1)
	if field := last.Step.FieldDescriptor(); field != nil && field.Name() == "filename" {
		return nil
	}
	var blank protoreflect.Value
	switch value := last.Value.Interface().(type) {
	case string:
		blank = protoreflect.ValueOfString(redacted)
	case []byte:
		blank = protoreflect.ValueOfBytes(nil)
	case protoreflect.Message:
		if source, ok := value.Interface().(*corev3.DataSource); ok && source.GetInlineBytes() != nil {
			source.Specifier = &corev3.DataSource_InlineString{} // so that the mark is legible
		}
		return nil
	default:
		return nil
	}
	switch parent := p.Index(-2).Value; last.Step.Kind() {
	case protopath.ListIndexStep:
		parent.List().Set(last.Step.ListIndex(), blank)
	case protopath.MapIndexStep:
		parent.Map().Set(last.Step.MapIndex(), blank)
	default:
		parent.Message().Set(last.Step.FieldDescriptor(), blank)
	}
	return nil
}

func isSensitive(step protopath.Step) bool {
	field := step.FieldDescriptor()
	// A key set can hold shared secrets, and Envoy's API does not mark it.
	return field != nil && (proto.GetExtension(field.Options(), annotations.E_Sensitive).(bool) || field.Name() == "local_jwks")
}
