package dev

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/source"
)

// namespaces plays the namespace controller, which empties a deleted namespace and then lets it go.
type namespaces struct {
	*environment
	discovery *discovery.DiscoveryClient
	objects   metadata.Interface
	deleted   replica.Backlog[types.NamespacedName, *corev1.Namespace]
}

func newNamespaces(e *environment, sources *source.Set) (_ *namespaces, err error) {
	n := &namespaces{environment: e}
	if n.discovery, err = discovery.NewDiscoveryClientForConfig(e.cluster.Config); err != nil {
		return nil, err
	}
	if n.objects, err = metadata.NewForConfig(e.cluster.Config); err != nil {
		return nil, err
	}
	graph.Watch(source.Objects(sources, &corev1.Namespace{}, source.Filter{}), func(name types.NamespacedName, namespace *corev1.Namespace, present bool) {
		n.deleted.Update(name, namespace, present && namespace.DeletionTimestamp != nil)
	})
	return n, nil
}

func (n *namespaces) run(ctx context.Context) {
	n.deleted.Work(ctx, n.log, 1, func(ctx context.Context, name types.NamespacedName, _ *corev1.Namespace, deleted bool) (time.Duration, error) {
		if !deleted {
			return 0, nil
		}
		return 0, n.finish(ctx, name.Name)
	})
}

// finishAll finishes the deletions that the last run did not, since a manifest
// cannot be applied to a namespace that is terminating.
func (n *namespaces) finishAll(ctx context.Context) error {
	var all corev1.NamespaceList
	err := n.client.List(ctx, &all)
	for _, namespace := range all.Items {
		err = errors.Join(err, n.finish(ctx, namespace.Name))
	}
	return err
}

// finish removes a namespace if it is being deleted.
func (n *namespaces) finish(ctx context.Context, name string) error {
	// The watch may be behind, and the name that of a new namespace by now.
	namespace := &corev1.Namespace{}
	if err := n.client.Get(ctx, client.ObjectKey{Name: name}, namespace); err != nil || namespace.DeletionTimestamp == nil {
		return client.IgnoreNotFound(err)
	}
	// A group that fails is an aggregated API, which has no server here and so no objects.
	lists, err := n.discovery.ServerPreferredNamespacedResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return err
	}
	resources, err := discovery.GroupVersionResources(discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, lists))
	if err != nil {
		return err
	}
	// Admission learns of the deletion a moment late, so only a round that finds nothing is the last.
	for found := true; found; {
		found = false
		for resource := range resources {
			deleted, err := n.deleteAll(ctx, resource, name)
			if err != nil {
				return fmt.Errorf("delete the %s of namespace %s: %w", resource.GroupResource(), name, err)
			}
			found = found || deleted > 0
		}
	}
	namespace.Finalizers, namespace.Spec.Finalizers = nil, nil
	return client.IgnoreNotFound(n.client.SubResource("finalize").Update(ctx, namespace))
}

// deleteAll removes finalizers too: the controllers that they wait for do not run here.
func (n *namespaces) deleteAll(ctx context.Context, resource schema.GroupVersionResource, namespace string) (int, error) {
	objects := n.objects.Resource(resource).Namespace(namespace)
	list, err := objects.List(ctx, metav1.ListOptions{})
	if err != nil {
		return 0, client.IgnoreNotFound(err)
	}
	for _, object := range list.Items {
		err := objects.Delete(ctx, object.Name, metav1.DeleteOptions{GracePeriodSeconds: ptr.To[int64](0)})
		if err == nil && len(object.Finalizers) > 0 {
			_, err = objects.Patch(ctx, object.Name, types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
		}
		if client.IgnoreNotFound(err) != nil {
			return 0, err
		}
	}
	return len(list.Items), nil
}
