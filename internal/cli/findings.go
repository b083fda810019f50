package cli

import (
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/manifest"
)

// findings prints what is wrong with objects: warnings at once, and faults last.
type findings struct {
	stderr   io.Writer
	faults   []error
	searched string // ends the warning about a missing Service, Secret or ConfigMap
}

func (f *findings) warn(message string) { _, _ = fmt.Fprintln(f.stderr, "warning:", message) }

func (f *findings) checkKind(scheme *runtime.Scheme, o manifest.Object) {
	if kind := o.GroupVersionKind; o.Object == nil && scheme.IsGroupRegistered(kind.Group) {
		f.warn(fmt.Sprintf("%s:%d: Pennant does not serve the kind %s of %s", o.File, o.Line, kind.Kind, kind.GroupVersion()))
	}
}

// add takes one object's verdict. place says which object and line a message is about.
func (f *findings) add(verdict frontend.Verdict, place func(message string) *manifest.Error) {
	for _, u := range verdict.Unsupported {
		f.warn(place(u.Field + ": has no effect: " + u.Reason).Error())
	}
	for _, warning := range verdict.Warnings {
		f.warn(place(warning.Message).Error())
	}
	for _, fault := range verdict.Faults {
		if fault.IsAbsence() {
			// These are seldom kept with the manifests that refer to them, and may come after.
			f.warn(place(fault.Message + f.searched).Error())
		} else {
			f.faults = append(f.faults, place(fault.Message))
		}
	}
}

// flush prints the faults, and returns how many there are.
func (f *findings) flush() int {
	for _, fault := range f.faults {
		_, _ = fmt.Fprintln(f.stderr, fault)
	}
	return len(f.faults)
}
