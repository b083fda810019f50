package provision

import (
	"encoding/json"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	metaapply "k8s.io/client-go/applyconfigurations/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
)

// stampAnnotation holds a digest of all that was applied to an object. It shows
// what comparing fields cannot: that a field is no longer wanted.
const stampAnnotation = "pennant.dev/applied"

// plan is what a fleet's objects should be. It is immutable.
type plan struct {
	Fleet
	options   Options
	keptImage string // the default image that it runs; empty if it pins one
	invalid   error  // why Workload was set aside
	bootstrap *podBootstrap
	template  string          // the stamp of the Envoys' Pod template
	stamps    map[part]string // of those wanted
}

func newPlan(f Fleet, o Options, keptImage string, shared bootstraps) *plan {
	p := &plan{Fleet: f, options: o, keptImage: keptImage}
	if f.Workload != nil {
		if err := p.prepare(shared); err != nil {
			return &plan{Fleet: Fleet{Owner: f.Owner, Site: f.Site, Names: f.Names, Joins: f.Joins}, options: o, invalid: err}
		}
	}
	return p
}

func (p *plan) prepare(shared bootstraps) (err error) {
	if err := Validate(*p.Workload); err != nil {
		return err
	}
	if p.bootstrap, err = shared.get(p); err != nil {
		return err
	}
	// The agent's image is left out: a new one alone is no reason to roll.
	p.template = stamp(p.envoyTemplate(""))
	p.stamps = map[part]string{envoySecret: p.secretStamp(), envoyConfigMap: p.bootstrap.stamp + p.metadataStamp()}
	want := func(part part, wanted bool) {
		if wanted {
			p.stamps[part] = stamp(p.manifest(part, "").object)
		}
	}
	want(p.envoyWorkload(), true)
	want(envoyService, len(p.Workload.Ports) > 0 && !p.Workload.NoService)
	want(envoyBudget, p.Workload.budget() != Budget{})
	want(envoyAutoscaler, p.Workload.Autoscaler != nil)
	if p.relayed() {
		p.stamps[relaySecret] = ""
		want(relayDeployment, true)
		want(relayService, true)
		want(relayBudget, p.Workload.Relays.Replicas > 1)
	}
	return nil
}

// identity returns the owner of the fleet that the Envoys belong to.
func (p *plan) identity() fleet.Owner {
	if p.Joins != nil {
		return p.Joins.Fleet
	}
	return p.Owner
}

// secretStamp leaves out the terms of a fleet's own credentials, which never change.
func (p *plan) secretStamp() string {
	if p.Joins == nil {
		return p.metadataStamp()
	}
	return stamp(p.Joins)
}

// joined is the value of joinedAnnotation.
func (p *plan) joined() string {
	if p.Joins == nil {
		return ""
	}
	return p.identity().ID().String() + "/" + string(p.identity().UID)
}

// JoinedBy returns the fleet that the Pods of a Deployment or a DaemonSet have joined, or zero.
func JoinedBy(workload client.Object) fleet.ID {
	parts := strings.Split(TemplateOf(workload).Annotations[joinedAnnotation], "/")
	if len(parts) < 3 {
		return fleet.ID{}
	}
	return fleet.ID{Kind: parts[0], Namespace: parts[1], Name: parts[2]}
}

// relayed reports whether new Envoys are to connect to the fleet's relays.
func (p *plan) relayed() bool {
	return p.Site != nil && p.Workload != nil && p.Workload.Relays.Replicas > 0 && !p.options.NoRelays
}

// envoyWorkload is the part that should run the Envoys.
func (p *plan) envoyWorkload() part {
	if p.Workload.DaemonSet {
		return envoyDaemonSet
	}
	return envoyDeployment
}

// parts returns those that the fleet could have.
func (p *plan) parts() []part {
	if p.Site == nil {
		return envoyParts
	}
	return allParts
}

func (p *plan) namespace() string {
	if p.Site == nil {
		return p.Owner.Namespace
	}
	return p.Site.Namespace
}

func (p *plan) name(part part) string {
	switch {
	case p.Names.Service != "" && part == envoyService:
		return p.Names.Service
	case p.Names.Base != "":
		return p.Names.Base
	case p.Site == nil:
		return p.options.Naming.Of(p.Owner.Name)
	case part == envoySecret:
		return p.Site.EnvoySecret
	case part == relaySecret:
		return p.Site.RelaySecret
	case part.role == relayRole:
		return p.Site.Relays
	default:
		return p.Site.Envoys
	}
}

func (p *plan) key(part part) types.NamespacedName {
	return types.NamespacedName{Namespace: p.namespace(), Name: p.name(part)}
}

// wants reports whether the workload calls for a part.
func (p *plan) wants(part part) bool {
	_, wanted := p.stamps[part]
	return wanted
}

// applied reports whether an object was last applied from a plan like this one.
func (p *plan) applied(part part, object client.Object) bool {
	return standing(object) && BelongsTo(object, p.Owner) && object.GetAnnotations()[stampAnnotation] == p.stamps[part]
}

// manifest is an apply configuration of any kind, with its metadata.
type manifest struct {
	object runtime.ApplyConfiguration
	meta   *metaapply.ObjectMetaApplyConfiguration
}

// detached returns a copy that shares no memory with m.
func (m manifest) detached() *unstructured.Unstructured {
	return convert[unstructured.Unstructured](m.object)
}

// owned marks an object as the fleet's.
func (p *plan) owned(role role, object runtime.ApplyConfiguration, meta *metaapply.ObjectMetaApplyConfiguration) manifest {
	meta.WithLabels(p.labels(role)).WithAnnotations(ownerAnnotations(p.Owner.ID()))
	p.addWishedMetadata(meta)
	if p.Site != nil || p.Names.Base != "" {
		meta.WithAnnotations(map[string]string{placeAnnotation: place(*meta.Namespace, *meta.Name)})
	}
	if p.Site == nil {
		meta.WithOwnerReferences(metaapply.OwnerReference().
			WithAPIVersion(p.Owner.APIVersion).WithKind(p.Owner.Kind).WithName(p.Owner.Name).WithUID(p.Owner.UID).
			WithController(true).WithBlockOwnerDeletion(true))
	}
	return manifest{object: object, meta: meta}
}

func (p *plan) addWishedMetadata(meta *metaapply.ObjectMetaApplyConfiguration) {
	if p.Workload != nil {
		labels, annotations := meta.Labels, meta.Annotations
		meta.Labels, meta.Annotations = nil, nil
		meta.WithLabels(p.Workload.Labels).WithLabels(labels).WithAnnotations(p.Workload.Annotations).WithAnnotations(annotations)
	}
}

// metadataStamp is empty for a workload that wishes for no labels or annotations.
func (p *plan) metadataStamp() string {
	if p.Workload == nil || len(p.Workload.Labels)+len(p.Workload.Annotations) == 0 {
		return ""
	}
	return stamp([]map[string]string{p.Workload.Labels, p.Workload.Annotations})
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
