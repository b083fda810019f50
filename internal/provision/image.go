package provision

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
)

// What the Envoys' workload records of the default image.
const (
	// DefaultImageAnnotation holds the default that the workload is to run. It is
	// empty if the fleet pins an image. The provisioner follows it, and only a rollout moves it.
	DefaultImageAnnotation = "pennant.dev/default-image"
	// PreviousImageAnnotation holds the default from which it was last moved.
	PreviousImageAnnotation = "pennant.dev/previous-image"
	// TrialLabel is there from then until the fleet is Ready. Unlike an
	// annotation, it can be selected, and taking it off makes no new generation.
	TrialLabel = "pennant.dev/image-trial"
)

// Health is what a fleet's Pods can tell of an image.
type Health int

// The values of Health.
const (
	Unsettled Health = iota // they serve, but are changing or have a fault
	Sound                   // they are rolled out and available
	Down                    // none is available, or their template cannot run
	Unwanted                // the workload has no replicas
)

// Standing is where a fleet is with regard to the default image. Of one that
// runs it or pins another, and is not on trial, only the UID is set.
type Standing struct {
	UID      types.UID     // of the workload
	Workload client.Object // a Deployment or a DaemonSet
	Serves   fleet.ID      // whose configuration the Pods run
	// Runs is the default that the fleet has, and Default the current one. Both are empty if it pins an image.
	Runs, Default string
	Health        Health
	Failure       string // why the Pods of the current template do not run, if that is known
}

// defaultImage returns the current default, or nothing if the fleet pins an image.
func (p *plan) defaultImage() string {
	if p.Workload == nil || p.Workload.Proxies.Image != "" {
		return ""
	}
	return cmp.Or(p.Workload.DefaultImage, p.options.EnvoyImage, DefaultEnvoyImage)
}

// keptImage returns the default that a fleet runs. One that changes its kind of
// workload or its site, or adopts an orphan, keeps it too.
func (p *Provisioner) keptImage(r *graph.Reader, wish *plan) string {
	current := wish.defaultImage()
	if current == "" {
		return ""
	}
	for _, namespace := range []string{wish.namespace(), cmp.Or(wish.leaves(), wish.namespace())} {
		for _, part := range []part{wish.envoyWorkload(), envoyDeployment, envoyDaemonSet} {
			workload, _ := p.live[part.kind].Get(r, types.NamespacedName{Namespace: namespace, Name: wish.name(part)})
			if !standing(workload) {
				continue
			}
			if id, _ := FleetOf(workload); id != wish.Owner.ID() {
				continue
			}
			image, recorded := workload.GetAnnotations()[DefaultImageAnnotation]
			if !recorded {
				image = envoyImageOf(&TemplateOf(workload).Spec)
			}
			return cmp.Or(image, current)
		}
	}
	return current
}

func envoyImageOf(spec *corev1.PodSpec) string {
	for _, container := range spec.Containers {
		if container.Name == envoyContainerName {
			return container.Image
		}
	}
	return ""
}

func (p *Provisioner) standingOf(r *graph.Reader, id fleet.ID, plan *plan) (Standing, bool) {
	if plan.Workload == nil {
		return Standing{}, false
	}
	workload := p.own(r, plan, plan.envoyWorkload())
	if !standing(workload) {
		return Standing{}, false
	}
	_, onTrial := workload.GetLabels()[TrialLabel]
	if !onTrial && plan.keptImage == plan.defaultImage() {
		return Standing{UID: workload.GetUID()}, true
	}
	s := Standing{UID: workload.GetUID(), Workload: workload, Serves: plan.identity().ID(), Runs: plan.keptImage, Default: plan.defaultImage()}

	// The watch of Pods may be behind that of their workload. They are told apart by
	// the image that is to go, since a webhook may rewrite the one that was asked for.
	pods, previous := p.lastingPods(r, plan, envoyRole), workload.GetAnnotations()[PreviousImageAnnotation]
	outdated := func(pod *corev1.Pod) bool { return previous != s.Runs && envoyImageOf(&pod.Spec) == previous }
	lingering := slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
		return outdated(pod) && slices.ContainsFunc(pod.Status.Conditions, isReady)
	})

	observed, progress := p.Observed.Need(r, id), rolloutOf(workload)
	if refusal, _ := p.setbacks.Get(r, slot{id, plan.envoyWorkload()}); refusal.plan == plan {
		s.Failure = refusal.message
	} else if plan.applied(plan.envoyWorkload(), workload) && progress.seen {
		s.Failure = cmp.Or(progress.halted, failing(slices.DeleteFunc(pods, outdated)), progress.overdue)
	}
	switch {
	case progress.unwanted:
		s.Health = Unwanted
	case observed.AvailableReplicas == 0 || progress.rolling && s.Failure != "":
		s.Health = Down
	case s.Failure == "" && !lingering && (observed.Reason == "" || observed.Reason == ReasonAddressNotAssigned):
		s.Health = Sound
	}
	return s, true
}

// failedWaits are the kubelet's reasons for a container that time alone will not start.
var failedWaits = []string{
	"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName",
	"CreateContainerError", "CreateContainerConfigError", "RunContainerError", "CrashLoopBackOff",
}

func failing(pods []*corev1.Pod) string {
	for _, pod := range pods {
		for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if w := c.State.Waiting; w != nil && slices.Contains(failedWaits, w.Reason) {
				return fmt.Sprintf("Pod %s: %s", pod.Name, w.Reason)
			}
		}
	}
	return ""
}
