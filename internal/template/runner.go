package template

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"text/template"
)

// runner executes a template, one rendering at a time.
type runner struct {
	template *Template
	set      *template.Template
	execution
}

type execution struct {
	budget *Budget
	piece  int32 // the last that was reached
	depth  int
	text   strings.Builder
	values []string
	spans  []span
}

func (r *runner) run(part int, data any, budget *Budget) (_ Output, err error) {
	if err := budget.step(startSteps); err != nil {
		return Output{}, &Error{Part: part, Reason: err.Error()}
	}
	r.budget = budget
	defer func() {
		// text/template passes runtime errors on, and a stored template would end every replica at each start.
		if cause := recover(); cause != nil {
			err = r.template.execError(r.template.pieces[r.piece].at, fmt.Errorf("%v", cause))
		}
		r.execution = execution{}
	}()
	r.text.Grow(len(r.template.texts[part]))
	if err := r.set.ExecuteTemplate(r, partName(part), data); err != nil {
		return Output{}, r.template.execError(r.template.pieces[r.piece].at, err)
	}
	return Output{Text: r.text.String(), template: r.template, values: r.values, spans: r.spans}, nil
}

// Write receives the index of a piece, or the empty result of emit.
func (r *runner) Write(index []byte) (int, error) {
	if len(index) == 0 {
		return 0, nil
	}
	r.piece = int32(binary.LittleEndian.Uint32(index))
	p := &r.template.pieces[r.piece]
	if r.depth += p.depth; r.depth > maxDepth {
		return 0, errDepth
	}
	if err := r.budget.step(p.steps); err != nil {
		return 0, err
	}
	if p.literal != "" {
		if err := r.startSpan(len(p.literal)); err != nil {
			return 0, err
		}
		r.text.WriteString(p.literal)
	}
	return len(index), nil
}

func (r *runner) startSpan(size int) error {
	r.spans = append(r.spans, span{int32(r.text.Len()), r.piece})
	return r.budget.write(size)
}

// emit ends every action that prints.
func (r *runner) emit(v reflect.Value) (string, error) {
	v, err := r.printable(v)
	if err != nil {
		return "", err
	}
	s := format(v)
	if err := r.startSpan(len(s)); err != nil {
		return "", err
	}
	if v.Kind() != reflect.String {
		r.text.WriteString(s)
		return "", nil
	}
	r.text.WriteString(opening)
	r.text.WriteString(strconv.Itoa(len(r.values)))
	r.text.WriteString(closing)
	r.values = append(r.values, s)
	return "", nil
}
