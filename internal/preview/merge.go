package preview

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/uuid"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/manifest"
)

const (
	concurrentMerges = 8
	kubectlManager   = "kubectl"
)

// Merger is the command's side. It has the API server work out what applying objects would store.
type Merger struct {
	client  client.Client // every write is a dry run
	manager string
}

// NewMerger merges as a server-side apply by manager would. With no manager, it
// merges each object in the way in which kubectl last applied it.
func NewMerger(config *rest.Config, manager string) (*Merger, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1 // concurrentMerges is the limit
	c, err := client.New(config, client.Options{DryRun: new(true)})
	return &Merger{c, manager}, err
}

// Merge returns a proposal for each object that is read, or all that the API server refuses.
// The others count only for the namespaces among them.
func (m *Merger) Merge(ctx context.Context, read, all []manifest.Object) (Request, error) {
	var namespaces []string
	for _, o := range all {
		if namespace, ok := o.Object.(*corev1.Namespace); ok {
			namespaces = append(namespaces, namespace.Name)
		}
	}
	proposals, errs := make([]Proposal, len(read)), make([]error, len(read))
	var group errgroup.Group
	group.SetLimit(concurrentMerges)
	for i, o := range read {
		group.Go(func() (err error) {
			proposals[i], err = m.merge(ctx, o)
			if apierrors.IsNotFound(err) && slices.Contains(namespaces, o.Object.GetNamespace()) {
				proposals[i], err = asCreated(o)
			}
			if err != nil {
				errs[i] = o.Fault(err.Error())
			}
			return nil
		})
	}
	_ = group.Wait() // errs has them all
	return Request{proposals}, cmp.Or(ctx.Err(), errors.Join(errs...))
}

func (m *Merger) merge(ctx context.Context, o manifest.Object) (p Proposal, err error) {
	current, merged := blank(o), blank(o)
	if err := m.client.Get(ctx, client.ObjectKeyFromObject(current), current); client.IgnoreNotFound(err) != nil {
		return p, err
	}
	lastApplied := current.GetAnnotations()[corev1.LastAppliedConfigAnnotation]
	if current.GetUID() != "" {
		if p.Current, err = encode(current, o.GroupVersionKind); err != nil {
			return p, err
		}
	}
	patch, options := client.RawPatch(types.ApplyPatchType, o.Raw), []client.PatchOption{client.FieldOwner(cmp.Or(m.manager, kubectlManager))}
	if lastApplied == "" || m.manager != "" {
		options = append(options, client.ForceOwnership)
	} else if patch, err = threeWayPatch(o, lastApplied, p.Current); err != nil {
		return p, err
	}
	if err := m.client.Patch(ctx, merged, patch, options...); err != nil {
		return p, err
	}
	p.Merged, err = encode(merged, o.GroupVersionKind)
	return p, err
}

// blank returns an object with only a name. A built-in kind is typed, which drops
// the fields of a newer Kubernetes. Ours are not: their types would write out
// zero values that the schemas refuse.
func blank(o manifest.Object) client.Object {
	var object client.Object = &unstructured.Unstructured{}
	if typed, err := clientgoscheme.Scheme.New(o.GroupVersionKind); err == nil {
		object = typed.(client.Object)
	}
	object.GetObjectKind().SetGroupVersionKind(o.GroupVersionKind)
	object.SetNamespace(o.Object.GetNamespace())
	object.SetName(o.Object.GetName())
	return object
}

// encode drops the records of earlier applies, which are as large as the object.
func encode(object client.Object, kind schema.GroupVersionKind) ([]byte, error) {
	annotations := object.GetAnnotations()
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	object.SetAnnotations(annotations)
	object.SetManagedFields(nil)
	object.GetObjectKind().SetGroupVersionKind(kind)
	return json.Marshal(object)
}

// threeWayPatch is that of a client-side apply. A server-side one would keep the
// fields that the file has lost, since another manager owns them.
func threeWayPatch(o manifest.Object, lastApplied string, current []byte) (client.Patch, error) {
	original, err := forPatch([]byte(lastApplied))
	if err != nil {
		return nil, errors.New("metadata.annotations: " + corev1.LastAppliedConfigAnnotation + " does not hold an object")
	}
	modified, err := forPatch(o.Raw)
	if err != nil {
		return nil, err
	}
	if !clientgoscheme.Scheme.Recognizes(o.GroupVersionKind) {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(original, modified, current)
		return client.RawPatch(types.MergePatchType, patch), err
	}
	strategy, err := strategicpatch.NewPatchMetaFromStruct(o.Object)
	if err != nil {
		return nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(original, modified, current, strategy, true)
	return client.RawPatch(types.StrategicMergePatchType, patch), err
}

// forPatch keeps a patch from removing what no file owns: the version and UID of
// one that was exported, and the whole map of annotations with its last key.
func forPatch(text []byte) ([]byte, error) {
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(text); err != nil {
		return nil, err
	}
	object.SetResourceVersion("")
	object.SetUID("")
	if object.GetAnnotations() == nil {
		object.SetAnnotations(map[string]string{})
	}
	return object.MarshalJSON()
}

// asCreated stands in for the API server, which admits nothing to a namespace
// that is yet to be made. The replica adds the defaults.
func asCreated(o manifest.Object) (p Proposal, err error) {
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(o.Raw); err != nil {
		return p, err
	}
	object.SetUID(uuid.NewUUID())
	object.SetCreationTimestamp(metav1.Now())
	object.SetGeneration(1)
	p.Merged, err = object.MarshalJSON()
	return p, err
}
