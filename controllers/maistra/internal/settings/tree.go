package settings

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// tree is a JSON value of no known shape: an object, or else a leaf.
type tree struct {
	fields map[string]*tree
	leaf   json.RawMessage
}

// parse returns nil for no value. It leaves each leaf in the form that an API server returns, so that status compares equal.
func parse(raw *runtime.RawExtension) (*tree, error) {
	if raw == nil || len(raw.Raw) == 0 {
		return nil, nil
	}
	var value any
	if err := utiljson.Unmarshal(raw.Raw, &value); err != nil {
		return nil, err
	}
	if _, isObject := value.(map[string]any); !isObject && value != nil {
		return nil, errors.New("must be an object")
	}
	return treeOf(value), nil
}

func treeOf(value any) *tree {
	object, isObject := value.(map[string]any)
	if !isObject {
		if value == nil {
			return null
		}
		leaf, _ := json.Marshal(value) // it was JSON
		return &tree{leaf: leaf}
	}
	t := &tree{fields: map[string]*tree{}}
	for key, field := range object {
		t.fields[key] = treeOf(field)
	}
	return t
}

var null = &tree{leaf: json.RawMessage("null")}

// over merges objects by key. Anything else hides what is below it, and a null then goes itself.
func (t *tree) over(below *tree) *tree {
	switch {
	case t == nil:
		return below
	case t == null:
		return nil
	case t.fields == nil:
		return t
	}
	merged := &tree{fields: map[string]*tree{}}
	if below != nil {
		maps.Copy(merged.fields, below.fields)
	}
	for key, field := range t.fields {
		if merged.fields[key] = field.over(merged.fields[key]); merged.fields[key] == nil {
			delete(merged.fields, key)
		}
	}
	return merged
}

func (t *tree) MarshalJSON() ([]byte, error) {
	if t.fields == nil {
		return t.leaf, nil
	}
	return json.Marshal(t.fields)
}

func (t *tree) raw() *runtime.RawExtension {
	if t == nil {
		return nil
	}
	text, _ := json.Marshal(t) // its leaves are JSON
	return &runtime.RawExtension{Raw: text}
}

// isOff says that a value asks for nothing.
func (t *tree) isOff() bool {
	if t.fields == nil {
		return slices.Contains([]string{`null`, `false`, `"false"`, `0`, `""`, `[]`}, string(t.leaf))
	}
	enabled, isSwitch := t.fields["enabled"]
	return isSwitch && enabled.fields == nil && enabled.isOff()
}

// visit calls fn with the path of each leaf that is on.
func (t *tree) visit(at *field.Path, fn func(*field.Path)) {
	switch {
	case t == nil || t.isOff():
	case t.fields == nil:
		fn(at)
	default:
		for _, key := range slices.Sorted(maps.Keys(t.fields)) {
			if strings.Contains(key, ".") {
				t.fields[key].visit(at.Key(key), fn)
			} else {
				t.fields[key].visit(at.Child(key), fn)
			}
		}
	}
}
