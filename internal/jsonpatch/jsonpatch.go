// Package jsonpatch writes patches of RFC 6902. Unlike a difference of two decoded
// objects, such a patch leaves alone the fields that this program does not know.
package jsonpatch

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Patch is a list of additions. The zero value is empty.
type Patch struct {
	operations []operation
	err        error
}

type operation struct {
	Op    string          `json:"op"`
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value"`
}

var escaper = strings.NewReplacer("~", "~0", "/", "~1")

// Add sets a field, or inserts an element before that of an index.
func Add[T any](p *Patch, value T, path ...string) {
	text, err := json.Marshal(value)
	var pointer strings.Builder
	for _, step := range path {
		pointer.WriteString("/" + escaper.Replace(step))
	}
	p.operations, p.err = append(p.operations, operation{"add", pointer.String(), text}), cmp.Or(p.err, err)
}

// Prepend puts elements before those that a list has. It may be absent if it has none.
func Prepend[T any](p *Patch, has, more []T, path ...string) {
	if len(has) == 0 {
		Add(p, more, path...)
		return
	}
	for i, element := range more {
		Add(p, element, append(slices.Clip(path), strconv.Itoa(i))...)
	}
}

// Merge sets some keys of a map, which may be absent if it has none.
func Merge(p *Patch, has, more map[string]string, path ...string) {
	if len(has) == 0 {
		Add(p, more, path...)
		return
	}
	for _, key := range slices.Sorted(maps.Keys(more)) {
		Add(p, more[key], append(slices.Clip(path), key)...)
	}
}

// Bytes returns the patch, or nothing if it is empty.
func (p *Patch) Bytes() ([]byte, error) {
	if p.err != nil || len(p.operations) == 0 {
		return nil, p.err
	}
	return json.Marshal(p.operations)
}
