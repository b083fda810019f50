package marin3r

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	operatorv1alpha1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

func unsupportedInDeployment(d *operatorv1alpha1.EnvoyDeployment) (fields status.Unsupported) {
	spec := &d.Spec
	manager := ptr.Deref(spec.ShutdownManager, operatorv1alpha1.ShutdownManager{})
	fields.Note(manager.Image != "", "spec.shutdownManager.image", "pennant-agent drains, in Envoy's own container")
	fields.Note(manager.ServerPort != 0, "spec.shutdownManager.serverPort", "draining needs no port")
	fields.Note(spec.InitManager != nil && spec.InitManager.Image != "", "spec.initManager.image", "Pennant writes the bootstrap, and the init container runs its --agent-image")
	fields.Note(spec.AdminAccessLogPath != "" && spec.AdminAccessLogPath != "/dev/null", "spec.adminAccessLogPath", "the admin interface is on a Unix socket, and keeps no log")
	fields.Note(spec.Resources != nil && len(spec.Resources.Claims) > 0, "spec.resources.claims", "the Pods have no resource claims to refer to")
	fields.Note(spec.Duration != nil && spec.Duration.Duration != lifetimeOf(spec), "spec.duration", fmt.Sprintf("the certificate lasts %v, the nearest that is allowed", lifetimeOf(spec)))

	own := marin3rLabels(d.Name)
	for _, key := range slices.Sorted(maps.Keys(own)) {
		value, set := spec.ExtraLabels[key]
		fields.Note(set && value != own[key], "spec.extraLabels["+key+"]", "the Pods are selected by this label, which is "+own[key])
	}
	for i, variable := range spec.EnvVars {
		fields.Note(variable.Name == provision.PodNameVariable, fmt.Sprintf("spec.envVars[%d]", i), variable.Name+" is always the name of the Pod")
	}

	proxies := ptr.Deref(spec.Proxies, pennantv1.Proxies{})
	fields.Note(proxies.ProxyProtocol != nil, "spec.proxies.proxyProtocol", "the EnvoyConfig has the listeners and the clusters")
	fields.Note(proxies.Image != "" && spec.Image != "", "spec.proxies.image", "spec.image is used")
	fields.Note(proxies.Affinity != nil && spec.Affinity != nil, "spec.proxies.affinity", "spec.affinity is used")
	fields.Note(proxies.Resources != nil && setsResources(spec), "spec.proxies.resources", "spec.resources is used")
	fields.Note(proxies.Drain != nil && proxies.Drain.TimeoutSeconds != nil && manager.DrainTime != nil, "spec.proxies.drain.timeoutSeconds", "spec.shutdownManager.drainTime is used")
	return fields
}
