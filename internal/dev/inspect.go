package dev

import (
	"errors"
	"net"
	"os"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/inspect"
)

// listenForInspection stands in for the kubelet's port-forward with a socket
// that only this user can open, and names it in the kubeconfig.
func (e *environment) listenForInspection() (net.Listener, error) {
	socket := bootstrap.SocketPath(e.path(inspectSocket))
	_ = os.Remove(socket) // of a run that was killed; the directory is locked
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.Chmod(socket, 0o600), nameSocket(e.cluster.Kubeconfig, socket)); err != nil {
		_ = listener.Close()
		return nil, err
	}
	return listener, nil
}

func nameSocket(path, socket string) error {
	kubeconfig, err := clientcmd.LoadFromFile(path)
	if err != nil {
		return err
	}
	if err := inspect.NameSocket(kubeconfig, socket); err != nil {
		return err
	}
	// A kubectl that is reading it sees one file or the other.
	if err := clientcmd.WriteToFile(*kubeconfig, path+".new"); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
