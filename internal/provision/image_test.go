package provision_test

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/imagerollout"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/test/testenv"
)

func TestADefaultImageRollsInBatches(t *testing.T) {
	e := newEstate(t, "a", "b", "c", "d", "pinned", "unready")
	pinned := workload(1)
	pinned.Proxies.Image = "envoy:own"
	e.ask("pinned", pinned)
	e.ask("zero", workload(0))
	e.ask("down", workload(1))
	e.answer("unready", status.ReasonRejected)
	old := e.startPod("a", corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: "Ready", Status: "True"}}})
	e.awaitImages("a=1 b=1 c=1 d=1 down=1 pinned=own unready=1 zero=1")

	e.restart("envoy:2")
	e.awaitImages("a=2/OnTrial b=2/OnTrial c=1/Waiting d=1/Waiting down=1/Waiting pinned=own unready=1/Waiting zero=1/Waiting")

	// Neither has passed: one still has a Pod of the old image, and the other is not Programmed.
	e.answer("b", "Pending")
	e.finish("a", "b")
	e.awaitHealth("a", provision.Unsettled)
	e.awaitHealth("b", provision.Sound)
	e.ask("new", workload(1))
	e.awaitImages("a=2/OnTrial b=2/OnTrial c=1/Waiting d=1/Waiting down=1/Waiting new=2 pinned=own unready=1/Waiting zero=1/Waiting")

	e.restart("envoy:2")
	e.must(e.cluster.Client.Delete(t.Context(), old))
	e.awaitImages("a=2 b=2/OnTrial c=2/OnTrial d=1/Waiting down=1/Waiting new=2 pinned=own unready=1/Waiting zero=1/Waiting")
	e.answer("b", "")
	e.awaitImages("a=2 b=2 c=2/OnTrial d=2/OnTrial down=1/Waiting new=2 pinned=own unready=1/Waiting zero=1/Waiting")
	e.finish("c", "d")
	e.awaitImages("a=2 b=2 c=2 d=2 down=1/Waiting new=2 pinned=own unready=1/Waiting zero=1/Waiting")
	e.answer("unready", "")
	e.ask("pinned", workload(1))
	e.awaitImages("a=2 b=2 c=2 d=2 down=1/Waiting new=2 pinned=2 unready=2/OnTrial zero=1/Waiting")
	e.finish("unready")
	e.awaitImages("a=2 b=2 c=2 d=2 down=2 new=2 pinned=2 unready=2 zero=2")
}

func TestAFailureStopsTheRollout(t *testing.T) {
	for name, fail := range map[string]func(*estate) (mend func()){
		"image pull": func(e *estate) func() { return e.failPod("ErrImagePull") },
		"crash loop": func(e *estate) func() { return e.failPod("CrashLoopBackOff") },
		"progress deadline": func(e *estate) func() {
			e.reportOn("a", surging(appsv1.DeploymentCondition{Type: "Progressing", Status: "False", Message: "timed out"}))
			return func() { e.reportOn("a", surging()) }
		},
		"rejection": func(e *estate) func() {
			e.answer("a", status.ReasonRejected)
			return func() { e.answer("a", "") }
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := newEstate(t, "a", "b", "c")
			e.restart("envoy:2")
			e.awaitImages("a=2/OnTrial b=2/OnTrial c=1/Waiting")
			mend := fail(e)
			e.awaitImages("a=2/Failed b=2/OnTrial c=1/RolloutStopped")

			// A free place, the end of the symptom and a new leader change nothing.
			e.finish("b")
			mend()
			e.restart("envoy:2")
			e.awaitImages("a=2/Failed b=2 c=1/RolloutStopped")
			e.finish("a")
			e.awaitImages("a=2 b=2 c=2/OnTrial")
		})
	}
}

func (e *estate) failPod(reason string) (mend func()) {
	pod := e.startPod("a", waiting(reason))
	e.reportOn("a", surging())
	return func() { e.must(e.cluster.Client.Delete(e.Context(), pod)) }
}

func TestGoingBackMendsTheFailedFleetFirst(t *testing.T) {
	e := newEstate(t, "a", "b", "c", "d")
	e.restart("envoy:2")
	e.awaitImages("a=2/OnTrial b=2/OnTrial c=1/Waiting d=1/Waiting")
	e.finish("a")
	e.awaitImages("a=2 b=2/OnTrial c=2/OnTrial d=1/Waiting")
	e.startPod("c", waiting("ImagePullBackOff"))
	e.reportOn("c", surging())
	e.awaitImages("a=2 b=2/OnTrial c=2/Failed d=1/RolloutStopped")
	e.finish("b")
	e.awaitImages("a=2 b=2 c=2/Failed d=1/RolloutStopped")

	e.restart("envoy:1")
	e.awaitImages("a=2/RolloutStopped b=2/RolloutStopped c=1/Failed d=1")
	e.finish("c") // Its Pod of the bad image has yet to go.
	e.awaitImages("a=1/OnTrial b=1/OnTrial c=1 d=1")
}

func TestLeadersThatDisagreeMoveOnlyOneBatch(t *testing.T) {
	e := newEstate(t, "a", "b", "c", "d", "e")
	e.restart("envoy:2")
	e.awaitImages("a=2/OnTrial b=2/OnTrial c=1/Waiting d=1/Waiting e=1/Waiting")
	e.finish("a", "b")
	for range 2 {
		e.awaitImages("a=2 b=2 c=2/OnTrial d=2/OnTrial e=1/Waiting")
		e.restart("envoy:1")
		e.awaitImages("a=2/Waiting b=2/Waiting c=1/OnTrial d=1/OnTrial e=1")
		e.restart("envoy:2")
	}
}

func TestAFailedFleetCanBePassedOver(t *testing.T) {
	e := newEstate(t, "a", "b", "c", "d")
	e.restart("envoy:2")
	e.awaitImages("a=2/OnTrial b=2/OnTrial c=1/Waiting d=1/Waiting")
	e.answer("a", status.ReasonRejected)
	e.answer("b", status.ReasonRolledBack)
	e.awaitImages("a=2/Failed b=2/Failed c=1/RolloutStopped d=1/RolloutStopped")
	pinned := workload(1)
	pinned.Proxies.Image = "envoy:1"
	e.ask("a", pinned)
	e.kubectl("label", "deployment", "b-envoy", "pennant.dev/image-trial-")
	e.awaitImages("a=1 b=2 c=2/OnTrial d=2/OnTrial")
}

func TestAWaitingFleetKeepsItsImageAsItRolls(t *testing.T) {
	e := newEstate(t, "a")
	e.answer("a", "Pending")
	e.stop()
	e.kubectl("annotate", "deployment", "a-envoy", "pennant.dev/default-image-")
	e.options.EnvoyImage, e.options.XDSAddress, e.options.AgentImage = "envoy:2", "10.96.0.9:18000", "pennant:2"
	e.start()
	testenv.Await(t, e.cluster, e.owner.Namespace, "a-envoy", &appsv1.Deployment{}, func(d *appsv1.Deployment) error {
		if d.Spec.Template.Spec.InitContainers[0].Image != "pennant:2" {
			return errNotRolled
		}
		return nil
	})
	e.awaitImages("a=1/Waiting")

	everywhere := workload(1)
	everywhere.DaemonSet = true
	e.ask("a", everywhere)
	set := testenv.Await(t, e.cluster, e.owner.Namespace, "a-envoy", &appsv1.DaemonSet{}, func(*appsv1.DaemonSet) error { return nil })
	if image := set.Spec.Template.Spec.Containers[0].Image; image != "envoy:1" {
		t.Errorf("the DaemonSet that takes over runs %s", image)
	}
}

var errNotRolled = errors.New("it has yet to roll")

func TestAWatchThatLagsAdmitsNoMore(t *testing.T) {
	e := newEstate(t, "a", "b", "c", "d")
	for _, name := range []string{"a", "b", "c", "d"} {
		e.answer(name, "Pending")
	}
	e.restart("envoy:2")
	for _, name := range []string{"a", "b", "c", "d"} {
		e.awaitHealth(name, provision.Sound)
	}
	e.mu.Lock()
	stale := maps.Clone(e.standings)
	e.mu.Unlock()
	e.answer("c", "")
	e.answer("d", "")
	e.awaitImages("a=1/Waiting b=1/Waiting c=2/OnTrial d=2/OnTrial")
	e.stop()

	// The next leader has seen nothing of that, and would choose a and b.
	next := imagerollout.New(graph.New(), batch)
	show := func() {
		for id, standing := range stale {
			next.Update(id, imagerollout.Fleet{Standing: standing}, true)
		}
	}
	show()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	steps := 0
	next.Write(ctx, replica.Term{Client: e.cluster.Client, Log: slog.New(slog.DiscardHandler), Confirm: func(context.Context) error {
		if steps++; steps == 2 {
			cancel()
		}
		show()
		return ctx.Err()
	}})
	if trials := e.kubectl("get", "deployments", "-l", "pennant.dev/image-trial", "-o", "jsonpath={.items[*].metadata.name}"); trials != "c-envoy d-envoy" {
		t.Errorf("on trial: %s", trials)
	}
}
