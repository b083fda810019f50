// Package install renders the Helm chart without Helm.
package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"text/template"

	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/deploy"
)

// Values are those of the chart's values.yaml that can be set without Helm.
// A field that is left empty keeps the chart's default.
type Values struct {
	Image            string     `json:"image,omitempty"`
	EnvoyImage       string     `json:"envoyImage,omitempty"`
	FrontEnds        []string   `json:"frontEnds,omitempty"`
	AdminNamespaces  []string   `json:"adminNamespaces,omitempty"`
	SkipCRDs         []string   `json:"skipCRDs,omitempty"`
	IncludeNamespace bool       `json:"includeNamespace,omitempty"`
	Monitoring       Monitoring `json:"monitoring,omitzero"`
}

// Monitoring chooses the objects for Prometheus and Grafana.
type Monitoring struct {
	PodMonitor bool `json:"podMonitor"`
	Rules      bool `json:"rules"`
	Dashboard  bool `json:"dashboard"`
}

// scope is the part of Helm's built-in objects that the chart reads.
type scope struct {
	Release struct{ Namespace string }
	Chart   struct{ AppVersion string }
	Values  map[string]any
	Files   chartFiles
}

// Render returns the objects that helm template gives for a release of this
// version, as a YAML stream in an order that suits kubectl apply.
func Render(namespace, version string, values Values) ([]byte, error) {
	chart, err := fs.Sub(deploy.Files, "chart")
	if err != nil {
		return nil, err
	}
	s := scope{Files: chartFiles{chart}}
	s.Release.Namespace, s.Chart.AppVersion = namespace, version
	chosen, err := json.Marshal(values)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(yaml.Unmarshal([]byte(s.Files.Get("values.yaml")), &s.Values), json.Unmarshal(chosen, &s.Values)); err != nil {
		return nil, fmt.Errorf("read the chart's values: %w", err)
	}

	templates := template.New("").Option("missingkey=error")
	if _, err := templates.Funcs(functions(templates)).ParseFS(chart, "templates/*"); err != nil {
		return nil, err
	}
	names, err := fs.Glob(chart, "templates/*.yaml")
	if err != nil {
		return nil, err
	}
	var stream bytes.Buffer
	for _, name := range names {
		err := templates.ExecuteTemplate(&stream, path.Base(name), s)
		if refused, ok := errors.AsType[refusal](err); ok {
			return nil, refused
		} else if err != nil {
			return nil, err
		}
	}
	return bytes.TrimLeft(stream.Bytes(), "\n"), nil
}
