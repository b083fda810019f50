package template_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	texttemplate "text/template"

	"github.com/pennant/pennant/internal/template"
)

type pair struct {
	Key     string
	Pointer *int
}

type data struct {
	Name, Long string
	Port       int32
	List       []string
	Map        map[string]string
	Pair       pair
	Set, Unset *string
}

func sample() data {
	return data{
		Name: `a<b>&'"+`, Long: strings.Repeat("x", 1<<20), Port: 80, List: []string{"p", "q", "r"},
		Map: map[string]string{"z": "1", "a": "2"}, Pair: pair{"k", new(7)}, Set: new("set"),
	}
}

var funcs = template.Funcs{Text: map[string]func(string) string{"upper": strings.ToUpper}}

func render(text string, d data) (*template.Output, error) {
	parsed, err := template.Parse(funcs, text)
	if err != nil {
		return nil, err
	}
	outputs, err := parsed.Render(d, new(template.Budget))
	if err != nil {
		return nil, err
	}
	return &outputs[0], nil
}

func filled(o *template.Output) string {
	var b strings.Builder
	for rest, found := o.Text, true; found; {
		var before, value string
		before, value, rest, found = o.Cut(rest)
		b.WriteString(before + value)
	}
	return b.String()
}

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	for _, text := range []string{
		``, ` `, `{{/* nothing */}}`,
		`a {{.Name}} b {{.Port}} {{.Set}} {{.Pair.Pointer}} {{.List}} {{true}} {{1.5}}`,
		"a\n  {{- .Name -}}\n b {{\"{{\"}}",
		`{{range $i, $e := .List}}{{if $i}},{{end}}{{$e}}{{else}}none{{end}}`,
		`{{range $k, $v := .Map}}{{$k}}={{$v}};{{end}}{{.Map.a}}{{index .Map "z"}}`,
		`{{range 5}}{{if eq . 1}}{{continue}}{{else if eq . 3}}{{break}}{{end}}{{.}}{{end}}`,
		`{{$x := ""}}{{range $x = .List}}{{end}}{{$x}}`,
		`{{with .Unset}}a{{else with .Set}}{{.}}{{end}}{{(.Pair).Key}}`,
		`{{define ""}}<{{.}}>{{end}}{{template "" .Name}}`,
		`{{define "d"}}<{{.}}>{{end}}{{template "d" .Name}}{{block "b" .Port}}{{.}}{{end}}`,
		`{{.Port | eq 80}} {{eq .Name "x" "y"}} {{lt .Port 81}} {{and .Name .Port}} {{or "" .Name}} {{not .List}}`,
		`{{len .List}} {{slice .List 1}} {{slice .Name 1 2}} {{index .List (len .Map)}} {{eq .Unset nil}}`,
		`{{printf "%s-%05d %q %[1]x %%" .Name .Port .Name}} {{print .Port 1 "a"}} {{println .Name}}`,
		`{{html .Name}} {{js .Name}} {{urlquery .Name}} {{.Name | upper}}`,
	} {
		var want strings.Builder
		plain := texttemplate.Must(texttemplate.New("part 0").Funcs(texttemplate.FuncMap{"upper": strings.ToUpper}).Parse(text))
		if err := plain.Execute(&want, sample()); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		got, err := render(text, sample())
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if filled(got) != want.String() {
			t.Errorf("%s gave %q, want %q", text, filled(got), want.String())
		}
	}
}

func TestPointersPrintAsValues(t *testing.T) {
	got, err := render(`{{printf "%v %d" .Set .Pair.Pointer}} {{upper .Set}} [{{.Unset}}{{.Map.none}}]`, sample())
	if err != nil {
		t.Fatal(err)
	}
	if want := "set 7 SET []"; filled(got) != want {
		t.Errorf("got %q, want %q", filled(got), want)
	}
}

func TestErrors(t *testing.T) {
	key := strings.Repeat("MIIEvQIBADANBg", 5)
	for text, want := range map[string]string{
		"a\n{{.Name":                       "line 2: unclosed action",
		"{{if .Name}}\n\n":                 "line 3: unexpected EOF",
		"\n{{nothing}}":                    `line 2: function "nothing" not defined`,
		"{{_emit 1}}":                      `line 1: function "_emit" not defined`,
		"{{range .List}}\n{{.Nam}}{{end}}": "line 2: there is no .Nam here",
		"\n\n{{index .List 9}}":            "line 3: error calling index: index out of range: 9",
		"{{upper .Port}}":                  "line 1: error calling upper: wants a string",
		"{{.Pair}}":                        "line 1: only strings, numbers, booleans and lists of strings can be printed",
		"{{range .Pair}}{{end}}":           "line 1: range wants a list, a map or a number",
		"{{eq . .}}":                       "line 1: only strings, numbers and booleans can be compared or used as an index",
		`{{printf "%*d" 9 1}}`:             "line 1: error calling printf: a width must be written in the format, not passed with *",
		"\n\uFDD00\uFDD1":                  "line 2: the characters U+FDD0 and U+FDD1 are reserved",
		"{{" + key + "}}":                  "line 1: function (text) not defined",
		`{{"` + key + `" 1}}`:              "line 1: can't give argument to non-function (text)",
		"{{define \"d\"}}\n{{.X}}{{end}}\n\n{{template \"d\" .}}": "line 2: there is no .X here",
	} {
		if _, err := render(text, sample()); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLinesFollowTheTemplate(t *testing.T) {
	got, err := render("one\n{{- range .List}}\nthree {{.}}\n{{- end}}\n{{if not .Name}}\nsix\n{{end -}}\n\nnine\nten", sample())
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]int{"one": 1, "three": 3, "nine": 9, "ten": 10} {
		if line := got.Line(strings.LastIndex(got.Text, word)); line != want {
			t.Errorf("%s is on line %d", word, line)
		}
	}
}

func TestOneBudgetCoversManyRenderings(t *testing.T) {
	parsed, err := template.Parse(funcs, `{{.Long}}`)
	if err != nil {
		t.Fatal(err)
	}
	var budget template.Budget
	for i := range 9 {
		if _, err := parsed.Render(sample(), &budget); (err != nil) != (i == 8) {
			t.Fatalf("rendering MiB number %d: %v", i+1, err)
		}
	}
	if _, err := parsed.Render(sample(), new(template.Budget)); err != nil {
		t.Errorf("a refusal spoiled the next rendering: %v", err)
	}
}

func TestConcurrentRenderingsKeepTheirOwnValues(t *testing.T) {
	parsed, err := template.Parse(funcs, `{{range 50}}{{upper $.Name}}{{end}}`)
	if err != nil {
		t.Fatal(err)
	}
	var all sync.WaitGroup
	for i := range 200 {
		all.Go(func() {
			got, err := parsed.Render(data{Name: fmt.Sprint("n", i)}, new(template.Budget))
			if err != nil || filled(&got[0]) != strings.Repeat(fmt.Sprint("N", i), 50) {
				t.Errorf("rendering %d: got %v, %v", i, got, err)
			}
		})
	}
	all.Wait()
}
