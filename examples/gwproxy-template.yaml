# A group whose GWProxies route by host and path, and name themselves in each
# response. A template serves only what it prints: this one leaves out methods,
# headers, query parameters and filters.
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: paths
spec:
  envoy-template:
    resources:
    - type: cluster
      value:
        name: "{{.ClusterName}}"
        type: EDS
        eds_cluster_config: {eds_config: {ads: {}}}
    - type: listener
      value: |
        name: {{.PortName}}
        address:
          socket_address: {address: 0.0.0.0, port_value: {{.Port}} }
        filter_chains:
        - filters:
          - name: http
            typed_config:
              "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
              stat_prefix: {{.ServiceName}}
              server_name: {{.PureLBServiceName}}
              strip_any_host_port: true
              http_filters:
              - name: envoy.filters.http.router
              route_config:
                virtual_hosts:
                {{- range HTTPRoutes .Routes}}
                - name: {{index .Hostnames 0}}
                  domains: [ {{index .Hostnames 0}} ]
                  routes:
                  {{- range .Rules}}
                  - match:
                      {{- with (index .Matches 0).Path}}
                      {{- if PathTypeExact .Type}}
                      path: {{.Value}}
                      {{- else if PathTypePathPrefix .Type}}
                      prefix: {{.Value}}
                      {{- else}}
                      safe_regex: {regex: {{.Value}} }
                      {{- end}}
                      {{- end}}
                    route:
                      weighted_clusters:
                        clusters:
                        {{- range .BackendRefs}}
                        - {name: {{.Name}}, weight: {{.Weight}} }
                        {{- end}}
                  {{- end}}
                {{- end}}
---
apiVersion: epic.acnodal.io/v1
kind: GWProxy
metadata:
  name: docs
  labels:
    epic.acnodal.io/owning-lbservicegroup: paths
spec:
  display-name: docs-gateway
  gateway:
    listeners:
    - {name: web, port: 8080, protocol: HTTP}
---
apiVersion: epic.acnodal.io/v1
kind: GWRoute
metadata:
  name: manual
spec:
  http:
    parentRefs: [{name: docs}]
    rules:
    - matches: [{path: {value: /manual}}]
      backendRefs: [{name: manual}]
---
apiVersion: epic.acnodal.io/v1
kind: GWEndpointSlice
metadata:
  name: manual
spec:
  parentRef: {uid: manual}
  addressType: IPv4
  ports: [{port: 9001}]
  endpoints: [{addresses: [127.0.0.1]}]
