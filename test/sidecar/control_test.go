//go:build e2e

package sidecar

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pennant/pennant/test/nodetest"
)

func columns(m mesh) {
	m.await(func() error {
		table := m.Kubectl("", "get", "smcp,smmr,smm", "--all-namespaces", "-o", "wide")
		for _, row := range []string{
			`mesh-system +\S+/basic +4/4 +UpdateSuccessful +default +v1\.1 +\d\w+ +localhost`,
			`mesh-system +\S+/default +2/2 +Configured +\d\w+ +\["guest","shop"\]`,
			`shop +\S+/default +mesh-system/basic +True +\d\w+`,
		} {
			if !regexp.MustCompile(`(?m)^` + row + `$`).MatchString(table) {
				return fmt.Errorf("no row matches %s:\n%s", row, table)
			}
		}
		return nil
	})
	// Five sidecars. A gRPC client has no stream until it dials.
	m.awaitField(home, plane, `{.status.connectedProxies} {.status.conditions[?(@.type=="Programmed")].status}`, "5 True")
}

func profiles(m mesh) {
	const object, merged = "smcp/trial", "{.status.lastAppliedConfiguration.istio.global.proxy['concurrency','logLevel','accessLogFormat']}"
	m.Kubectl("", "apply", "-f", "testdata/trial.yaml")
	m.awaitField(trial, object, merged, "5 error first")
	m.awaitField(trial, object, "{.status.unsupported}", "spec.istio.kiali")
	for _, refused := range []struct{ spec, message string }{
		{`{"profiles": ["hen"]}`, "hen -> egg -> hen"},
		{`{"profiles": ["absent"]}`, "absent"},
		{`{"profiles": ["first"], "threeScale": {"enabled": true}}`, "threeScale"},
	} {
		m.Patch(trial, object, `{"spec": `+refused.spec+`}`)
		m.awaitField(trial, object, `{.status.conditions[?(@.type=="Reconciled")]['status','reason','message']}`, "False ValidationError", refused.message)
	}
	m.awaitField(trial, object, merged, "5 error first")
}

func enrolment(m mesh) {
	create := func(kind, spec string) error {
		_, err := m.Try("{apiVersion: maistra.io/v1, kind: "+kind+", metadata: {name: default}, spec: "+spec+"}\n",
			"kubectl", "--as=tenant", "--namespace", trial, "create", "--dry-run=server", "-f", "-")
		return err
	}
	m.await(func() error { return create("ServiceMeshMemberRoll", "{members: [trial]}") })
	for kind, spec := range map[string]string{
		"ServiceMeshMemberRoll": "{members: [outside]}",
		"ServiceMeshMember":     "{controlPlaneRef: {namespace: mesh-system, name: basic}}",
	} {
		if err := create(kind, spec); err == nil || !strings.Contains(err.Error(), `"membership.pennant.dev" denied`) {
			m.Errorf("%s %s: %v, want the webhook's denial", kind, spec, err)
		}
	}
}

func injection(m mesh) {
	m.AwaitRollout(servers)
	got := map[string]string{}
	for _, namespace := range []string{shop, guest, outside} {
		m.Kubectl(namespace, "wait", "--for=condition=Ready", timeout, "pods", "--all")
		pods, err := m.API.CoreV1().Pods(namespace).List(m.Ctx, metav1.ListOptions{})
		m.Must(err)
		for _, pod := range pods.Items {
			var added []string
			for _, container := range pod.Spec.InitContainers {
				added = append(added, container.Name)
			}
			name, _, _ := strings.Cut(pod.Name, "-")
			got[name] = strings.Join(added, " ")
		}
	}
	const sidecar = "pennant-capture istio-proxy"
	want := map[string]string{"server": sidecar, "sibling": sidecar, "client": sidecar, "visitor": sidecar, "proxyless": "pennant-agent", "bare": "", "stranger": ""}
	if diff := cmp.Diff(want, got); diff != "" {
		m.Errorf("init containers (-want +got):\n%s", diff)
	}
}

func withoutPennant(m mesh) {
	pennant, client := nodetest.Deployment(system, "pennant"), m.from(shop, "client")
	client.balances(byHTTP)
	m.CheckReplicas(pennant)
	old := m.PodsOf(pennant)
	m.Kubectl(system, "scale", pennant.Ref(), "--replicas=0")
	m.AwaitGone(old)
	create := func(namespace, name, wish string) error {
		_, err := m.Try("", "kubectl", "--namespace", namespace, "run", name, "--image=localhost/app:test", "--labels="+wish)
		return err
	}
	m.Must(create(shop, "silent", "app=silent"))
	m.Must(create(shop, "unwilling", "sidecar.istio.io/inject=false"))
	m.Must(create(outside, "willing", "sidecar.istio.io/inject=true"))
	if err := create(shop, "willing", "sidecar.istio.io/inject=true"); err == nil || !strings.Contains(err.Error(), "inject.pennant.dev") {
		m.Errorf("a Pod that wants a sidecar and can get none: %v, want the webhook's failure", err)
	}
	client.balances(byHTTP)

	// The sidecars find it again, and hear of what they have missed.
	m.Kubectl(shop, "annotate", "service", "server", "pennant.dev/allow-")
	m.Kubectl(system, "scale", pennant.Ref(), "--replicas=1")
	client.isRefused(byHTTP)
	client.reaches("http http://bare/", "bare")
}
