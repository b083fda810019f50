package template

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

// builtins returns what rewritten trees call, and replacements for those of
// Go's functions that build strings.
func (r *runner) builtins() template.FuncMap {
	return template.FuncMap{
		emitFunc:    r.emit,
		operandFunc: r.operand,
		rangeFunc:   r.rangeOver,
		"printf":    r.printf,
		"print":     r.printer(fmt.Sprint, 1),
		"println":   r.printer(fmt.Sprintln, 1),
		"html":      r.printer(template.HTMLEscaper, len("&#34;")),
		"js":        r.printer(template.JSEscaper, len(`\u003C`)),
		"urlquery":  r.printer(template.URLQueryEscaper, len("%20")),
	}
}

func (r *runner) textFuncs(funcs Funcs) template.FuncMap {
	wrapped := make(template.FuncMap, len(funcs.Text))
	for name, f := range funcs.Text {
		wrapped[name] = func(v reflect.Value) (string, error) {
			v, err := r.printable(v)
			if err != nil {
				return "", err
			}
			if v.Kind() != reflect.String {
				return "", errors.New("wants a string")
			}
			return r.budget.build(v.Len(), func() string { return f(v.String()) })
		}
	}
	return wrapped
}

// otherFuncs returns the functions that take a list, made to pay for its length.
func (r *runner) otherFuncs(funcs Funcs) template.FuncMap {
	wrapped := template.FuncMap{}
	for name, f := range funcs.Other {
		inner := reflect.ValueOf(f)
		ins := slices.Collect(inner.Type().Ins())
		if !slices.ContainsFunc(ins, func(t reflect.Type) bool { return t.Kind() == reflect.Slice }) {
			continue
		}
		result, failure := inner.Type().Out(0), reflect.TypeFor[error]()
		wrapped[name] = reflect.MakeFunc(reflect.FuncOf(ins, []reflect.Type{result, failure}, false), func(args []reflect.Value) []reflect.Value {
			for _, arg := range args {
				if arg.Kind() != reflect.Slice {
					continue
				}
				if err := r.budget.step(arg.Len()); err != nil {
					return []reflect.Value{reflect.Zero(result), reflect.ValueOf(&err).Elem()}
				}
			}
			return append(inner.Call(args), reflect.Zero(failure))
		}).Interface()
	}
	return wrapped
}

func isScalar(v reflect.Value) bool {
	return v.Kind() == reflect.String || v.Kind() == reflect.Bool || v.CanInt() || v.CanUint() || v.CanFloat()
}

// indirect follows pointers and interfaces. Nil gives the invalid Value.
func indirect(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

// printable reduces v to a string, a number or a boolean. Anything else could
// be of any size, or print an address that differs between processes.
func (r *runner) printable(v reflect.Value) (reflect.Value, error) {
	switch v = indirect(v); {
	case isScalar(v):
		return v, nil
	case !v.IsValid():
		return reflect.ValueOf(""), nil
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.String:
		if err := r.budget.step(v.Len()); err != nil {
			return v, err
		}
		size := len("[]")
		for i := range v.Len() {
			size += v.Index(i).Len() + 1
		}
		s, err := r.budget.build(size, func() string { return fmt.Sprint(v.Interface()) })
		return reflect.ValueOf(s), err
	}
	return v, errors.New("only strings, numbers, booleans and lists of strings can be printed")
}

func format(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.String:
		return v.String()
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	}
	return fmt.Sprint(v.Interface())
}

// operand charges for comparing v, or for looking it up.
func (r *runner) operand(v reflect.Value) (reflect.Value, error) {
	switch target := indirect(v); {
	case target.Kind() == reflect.String:
		return v, r.budget.step(target.Len() / bytesPerStep)
	case isScalar(target), !target.IsValid(), v.Kind() == reflect.Pointer:
		return v, nil
	}
	return v, errors.New("only strings, numbers and booleans can be compared or used as an index")
}

// rangeOver charges for sorting a map's keys, which precedes the first turn.
func (r *runner) rangeOver(v reflect.Value) (reflect.Value, error) {
	switch target := indirect(v); {
	case target.Kind() == reflect.Map:
		return v, r.budget.step(target.Len() * 2 * callSteps)
	case target.Kind() == reflect.Slice, target.CanInt(), target.CanUint(), !target.IsValid():
		return target, nil
	}
	return v, errors.New("range wants a list, a map or a number")
}

// numberSize is more than any number takes in any format without a width.
const numberSize = 400

// arguments unwraps values for package fmt, and measures them.
func (r *runner) arguments(values []reflect.Value) (args []any, total, largest int, err error) {
	for _, v := range values {
		if v, err = r.printable(v); err != nil {
			return nil, 0, 0, err
		}
		size := numberSize
		if v.Kind() == reflect.String {
			size += v.Len()
		}
		args, total, largest = append(args, v.Interface()), total+size, max(largest, size)
	}
	return args, total, largest, r.budget.step(len(values))
}

// printer wraps a function that turns each byte into at most growth bytes.
func (r *runner) printer(f func(...any) string, growth int) func(...reflect.Value) (string, error) {
	return func(values ...reflect.Value) (string, error) {
		args, total, _, err := r.arguments(values)
		if err != nil {
			return "", err
		}
		return r.budget.build(total*growth, func() string { return f(args...) })
	}
}

// verbOptions matches what lies between a % and its verb.
var verbOptions = regexp.MustCompile(`^(?:[-+# .*0-9]|\[[^\]]*\]?)*`)

func (r *runner) printf(layout string, values ...reflect.Value) (string, error) {
	args, total, largest, err := r.arguments(values)
	if err != nil {
		return "", err
	}
	if err := r.budget.step(len(layout) / 4); err != nil {
		return "", err
	}
	most, verbSteps := len(layout)+total, 2*callSteps
	if slices.ContainsFunc(values, func(v reflect.Value) bool { return indirect(v).CanFloat() }) {
		verbSteps += floatSteps
	}
	for _, rest, found := strings.Cut(layout, "%"); found && most <= maxBuilt; _, rest, found = strings.Cut(rest, "%") {
		options := verbOptions.FindString(rest)
		if strings.Contains(options, "*") {
			return "", errors.New("a width must be written in the format, not passed with *")
		}
		if err := r.budget.step(verbSteps + len(options)); err != nil {
			return "", err
		}
		most += numberSize + largest*len("0xff ")
		for digits := range strings.FieldsFuncSeq(options, func(c rune) bool { return c < '0' || c > '9' }) {
			width, _ := strconv.Atoi(digits) // Out of range gives the largest int.
			most += min(width, maxBuilt)
		}
	}
	return r.budget.build(most, func() string { return fmt.Sprintf(layout, args...) })
}
