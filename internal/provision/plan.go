package provision

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	metaapply "k8s.io/client-go/applyconfigurations/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
)

// stampAnnotation holds a digest of all that was applied to an object. It shows
// what comparing fields cannot: that a field is no longer wanted.
const stampAnnotation = "pennant.dev/applied"

// part is the kind of one of a fleet's objects.
type part string

const (
	secretPart     part = "Secret"
	configMapPart  part = "ConfigMap"
	deploymentPart part = "Deployment"
	servicePart    part = "Service"
	budgetPart     part = "PodDisruptionBudget"
)

// parts are in the order in which their faults are reported: causes first.
var parts = []part{secretPart, configMapPart, deploymentPart, servicePart, budgetPart}

// plan is what a fleet's objects should be. It is immutable.
type plan struct {
	Fleet
	options   Options
	invalid   error // why Workload was set aside
	bootstrap *podBootstrap
	template  string          // the stamp of the Pod template
	stamps    map[part]string // of those wanted, but for the Secret
}

func newPlan(f Fleet, o Options, shared bootstraps) *plan {
	p := &plan{Fleet: f, options: o}
	if f.Workload != nil {
		if err := p.prepare(shared); err != nil {
			return &plan{Fleet: Fleet{Owner: f.Owner}, invalid: err}
		}
	}
	return p
}

func (p *plan) prepare(shared bootstraps) (err error) {
	if err := Validate(*p.Workload); err != nil {
		return err
	}
	if p.bootstrap, err = shared.get(p.Workload, p.options); err != nil {
		return err
	}
	// The agent's image is left out: a new one alone is no reason to roll.
	p.template = stamp(p.podTemplate(""))
	p.stamps = map[part]string{configMapPart: p.bootstrap.stamp, deploymentPart: stamp(p.deployment("").object)}
	if len(p.Workload.Ports) > 0 {
		p.stamps[servicePart] = stamp(p.service().object)
	}
	// A budget for a single Pod could only block the draining of its node.
	if p.Workload.Replicas > 1 {
		p.stamps[budgetPart] = stamp(p.budget().object)
	}
	return nil
}

// wants reports whether a part should exist, given that there is a workload.
func (p *plan) wants(kind part) bool { return kind == secretPart || p.stamps[kind] != "" }

// controls reports whether an object is this very owner's.
func (p *plan) controls(object client.Object) bool {
	id, _ := FleetOf(object)
	controller := metav1.GetControllerOfNoCopy(object)
	return id == p.Owner.ID() && controller != nil && controller.UID == p.Owner.UID
}

// applied reports whether an object was last applied from a plan like this one.
func (p *plan) applied(kind part, object client.Object) bool {
	return object != nil && p.controls(object) && object.GetDeletionTimestamp() == nil &&
		(p.Workload == nil || object.GetAnnotations()[stampAnnotation] == p.stamps[kind])
}

// manifest is an apply configuration of any kind, with its metadata.
type manifest struct {
	object runtime.ApplyConfiguration
	meta   *metaapply.ObjectMetaApplyConfiguration
}

func newManifest(owner fleet.Owner, object runtime.ApplyConfiguration, meta *metaapply.ObjectMetaApplyConfiguration) manifest {
	meta.WithLabels(ownerLabels(owner.ID())).
		WithAnnotations(ownerAnnotations(owner.ID())).
		WithOwnerReferences(metaapply.OwnerReference().
			WithAPIVersion(owner.APIVersion).WithKind(owner.Kind).WithName(owner.Name).WithUID(owner.UID).
			WithController(true).WithBlockOwnerDeletion(true))
	return manifest{object: object, meta: meta}
}

func stamp[T any](value T) string { return digest(encode(value)) }

// convert turns a value of the Kubernetes API into its apply configuration, or back.
func convert[A, T any](value T) *A {
	configuration := new(A)
	if err := json.Unmarshal(encode(value), configuration); err != nil {
		panic(err) // The two types are generated from one schema.
	}
	return configuration
}

func encode[T any](value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // Every type of the Kubernetes API has a JSON form.
	}
	return text
}
