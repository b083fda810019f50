package lbtemplate

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/internal/template"
	"github.com/pennant/pennant/snapshot"
)

// budget is shared by everything that one call renders.
type budget struct {
	rendering template.Budget
	decoding  rawconfig.Budget
}

// entry is a cluster, listener or endpoints entry.
type entry struct {
	rawconfig.Entry
	template *template.Template

	// If the value is an object, its strings that hold actions are the
	// template's texts.
	object  *rawconfig.Document
	actions []actionString
}

type actionString struct {
	text  string
	field func() string
}

func compileEntry(source rawconfig.Entry, b *budget) (*entry, error) {
	e := &entry{Entry: source}
	var err error
	texts := []string{source.Text}
	if source.Object {
		if e.object, err = source.Parse(&b.decoding); err != nil {
			return nil, err
		}
		texts = nil
		seen := map[string]bool{}
		e.object.Strings(func(text string, field func() string) {
			if strings.Contains(text, "{{") && !seen[text] {
				seen[text] = true
				texts, e.actions = append(texts, text), append(e.actions, actionString{text, field})
			}
		})
	}
	if e.template, err = template.Parse(funcs, texts...); err != nil {
		return nil, e.templateError(err)
	}
	return e, nil
}

// templateError names the field at fault, where an object has no lines.
func (e *entry) templateError(err error) error {
	var fault *template.Error
	switch {
	case !errors.As(err, &fault):
		return err
	case e.Object:
		return &rawconfig.Error{Field: e.actions[fault.Part].field(), Reason: fault.Reason}
	}
	return &rawconfig.Error{Line: fault.Line, Reason: fault.Reason}
}

func (e *entry) document(variables any, b *budget) (*rawconfig.Document, error) {
	outputs, err := e.template.Render(variables, &b.rendering)
	if err != nil {
		return nil, e.templateError(err)
	}
	if !e.Object {
		return rawconfig.Parse(outputs[0].Text, &outputs[0], &b.decoding)
	}
	rendered := make(map[string]rawconfig.Rendered, len(outputs))
	for i := range outputs {
		rendered[e.actions[i].text] = rawconfig.Rendered{Text: outputs[i].Text, From: &outputs[i]}
	}
	return e.object.With(rendered), nil
}

// origin is an entry and what it is rendered for, as messages name them.
type origin struct{ field, kind, name string }

func (o origin) String() string {
	if o.kind == "" {
		return o.field
	}
	name := fmt.Sprintf("%.100q", o.name)
	if name[1:len(name)-1] == o.name && o.kind == "port" {
		name = o.name
	}
	return fmt.Sprintf("%s, for %s %s", o.field, o.kind, name)
}

// made is a resource and where it came from. The resource is nil if the
// entry rendered nothing.
type made struct {
	*snapshot.Resource
	origin   origin
	document *rawconfig.Document
}

func (e *entry) render(m *Member, from origin, variables any, b *budget) (made, error) {
	from.field = e.Field
	result := made{origin: from}
	var err error
	if result.document, err = e.document(variables, b); err == nil && !result.document.Empty() {
		result.Resource, err = result.document.Resource(e.Type, m.Adjust, &b.decoding)
	}
	if err != nil {
		return made{}, fmt.Errorf("%s: %w", from, err)
	}
	return result, nil
}

func (e *entry) forCluster(m *Member, cluster string, endpoints []endpoint, b *budget) (made, error) {
	return e.render(m, origin{kind: "cluster", name: cluster}, m.forCluster(cluster, endpoints), b)
}

// nameError reports a fault in the name of a resource.
func (r made) nameError(format string, args ...any) error {
	field := "name"
	if r.Ref().Type == snapshot.Endpoint {
		field = "cluster_name"
	}
	fault := &snapshot.FieldError{Path: []string{field}, Reason: fmt.Sprintf(format, args...)}
	return fmt.Errorf("%s: %w", r.origin, r.document.Locate(fault))
}
