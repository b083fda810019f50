package template_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	texttemplate "text/template"

	"github.com/pennant/pennant/internal/template"
)

// mark starts every string of the data, so that one shows if it reaches the text.
const mark = "\x01kQ7vZ3pXw9Lm"

// builders print lists and nil otherwise than the standard library's do.
var builders = []string{"print", "printf", "println", "html", "js", "urlquery"}

func FuzzRender(f *testing.F) {
	for _, text := range []string{
		`a {{.Name}} {{.Port}} {{.List}} {{"{{"}} {{- 1.5 -}} b`,
		`{{range $i, $e := .List}}{{if eq $i 1}}{{continue}}{{else if $i}}{{break}}{{end}}{{$e}}{{else}}none{{end}}`,
		`{{range $k, $v := .Map}}{{$k}}={{$v}}{{end}}{{index .Map "a" | upper}}`,
		`{{$x := ""}}{{range $x = .List}}{{end}}{{with $x}}{{slice . 1}}{{else with .Port}}{{.}}{{end}}`,
		`{{define "d"}}{{if .}}{{template "d" slice . 1}}{{end}}{{end}}{{template "d" .Name}}{{block "b" .}}{{(.).Name}}{{end}}`,
		`{{printf "%05d %[1]x %q" .Port .Name}} {{html .Name}} {{.Name | js | len | lt 3}} {{and .Name (not .Port)}}`,
		`{{range 99}}{{printf "%99999d" .}}{{end}}`,
	} {
		f.Add(text, "\n- {a: b}\uFDD00\uFDD1")
	}
	f.Fuzz(func(t *testing.T, text, value string) {
		value = mark + value
		d := data{Name: value, Port: 80, List: []string{value, mark}, Map: map[string]string{value: mark, "a": value}}
		got, err := render(text, d)
		if _, again := render(text, d); fmt.Sprint(again) != fmt.Sprint(err) {
			t.Fatalf("first %v, then %v", err, again)
		}
		lines := 1 + strings.Count(text, "\n")
		if err != nil {
			if fault, ok := errors.AsType[*template.Error](err); !ok || fault.Line > lines || strings.Contains(fault.Reason, "runtime error") {
				t.Fatalf("got %#v", err)
			}
			return
		}
		if strings.Contains(got.Text, mark) && !strings.Contains(text, mark[1:]) {
			t.Fatalf("a value is in the text: %q", got.Text)
		}
		if line := got.Line(len(got.Text) / 2); line < 1 || line > lines {
			t.Fatalf("line %d of %d", line, lines)
		}
		whole := filled(got)
		if len(whole) > 8<<20 {
			t.Fatalf("%d bytes of output", len(whole))
		}
		if want, ok := byTheStandardLibrary(t, text, d); ok && whole != want {
			t.Fatalf("got %q, want %q", whole, want)
		}
	})
}

// byTheStandardLibrary is for a text that has kept within the limits.
func byTheStandardLibrary(t *testing.T, text string, d data) (output string, alike bool) {
	if slices.ContainsFunc(builders, func(name string) bool { return strings.Contains(text, name) }) {
		return "", false
	}
	plain, err := texttemplate.New("part 0").Option("missingkey=zero").Funcs(texttemplate.FuncMap{"upper": strings.ToUpper}).Parse(text)
	if err != nil {
		t.Fatalf("only the standard library refuses it: %v", err)
	}
	var b strings.Builder
	err = plain.Execute(&b, d) // It takes no pointer or list for a string, and prints nil as a word.
	return b.String(), err == nil && !strings.Contains(b.String(), "<no value>") && !strings.Contains(b.String(), "<nil>")
}
