package mesh

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/model"
)

const ownCA = "issuer: {create: true}, "

func meshWith(metadata, spec string) string {
	return "{apiVersion: mesh.webmesh.io/v1, kind: Mesh, metadata: {name: m, " + metadata + "}, spec: {" + spec + "}}"
}

func groupWith(namespace, spec string) string {
	return "{apiVersion: mesh.webmesh.io/v1, kind: NodeGroup, metadata: {name: g, namespace: " + namespace + "}, spec: {mesh: {name: m, namespace: default}, " + spec + "}}"
}

func TestAConfigIsLaidOverItsPreset(t *testing.T) {
	w := frontendtest.New(t, FrontEnd())
	presets := w.Parse(meshWith("", "configGroups: {p: {logLevel: debug, noIPv6: true, services: {metrics: {listenAddress: ':9000', path: /m}}}}"))[0].(*meshv1.Mesh)
	for spec, want := range map[string]settings{
		"":               {port: 8443},
		"configGroup: p": {port: 8443, logLevel: "debug", noIPv6: true, metrics: model.Socket{Port: 9000}, metricsPath: "/m"},
		// The schema's default level hides the preset's.
		"configGroup: p, config: {noIPv6: false, services: {meshDNS: {}}}": {
			port: 8443, logLevel: "info", noIPv6: true, metrics: model.Socket{Port: 9000}, metricsPath: "/m", dns: model.Socket{Port: 5353},
		},
		"configGroup: p, config: {logLevel: warn, services: {metrics: {listenAddress: '10.0.0.1:81'}}}": {
			port: 8443, logLevel: "warn", noIPv6: true, metrics: model.Socket{IP: netip.MustParseAddr("10.0.0.1"), Port: 81}, metricsPath: "/metrics",
		},
		"cluster: {service: {grpcPort: 443, externalURL: 192.0.2.1}}":  {port: 443, advertised: netip.MustParseAddrPort("192.0.2.1:443")},
		"cluster: {service: {externalURL: 'https://[fd00::1]:30443'}}": {port: 8443, advertised: netip.MustParseAddrPort("[fd00::1]:30443")},
	} {
		group := w.Parse(groupWith("default", spec))[0].(*meshv1.NodeGroup)
		if got, faults := settingsOf(&group.Spec, &presets.Spec, specPath); got != want || len(faults) > 0 {
			t.Errorf("%s: got %+v and %v, want %+v", spec, got, faults, want)
		}
	}
}

func TestWhatAMeshAndAGroupBothRefuse(t *testing.T) {
	w := frontendtest.New(t, FrontEnd())
	for _, test := range []struct{ spec, reason, field string }{
		{"googleCloud: {projectID: p, subnetwork: s, zone: z, machineType: t}", "UnsupportedField", ".googleCloud"},
		{"cluster: {kubeconfig: {name: s, key: k}}", "UnsupportedField", ".cluster.kubeconfig"},
		{"configGroup: absent", "InvalidSpec", ".configGroup"},
		{"config: {logLevel: loud}", "InvalidSpec", ".config.logLevel"},
		{"config: {services: {metrics: {path: m}}}", "InvalidSpec", ".config.services.metrics.path"},
		{"config: {services: {metrics: {listenAddress: ':8443'}}}", "InvalidSpec", ": Invalid value: grpcPort"},
		{"config: {services: {meshDNS: {listenUDP: 'host:53'}}}", "InvalidSpec", ".config.services.meshDNS.listenUDP"},
		{"cluster: {service: {externalURL: gateway.example}}", "InvalidSpec", ".cluster.service.externalURL"},
	} {
		w.Apply(meshWith("", ownCA+"bootstrap: {"+test.spec+"}"), groupWith("default", test.spec))
		w.ExpectFault("Mesh/m", test.reason, "spec.bootstrap"+test.field)
		w.ExpectFault("NodeGroup/g", test.reason, "spec"+test.field)
	}
}

func TestMeshesThatAreRefused(t *testing.T) {
	for field, manifest := range map[string]string{
		"spec.issuer:":               meshWith("", ""),
		"spec.issuer.issuerRef.kind": meshWith("", "issuer: {issuerRef: {name: ca}}"),
		"spec.ipv4":                  meshWith("", ownCA+"ipv4: 10.0.0.0/31"),
		"pennant.dev/trust-domain":   meshWith("annotations: {pennant.dev/trust-domain: a/b}", ownCA),
	} {
		frontendtest.New(t, FrontEnd(), manifest).ExpectFault("Mesh/m", "InvalidSpec", field)
	}
}

func TestAGroupOfAnotherNamespaceNeedsTheMeshsConsent(t *testing.T) {
	w := frontendtest.New(t, FrontEnd(), groupWith("guest", ""))
	w.ExpectFault("NodeGroup/g", "MeshNotFound")
	for namespaces, reason := range map[string]string{"": "NamespaceNotPermitted", "guests": "NamespaceNotPermitted", "other, guest": ""} {
		w.Apply(meshWith("annotations: {pennant.dev/nodegroup-namespaces: '"+namespaces+"'}", ownCA))
		w.ExpectFault("NodeGroup/g", reason)
	}
}

func TestOnlyWhatTheUserWroteIsUnsupported(t *testing.T) {
	const image = "image: 'ghcr.io/webmeshproj/node:latest', "
	for spec, want := range map[string]string{
		ownCA + "bootstrap: {cluster: {service: {}}, config: {voter: false, services: {metrics: {}, meshDNS: {}}}}": "",
		image + "issuer: {create: true, type: ClusterIssuer, issuerRef: {name: other, kind: Issuer}}":               "image issuer.issuerRef issuer.type",
		ownCA + "bootstrap: {" + image + "mesh: {name: other}, cluster: {pvcSpec: {}, service: {wireGuardPort: 51820}}}": `bootstrap.cluster.pvcSpec
			bootstrap.cluster.service.wireGuardPort bootstrap.image bootstrap.mesh`,
		ownCA + "configGroups: {p: {voter: true, services: {webRTC: {}, meshDNS: {listenTCP: ':53'}}}}": `configGroups[p].services.meshDNS.listenTCP
			configGroups[p].services.webRTC configGroups[p].voter`,
		ownCA + "bootstrap: {config: {services: {enableLeaderProxy: true, enableMeshAPI: true, enablePeerDiscoveryAPI: true, enableAdminAPI: true}}}": `
			bootstrap.config.services.enableAdminAPI bootstrap.config.services.enableLeaderProxy
			bootstrap.config.services.enableMeshAPI bootstrap.config.services.enablePeerDiscoveryAPI`,
	} {
		w, got := frontendtest.New(t, FrontEnd(), meshWith("", spec)), []string{}
		w.ExpectFault("Mesh/m", "")
		for _, u := range w.Verdicts["Mesh/m"].Unsupported {
			got = append(got, strings.TrimPrefix(u.Field, "spec."))
		}
		if slices.Sort(got); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s (-want +got)\n%s", spec, cmp.Diff(strings.Fields(want), got))
		}
	}
}
