package manifest

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kubejson "sigs.k8s.io/json"
)

// serverMetadata is what `kubectl get` shows but nobody may apply.
var serverMetadata = []string{
	"uid", "resourceVersion", "generation", "selfLink", "managedFields",
	"creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
}

// untyped is a document on its way to a Go type. Schemas are applied to this
// form, which still tells an absent field from a zero one.
type untyped struct {
	document
	implied schema.GroupVersionKind

	// Set by identify.
	content map[string]any
	kind    schema.GroupVersionKind
}

// identify finds out what kind of object the document is.
func (u *untyped) identify() []fault {
	if err := kubejson.UnmarshalCaseSensitivePreserveInts(u.json, &u.content); err != nil || u.content == nil {
		return []fault{{err: errors.New("not a Kubernetes object: want a mapping with apiVersion and kind")}}
	}
	// A forgotten --- looks like this, and would hide the first of two objects.
	faults := u.duplicateKeys(u.tree, nil)
	text := func(name, implied string) string {
		if u.content[name] == nil && u.implied.Kind != "" {
			u.content[name] = implied
		}
		value, _ := u.content[name].(string)
		if value == "" {
			faults = append(faults, fault{field: name, err: errors.New("a string is required")})
		}
		return value
	}
	groupVersion, err := schema.ParseGroupVersion(text("apiVersion", u.implied.GroupVersion().String()))
	if err != nil {
		faults = append(faults, fault{field: "apiVersion", err: err})
	}
	u.kind = groupVersion.WithKind(text("kind", u.implied.Kind))
	return faults
}

// isList does not go by the name alone, as objects' kinds can end in List too.
func (u *untyped) isList(scheme *runtime.Scheme) bool {
	if !strings.HasSuffix(u.kind.Kind, "List") || newObject(scheme, u.kind) != nil {
		return false
	}
	_, hasItems := u.content["items"]
	return hasItems || u.kind.Kind == "List" || scheme.Recognizes(u.kind)
}

func (u *untyped) itemKind() schema.GroupVersionKind {
	return u.kind.GroupVersion().WithKind(strings.TrimSuffix(u.kind.Kind, "List"))
}

func (u *untyped) items() ([]document, []fault) {
	var list struct {
		Items []json.RawMessage `json:"items"`
	}
	err := kubejson.UnmarshalCaseSensitivePreserveInts(u.json, &list)
	_, nodes, _ := step(u.tree, "items")
	if err != nil || nodes == nil || len(resolve(nodes).Content) != len(list.Items) {
		return nil, []fault{{field: "items", err: errors.New("a list of objects is required")}}
	}
	items := make([]document, len(list.Items))
	for i, item := range list.Items {
		items[i] = document{json: item, tree: resolve(nodes).Content[i], linesBefore: u.linesBefore}
	}
	return items, nil
}

// metadata is nil if it is absent or no mapping, which decoding reports.
func (u *untyped) metadata() map[string]any {
	metadata, _ := u.content["metadata"].(map[string]any)
	return metadata
}

// describe names the object as far as it names itself.
func (u *untyped) describe() string {
	name, _ := u.metadata()["name"].(string)
	if namespace, _ := u.metadata()["namespace"].(string); namespace != "" && name != "" {
		name = namespace + "/" + name
	}
	return strings.TrimSpace(u.kind.Kind + " " + name)
}

func (u *untyped) setNamespace(fallback string, namespaced bool) {
	metadata := u.metadata()
	switch written := metadata["namespace"]; {
	case !namespaced:
		delete(metadata, "namespace")
	case metadata != nil && (written == nil || written == ""):
		metadata["namespace"] = fallback
	}
}

func (u *untyped) withoutStatus() map[string]any {
	content := maps.Clone(u.content)
	delete(content, "status")
	return content
}

// forApply sorts keys, so equal content gives equal bytes.
func (u *untyped) forApply() ([]byte, error) {
	content := u.withoutStatus()
	if metadata := maps.Clone(u.metadata()); metadata != nil {
		for _, name := range serverMetadata {
			delete(metadata, name)
		}
		content["metadata"] = metadata
	}
	return json.Marshal(content)
}
