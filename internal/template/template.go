// Package template runs Go templates that other people wrote, over values that
// yet other people wrote.
//
// A substituted string never reaches the rendered text. A placeholder stands
// in for it, which the caller exchanges with [Output.Cut] after it has parsed
// the text, so no value can change the structure of a document.
//
// Rendering draws on a [Budget] that counts work, not time: every process
// reaches the same verdict on the same input.
package template

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"
)

// Funcs are the functions that a template may call, beside Go's own.
type Funcs struct {
	// Text functions take any kind of string, or a pointer to one. What they
	// build is charged to the budget.
	Text map[string]func(string) string

	// Other functions are called as text/template calls them. They have one
	// result, and are charged a step for each item of a list that they are given.
	// Beyond that they must be cheap whatever their arguments are.
	Other template.FuncMap
}

// Template is one or more parsed texts that are rendered together. It is
// immutable and safe for concurrent use.
type Template struct {
	texts  []string
	funcs  Funcs
	set    *template.Template
	pieces []piece
	fields map[string]bool

	// text/template binds functions to a template, not to one execution, so
	// each concurrent rendering needs a clone whose functions see its budget.
	runners sync.Pool
}

// Parse parses texts, which share their defined templates. The error is an
// [*Error].
func Parse(funcs Funcs, texts ...string) (*Template, error) {
	t := &Template{texts: slices.Clone(texts), funcs: funcs, fields: map[string]bool{}}
	t.set = template.New("").Option("missingkey=zero").Funcs(funcs.Other).Funcs(new(runner).textFuncs(funcs))
	parts := make(map[string]int, len(texts))
	for i, text := range texts {
		if at := strings.IndexAny(text, opening+closing); at >= 0 {
			return nil, t.errorAt(position{i, at}, reserved)
		}
		if _, err := t.set.New(partName(i)).Parse(text); err != nil {
			return nil, parseError(i, err)
		}
		// A clone puts its root in the place of the template of that name, so the root must be that template.
		t.set = t.set.Lookup(partName(i))
		parts[partName(i)] = i
	}

	all := t.set.Templates()
	slices.SortFunc(all, func(a, b *template.Template) int { return strings.Compare(a.Name(), b.Name()) })
	for _, one := range all {
		w := rewriter{Template: t, part: parts[one.ParseName]}
		if err := w.list(one.Root, 0); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func partName(i int) string { return "part " + strconv.Itoa(i) }

// Mentions reports whether the template names a function, or a field of any value.
// Structures cannot be printed or compared, so only a function can read a field
// that it does not name.
func (t *Template) Mentions(name string) bool { return t.fields[name] }

// Render runs every text over data, and returns their outputs in order. A
// template can call the methods of what it reaches and slice a list up to its
// capacity, so data should have no methods and its slices should be clipped.
// The error is an [*Error].
func (t *Template) Render(data any, budget *Budget) ([]Output, error) {
	r, ok := t.runners.Get().(*runner)
	if !ok {
		set, err := t.set.Clone()
		if err != nil {
			return nil, &Error{Reason: fmt.Sprintf("cannot copy the template: %v", err)}
		}
		r = &runner{template: t}
		r.set = set.Funcs(r.textFuncs(t.funcs)).Funcs(r.otherFuncs(t.funcs)).Funcs(r.builtins())
	}
	defer t.runners.Put(r)

	outputs := make([]Output, len(t.texts))
	for i := range outputs {
		var err error
		if outputs[i], err = r.run(i, data, budget); err != nil {
			return nil, err
		}
	}
	return outputs, nil
}

// position is a byte offset in one of a template's texts.
type position struct{ part, offset int }

func (t *Template) line(p position) int {
	return 1 + strings.Count(t.texts[p.part][:p.offset], "\n")
}
