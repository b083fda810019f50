package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/template"

	"sigs.k8s.io/yaml"
)

// functions are those of Helm's that the chart uses. Linking Helm itself would
// weigh on every replica and relay. None of them can differ between two runs.
func functions(templates *template.Template) template.FuncMap {
	return template.FuncMap{
		"include": func(name string, data any) (string, error) {
			var text strings.Builder
			err := templates.ExecuteTemplate(&text, name, data)
			return text.String(), err
		},
		"fail": func(message string) (string, error) { return "", refusal{errors.New(message)} },
		"fromYaml": func(text string) (object map[string]any, err error) {
			err = yaml.Unmarshal([]byte(text), &object)
			return object, err
		},
		"toYaml": func(value any) (string, error) {
			text, err := yaml.Marshal(value)
			return strings.TrimSuffix(string(text), "\n"), err
		},
		"toJson": func(value any) (string, error) {
			text, err := json.Marshal(value)
			return string(text), err
		},
		"nindent": func(width int, text string) string {
			return strings.ReplaceAll("\n"+text, "\n", "\n"+strings.Repeat(" ", width))
		},
		"replace":   func(from, to, text string) string { return strings.ReplaceAll(text, from, to) },
		"splitList": func(separator, text string) []string { return strings.Split(text, separator) },
		"list":      func(items ...string) []string { return items },
		"rest":      func(list []string) []string { return list[1:] },
		"keys":      func(object map[string]any) []string { return slices.Collect(maps.Keys(object)) },
		"sortAlpha": func(list []string) []string { return slices.Sorted(slices.Values(list)) },
		"has":       func(item string, list any) bool { return slices.Contains(texts(list), item) },
		"join":      func(separator string, list any) string { return strings.Join(texts(list), separator) },
	}
}

// refusal is the chart's own word on bad values.
type refusal struct{ error }

func texts(list any) (items []string) {
	for _, item := range reflect.ValueOf(list).Seq2() {
		items = append(items, fmt.Sprint(item))
	}
	return items
}

// chartFiles is Helm's .Files.
type chartFiles struct{ fs.FS }

// Get returns nothing for a file that does not exist, as Helm's does.
func (f chartFiles) Get(name string) string {
	content, _ := fs.ReadFile(f, name)
	return string(content)
}

// Glob returns the names that match, as keys.
func (f chartFiles) Glob(pattern string) (map[string]struct{}, error) {
	names, err := fs.Glob(f.FS, pattern)
	set := map[string]struct{}{}
	for _, name := range names {
		set[name] = struct{}{}
	}
	return set, err
}
