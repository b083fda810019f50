// Package provision gives each fleet its Envoy Pods, their Service, bootstrap
// and credentials, and reports what has become of them.
package provision

import (
	corev1 "k8s.io/api/core/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
)

// Fleet is what a front end asks for.
type Fleet struct {
	Owner fleet.Owner
	// Workload is nil where the owner's wishes are not known, or where it is
	// being deleted. What exists is then left as it is, and credentials are
	// still renewed.
	Workload *Workload
}

// Workload describes a fleet's Pods and Service.
type Workload struct {
	Replicas  int32
	Ports     []Port
	Address   string // to ask for on the Service, if any
	IPv6      bool   // Pods may have IPv6 addresses
	PodLabels map[string]string
	Proxies   pennantv1.Proxies
}

// Port is a port of the Service, and the same port of the Pods.
type Port struct {
	Name        string // a wish: it may be empty, repeated or invalid
	Protocol    corev1.Protocol
	Number      int32
	NodePort    int32
	AppProtocol *string
}

// Observed is what has become of a fleet's workload.
type Observed struct {
	ServiceName       string
	Address           string // empty until the Service has one
	AvailableReplicas int32
	ReadyPods         []string // sorted, without terminating ones; each is its Envoy's node ID
	// Reason and Message say why the Pods of the current workload are not
	// available. They are empty when they are.
	Reason, Message string
}
