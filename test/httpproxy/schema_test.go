//go:build linux

package httpproxy_test

import (
	"encoding/json"
	"os"
	"slices"
	"sync"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testkit"
)

// contourSettings are the fields of a Contour that these cases answer for.
var contourSettings = []string{"rootNamespaces", "fallbackCertificate", "rateLimitService", "numTrustedHops", "accessLog", "timeouts"}

// fields has the path of each field that the API server has taken from a case.
type fields struct{ paths sync.Map }

// add passes over a value that says no more than its absence.
func (f *fields) add(path string, value json.RawMessage) {
	if slices.Contains([]string{`null`, `false`, `0`, `""`, `[]`}, string(value)) {
		return
	}
	f.paths.Store(path, true)
	var object map[string]json.RawMessage
	var list []json.RawMessage
	if json.Unmarshal(value, &object) == nil {
		for name, child := range object {
			f.add(path+"."+name, child)
		}
	} else if json.Unmarshal(value, &list) == nil {
		for _, item := range list {
			f.add(path, item)
		}
	}
}

// lacking returns the fields of the definitions that were never set.
func (f *fields) lacking(t *testing.T) (paths []string) {
	t.Helper()
	var walk func(path string, schema apiextensionsv1.JSONSchemaProps)
	walk = func(path string, schema apiextensionsv1.JSONSchemaProps) {
		if schema.Items != nil {
			schema = *schema.Items.Schema
		}
		if _, set := f.paths.Load(path); !set {
			paths = append(paths, path)
		}
		for name, child := range schema.Properties {
			walk(path+"."+name, child)
		}
	}
	for _, plural := range []string{"httpproxies", "extensionservices", "tlscertificatedelegations"} {
		kind, spec := specOf(t, "projectcontour.io_"+plural)
		walk(kind+".spec", spec)
	}
	kind, spec := specOf(t, "operator.projectcontour.io_contours")
	for _, name := range contourSettings {
		walk(kind+".spec."+name, spec.Properties[name])
	}
	slices.Sort(paths)
	return paths
}

func specOf(t *testing.T, file string) (kind string, spec apiextensionsv1.JSONSchemaProps) {
	t.Helper()
	text, err := os.ReadFile("../../deploy/chart/definitions/" + file + ".yaml")
	testkit.Must(t, err)
	var definition apiextensionsv1.CustomResourceDefinition
	testkit.Must(t, yaml.Unmarshal(text, &definition))
	return definition.Spec.Names.Kind, definition.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]
}

func TestAnUnsetFieldIsFound(t *testing.T) {
	var applied fields
	applied.add("HTTPProxy.spec", []byte(`{"routes":[{"permitInsecure":false},{"services":[{"name":"web"}]}]}`))
	lacking := applied.lacking(t)
	for path, want := range map[string]bool{
		"HTTPProxy.spec.routes.services.name": false, "HTTPProxy.spec.tcpproxy.services.name": true,
		"HTTPProxy.spec.routes.permitInsecure": true, "HTTPProxy.spec.routes.services.slowStartPolicy.window": true,
		"ExtensionService.spec.services.weight": true, "TLSCertificateDelegation.spec.delegations.secretName": true,
		"Contour.spec.timeouts.connectTimeout": true,
	} {
		edgetest.Same(t, path+" is lacking", slices.Contains(lacking, path), want)
	}
}
