package manifest_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/manifest"
)

var scheme = func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(epicv1.AddToScheme(scheme))
	return scheme
}()

func read(text string) ([]manifest.Object, []error) {
	return manifest.Read(scheme, []string{"-"}, strings.NewReader(text), "default")
}

func mustRead(t *testing.T, text string) []manifest.Object {
	t.Helper()
	objects, errs := read(text)
	if len(errs) > 0 {
		t.Fatal(errors.Join(errs...))
	}
	return objects
}

const (
	group = `apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: web
spec:
  can-be-shared: true
`
	settings = `apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  date: 2026-01-02
  text: |
    a/😀
    ---
`
	groupJSON    = `{"apiVersion": "epic.acnodal.io/v1", "kind": "LBServiceGroup", "metadata": {"name": "web"}, "spec": {"can-be-shared": true}}`
	settingsJSON = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}, "data": {"date": "2026-01-02", "text": "a\/\ud83d\ude00\n---\n"}}`
	clean        = group + "---\n" + settings
	bom          = "\uFEFF"
)

func item(text string) string {
	return "- " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n  ") + "\n"
}

func list(items ...string) string {
	return "apiVersion: v1\nkind: List\nitems:\n" + strings.Join(items, "")
}

func utf16(order unicode.Endianness, text string) string {
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	utilruntime.Must(err)
	return encoded
}

var crlf = strings.NewReplacer("\n", "\r\n").Replace

// savedForms are the same two objects, with the lines on which they start.
var savedForms = map[string]struct {
	text  string
	lines [2]int
}{
	"clean":               {clean, [2]int{1, 8}},
	"CRLF":                {crlf(clean), [2]int{1, 8}},
	"UTF-8 BOM":           {bom + "---\n" + clean, [2]int{2, 9}},
	"UTF-16LE":            {utf16(unicode.LittleEndian, crlf(clean)), [2]int{1, 8}},
	"UTF-16BE":            {utf16(unicode.BigEndian, clean), [2]int{1, 8}},
	"BOM files joined":    {bom + group + bom + "---\n" + bom + settings, [2]int{1, 8}},
	"empty documents":     {"---\n---\n# none\n--- # next\n" + group + "---\n\n---\nnull\n---\n" + settings + "---", [2]int{5, 16}},
	"markers":             {"%YAML 1.2\n---\n" + group + "...\n" + settings + "...\n", [2]int{3, 10}},
	"YAML 1.1 boolean":    {strings.Replace(clean, "true", "yes", 1), [2]int{1, 8}},
	"anchors":             {strings.Replace(clean, "name: web\nspec:\n", "<<: [&a {name: other}, *a]\n  name: web\nspec:\n", 1), [2]int{1, 9}},
	"repeated":            {clean + "---\n" + groupJSON, [2]int{1, 8}},
	"list":                {list(item(group), item(settings)), [2]int{4, 10}},
	"nested lists":        {list(item(list(item(group))), item(list()), item(settings)), [2]int{7, 16}},
	"typed list":          {"apiVersion: epic.acnodal.io/v1\nkind: LBServiceGroupList\nitems:\n" + item(group[strings.Index(group, "\nmetadata")+1:]) + "---\n" + settings, [2]int{4, 9}},
	"JSON on one line":    {groupJSON + settingsJSON, [2]int{1, 1}},
	"JSON with tabs":      {crlf(bom + "\n" + strings.ReplaceAll(groupJSON, `, "`, ",\n\t\"") + "\n\t" + settingsJSON), [2]int{2, 6}},
	"JSON list":           {`{"apiVersion": "v1", "kind": "List", "items": [` + "\n" + groupJSON + ",\n" + settingsJSON + "]}", [2]int{2, 3}},
	"JSON among YAML":     {group + "--- " + settingsJSON, [2]int{1, 7}},
	"JSON with a comment": {groupJSON + " # shared\n---\n" + settings, [2]int{1, 3}},
}

func TestEverySavedFormReadsTheSame(t *testing.T) {
	want := []manifest.Object{{
		Object: &epicv1.LBServiceGroup{
			TypeMeta:   metav1.TypeMeta{APIVersion: "epic.acnodal.io/v1", Kind: "LBServiceGroup"},
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "web"},
			Spec: epicv1.LBServiceGroupSpec{
				CanBeShared:       true,
				EnvoyReplicaCount: new(int32(1)),
				EndpointTemplate:  &epicv1.DNSEndpoint{RecordType: "A", RecordTTL: 180, DNSName: "{{.PureLBServiceName}}.{{.LBSGName}}.client.acnodal.io"},
			},
		},
		GroupVersionKind: epicv1.GroupVersion.WithKind("LBServiceGroup"),
		File:             "<stdin>",
		Raw:              []byte(`{"apiVersion":"epic.acnodal.io/v1","kind":"LBServiceGroup","metadata":{"name":"web","namespace":"default"},"spec":{"can-be-shared":true}}`),
	}, {
		Object: &corev1.ConfigMap{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "settings"},
			Data:       map[string]string{"date": "2026-01-02", "text": "a/😀\n---\n"},
		},
		GroupVersionKind: corev1.SchemeGroupVersion.WithKind("ConfigMap"),
		File:             "<stdin>",
		Raw:              []byte(`{"apiVersion":"v1","data":{"date":"2026-01-02","text":"a/😀\n---\n"},"kind":"ConfigMap","metadata":{"name":"settings","namespace":"default"}}`),
	}}
	for name, form := range savedForms {
		t.Run(name, func(t *testing.T) {
			want[0].Line, want[1].Line = form.lines[0], form.lines[1]
			if diff := cmp.Diff(want, mustRead(t, form.text), cmpopts.IgnoreUnexported(manifest.Object{})); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestUnrelatedKindsAreNoErrors(t *testing.T) {
	for _, kind := range []string{
		"operator.marin3r.3scale.net/v1alpha1 DiscoveryService", "operator.marin3r.3scale.net/v1alpha1 DiscoveryServiceCertificate",
		"example.com/v1 LoadBalancer", "example.com/v1 AccessList", "kustomize.config.k8s.io/v1beta1 Kustomization", "v1 Status",
	} {
		apiVersion, name, _ := strings.Cut(kind, " ")
		objects := mustRead(t, fmt.Sprintf("apiVersion: %s\nkind: %s\nspec: {a: 1, a: 1}", apiVersion, name))
		if len(objects) != 1 || objects[0].Object != nil || objects[0].GroupVersionKind.Kind != name || objects[0].GroupVersionKind.GroupVersion().String() != apiVersion {
			t.Errorf("%s: got %+v", kind, objects)
		}
	}

	objects, errs := manifest.Read(runtime.NewScheme(), []string{"-"}, strings.NewReader(group), "default")
	if len(errs) > 0 || len(objects) != 1 || objects[0].Object != nil {
		t.Errorf("one of our kinds that the scheme lacks: got %+v, %v", objects, errs)
	}
}

func TestAnotherControllersStatusIsKeptAsFarAsItFits(t *testing.T) {
	objects := mustRead(t, group+"status:\n  proxy-snapshot-versions: {a: 7}\n  theirs: 1\n  conditions: [{type: Ready}]\n")
	if got := objects[0].Object.(*epicv1.LBServiceGroup).Status.ProxySnapshotVersions["a"]; got != 7 {
		t.Errorf("got version %d, want 7", got)
	}
}

func TestPaths(t *testing.T) {
	dir := t.TempDir()
	for _, file := range []string{"b.yml", "a.yaml", "c.JSON", ".hidden.yaml", "notes.txt", "sub.yaml/d.yaml"} {
		path := filepath.Join(dir, file)
		text := fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": %q, "namespace": "own"}}`, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	conflict := "\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a.yaml, namespace: own}, data: {a: b}}\n---\n"
	objects, errs := manifest.Read(scheme, []string{"missing.yaml", ".", "-", "notes.txt", "a.yaml"}, strings.NewReader(conflict+group), "team")

	var got []string
	for _, object := range objects {
		got = append(got, object.File+" "+client.ObjectKeyFromObject(object.Object).String())
	}
	want := []string{"a.yaml own/a.yaml", "b.yml own/b.yml", "c.JSON own/c.JSON", "<stdin> team/web", "notes.txt own/notes.txt"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	const wantErrors = "missing.yaml: no such file or directory\n<stdin>:2: ConfigMap own/a.yaml: is also at a.yaml:1, with other content"
	if err := errors.Join(errs...); !errors.Is(err, fs.ErrNotExist) || err.Error() != wantErrors {
		t.Errorf("got errors:\n%v\nwant:\n%s", err, wantErrors)
	}
}

func FuzzRead(f *testing.F) {
	for _, form := range savedForms {
		f.Add(form.text)
	}
	for _, fault := range faults {
		f.Add(fault.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		objects, errs := read(text)
		for _, err := range errs {
			if located, ok := errors.AsType[*manifest.Error](err); !ok || located.Line < 1 {
				t.Errorf("an error without a line: %v", err)
			}
		}
		for _, object := range objects {
			if _, errs := read(string(object.Raw)); len(errs) > 0 {
				t.Errorf("%s does not read again: %v", object.Raw, errs)
			}
		}
	})
}
