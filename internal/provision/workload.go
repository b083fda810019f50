// Package provision gives each fleet its Envoy Pods, their Service, bootstrap,
// credentials and relays, and reports what has become of them.
//
// A fleet's objects stand beside their owner and refer to it, unless the fleet
// has a [Site]. [Sites] looks after the namespaces and finalizers of those.
package provision

import (
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
)

// Fleet is what a front end asks for.
type Fleet struct {
	Owner fleet.Owner
	// Site is nil for objects in the owner's namespace, named by the kind's [Naming].
	Site  *Site
	Names Names // in place of those, if set
	// Workload is nil where the owner's wishes are not known, or where it is
	// being deleted. What exists is then left as it is, and credentials are
	// still renewed.
	Workload *Workload
	// Credentials asks for the fleet's Secret though it has no Workload.
	Credentials bool
	// Joins is set if the owner has Pods but no configuration of its own.
	Joins *Membership
}

// Names are those of the objects of one fleet that has no site. Service is Base by default.
type Names struct{ Base, Service string }

// Membership makes an owner's Pods proxies of another's fleet.
type Membership struct {
	// Fleet is the owner that their certificate names. While it is zero, there
	// must be no Workload, and the certificate is left as it is.
	Fleet    fleet.Owner
	Lifetime time.Duration // of the certificate
}

// Site puts a fleet's objects in any namespace, under given names. An owner
// reference cannot cross namespaces, so labels alone say whose they are.
type Site struct {
	Namespace string
	// Each name but a Secret's is also the label app of the Pods.
	Envoys, EnvoySecret string
	Relays, RelaySecret string
	Labels              map[string]string // of every object and Pod
	Move                Move              // zero unless the fleet still runs elsewhere
}

// Move keeps a fleet's objects in the namespace that it is leaving, as they
// are, until those of its site can take over.
type Move struct {
	From         string
	AwaitAddress bool // of the new Service
}

// Workload describes a fleet's Pods and Service.
type Workload struct {
	DaemonSet bool  // a Pod on each node, in place of Replicas
	Replicas  int32 // of a Deployment; with an Autoscaler, only at first
	// Autoscaler needs no target, and [Live].Autoscalers.
	Autoscaler *autoscalingv2.HorizontalPodAutoscalerSpec
	// Budget is nil for one that lets a Pod go at a time, above one replica.
	Budget                    *Budget
	Ports                     []Port
	NoService                 bool              // though there are ports
	Address                   string            // to ask for on the Service, if any
	IPv6                      bool              // Pods may have IPv6 addresses
	Labels, Annotations       map[string]string // of every object and Pod, where Pennant has none of the name
	PodLabels, PodAnnotations map[string]string
	Notes                     map[string]string // Pennant's own annotations of the Service
	Proxies                   pennantv1.Proxies
	// DefaultImage replaces that of [Options]. Unlike the image of Proxies, a new one is not applied at once.
	DefaultImage string
	// HealthPort serves readiness and statistics; zero is the usual one.
	// AdminPort, if any, serves the read-only admin pages on loopback.
	HealthPort, AdminPort uint16
	Relays                Relays   // only at a Site
	RelayedBy             RelayRef // in place of relays of its own
	Container             Container
	Extras                *Extras
}

// Budget is a PodDisruptionBudget with one of its limits. With neither there is none.
type Budget struct{ MinAvailable, MaxUnavailable *intstr.IntOrString }

// Container adjusts Envoy's container. The zero value leaves it as it is.
type Container struct {
	ServiceCluster string          // in place of the fleet's ID
	Args           []string        // as text; a flag among them replaces Pennant's
	Env            []corev1.EnvVar // without [PodNameVariable]
	// Resources replace those of Proxies.
	Resources      *corev1.ResourceRequirements
	HealthPortName string
	// Of each probe only the times and thresholds count. Without Liveness there is no such probe.
	Readiness, Liveness *corev1.Probe
	// GradualDrain spreads the closing of HTTP connections over the drain's timeout.
	// TimedDrain gives a replaced listener that same time, as a gradual drain does.
	GradualDrain, TimedDrain bool
}

// Relays describes the Pods that stand between a fleet's Envoys and Pennant.
type Relays struct {
	Replicas     int32 // with none, Envoys connect to Pennant itself
	NodeSelector map[string]string
	Tolerations  []corev1.Toleration
}

// RelayRef says how Envoys reach some relays. The zero value is none.
type RelayRef struct{ Address, ServerName string }

// Port is a port of the Service.
type Port struct {
	Name     string // a wish: it may be empty, repeated or invalid
	Protocol corev1.Protocol
	Number   int32
	// Target is the port of the Pods, which then declare it under the Service
	// port's name. Zero is Number, undeclared, so that a change rolls nothing.
	Target      int32
	NodePort    int32
	AppProtocol *string
}

// Observed is what has become of a fleet's workload.
type Observed struct {
	ServiceName       string
	Address           string                 // empty until the Service has one
	Ports             []pennantv1.PortStatus // the Service's
	ReadyPods         []string               // Envoy's, sorted, without terminating ones or those of a fleet that it has left; each is its node ID
	AvailableReplicas int32                  // Envoy Pods
	Presence
	// Reason and Message say why the Pods of the current workload are not
	// available. They are empty when they are.
	Reason, Message string
}

// Presence says which of a fleet's workloads exist, and how its relays fare.
type Presence struct {
	HasEnvoys, HasRelays bool
	NeedsRelays          bool
	AvailableRelays      int32
	// RelaysAvailable is their Deployment's own verdict, or empty before it has one.
	RelaysAvailable corev1.ConditionStatus
}
