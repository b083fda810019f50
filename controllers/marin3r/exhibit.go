package marin3r

import (
	"encoding/json"

	"google.golang.org/protobuf/encoding/protojson"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// exhibit is what an EnvoyConfigRevision shows of a revision. It keeps none of the encoded resources.
type exhibit struct {
	spec     marin3rv1alpha1.EnvoyConfigSpec
	fault    status.Fault
	hash     string
	versions marin3rv1alpha1.TypeVersions
}

func exhibitOf(namespace, text string, policy endpoints.Policy) exhibit {
	c := decode(namespace, text, policy)
	e := exhibit{fault: c.fault}
	if json.Unmarshal([]byte(text), &e.spec) == nil && e.spec.EnvoyResources != nil {
		e.spec = inResourcesForm(e.spec, namespace)
	}
	if c.fault.Exists() {
		return e
	}
	version := func(t snapshot.Type) string {
		if c.written.Len(t) == 0 {
			return ""
		}
		return c.written.Version(t).String()
	}
	e.hash, e.versions = c.hash(), marin3rv1alpha1.TypeVersions{
		Endpoints: version(snapshot.Endpoint), Clusters: version(snapshot.Cluster), Routes: version(snapshot.Route),
		ScopedRoutes: version(snapshot.ScopedRoute), Listeners: version(snapshot.Listener),
		Runtimes: version(snapshot.Runtime), ExtensionConfigs: version(snapshot.ExtensionConfig),
	}
	return e
}

// inResourcesForm converts the older form, as far as that loses nothing.
func inResourcesForm(spec marin3rv1alpha1.EnvoyConfigSpec, namespace string) marin3rv1alpha1.EnvoyConfigSpec {
	raw, err := rawconfig.Read(&spec, namespace)
	if err != nil {
		return spec
	}
	var converted marin3rv1alpha1.EnvoyConfigSpec
	var budget rawconfig.Budget
	size := 0
	for _, entry := range raw.Entries {
		value, err := asObject(entry, &budget)
		if err != nil {
			value, _ = json.Marshal(entry.Text) // a string always encodes
		}
		if size += len(value); size > revision.MaxSize {
			return spec // expanded aliases would not fit in an object
		}
		converted.Resources = append(converted.Resources, marin3rv1alpha1.Resource{
			Type: marin3rv1alpha1.ResourceType(entry.Type.String()), Value: &apiextensionsv1.JSON{Raw: value},
		})
	}
	var renamed []marin3rv1alpha1.EnvoySecretResource
	for _, source := range raw.Secrets {
		if source.Name == source.Secret {
			converted.Resources = append(converted.Resources, marin3rv1alpha1.Resource{Type: marin3rv1alpha1.Secret, GenerateFromTLSSecret: source.Name})
		} else {
			renamed = append(renamed, marin3rv1alpha1.EnvoySecretResource{Name: source.Name, Ref: &marin3rv1alpha1.SecretReference{Name: source.Secret}})
		}
	}
	if renamed != nil {
		converted.EnvoyResources = &marin3rv1alpha1.EnvoyResources{Secrets: renamed}
	}
	return converted
}

// asObject goes through Envoy's schema, since that and not YAML decides whether "no" is a word.
func asObject(entry rawconfig.Entry, budget *rawconfig.Budget) ([]byte, error) {
	document, err := entry.Parse(budget)
	if err != nil {
		return nil, err
	}
	message, err := document.Decode(entry.Type, budget)
	if err != nil {
		return nil, err
	}
	encoded, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(message)
	if err != nil {
		return nil, err
	}
	// The API server sorts keys, and the stored object must compare equal.
	var tree any
	if err := json.Unmarshal(encoded, &tree); err != nil {
		return nil, err
	}
	return json.Marshal(tree)
}
