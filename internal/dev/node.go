package dev

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/source"
)

const nodeWorkers = 4

// node plays the workload controllers and the kubelet for Pennant's own
// Deployments and DaemonSets. Each gets one Pod, which is one Envoy process.
type node struct {
	*environment
	xdsAddress string
	workloads  replica.Backlog[types.NamespacedName, workload] // by workloadKey

	mu      sync.Mutex
	running map[types.NamespacedName]*runningPod
}

// workload is what an Envoy is run from. It is zero for one that is gone.
type workload struct {
	fleet       fleet.ID
	object      client.Object  // a Deployment or a DaemonSet
	credentials *corev1.Secret // nil while there are none
}

type runningPod struct {
	pod   *corev1.Pod // as it was created
	proxy *proxy
}

func newNode(e *environment, sources *source.Set, xdsAddress string) *node {
	n := &node{environment: e, xdsAddress: xdsAddress, running: map[types.NamespacedName]*runningPod{}}
	follow(n, sources, &appsv1.Deployment{})
	follow(n, sources, &appsv1.DaemonSet{})
	return n
}

func follow[T client.Object](n *node, sources *source.Set, example T) {
	owned := source.Filter{HasLabel: provision.OwnerKindLabel}
	secrets, pods := source.Objects(sources, &corev1.Secret{}, owned), source.Objects(sources, &corev1.Pod{}, owned)
	workloads := graph.Map(source.Objects(sources, example, owned), graph.Never,
		func(r *graph.Reader, name types.NamespacedName, object T) (workload, bool) {
			// Read only so that a change of the Pod brings the workload up again.
			pods.Get(r, types.NamespacedName{Namespace: name.Namespace, Name: podName(object)})
			credentials, _ := secrets.Get(r, types.NamespacedName{Namespace: name.Namespace, Name: mountedSecret(object)})
			if id, ours := provision.FleetOf(object); ours && object.GetDeletionTimestamp() == nil {
				return workload{id, object, credentials}, true
			}
			return workload{}, false
		})
	graph.Watch(workloads, func(name types.NamespacedName, w workload, _ bool) {
		// A backlog forgets a key that is removed before its work starts.
		n.workloads.Update(workloadKey(name, example), w, true)
	})
}

// workloadKey also names the Envoy's folder. A DaemonSet and a Deployment have
// the same name while one takes over from the other.
func workloadKey(name types.NamespacedName, example client.Object) types.NamespacedName {
	if _, ok := example.(*appsv1.DaemonSet); ok {
		name.Name += ".daemonset"
	}
	return name
}

// reset undoes what an earlier run left: its Envoys are gone, whatever their
// Pods and workloads say. It must precede the graph's first pass.
func (n *node) reset(ctx context.Context) error {
	var (
		pods        corev1.PodList
		deployments appsv1.DeploymentList
		daemonSets  appsv1.DaemonSetList
	)
	owned := client.HasLabels{provision.OwnerKindLabel}
	err := errors.Join(n.client.List(ctx, &pods, owned), n.client.List(ctx, &deployments, owned), n.client.List(ctx, &daemonSets, owned))
	for i := range pods.Items {
		err = errors.Join(err, n.deletePod(ctx, &pods.Items[i]))
	}
	for i := range deployments.Items {
		err = errors.Join(err, n.reportWorkload(ctx, &deployments.Items[i], nil, nil))
	}
	for i := range daemonSets.Items {
		err = errors.Join(err, n.reportWorkload(ctx, &daemonSets.Items[i], nil, nil))
	}
	// Each folder is for removal, unless the graph brings its workload.
	namespaces, _ := os.ReadDir(n.path(proxiesDir)) // none at first
	for _, namespace := range namespaces {
		folders, _ := os.ReadDir(filepath.Join(n.path(proxiesDir), namespace.Name())) // none in a stray file
		for _, folder := range folders {
			n.workloads.Update(types.NamespacedName{Namespace: namespace.Name(), Name: folder.Name()}, workload{}, true)
		}
	}
	return err
}

// run returns when ctx has ended and every Envoy has exited.
func (n *node) run(ctx context.Context) {
	n.workloads.Work(ctx, n.log, nodeWorkers, func(ctx context.Context, name types.NamespacedName, w workload, _ bool) (time.Duration, error) {
		if w.object == nil {
			return 0, n.remove(ctx, name)
		}
		pod, err := n.ensurePod(ctx, name, w)
		return 0, errors.Join(err, n.reportWorkload(ctx, w.object, pod, err))
	})
	var stopping sync.WaitGroup
	for _, running := range n.running {
		stopping.Go(running.proxy.stop)
	}
	stopping.Wait()
}

// ensurePod returns the workload's Pod with its status written, or nil if it has none.
func (n *node) ensurePod(ctx context.Context, name types.NamespacedName, w workload) (*corev1.Pod, error) {
	if deployment, ok := w.object.(*appsv1.Deployment); ok && ptr.Deref(deployment.Spec.Replicas, 1) == 0 {
		return nil, n.stopPod(ctx, name)
	}
	// Not from the watch, where a Pod that was just created looks like one that was deleted.
	pod := &corev1.Pod{}
	err := n.client.Get(ctx, types.NamespacedName{Namespace: name.Namespace, Name: podName(w.object)}, pod)
	if client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	running := n.runningPod(name)
	if running != nil && (running.pod.UID != pod.UID || pod.DeletionTimestamp != nil) {
		if err := n.stopPod(ctx, name); err != nil {
			return nil, err
		}
		running = nil
	}
	if pod.DeletionTimestamp != nil {
		return nil, nil // A finalizer holds its name.
	}

	if w.credentials != nil {
		options := bootstrap.Options{Fleet: w.fleet, NodeID: podName(w.object), XDSAddress: n.xdsAddress}
		if err := bootstrap.WriteDir(n.folder(name), options, w.credentials); err != nil {
			return nil, err
		}
	} else if running == nil {
		return nil, nil
	}
	if running == nil {
		if pod.UID == "" {
			pod = newPod(w.object)
			if err := n.client.Create(ctx, pod); err != nil {
				return nil, err
			}
		}
		running = n.startPod(name, w.fleet, pod)
	}
	return pod, n.reportPod(ctx, pod, running.proxy.state())
}

func (n *node) startPod(name types.NamespacedName, id fleet.ID, pod *corev1.Pod) *runningPod {
	running := &runningPod{pod: pod.DeepCopy(), proxy: startProxy(proxyOptions{
		dir:      n.folder(name),
		args:     provision.PortableArgs(pod.Spec.Containers[0].Args),
		onChange: func() { n.workloads.Touch(name) },
		onCrash:  func(why string) { n.Out.Printf("%s: %s", id, why) },
	})}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.running[name] = running
	return running
}

func (n *node) runningPod(name types.NamespacedName) *runningPod {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.running[name]
}

// stopPod deletes the Pod first, so that it never claims an Envoy that is gone.
func (n *node) stopPod(ctx context.Context, name types.NamespacedName) error {
	running := n.runningPod(name)
	if running == nil {
		return nil
	}
	if err := n.deletePod(ctx, running.pod); err != nil {
		return err
	}
	running.proxy.stop()
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.running, name)
	return nil
}

func (n *node) deletePod(ctx context.Context, pod *corev1.Pod) error {
	return client.IgnoreNotFound(n.client.Delete(ctx, pod, client.GracePeriodSeconds(0)))
}

func (n *node) remove(ctx context.Context, name types.NamespacedName) error {
	if err := n.stopPod(ctx, name); err != nil {
		return err
	}
	if err := os.RemoveAll(n.folder(name)); err != nil {
		return err
	}
	_ = os.Remove(bootstrap.AdminSocket(n.folder(name))) // It may be elsewhere, and left by a kill.
	_ = os.Remove(filepath.Dir(n.folder(name)))          // Only the namespace's last goes.
	return nil
}

func (n *node) folder(name types.NamespacedName) string {
	return filepath.Join(n.path(proxiesDir), name.Namespace, name.Name)
}

func (n *node) reportPod(ctx context.Context, pod *corev1.Pod, state proxyState) error {
	status := podStatus(pod, state)
	if equality.Semantic.DeepEqual(status, pod.Status) {
		return nil
	}
	pod.Status = status
	return replica.UnlessOutdated(n.client.Status().Update(ctx, pod))
}

func (n *node) reportWorkload(ctx context.Context, object client.Object, pod *corev1.Pod, failure error) error {
	updated := object.DeepCopyObject().(client.Object)
	switch w := updated.(type) {
	case *appsv1.Deployment:
		w.Status = deploymentStatus(w, pod, failure)
	case *appsv1.DaemonSet:
		w.Status = daemonSetStatus(w, pod)
	}
	if equality.Semantic.DeepEqual(updated, object) {
		return nil
	}
	if err := replica.UnlessOutdated(n.client.Status().Update(ctx, updated)); err != nil {
		return fmt.Errorf("write the status of workload %s: %w", source.NameOf(object), err)
	}
	return nil
}
