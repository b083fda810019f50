package marin3r_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/controllers/marin3r"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
)

const deployedConfig = `apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: web}
spec: {nodeID: web, resources: [{type: cluster, value: {name: one}}]}`

func envoyDeployment(spec string) string {
	return "apiVersion: operator.marin3r.3scale.net/v1alpha1\nkind: EnvoyDeployment\nmetadata: {name: web}\nspec: {envoyConfigRef: web, " + spec + "}"
}

func TestDeploymentFaultsNameTheirField(t *testing.T) {
	w := frontendtest.New(t, marin3r.FrontEnd(), deployedConfig)
	for spec, field := range map[string]string{
		"image: 'envoy 1'":                                        "spec.image",
		"resources: {limits: {memory: 1Mi}}":                      "spec.resources.limits.memory",
		"resources: {requests: {cpu: 2}, limits: {cpu: 1}}":       "spec.resources.limits.cpu",
		"ports: [{name: admin, port: 80}]":                        "spec.ports[0].name",
		"ports: [{name: a-name-that-is-too-long, port: 80}]":      "spec.ports[0].name",
		"ports: [{name: a, port: 80}, {name: a, port: 81}]":       "spec.ports[1].name",
		"ports: [{name: a, port: 9901}]":                          "spec.ports[0].port",
		"ports: [{name: a, port: 80, protocol: SCTP}]":            "spec.ports[0].protocol",
		"extraArgs: [--config-yaml, '{}']":                        "spec.extraArgs",
		"extraArgs: [--drain-time-s, '600'], shutdownManager: {}": "spec.extraArgs",
		"extraLabels: {pennant.dev/owner-namespace: other}":       "spec.extraLabels[pennant.dev/owner-namespace]",
		"extraLabels: {a: 'b c'}":                                 "spec.extraLabels",
		"annotations: {pennant.dev/fleet: other}":                 "spec.annotations[pennant.dev/fleet]",
		"envVars: [{name: A}, {name: A}]":                         "spec.envVars[1].name",
		"envVars: [{name: A=B}]":                                  "spec.envVars[0].name",
		"proxies: {service: {}}":                                  "spec.ports",
		"proxies: {priorityClassName: High}":                      "spec.proxies.priorityClassName",
	} {
		w.Apply(envoyDeployment(spec))
		w.ExpectFault("EnvoyDeployment/web", "InvalidSpec", field+":")
	}
}

func TestDeploymentListsWhatHasNoEffect(t *testing.T) {
	w := frontendtest.New(t, marin3r.FrontEnd(), deployedConfig)
	for spec, want := range map[string]string{
		"discoveryServiceRef: a, adminAccessLogPath: /dev/null, shutdownManager: {}, initManager: {}, duration: 10m": "",
		"resources: {}, proxies: {image: a, resources: {limits: {cpu: 1}}, drain: {timeoutSeconds: 1}}":              "",
		"duration: 87600h, resources: {claims: [{name: a}]}":                                                         "spec.resources.claims spec.duration",
		"image: a, affinity: {}, proxies: {image: b, affinity: {}, proxyProtocol: {fromClients: true}}":              "spec.proxies.proxyProtocol spec.proxies.image spec.proxies.affinity",
		"resources: {limits: {cpu: 2}}, proxies: {resources: {}}":                                                    "spec.proxies.resources",
		"shutdownManager: {drainTime: 5}, proxies: {drain: {timeoutSeconds: 1}}":                                     "spec.proxies.drain.timeoutSeconds",
	} {
		w.Apply(envoyDeployment(spec))
		verdict, got := w.Verdicts["EnvoyDeployment/web"], []string{}
		for _, u := range verdict.Unsupported {
			got = append(got, u.Field)
		}
		if diff := cmp.Diff(strings.Fields(want), got); diff != "" || len(verdict.Faults) > 0 {
			t.Errorf("%s: %v (-want +got):\n%s", spec, verdict.Faults, diff)
		}
	}
}

func TestDeploymentIsIncremental(t *testing.T) {
	frontendtest.CheckIncremental(t, marin3r.FrontEnd(), []string{
		deployedConfig, envoyDeployment("image: a"), envoyDeployment("image: 'a b'"), envoyDeployment("duration: 1s"),
	})
}
