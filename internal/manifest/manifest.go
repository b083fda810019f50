// Package manifest reads Kubernetes objects from files as kubectl and the API
// server together would, and says where in the file each fault is.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Object is one object of a manifest.
type Object struct {
	// Object is typed, defaulted and valid, with its TypeMeta and any status that
	// was written. It is nil for a kind that the scheme lacks.
	Object client.Object
	// GroupVersionKind is set even if Object is nil.
	GroupVersionKind schema.GroupVersionKind
	// File and Line say where the object starts. Standard input is "<stdin>".
	File string
	Line int
	// Raw is JSON for server-side apply: what was written, without defaults, less
	// status and the metadata that a server sets. Its namespace is Object's.
	Raw []byte

	written document
}

var specPath = regexp.MustCompile(`\bspec\.[\w.\[\]-]+`)

// Fault places a message about the object, such as that of a condition, at the
// first field of the spec that it names.
func (o Object) Fault(message string) *Error {
	name := o.GroupVersionKind.Kind + " " + client.ObjectKeyFromObject(o.Object).String()
	return &Error{
		File: o.File, Line: o.written.line(specPath.FindString(message)), Object: name,
		Err: errors.New(strings.TrimPrefix(message, name+": ")),
	}
}

// Error is a fault in a manifest. Each field but Err is empty if it does not apply.
type Error struct {
	File string
	// Line is the field's, or the nearest enclosing one's if it was not written.
	Line int
	// Object reads like "LoadBalancer default/web".
	Object string
	// Field reads like "spec.public-ports[0].port".
	Field string
	Err   error
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place = fmt.Sprintf("%s:%d", e.File, e.Line)
	}
	parts := []string{place, e.Object, e.Field, e.Err.Error()}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}

func (e *Error) Unwrap() error { return e.Err }

// Read returns the sound objects in the order written, and an *Error for each
// fault in the others. A path is a file, "-" for stdin, or a folder, which
// stands for its *.yaml, *.yml and *.json files but not its subfolders.
//
// An object of a namespaced kind that names no namespace gets the given one. An
// object that is repeated exactly is returned once.
func Read(scheme *runtime.Scheme, paths []string, stdin io.Reader, namespace string) ([]Object, []error) {
	r := &reader{scheme: scheme, namespace: namespace, seen: map[identity]Object{}}
	for _, path := range paths {
		if path == "-" {
			r.readStream("<stdin>", stdin)
		} else {
			r.readPath(path)
		}
	}
	return r.objects, r.errs
}

type reader struct {
	scheme    *runtime.Scheme
	namespace string

	objects []Object
	errs    []error
	seen    map[identity]Object
}

type identity struct {
	schema.GroupKind
	client.ObjectKey
}

func (r *reader) readPath(path string) {
	if !isFolder(path) {
		r.readFile(path)
		return
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		r.unreadable(path, err)
	}
	for _, entry := range entries {
		file := filepath.Join(path, entry.Name())
		// Editors and archivers leave hidden files with their original's extension.
		hidden := strings.HasPrefix(entry.Name(), ".")
		extension := strings.ToLower(filepath.Ext(file))
		if !hidden && slices.Contains([]string{".yaml", ".yml", ".json"}, extension) && !isFolder(file) {
			r.readFile(file)
		}
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (r *reader) readFile(path string) {
	file, err := os.Open(path)
	if err != nil {
		r.unreadable(path, err)
		return
	}
	defer func() { _ = file.Close() }()
	r.readStream(path, file)
}

func (r *reader) readStream(file string, stream io.Reader) {
	text, err := io.ReadAll(transform.NewReader(stream, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		r.unreadable(file, err)
		return
	}
	for _, doc := range parse(text) {
		if doc.err != nil {
			r.errs = append(r.errs, &Error{File: file, Line: doc.line(""), Err: doc.err})
			continue
		}
		r.readDocument(file, doc, schema.GroupVersionKind{})
	}
}

func (r *reader) unreadable(file string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	r.errs = append(r.errs, &Error{File: file, Err: err})
}

// readDocument reads an object or a list. Items of a typed list may leave out
// their kind, which is then the implied one.
func (r *reader) readDocument(file string, doc document, implied schema.GroupVersionKind) {
	object := &untyped{document: doc, implied: implied}
	faults := object.identify()
	switch {
	case len(faults) > 0:
	case object.isList(r.scheme):
		var items []document
		items, faults = object.items()
		for _, item := range items {
			r.readDocument(file, item, object.itemKind())
		}
	default:
		faults = r.readObject(file, object)
	}

	slices.SortStableFunc(faults, func(a, b fault) int { return a.lineIn(doc) - b.lineIn(doc) })
	for _, f := range faults {
		r.errs = append(r.errs, &Error{File: file, Line: f.lineIn(doc), Object: object.describe(), Field: f.field, Err: f.err})
	}
}

func (r *reader) readObject(file string, object *untyped) []fault {
	kinds, err := kindsNear(object.kind.Group)
	if err != nil {
		return []fault{{err: err}}
	}
	typed, custom := newObject(r.scheme, object.kind), kinds[object.kind]
	if custom != nil && object.kind.Group == gatewayGroup {
		// Its CRDs convert nothing, so every version that they serve has the fields of v1.
		typed = newObject(r.scheme, object.kind.GroupKind().WithVersion("v1"))
	}
	if typed != nil {
		object.setNamespace(r.namespace, namespaced(object.kind, custom))
	}
	raw, err := object.forApply()
	if err != nil {
		return []fault{{err: err}}
	}
	result := Object{Object: typed, GroupVersionKind: object.kind, File: file, Line: object.line(""), Raw: raw, written: object.document}

	if typed == nil {
		if faults := misspelt(object.kind, kinds); len(faults) > 0 {
			return faults
		}
		r.objects = append(r.objects, result)
		return nil
	}
	if faults := object.decode(typed, custom); len(faults) > 0 {
		return faults
	}

	id := identity{object.kind.GroupKind(), client.ObjectKeyFromObject(typed)}
	if first, ok := r.seen[id]; !ok {
		r.seen[id] = result
		r.objects = append(r.objects, result)
	} else if !bytes.Equal(first.Raw, raw) {
		return []fault{{err: fmt.Errorf("is also at %s:%d, with other content", first.File, first.Line)}}
	}
	return nil
}

// newObject returns nil for a kind that the scheme lacks.
func newObject(scheme *runtime.Scheme, kind schema.GroupVersionKind) client.Object {
	created, _ := scheme.New(kind)
	object, _ := created.(client.Object)
	return object
}
