package dev

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/manifest"
)

// fieldManager is kubectl's, so that applying an edited file by hand takes over
// from this apply: it meets no conflict, and removes the fields that are gone.
const fieldManager = client.FieldOwner("kubectl")

var crdKind = apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition")

// readManifests gives up when ctx ends, as a terminal or a pipe may never do so.
func readManifests(ctx context.Context, scheme *runtime.Scheme, paths []string, stdin io.Reader) ([]manifest.Object, error) {
	var (
		objects []manifest.Object
		faults  []error
	)
	read := make(chan struct{})
	go func() {
		defer close(read)
		objects, faults = manifest.Read(scheme, paths, stdin, metav1.NamespaceDefault)
	}()
	select {
	case <-read:
		return objects, errors.Join(faults...)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// apply applies CRDs, and then the other objects in the order written. It
// reports every object that the API server refuses.
func (e *environment) apply(ctx context.Context, objects []manifest.Object) error {
	definitions := slices.DeleteFunc(slices.Clone(objects), func(o manifest.Object) bool { return !isCRD(o) })
	var faults []error
	for _, o := range slices.Concat(definitions, slices.DeleteFunc(objects, isCRD)) {
		target := &metav1.PartialObjectMetadata{}
		err := json.Unmarshal(o.Raw, target)
		fault := &manifest.Error{File: o.File, Line: o.Line, Object: o.GroupVersionKind.Kind + " " + target.Name}
		if err == nil {
			err = e.applyObject(ctx, target, o.Raw)
		}
		if err == nil && isCRD(o) {
			err = e.awaitServed(ctx, o.Raw)
		}
		switch {
		case meta.IsNoMatchError(err):
			fault.Err = fmt.Errorf("skipped, as this cluster serves no such kind in %s", o.GroupVersionKind.GroupVersion())
			e.Out.Print(fault)
		case err != nil:
			fault.Err = err
			faults = append(faults, fault)
		}
	}
	return errors.Join(faults...)
}

func isCRD(o manifest.Object) bool { return o.GroupVersionKind == crdKind }

func (e *environment) applyObject(ctx context.Context, target *metav1.PartialObjectMetadata, content []byte) error {
	namespaced, err := e.client.IsObjectNamespaced(target)
	if err != nil {
		return err
	}
	if namespaced {
		target.Namespace = cmp.Or(target.Namespace, metav1.NamespaceDefault)
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: target.Namespace}}
		if err := client.IgnoreAlreadyExists(e.client.Create(ctx, namespace)); err != nil {
			return err
		}
	}
	return e.client.Patch(ctx, target, client.RawPatch(types.ApplyPatchType, content), fieldManager, client.ForceOwnership)
}

// awaitServed keeps the objects of a new CRD from being skipped.
func (e *environment) awaitServed(ctx context.Context, content []byte) error {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := json.Unmarshal(content, &crd); err != nil {
		return err
	}
	kind := schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}
	err := wait.PollUntilContextTimeout(ctx, pollInterval, patience, true, func(context.Context) (bool, error) {
		return !slices.ContainsFunc(crd.Spec.Versions, func(version apiextensionsv1.CustomResourceDefinitionVersion) bool {
			_, err := e.client.RESTMapper().RESTMapping(kind, version.Name)
			return version.Served && err != nil
		}), nil
	})
	if err != nil {
		return fmt.Errorf("wait for the API server to serve it: %w", err)
	}
	return nil
}
