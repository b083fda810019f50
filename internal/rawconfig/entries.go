// Package rawconfig reads Envoy configuration that people wrote by hand. It
// splits an EnvoyConfigSpec into entries, decodes their YAML or JSON into
// Envoy's messages, and brings aged idioms up to date.
//
// Every error is one line that depends only on the input, and quotes no value
// that could be a key.
package rawconfig

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/snapshot"
)

// Config is the content of an EnvoyConfigSpec, whichever form it has.
type Config struct {
	Entries []Entry
	Secrets []SecretSource
	Slices  []SliceSource
}

// Entry is one resource that is written out.
type Entry struct {
	// Field is the entry's path in the spec and its label, for messages.
	Field string
	Type  snapshot.Type

	// Text is YAML or JSON.
	Text string

	// Object says that the value was an object, and Text is its encoding. The
	// API server keeps no layout, so lines mean nothing to its author.
	Object bool
}

// Parse parses the entry's text.
func (e Entry) Parse(budget *Budget) (*Document, error) {
	if e.Object {
		return parse(e.Text, unnumbered{}, budget)
	}
	return Parse(e.Text, nil, budget)
}

// SliceSource asks for an assignment that is made from EndpointSlices.
type SliceSource struct {
	// Field is the path in the spec, for messages.
	Field       string
	ClusterName string
	TargetPort  string
	Selector    labels.Selector
}

// Read checks the shape of a spec that belongs to an object in namespace. It
// does not parse the entries. Errors begin with a path in the spec.
func Read(spec *marin3rv1alpha1.EnvoyConfigSpec, namespace string) (*Config, error) {
	c, errs := ReadAll(spec, namespace)
	if len(errs) > 0 {
		return nil, errs[0]
	}
	return c, nil
}

// ReadAll is [Read] that goes on after an error. The result has the sound items.
func ReadAll(spec *marin3rv1alpha1.EnvoyConfigSpec, namespace string) (c *Config, errs []error) {
	c = new(Config)
	switch {
	case spec == nil || len(spec.Resources) == 0 && spec.EnvoyResources == nil:
		return c, []error{errors.New("resources: either this or envoyResources is required")}
	case len(spec.Resources) > 0 && spec.EnvoyResources != nil:
		return c, []error{errors.New("resources: cannot be used together with envoyResources")}
	case spec.EnvoyResources != nil:
		errs = c.addLists(spec.EnvoyResources, namespace)
	}
	for i, item := range spec.Resources {
		field := fmt.Sprintf("resources[%d]", i)
		if err := c.addItem(field, &item); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", field, err))
		}
	}
	return c, errs
}

func (c *Config) addLists(lists *marin3rv1alpha1.EnvoyResources, namespace string) (errs []error) {
	add := func(list string, t snapshot.Type, items []marin3rv1alpha1.EnvoyResource) {
		for i, item := range items {
			field := fmt.Sprintf("envoyResources.%s[%d]", list, i)
			if item.Name != "" {
				field += fmt.Sprintf(" (name %.64q)", item.Name)
			}
			c.Entries = append(c.Entries, Entry{Field: field, Type: t, Text: item.Value})
		}
	}
	add("clusters", snapshot.Cluster, lists.Clusters)
	add("endpoints", snapshot.Endpoint, lists.Endpoints)
	add("listeners", snapshot.Listener, lists.Listeners)
	add("routes", snapshot.Route, lists.Routes)
	add("scopedRoutes", snapshot.ScopedRoute, lists.ScopedRoutes)
	add("runtimes", snapshot.Runtime, lists.Runtimes)
	add("extensionConfigs", snapshot.ExtensionConfig, lists.ExtensionConfigs)

	for i, item := range lists.Secrets {
		field := fmt.Sprintf("envoyResources.secrets[%d]", i)
		ref := cmp.Or(item.Ref, new(marin3rv1alpha1.SecretReference))
		if ref.Namespace != "" && ref.Namespace != namespace {
			errs = append(errs, fmt.Errorf("%s.ref.namespace: a Secret must be in this object's namespace, %q, not in %.64q", field, namespace, ref.Namespace))
		} else if err := c.addSecret(SecretSource{Field: field, Name: item.Name, Secret: cmp.Or(ref.Name, item.Name)}); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", field, err))
		}
	}
	return errs
}

func (c *Config) addItem(field string, item *marin3rv1alpha1.Resource) error {
	types := snapshot.Types()
	i := slices.IndexFunc(types, func(t snapshot.Type) bool { return t.String() == string(item.Type) })
	if i < 0 {
		return fmt.Errorf("type: must be one of %v", types)
	}
	t := types[i]

	var value []byte
	if item.Value != nil && string(item.Value.Raw) != "null" {
		value = bytes.TrimSpace(item.Value.Raw)
	}
	hasValue, hasSlices := len(value) > 0, item.GenerateFromEndpointSlices != nil
	hasTLS, hasOpaque := item.GenerateFromTLSSecret != "", item.GenerateFromOpaqueSecret != nil
	switch {
	case t != snapshot.Secret && (hasTLS || hasOpaque):
		return errors.New("generateFromTlsSecret and generateFromOpaqueSecret are only for type secret")
	case t != snapshot.Endpoint && hasSlices:
		return errors.New("generateFromEndpointSlices is only for type endpoint")
	case item.Blueprint != "" && !hasTLS:
		return errors.New("blueprint needs generateFromTlsSecret")
	case t == snapshot.Secret && (hasValue || hasTLS == hasOpaque):
		return errors.New("a secret needs exactly one of generateFromTlsSecret and generateFromOpaqueSecret, and no value")
	case t == snapshot.Secret:
		return c.addGeneratedSecret(field, item)
	case t == snapshot.Endpoint && hasValue == hasSlices:
		return errors.New("an endpoint needs exactly one of value and generateFromEndpointSlices")
	case hasSlices:
		return c.addSlices(field, item.GenerateFromEndpointSlices)
	case !hasValue:
		return errors.New("value is required")
	}

	entry := Entry{Field: fmt.Sprintf("%s (%s)", field, t), Type: t, Text: string(value), Object: value[0] == '{'}
	if !entry.Object && json.Unmarshal(value, &entry.Text) != nil {
		return errors.New("value must be an object or a string")
	}
	c.Entries = append(c.Entries, entry)
	return nil
}

func (c *Config) addSlices(field string, source *marin3rv1alpha1.EndpointSliceSource) error {
	if source.ClusterName == "" || source.ClusterName == "*" {
		return errors.New("generateFromEndpointSlices.clusterName: must be the name of an assignment")
	}
	for _, other := range c.Slices {
		if other.ClusterName == source.ClusterName {
			return fmt.Errorf("generateFromEndpointSlices.clusterName: %.64q is also made by %s", source.ClusterName, other.Field)
		}
	}
	selector, err := metav1.LabelSelectorAsSelector(ordered(source.Selector))
	if err != nil {
		return fmt.Errorf("generateFromEndpointSlices.selector: %s", oneLine(err.Error()))
	}
	c.Slices = append(c.Slices, SliceSource{field, source.ClusterName, source.TargetPort, selector})
	return nil
}

// ordered turns a selector's map into a sorted list, so that one with several
// faults always reports the same.
func ordered(s metav1.LabelSelector) *metav1.LabelSelector {
	all := slices.Clone(s.MatchExpressions)
	for key, value := range s.MatchLabels {
		all = append(all, metav1.LabelSelectorRequirement{Key: key, Operator: metav1.LabelSelectorOpIn, Values: []string{value}})
	}
	slices.SortStableFunc(all, func(a, b metav1.LabelSelectorRequirement) int { return cmp.Compare(a.Key, b.Key) })
	return &metav1.LabelSelector{MatchExpressions: all}
}
