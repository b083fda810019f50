package settings_test

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	"github.com/pennant/pennant/controllers/maistra/internal/settings"
)

const image = "example.com/proxies/envoy:v1"

func merge(t *testing.T, spec string, profiles map[string]string) (*maistrav1.ServiceMeshControlPlaneSpec, error) {
	t.Helper()
	var own maistrav1.ServiceMeshControlPlaneSpec
	if err := yaml.UnmarshalStrict([]byte(spec), &own); err != nil {
		t.Fatal(err)
	}
	return settings.Merge(&own, profiles, image)
}

// Each case is of threeScale, which has no built-in values, and again of istio.
func TestProfilesMerge(t *testing.T) {
	for name, c := range map[string]struct{ own, a, b, base, want string }{
		"the object, b, base, a": {
			"{k1: own}", "{k1: a, k2: a, k3: a, k4: a}", "{k1: b, k2: b}", "{k1: base, k2: base, k3: base}", `{"k1":"own","k2":"b","k3":"base","k4":"a"}`,
		},
		"maps by key":                {"{m: {o: 1}}", "{m: {a: 2, o: 2}}", "{m: {}}", "{}", `{"m":{"a":2,"o":1}}`},
		"lists whole":                {"{l: [3], e: []}", "{l: [1, 2], e: [1]}", "{}", "{}", `{"e":[],"l":[3]}`},
		"false and zero win":         {"{f: false, z: 0, s: ''}", "{f: true, z: 1, s: a}", "{}", "{}", `{"f":false,"s":"","z":0}`},
		"a null hides all below":     {"{m: {x: null}, k: null}", "{m: {x: 1, z: 1}, k: 1}", "{k: 2}", "{}", `{"m":{"z":1}}`},
		"a null hides nothing above": {"{m: {o: 1}}", "{m: {a: 1}}", "{}", "{m: null}", `{"m":{"o":1}}`},
		"a map and a scalar":         {"{m: 1, s: {o: 1}}", "{m: {a: 1}, s: 1}", "{}", "{}", `{"m":1,"s":{"o":1}}`},
		"a large number":             {"{}", "{k: 9007199254740993}", "{}", "{}", `{"k":9007199254740993}`},
	} {
		t.Run(name, func(t *testing.T) {
			both := func(values string) string { return "threeScale: " + values + ", istio: {zone: " + values + "}" }
			merged, err := merge(t, "{profiles: [a, b], "+both(c.own)+"}", map[string]string{
				"a": "spec: {" + both(c.a) + "}", "b": "spec: {profiles: [base], " + both(c.b) + "}", "base": "spec: {" + both(c.base) + "}",
			})
			if err != nil {
				t.Fatal(err)
			}
			// The administrator's base has taken the place of the built-in one.
			istio := `{"global":{"hub":"example.com/proxies","proxy":{"image":"envoy"},"tag":"v1"},"zone":` + c.want + "}"
			if string(merged.ThreeScale.Raw) != c.want || string(merged.Istio.Raw) != istio {
				t.Errorf("got %s and %s, want %s and %s", merged.ThreeScale.Raw, merged.Istio.Raw, c.want, istio)
			}
		})
	}
}

func TestWhichProfilesAreRead(t *testing.T) {
	profiles := map[string]string{"a": "spec: {threeScale: {a: 1}}", "b": "spec: {template: a, threeScale: {b: 1}}", "default": "spec: {threeScale: {default: 1}}"}
	for spec, want := range map[string]string{
		"{}":                           `v1.1 default [default] {"default":1}`,
		"{template: b}":                `v1.1 b [b] {"a":1,"b":1}`,
		"{template: b, profiles: [a]}": `v1.1 a [a] {"a":1}`,
		"{profiles: [b, a, a]}":        `v1.1 a [b a a] {"a":1,"b":1}`,
	} {
		merged, err := merge(t, spec, profiles)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%s %s %v %s", merged.Version, merged.Template, merged.Profiles, merged.ThreeScale.Raw); got != want {
			t.Errorf("%s: got %s, want %s", spec, got, want)
		}
	}
}

func TestProfilesAsEditorsSaveThem(t *testing.T) {
	const text = "# Ours.\n---\napiVersion: maistra.io/v1\nkind: ServiceMeshControlPlane\nmetadata:\n  name: ours\nspec:\n  threeScale:\n    note: |\n      café\n"
	for name, saved := range map[string]string{
		"plain": text, "a BOM": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "both": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"JSON": "\ufeff{\r\n\t\"spec\": {\"threeScale\": {\"note\": \"café\\n\"}}\r\n}",
	} {
		if merged, err := merge(t, "{template: ours}", map[string]string{"ours": saved}); err != nil || string(merged.ThreeScale.Raw) != `{"note":"café\n"}` {
			t.Errorf("%s: got %+v, %v", name, merged, err)
		}
	}
}

func TestBadProfiles(t *testing.T) {
	for text, want := range map[string]string{
		"spec: {profiles: [a]}":               "spec.profiles: a -> a: the profiles form a cycle",
		"spec: {profiles: [b]}":               "spec.profiles: a -> b -> a: the profiles form a cycle",
		"spec: {template: ../b}":              "spec.profiles: a -> ../b: there is no such profile",
		"":                                    "spec.profiles: a: it has no spec",
		"istio: {}":                           "spec.profiles: a: it has no spec",
		"spec: {isto: {}}":                    `spec.profiles: a: spec: unknown field "isto"`,
		"spec: {istio: [1]}":                  "spec.profiles: a: spec.istio: must be an object",
		"spec: {threeScale: on}":              "spec.profiles: a: spec.threeScale: must be an object",
		"spec:\n\tistio: {}":                  "spec.profiles: a: yaml: line 2",
		"spec:\n  istio: {}\n  istio: {a: 1}": `key "istio" already set`,
	} {
		if _, err := merge(t, "{profiles: [a]}", map[string]string{"a": text, "b": "spec: {template: a}"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestTheLimitOfProfiles(t *testing.T) {
	profiles := map[string]string{"chain1": "spec: {}", "tree1": "spec: {}"}
	for i := 2; i <= 65; i++ {
		profiles[fmt.Sprint("chain", i)] = fmt.Sprintf("spec: {profiles: [chain%d]}", i-1)
		profiles[fmt.Sprint("tree", i)] = fmt.Sprintf("spec: {profiles: [tree%d, tree%[1]d]}", i-1)
	}
	for name, fits := range map[string]bool{"chain64": true, "chain65": false, "tree6": true, "tree60": false} {
		if _, err := merge(t, "{template: "+name+"}", profiles); (err == nil) != fits || !fits && !strings.Contains(err.Error(), "limit of 64") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
