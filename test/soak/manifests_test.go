//go:build e2e

package soak_test

import "fmt"

const (
	namespace = "default"
	// The namespaces of the Contour that stays, and of those that come and go.
	standingSite, passingSite = "standing", "passing"

	// Envoy rejects a script that does not parse, which Pennant cannot know.
	soundScript, brokenScript = "function envoy_on_request() end", "oops("
)

const pool = `
apiVersion: v1
kind: Namespace
metadata: {name: epic}
---
apiVersion: epic.acnodal.io/v1
kind: ServicePrefix
metadata: {name: public, namespace: epic}
spec: {public-pool: {pool: 192.0.2.10-192.0.2.200}}`

func group(name, labels, spec string) string {
	return fmt.Sprintf(`
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: %s, labels: {%s}}
spec: {%s}`, name, labels, spec)
}

func loadBalancer(name, group string, port int) string {
	return fmt.Sprintf(`
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: %s}}
spec: {upstream-clusters: [app], public-ports: [{port: %d}]}`, name, group, port)
}

func gwProxy(name, group string, port int) string {
	return fmt.Sprintf(`
apiVersion: epic.acnodal.io/v1
kind: GWProxy
metadata: {name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: %s}}
spec: {gateway: {listeners: [{name: http, protocol: HTTP, port: %d}]}}`, name, group, port)
}

func contour(name, site string, http, https int) string {
	return fmt.Sprintf(`
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata: {name: %[1]s}
spec:
  namespace: {name: %[2]s}
  ingressClassName: %[2]s
  networkPublishing:
    envoy:
      type: ClusterIPService
      containerPorts: [{name: http, portNumber: %[3]d}, {name: https, portNumber: %[4]d}]`, name, site, http, https)
}

// listener runs a script, proxies HTTP to a cluster, and names its edition in a response header.
func listener(port int, cluster, edition, script string) string {
	return fmt.Sprintf("{type: listener, value: %q}", fmt.Sprintf(`
name: http
address:
  socket_address: {address: 127.0.0.1, port_value: %d}
filter_chains:
- filters:
  - name: http
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: http
      route_config:
        response_headers_to_add: [{header: {key: x-edition, value: %s}}]
        virtual_hosts: [{name: all, domains: ["*"], routes: [{match: {prefix: /}, route: {cluster: %q}}]}]
      http_filters:
      - name: lua
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.http.lua.v3.Lua
          default_source_code: {inline_string: %q}
      - name: router
        typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}`, port, edition, cluster, script))
}

func cluster(name string) string {
	return fmt.Sprintf("{type: cluster, value: {name: %q, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}}}", name)
}

func templatedGroup(name string, port int, edition, script string) string {
	return group(name, "", fmt.Sprintf("envoy-template: {resources: [%s, %s]}", listener(port, "{{index .Clusters 0}}", edition, script), cluster("{{.ClusterName}}")))
}

// envoyConfig proxies to the Service app, and holds the TLS Secret of its own name.
func envoyConfig(name string, port int, edition, script string) string {
	return fmt.Sprintf(`
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: %[1]s}
spec:
  nodeID: %[1]s
  resources: [%[2]s, %[3]s, {type: secret, generateFromTlsSecret: %[1]s},
    {type: endpoint, generateFromEndpointSlices: {selector: {matchLabels: {kubernetes.io/service-name: app}}, clusterName: app, targetPort: http}}]`,
		name, listener(port, "app", edition, script), cluster("app"))
}

func envoyDeployment(name string) string {
	return fmt.Sprintf(`
apiVersion: operator.marin3r.3scale.net/v1alpha1
kind: EnvoyDeployment
metadata: {name: %[1]s}
spec: {envoyConfigRef: %[1]s}`, name)
}

func tlsSecret(name string, chain, key []byte) string {
	return fmt.Sprintf(`
apiVersion: v1
kind: Secret
metadata: {name: %s}
type: kubernetes.io/tls
stringData: {tls.crt: %q, tls.key: %q}`, name, chain, key)
}

// service has one endpoint. The API server admits a loopback address only in a slice of type FQDN.
func service(name string, port uint16) string {
	return fmt.Sprintf(`
apiVersion: v1
kind: Service
metadata: {name: %[1]s}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: %[1]s, labels: {kubernetes.io/service-name: %[1]s}}
addressType: FQDN
ports: [{name: http, port: %[2]d}]
endpoints: [{addresses: [127.0.0.1]}]`, name, port)
}

func remoteEndpoint(name, member string, port uint16) string {
	return fmt.Sprintf(`
apiVersion: epic.acnodal.io/v1
kind: RemoteEndpoint
metadata: {name: %s, labels: {epic.acnodal.io/owning-loadbalancer: %s}}
spec: {cluster: app, address: 127.0.0.1, port: {port: %d, protocol: TCP}}`, name, member, port)
}

// ingress routes the host NAME.example, with the Secret and to the Service of its own name.
func ingress(name string) string {
	return fmt.Sprintf(`
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: %[1]s}
spec:
  ingressClassName: %[2]s
  tls: [{hosts: [%[1]s.example], secretName: %[1]s}]
  rules:
  - host: %[1]s.example
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: %[1]s, port: {number: 80}}}}]}`, name, standingSite)
}

// gwRoute routes the host NAME.example to a backend of its own.
func gwRoute(name, proxy string, port uint16) string {
	return fmt.Sprintf(`
apiVersion: epic.acnodal.io/v1
kind: GWEndpointSlice
metadata: {name: %[1]s}
spec: {parentRef: {uid: %[1]s}, addressType: IPv4, ports: [{port: %[3]d}], endpoints: [{addresses: [127.0.0.1]}]}
---
apiVersion: epic.acnodal.io/v1
kind: GWRoute
metadata: {name: %[1]s}
spec: {http: {parentRefs: [{name: %[2]s}], hostnames: [%[1]s.example], rules: [{backendRefs: [{name: %[1]s}]}]}}`, name, proxy, port)
}
