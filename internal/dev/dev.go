// Package dev runs Pennant on one machine, with no cluster and no root.
//
// The control plane is the one that serves a real cluster. This package stands
// in for what a bare API server lacks: the workload and namespace
// controllers, the kubelet and a cloud's load balancers.
package dev

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/controlplane"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/localcluster"
	"github.com/pennant/pennant/internal/manifest"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/process"
	"github.com/pennant/pennant/internal/provision"
)

const (
	loopback = "127.0.0.1"
	// patience allows for a machine under heavy load.
	patience     = 2 * time.Minute
	pollInterval = 50 * time.Millisecond
)

// What this package keeps in the data directory, beside the cluster's own files.
const (
	logFile       = "pennant.log"
	portsFile     = "ports.json"
	proxiesDir    = "proxies"
	inspectSocket = "inspect.sock"
)

// Options configure [Run].
type Options struct {
	DataDir   string
	FrontEnds []frontend.FrontEnd
	// Paths name the manifests to apply. Stdin is read for "-".
	Paths []string
	Stdin io.Reader

	// Out takes the few lines that are meant for a person.
	Out *log.Logger
	// NewLog returns the control plane's log, given the file for it.
	NewLog func(io.Writer) *slog.Logger
	// OnStart is called once the manifests are applied and nothing that an
	// earlier run left behind still claims to be ready.
	OnStart func(Started)
}

// Started says where a running control plane is found.
type Started struct {
	Kubeconfig, XDSAddress, Log string
}

// environment is one run.
type environment struct {
	Options
	scheme  *runtime.Scheme
	log     *slog.Logger
	ports   *ports
	cluster *localcluster.Cluster
	client  client.Client
}

// Run runs until ctx ends, which is no error, or until a part fails. No child
// is left when it returns.
func Run(ctx context.Context, options Options) error {
	e := &environment{Options: options}
	if err := e.run(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

func (e *environment) run(ctx context.Context) (err error) {
	if e.scheme, err = frontend.NewScheme(e.FrontEnds); err != nil {
		return err
	}
	objects, err := readManifests(ctx, e.scheme, e.Paths, e.Stdin)
	if err != nil {
		return err
	}
	for _, tool := range []string{"etcd", "kube-apiserver", "envoy"} {
		if _, err := process.Find(tool); err != nil {
			return err
		}
	}
	if e.DataDir, err = makeDataDir(e.DataDir); err != nil {
		return err
	}
	// Before the API server chooses a port, which might be one of these.
	if e.ports, err = openPorts(e.path(portsFile)); err != nil {
		return err
	}
	defer e.ports.close()
	logOutput, err := os.OpenFile(e.path(logFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = logOutput.Close() }()
	e.log = e.NewLog(logOutput)

	e.Out.Printf("Starting etcd and kube-apiserver in %s", e.DataDir)
	if e.cluster, err = localcluster.Start(ctx, localcluster.Options{DataDir: e.DataDir, GatewayAPI: true}); err != nil {
		return err
	}
	defer e.cluster.Stop()
	// Only now is the directory locked, and the log not that of another Pennant.
	if err := logOutput.Truncate(0); err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		select {
		case <-e.cluster.Done():
		case <-ctx.Done():
		}
		return e.cluster.Err()
	})
	group.Go(func() error { return e.start(ctx, group, objects) })
	if err := group.Wait(); e.cluster.Err() == nil {
		return err
	}
	return e.cluster.Err() // the cause of any other
}

// start brings the stored objects up to date, and then adds the running parts to group.
func (e *environment) start(ctx context.Context, group *errgroup.Group, objects []manifest.Object) (err error) {
	if e.client, err = client.New(e.cluster.Config, client.Options{Scheme: e.scheme}); err != nil {
		return err
	}
	xdsAddress, err := e.ports.xdsAddress()
	if err != nil {
		return err
	}
	replica, err := controlplane.New(e.replicaConfig(xdsAddress))
	if err != nil {
		return err
	}
	node := newNode(e, replica.Sources, xdsAddress)
	balancer := newBalancer(e, replica.Sources)
	announcer := newAnnouncer(e.Out, replica.Sources, frontend.OwnerKinds(e.FrontEnds))
	namespaces, err := newNamespaces(e, replica.Sources)
	if err != nil {
		return err
	}

	// All this precedes the control plane, whose counters would count each half-way state.
	if err := errors.Join(node.reset(ctx), namespaces.finishAll(ctx), e.dropUntrustedCredentials(ctx)); err != nil {
		return fmt.Errorf("clean up after the last run: %w", err)
	}
	if err := e.apply(ctx, objects); err != nil {
		return err
	}

	inspection, err := e.listenForInspection()
	if err != nil {
		return fmt.Errorf("listen for pennant status: %w", err)
	}
	group.Go(func() error { return replica.Inspection.Serve(ctx, inspection) })
	listener, err := net.Listen("tcp", xdsAddress)
	if err != nil {
		return err
	}
	group.Go(func() error { return replica.Run(ctx, listener) })
	select {
	case <-replica.Ready():
	case <-ctx.Done():
		return nil
	case <-time.After(patience):
		return fmt.Errorf("the control plane is not ready after %v; see %s", patience, e.path(logFile))
	}
	e.ports.dropUnclaimed(e.log)
	announcer.awaitNoneReady(ctx)
	if ctx.Err() != nil {
		return nil
	}
	e.OnStart(Started{Kubeconfig: e.cluster.Kubeconfig, XDSAddress: xdsAddress, Log: e.path(logFile)})
	for _, run := range []func(context.Context){node.run, balancer.run, namespaces.run, announcer.run} {
		group.Go(func() error { run(ctx); return nil })
	}
	return nil
}

func (e *environment) replicaConfig(xdsAddress string) controlplane.Config {
	config := controlplane.Config{
		FrontEnds: e.FrontEnds, REST: e.cluster.Config, Namespace: controlplane.DefaultNamespace, Log: e.log,
		OnFleet: e.ports.follow(e.log),
	}
	config.Backends.AllowLoopback = true
	config.LocalPort = e.ports.local
	// No image is ever pulled, but a workload must name one.
	config.Provision = provision.Options{XDSAddress: xdsAddress, AgentImage: "pennant:dev", NoRelays: true, NoBalancer: true}
	return config
}

// dropUntrustedCredentials lets a new CA be made if the old one was deleted.
// In a cluster that is a person's decision, as it locks out running proxies.
func (e *environment) dropUntrustedCredentials(ctx context.Context) error {
	err := e.client.Get(ctx, client.ObjectKey{Namespace: controlplane.DefaultNamespace, Name: pki.SecretName}, &corev1.Secret{})
	if !apierrors.IsNotFound(err) {
		return err
	}
	var secrets corev1.SecretList
	err = e.client.List(ctx, &secrets, client.MatchingLabels{pki.AuthorityLabel: controlplane.DefaultNamespace})
	for i := range secrets.Items {
		err = errors.Join(err, e.client.Delete(ctx, &secrets.Items[i]))
	}
	return err
}

func (e *environment) path(name string) string { return filepath.Join(e.DataDir, name) }

// makeDataDir returns the absolute path of a directory that is safe to write in.
func makeDataDir(path string) (string, error) {
	if path == "" {
		return "", errors.New("no data directory was given")
	}
	dir, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if !exists(dir) {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return "", fmt.Errorf("data directory %s: %w", dir, err)
		}
		// It will hold keys, and by default it is in the user's own project.
		return dir, os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600)
	}
	// Whatever in that folder has no workload is deleted, so it must be ours.
	if exists(filepath.Join(dir, proxiesDir)) && !exists(filepath.Join(dir, portsFile)) {
		return "", fmt.Errorf("data directory %s: it holds %s but no %s; remove that folder or choose another directory", dir, proxiesDir, portsFile)
	}
	return dir, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
