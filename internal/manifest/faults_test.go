package manifest_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	balancer = "apiVersion: epic.acnodal.io/v1\nkind: LoadBalancer\nmetadata:\n  name: web\n"
	service  = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n"
)

// faults are documents, and how each of their errors starts.
var faults = map[string]struct {
	text string
	want []string
	// invalid means that kubectl and the API server refuse it too.
	invalid bool
}{
	"unknown field": {balancer + "spec:\n  public-ports:\n  - port: 80\n  - port: 81\n    proto: UDP\n",
		[]string{"9: LoadBalancer default/web: spec.public-ports[1].proto: unknown field"}, true},
	"unknown metadata": {balancer + "  lables: {a: b}\nspec: {}\n",
		[]string{"5: LoadBalancer default/web: metadata.lables: unknown field"}, true},
	"several, in line order": {balancer + "spec:\n  public-ports:\n  - port: 70000\n  - name: b\n  Proxies: {}\n", []string{
		"7: LoadBalancer default/web: spec.public-ports[0].port: Invalid value: 70000: should be less than or equal to 65535",
		"8: LoadBalancer default/web: spec.public-ports[1].port: Required value",
		"9: LoadBalancer default/web: spec.Proxies: unknown field",
	}, true},
	"wrong type": {balancer + "spec:\n  display-name: no\n",
		[]string{`6: LoadBalancer default/web: spec.display-name: Invalid value: "boolean": must be of type string`}, true},
	"no spec": {balancer,
		[]string{"1: LoadBalancer default/web: spec: Required value"}, true},
	"no name": {"apiVersion: epic.acnodal.io/v1\nkind: LoadBalancer\nmetadata: {}\nspec: {}\n",
		[]string{"3: LoadBalancer: metadata.name: Required value"}, true},
	"bad name": {strings.Replace(balancer, "web", "Web", 1) + "spec: {}\n",
		[]string{`4: LoadBalancer default/Web: metadata.name: Invalid value: "Web"`}, true},
	"rule on the object": {strings.Replace(balancer, "web", strings.Repeat("w", 64), 1) + "spec: {}\n",
		[]string{"1: LoadBalancer default/" + strings.Repeat("w", 64) + ": Invalid value: metadata.name has at most 63 characters"}, true},
	"repeat in a set": {balancer + "spec:\n  upstream-services:\n  - a\n  - a\n",
		[]string{"8: LoadBalancer default/web: spec.upstream-services[1]: Duplicate value"}, true},
	"label that is no string": {balancer + "  labels:\n    app: a\n    app.example.com/version: 2\nspec: {}\n",
		[]string{"7: LoadBalancer default/web: metadata.labels.app.example.com/version: got number, want string"}, true},
	"in a merged anchor": {balancer + "spec:\n  public-ports:\n  - &a\n    port: 0\n  - <<: *a\n    name: b\n", []string{
		"8: LoadBalancer default/web: spec.public-ports[", "8: LoadBalancer default/web: spec.public-ports[",
	}, true},
	"in a list's item": {list(item(balancer + "spec:\n  ports: []\n")),
		[]string{"9: LoadBalancer default/web: spec.ports: unknown field"}, true},
	"in JSON": {"{\n\t\"apiVersion\": \"v1\", \"kind\": \"Service\",\n\t\"metadata\": {\"name\": \"web\"},\n\t\"spec\": {\"ports\": [{\"port\": 1},\n\t\t{\"port\": \"2\"}]}\n}\n",
		[]string{"5: Service default/web: spec.ports[1].port: got string, want int32"}, true},
	"built-in kind's unknown field": {service + "spec:\n  ports:\n  - port: 80\n    targetport: 8080\n",
		[]string{"8: Service default/web: spec.ports[0].targetport: unknown field"}, true},
	"mapping for a list": {service + "spec:\n  ports:\n    port: 80\n",
		[]string{"6: Service default/web: spec.ports: got object, want []v1.ServicePort"}, true},
	"bad base64": {"apiVersion: v1\nkind: Secret\nmetadata: {name: web}\ndata:\n  tls.crt: YQ==\n  tls.key: hunter2!\n",
		[]string{"6: Secret default/web: data.tls.key: illegal base64 data"}, true},

	"duplicate field": {balancer + "spec:\n  public-ports:\n  - port: 80\n    port: 81\n",
		[]string{"8: LoadBalancer default/web: spec.public-ports[0].port: duplicate field, first on line 7"}, false},
	"duplicate field in JSON": {strings.Replace(groupJSON, `"web"`, "\"web\",\n\"name\": \"web\"", 1) + "\n",
		[]string{"2: LBServiceGroup default/web: metadata.name: duplicate field, first on line 1"}, false},
	"forgotten separator": {balancer + "apiVersion: example.com/v1\nkind: Other\n", []string{
		"5: Other web: apiVersion: duplicate field, first on line 1", "6: Other web: kind: duplicate field, first on line 2",
	}, false},

	"misspelt kind": {strings.Replace(balancer, "LoadBalancer", "Loadbalancers", 1),
		[]string{"2: Loadbalancers web: kind: unknown kind; did you mean LoadBalancer?"}, true},
	"wrong version": {strings.Replace(balancer, "/v1", "/v1alpha1", 1),
		[]string{"1: LoadBalancer web: apiVersion: epic.acnodal.io/v1alpha1 has no such kind; did you mean epic.acnodal.io/v1?"}, true},
	"no version": {strings.Replace(balancer, "/v1", "", 1),
		[]string{"1: LoadBalancer web: apiVersion: epic.acnodal.io has no such kind"}, true},
	"misspelt group": {strings.Replace(balancer, ".io", ".com", 1),
		[]string{"1: LoadBalancer web: apiVersion: epic.acnodal.com/v1 has no such kind"}, true},
	"no kind":            {"apiVersion: v1\nmetadata: {name: web}\n", []string{"1: web: kind: a string is required"}, true},
	"no object":          {"# notes\nsome text\n", []string{"2: not a Kubernetes object"}, true},
	"list without items": {"apiVersion: v1\nkind: List\nitem: []\n", []string{"1: List: items: a list of objects is required"}, true},

	"bad indentation":   {balancer + "spec:\n  display-name: a\n public-address: b\n  proxies: {}\n", []string{"7: invalid YAML: did not find expected key"}, true},
	"tab":               {balancer + "spec:\n\tdisplay-name: a\n", []string{"6: invalid YAML: found character"}, true},
	"open quote":        {balancer + "spec:\n  display-name: \"a\n  proxies: {}\n", []string{"6: invalid YAML: found unexpected end of stream"}, true},
	"unknown anchor":    {balancer + "spec: *nothing\nstatus: {}\n", []string{"5: invalid YAML: unknown anchor 'nothing'"}, true},
	"Latin-1":           {balancer + "spec:\n  display-name: caf\xe9s\n  proxies: {}\n", []string{"6: invalid YAML: invalid trailing UTF-8"}, false},
	"unquoted template": {balancer + "spec:\n  display-name: {{.Name}}\n", []string{"6: invalid YAML: a key must be text"}, true},
	"text after the end": {"  apiVersion: v1\n  kind: Service\nmetadata: {}\n",
		[]string{"3: invalid YAML: text follows the end of the document"}, true},
	"bad JSON":       {"{\n\"apiVersion\": \"v1\",\n\"kind\" \"Service\"\n}\n", []string{"3: invalid JSON: invalid character"}, true},
	"truncated JSON": {"{\n\"apiVersion\": \"v1\",\n\n", []string{"2: invalid JSON: unexpected EOF"}, true},

	"alias of itself":     {balancer + "spec: &a {proxies: *a}\n", []string{"1: its aliases expand past the limit of 32 MiB for a file"}, true},
	"aliases of aliases":  {laughs(), []string{"1: its aliases expand past the limit of 32 MiB for a file"}, true},
	"aliases of one text": {"a: &a " + strings.Repeat("x", 1<<14) + "\nb: [" + strings.Repeat("*a,", 1<<12) + "]\n", []string{"1: its aliases expand past the limit of 32 MiB for a file"}, false},
}

func laughs() string {
	text := "a0: &a0 [x]\n"
	for i := 1; i < 80; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	return text
}

func TestFaultsAreLocatedAndHideNothing(t *testing.T) {
	for name, fault := range faults {
		t.Run(name, func(t *testing.T) {
			objects, errs := read(crlf(fault.text + "---\n" + settings))
			if len(objects) != 1 || objects[0].Object.GetName() != "settings" {
				t.Errorf("got %d objects, want only the sound one", len(objects))
			}
			if len(errs) != len(fault.want) {
				t.Fatalf("got %q, want %q", errs, fault.want)
			}
			for i, err := range errs {
				if want := "<stdin>:" + fault.want[i]; !strings.HasPrefix(err.Error(), want) {
					t.Errorf("\n got %v\nwant %s", err, want)
				}
			}

			// Further down a file, the same fault is as many lines further down.
			_, errs = read(group + "---\n" + fault.text)
			var line int
			if _, err := fmt.Sscanf(fault.want[0], "%d:", &line); err != nil {
				t.Fatal(err)
			}
			if want := fmt.Sprintf("<stdin>:%d: ", line+7); len(errs) == 0 || !strings.HasPrefix(errs[0].Error(), want) {
				t.Errorf("as the second document: got %v, want it at %s", errs, want)
			}
		})
	}
}

func TestABadNeighbourHidesNothing(t *testing.T) {
	for name, text := range map[string]string{
		"in a list":     list(item(group), item("text"), item(settings)),
		"in JSON lines": groupJSON + "\n{\"kind\": \n" + settingsJSON,
	} {
		if objects, errs := read(text); len(objects) != 2 || len(errs) != 1 {
			t.Errorf("%s: got %d objects and errors %v, want 2 and one error", name, len(objects), errs)
		}
	}
}

func TestTheAliasBudgetIsForTheWholeFile(t *testing.T) {
	document := "a: &a " + strings.Repeat("x", 1<<14) + "\nb: [" + strings.Repeat("*a,", 1<<10) + "]\n---\n"
	_, errs := read(document + document)
	if last := errs[len(errs)-1].Error(); !strings.HasPrefix(last, "<stdin>:4: its aliases expand") || strings.Contains(errs[0].Error(), "aliases") {
		t.Errorf("got %v, want only the second document refused for its aliases", errs)
	}
}
