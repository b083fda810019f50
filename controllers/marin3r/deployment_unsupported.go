package marin3r

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	operatorv1alpha1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/provision"
)

func unsupportedInDeployment(d *operatorv1alpha1.EnvoyDeployment) (fields []pennantv1.UnsupportedField) {
	spec := &d.Spec
	note := func(set bool, field, reason string) {
		if set {
			fields = append(fields, pennantv1.UnsupportedField{Field: "spec." + field, Reason: reason})
		}
	}
	manager := ptr.Deref(spec.ShutdownManager, operatorv1alpha1.ShutdownManager{})
	note(manager.Image != "", "shutdownManager.image", "pennant-agent drains, in Envoy's own container")
	note(manager.ServerPort != 0, "shutdownManager.serverPort", "draining needs no port")
	note(spec.InitManager != nil && spec.InitManager.Image != "", "initManager.image", "Pennant writes the bootstrap, and the init container runs its --agent-image")
	note(spec.AdminAccessLogPath != "" && spec.AdminAccessLogPath != "/dev/null", "adminAccessLogPath", "the admin interface is on a Unix socket, and keeps no log")
	note(spec.Resources != nil && len(spec.Resources.Claims) > 0, "resources.claims", "the Pods have no resource claims to refer to")
	note(spec.Duration != nil && spec.Duration.Duration != lifetimeOf(spec), "duration", fmt.Sprintf("the certificate lasts %v, the nearest that is allowed", lifetimeOf(spec)))

	own := marin3rLabels(d.Name)
	for _, key := range slices.Sorted(maps.Keys(own)) {
		value, set := spec.ExtraLabels[key]
		note(set && value != own[key], "extraLabels["+key+"]", "the Pods are selected by this label, which is "+own[key])
	}
	for i, variable := range spec.EnvVars {
		note(variable.Name == provision.PodNameVariable, fmt.Sprintf("envVars[%d]", i), variable.Name+" is always the name of the Pod")
	}

	proxies := ptr.Deref(spec.Proxies, pennantv1.Proxies{})
	note(proxies.ProxyProtocol != nil, "proxies.proxyProtocol", "the EnvoyConfig has the listeners and the clusters")
	note(proxies.Image != "" && spec.Image != "", "proxies.image", "spec.image is used")
	note(proxies.Affinity != nil && spec.Affinity != nil, "proxies.affinity", "spec.affinity is used")
	note(proxies.Resources != nil && setsResources(spec), "proxies.resources", "spec.resources is used")
	note(proxies.Drain != nil && proxies.Drain.TimeoutSeconds != nil && manager.DrainTime != nil, "proxies.drain.timeoutSeconds", "spec.shutdownManager.drainTime is used")
	return fields
}
