// Package marin3r is the front end for EnvoyConfigs, which hand raw
// configuration to a fleet that runs anywhere, and for the EnvoyDeployments that run them.
package marin3r

import (
	"errors"

	"k8s.io/apimachinery/pkg/runtime"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	operatorv1alpha1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/origin"
	"github.com/pennant/pennant/internal/status"
)

const (
	frontEndName      = "marin3r"
	configKind        = "envoyconfig"
	upstreamFinalizer = "finalizer.marin3r.3scale.net"
	envoyAPI          = "v3"
	inSpec            = "spec." // makes a path in the spec a path in the object
)

// FrontEnd returns the registration of this front end.
func FrontEnd() frontend.FrontEnd {
	return frontend.FrontEnd{
		Name:   frontEndName,
		Groups: []string{marin3rv1alpha1.GroupVersion.Group, operatorv1alpha1.GroupVersion.Group},
		AddToScheme: func(scheme *runtime.Scheme) error {
			return errors.Join(marin3rv1alpha1.AddToScheme(scheme), operatorv1alpha1.AddToScheme(scheme))
		},
		Declare: declare,
		Owners:  []frontend.OwnerKind{frontend.Owns(&marin3rv1alpha1.EnvoyConfig{}, storedStatus, nil).Counted(storedVersion)},
	}
}

func storedStatus(ec *marin3rv1alpha1.EnvoyConfig) frontend.OwnerStatus {
	return frontend.OwnerStatus{Status: ec.Status.Status, FleetStatus: ec.Status.FleetStatus}
}

func declare(b *frontend.Builder) {
	objects := frontend.Watch(b, &marin3rv1alpha1.EnvoyConfig{})
	revisions, ledger := b.Revisions(), status.NewLedger()

	// Each config has up to three revisions, from the wanted one to the last accepted one. All are decoded.
	configs := readConfigs(objects, revisions)
	revisions.Keep(revisionsInUse(configs))
	contents := decodeOptions(configs, b.Endpoints().Policy)
	secrets := origin.NewSecrets(b, inSpec, contents, secretSources)

	// The best is served, and goes on being served while the next is decoded.
	plans := choosePlans(configs, contents, secrets)
	inForce := graph.Latest(plans)
	deployments := runDeployments(b, objects)
	fleets := graph.Map(inForce, graph.Deep, func(r *graph.Reader, id fleet.ID, p plan) (frontend.Fleet, bool) {
		f := p.fleet()
		f.Pods = deployments.readyPods(r, frontend.Name{Namespace: id.Namespace, Name: id.Name})
		return f, true
	})
	states := b.Serve(configKind, fleets, servedResources(inForce, b.Endpoints()), ledger)

	// Status waits for the plan of the current spec.
	deployments.report(b, reportConfigs(b, objects, plans, states, revisions, ledger))
	showRevisions(b, configs, inForce, revisions)
	frontend.DropFinalizers(b, objects, isUpstreamFinalizer)
}

func isUpstreamFinalizer(finalizer string) bool { return finalizer == upstreamFinalizer }
