package snapshot

import (
	"errors"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// FieldError says which field of a message is invalid, and why.
type FieldError struct {
	// Path leads from the message's root to the field, by protobuf field
	// names, list indexes and map keys. An Any adds no element of its own.
	// The last element is a oneof's name when none of its fields is set.
	Path   []string
	Reason string
}

// Error returns the dotted path and the reason.
func (e *FieldError) Error() string {
	if len(e.Path) == 0 {
		return e.Reason
	}
	return strings.Join(e.Path, ".") + ": " + e.Reason
}

func fieldError(reason string, path ...string) *FieldError {
	return &FieldError{Path: path, Reason: reason}
}

// under prefixes the path. Paths are built as an error travels up, so valid
// messages pay nothing for them.
func (e *FieldError) under(path ...string) *FieldError {
	e.Path = slices.Concat(path, e.Path)
	return e
}

// ruleError is what every error type that protoc-gen-validate generates has.
type ruleError interface {
	error
	Field() string
	Reason() string
	Cause() error
}

// validate applies the rules that m's schema declares. They stop at an Any.
func validate(m proto.Message) *FieldError {
	v, ok := m.(interface{ Validate() error })
	if !ok {
		return nil
	}
	err := v.Validate()
	if err == nil {
		return nil
	}
	// Only reasons are copied: they describe the rule, while an innermost
	// cause may quote the value.
	out := fieldError("is invalid")
	message := m.ProtoReflect().Descriptor()
	for rule := ruleError(nil); message != nil && errors.As(err, &rule); err = rule.Cause() {
		goName, index, indexed := strings.Cut(rule.Field(), "[")
		var name string
		name, message = lookUpGoName(message, goName)
		out.Path, out.Reason = append(out.Path, name), rule.Reason()
		if indexed {
			out.Path = append(out.Path, strings.TrimSuffix(index, "]"))
		}
	}
	return out
}

// lookUpGoName finds the field or oneof that generated code calls goName, and
// the type of message that it holds, if any.
func lookUpGoName(m protoreflect.MessageDescriptor, goName string) (string, protoreflect.MessageDescriptor) {
	matches := func(d protoreflect.Descriptor) bool {
		return strings.EqualFold(strings.ReplaceAll(string(d.Name()), "_", ""), strings.ReplaceAll(goName, "_", ""))
	}
	for i := range m.Fields().Len() {
		if f := m.Fields().Get(i); matches(f) {
			if f.IsMap() {
				return string(f.Name()), f.MapValue().Message()
			}
			return string(f.Name()), f.Message()
		}
	}
	for i := range m.Oneofs().Len() {
		if o := m.Oneofs().Get(i); matches(o) {
			return string(o.Name()), nil
		}
	}
	return goName, nil
}
