// Package lbtemplate renders the envoy-template of a LoadBalancer or a GWProxy,
// with the variables and functions that EPIC defines.
//
// Every error is one line that begins with a path in the template's spec.
package lbtemplate

import (
	"encoding/json"
	"fmt"
	"slices"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/snapshot"
)

// maxSize bounds a template's JSON, which is stored in several objects.
const maxSize = 128 << 10

// Template is a parsed envoy-template. It is immutable and safe for concurrent use.
type Template struct {
	clusters, listeners []*entry

	// assignment is the first endpoints entry, or nil. Only it sees backends.
	assignment      *entry
	moreAssignments []*entry

	fixed   []made // the entries that are not templates
	secrets []rawconfig.SecretSource
	slices  []rawconfig.SliceSource
}

// Compile parses the template of an object in namespace.
func Compile(spec *marin3rv1alpha1.EnvoyConfigSpec, namespace string) (*Template, error) {
	// A spec that cannot be encoded has a malformed value, which is reported below.
	if encoded, _ := json.Marshal(spec); len(encoded) > maxSize {
		form := "resources"
		if spec.EnvoyResources != nil {
			form = "envoyResources"
		}
		return nil, fmt.Errorf("%s: the template has %d bytes, and the limit is %d (128 KB)", form, len(encoded), maxSize)
	}
	config, err := rawconfig.Read(spec, namespace)
	if err != nil {
		return nil, err
	}
	t := &Template{secrets: config.Secrets, slices: config.Slices}
	var b budget
	for _, source := range config.Entries {
		if err := t.add(source, &b); err != nil {
			return nil, fmt.Errorf("%s: %w", source.Field, err)
		}
	}
	if _, err := t.newSet(); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Template) add(source rawconfig.Entry, b *budget) error {
	if source.Type != snapshot.Cluster && source.Type != snapshot.Listener && source.Type != snapshot.Endpoint {
		document, err := source.Parse(&b.decoding)
		if err != nil || document.Empty() {
			return err
		}
		resource, err := document.Resource(source.Type, nil, &b.decoding)
		t.fixed = append(t.fixed, made{resource, origin{field: source.Field}, document})
		return err
	}

	e, err := compileEntry(source, b)
	switch {
	case err != nil:
		return err
	case e.Type == snapshot.Cluster:
		t.clusters = append(t.clusters, e)
	case e.Type == snapshot.Listener:
		t.listeners = append(t.listeners, e)
	case t.assignment == nil:
		t.assignment = e
	case e.readsBackends():
		return fmt.Errorf("only the first endpoints entry, %s, can read .Endpoints", t.assignment.Field)
	default:
		t.moreAssignments = append(t.moreAssignments, e)
	}
	return nil
}

func (e *entry) readsBackends() bool { return e.template.Mentions("Endpoints") }

// UsesBackends reports whether [Template.Config] can depend on Member.Backends.
func (t *Template) UsesBackends() bool {
	return slices.ContainsFunc(t.clusters, (*entry).readsBackends)
}

// HasAssignment reports whether the template has an endpoints entry.
func (t *Template) HasAssignment() bool { return t.assignment != nil }

// Secrets returns the secrets that the template asks for.
func (t *Template) Secrets() []rawconfig.SecretSource { return slices.Clone(t.secrets) }

// EndpointSlices returns the assignments that the template takes from EndpointSlices.
func (t *Template) EndpointSlices() []rawconfig.SliceSource { return slices.Clone(t.slices) }
