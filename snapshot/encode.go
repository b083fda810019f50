package snapshot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"
)

// Pack validates m as [NewResource] does and wraps it in an Any. Unlike
// anypb.New it gives equal messages equal bytes, at every depth. It does not
// modify m. The error is a [*FieldError].
func Pack(m proto.Message) (*anypb.Any, error) {
	if m == nil {
		return nil, fieldError("there is no message to pack")
	}
	value, err := new(walker).encode(m)
	if err != nil {
		return nil, err
	}
	return &anypb.Any{TypeUrl: urlPrefix + string(proto.MessageName(m)), Value: value}, nil
}

// maxNesting bounds the depth of Any within Any. Each level decodes and
// encodes all those below it, so the cost is quadratic in the depth.
const maxNesting = 32

// walker visits every message within a message once: it checks it, notes its
// references, and rewrites each Any in canonical form.
type walker struct {
	references []Ref
	fetches    []fetch
	nesting    int
}

func (w *walker) encode(m proto.Message) ([]byte, *FieldError) {
	if a, ok := m.(*endpointv3.ClusterLoadAssignment); ok && isPlain(a) {
		if err := validate(m); err != nil {
			return nil, err
		}
		return marshal(m)
	}
	return w.encodeOwned(proto.Clone(m))
}

// isPlain reports whether a has nothing for the walk to find. Assignments
// change far more often than anything else, and the walk with its copy would
// be most of their cost.
func isPlain(a *endpointv3.ClusterLoadAssignment) bool {
	for _, group := range a.GetEndpoints() {
		if group.GetLbConfig() != nil || len(group.GetMetadata().GetTypedFilterMetadata()) > 0 {
			return false
		}
		for _, e := range group.GetLbEndpoints() {
			if len(e.GetMetadata().GetTypedFilterMetadata()) > 0 {
				return false
			}
		}
	}
	return true
}

// encodeOwned is encode for a message that the walker may modify.
func (w *walker) encodeOwned(m proto.Message) ([]byte, *FieldError) {
	if err := validate(m); err != nil {
		return nil, err
	}
	if err := w.visit(m.ProtoReflect()); err != nil {
		return nil, err
	}
	return marshal(m)
}

func marshal(m proto.Message) ([]byte, *FieldError) {
	b, err := proto.MarshalOptions{Deterministic: true}.Marshal(m)
	if err != nil {
		return nil, fieldError("cannot be encoded: " + err.Error())
	}
	return b, nil
}

func (w *walker) visit(m protoreflect.Message) *FieldError {
	if a, ok := m.Interface().(*anypb.Any); ok {
		return w.repack(a)
	}
	if err := check(m.Interface()); err != nil {
		return err
	}
	w.noteReferences(m.Interface())

	// Fields go in the schema's order and map entries in their keys', so a
	// message with several faults always reports the same one.
	fields := m.Descriptor().Fields()
	for i := range fields.Len() {
		field := fields.Get(i)
		if field.Message() == nil || !m.Has(field) {
			continue
		}
		w.noteExtensionConfig(m, field)
		if err := w.visitField(field, m.Get(field)); err != nil {
			return err.under(string(field.Name()))
		}
	}
	return nil
}

func (w *walker) visitField(field protoreflect.FieldDescriptor, value protoreflect.Value) *FieldError {
	switch {
	case field.IsList():
		for i := range value.List().Len() {
			if err := w.visit(value.List().Get(i).Message()); err != nil {
				return err.under(strconv.Itoa(i))
			}
		}
	case !field.IsMap():
		return w.visit(value.Message())
	case field.MapValue().Message() != nil:
		var keys []protoreflect.MapKey
		for key := range value.Map().Range {
			keys = append(keys, key)
		}
		slices.SortFunc(keys, func(a, b protoreflect.MapKey) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			if err := w.visit(value.Map().Get(key).Message()); err != nil {
				return err.under(key.String())
			}
		}
	}
	return nil
}

func (w *walker) repack(a *anypb.Any) *FieldError {
	if a.GetTypeUrl() == "" && len(a.GetValue()) == 0 {
		return nil // Envoy reads an empty Any as no configuration.
	}
	if w.nesting++; w.nesting > maxNesting {
		return fieldError(fmt.Sprintf("extensions are nested more than %d deep", maxNesting))
	}
	defer func() { w.nesting-- }()

	t, err := protoregistry.GlobalTypes.FindMessageByURL(a.GetTypeUrl())
	if err != nil {
		return fieldError(fmt.Sprintf("unknown type %q", a.GetTypeUrl()))
	}
	inner := t.New().Interface()
	if proto.Unmarshal(a.GetValue(), inner) != nil {
		return fieldError(fmt.Sprintf("the value is not an encoded %s", t.Descriptor().FullName()))
	}
	value, invalid := w.encodeOwned(inner)
	if invalid != nil {
		return invalid
	}
	a.TypeUrl, a.Value = urlPrefix+string(t.Descriptor().FullName()), value
	return nil
}
