package provision

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/util/csaupgrade"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// schemas know which lists merge by key and which values are atomic.
var schemas = sync.OnceValue(func() managedfields.TypeConverter {
	return applyconfigurations.NewTypeConverter(scheme.Scheme)
})

// drifted reports whether applying m would change a field of live. It merges
// the two as the API server would, so defaults and others' fields do not count.
func drifted(live client.Object, m manifest) (bool, error) {
	wanted := m.detached()
	typedWanted, err := schemas().ObjectToTyped(wanted)
	if err != nil {
		return false, fmt.Errorf("read the wanted object: %w", err)
	}
	// A watch's objects are shared, and do not say their kind.
	object := live.DeepCopyObject()
	object.GetObjectKind().SetGroupVersionKind(wanted.GroupVersionKind())
	typedLive, err := schemas().ObjectToTyped(object)
	if err != nil {
		return false, fmt.Errorf("read the live object: %w", err)
	}
	merged, err := typedLive.Merge(typedWanted)
	if err != nil {
		return false, err
	}
	comparison, err := typedLive.Compare(merged)
	return err == nil && !comparison.IsSame(), err
}

// withoutStrayPorts returns a copy of a Service with just the wanted ports, or
// nil if it has no others. Whoever changes a port's number owns a new entry,
// which an apply cannot remove and whose name keeps the right one out.
func withoutStrayPorts(live *corev1.Service, ports []Port) *corev1.Service {
	tidy := live.DeepCopy()
	tidy.Spec.Ports = nil
	kept := 0
	for _, wanted := range servicePorts(ports) {
		port := corev1.ServicePort{Protocol: *wanted.Protocol, Port: *wanted.Port}
		same := func(p corev1.ServicePort) bool { return p.Protocol == port.Protocol && p.Port == port.Port }
		if i := slices.IndexFunc(live.Spec.Ports, same); i >= 0 {
			port = live.Spec.Ports[i]
			kept++
		}
		port.Name = *wanted.Name
		tidy.Spec.Ports = append(tidy.Spec.Ports, port)
	}
	if kept == len(live.Spec.Ports) {
		return nil
	}
	return tidy
}

// resetPodSpec answers the refusal of an apply by replacing the whole Pod spec.
// An apply cannot remove another's field, so one that is invalid beside ours,
// such as a second handler for a probe, would block every later change. If the
// reset is refused too, or changes nothing, edits were not the cause.
func (w *writer) resetPodSpec(ctx context.Context, kind objectKind, live client.Object, m manifest, refusal error) error {
	reset, wanted := live.DeepCopyObject().(client.Object), kind.empty()
	if err := json.Unmarshal(encode(m.object), wanted); err != nil {
		return err
	}
	TemplateOf(reset).Spec = TemplateOf(wanted).Spec
	switch err := w.Client.Patch(ctx, reset, client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{}), fieldManager); {
	case apierrors.IsConflict(err):
		return err
	case err != nil || reset.GetGeneration() == live.GetGeneration():
		return refusal
	}
	// A patch owns its fields apart from the applies, which could never drop them.
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		current := kind.empty()
		if err := w.Client.Get(ctx, client.ObjectKeyFromObject(live), current); err != nil {
			return err
		}
		patch, err := csaupgrade.UpgradeManagedFieldsPatch(current, sets.New(string(fieldManager)), string(fieldManager))
		if patch == nil {
			return err
		}
		return w.Client.Patch(ctx, current, client.RawPatch(types.JSONPatchType, patch), fieldManager)
	})
}
