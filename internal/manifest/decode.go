package manifest

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kubejson "sigs.k8s.io/json"
)

var (
	errUnknownField = errors.New("unknown field")
	// mismatch matches the decoder's words for a value of the wrong type.
	mismatch = regexp.MustCompile(`^json: cannot unmarshal (.+) into Go .* of type (\S+)$`)
)

// decode fills a typed object. A kind without a CRD of ours has no schema here,
// so its Go type alone checks it.
func (u *untyped) decode(typed client.Object, custom *customKind) []fault {
	faults := u.duplicatesBelow(u.tree, nil)
	var nameRule apivalidation.ValidateNameFunc = anyName
	if custom != nil {
		nameRule = apivalidation.NameIsDNSSubdomain
		// What the schema refuses is not decoded: a quantity with a huge exponent would take hours.
		if refused := custom.admit(u); len(refused) > 0 {
			return append(faults, refused...)
		}
	}

	empty := typed.DeepCopyObject()
	unknown, err := convert(u.content, typed)
	if err != nil {
		return append(faults, undecodable(empty, u.content, nil, func(whole any) any { return whole })...)
	}
	faults = append(faults, unknownFields(unknown)...)
	faults = append(faults, invalidFields(apivalidation.ValidateObjectMetaAccessor(
		typed, namespaced(u.kind, custom), nameRule, field.NewPath("metadata")))...)
	applyDefaults(typed)
	return faults
}

// anyName stands for the rules of built-in kinds, which differ from kind to kind.
func anyName(string, bool) []string { return nil }

func convert(content any, into runtime.Object) (unknown []string, err error) {
	text, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	strict, err := kubejson.UnmarshalStrict(text, into, kubejson.DisallowUnknownFields)
	for _, problem := range strict {
		if problem, ok := errors.AsType[kubejson.FieldError](problem); ok {
			unknown = append(unknown, problem.FieldPath())
		}
	}
	return unknown, err
}

// undecodable finds the fields that keep a value from decoding by trying each
// one alone, since the decoder names no list index, and no field at all for a
// bad quantity, time or base64. whole puts a value in its place in an object.
func undecodable(empty runtime.Object, value any, path *field.Path, whole func(any) any) (faults []fault) {
	try := func(value any) error {
		_, err := convert(whole(value), empty.DeepCopyObject())
		return err
	}
	err := try(value)
	if err == nil {
		return nil
	}
	if fields, ok := value.(map[string]any); ok && try(map[string]any{}) == nil {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			faults = append(faults, undecodable(empty, fields[name], path.Child(name), func(v any) any { return whole(map[string]any{name: v}) })...)
		}
	}
	if items, ok := value.([]any); ok && try([]any{}) == nil {
		for i, item := range items {
			faults = append(faults, undecodable(empty, item, path.Index(i), func(v any) any { return whole([]any{v}) })...)
		}
	}
	if len(faults) > 0 {
		return faults
	}
	return []fault{{field: path.String(), err: errors.New(mismatch.ReplaceAllString(err.Error(), "got $1, want $2"))}}
}

// unknownFields overlooks status, which is never applied, and which another
// controller or a newer Kubernetes may have written.
func unknownFields(paths []string) (faults []fault) {
	for _, path := range paths {
		if !strings.HasPrefix(path, "status.") {
			faults = append(faults, fault{field: path, err: errUnknownField})
		}
	}
	return faults
}

func invalidFields(errs field.ErrorList) (faults []fault) {
	for _, err := range errs {
		// The schema validator repeats the path, and a nil path prints as <nil>.
		body := strings.Replace(err.ErrorBody(), err.Field+" in body ", "", 1)
		faults = append(faults, fault{field: strings.TrimPrefix(err.Field, "<nil>"), err: errors.New(body)})
	}
	return faults
}
