apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: templated}
spec:
  envoy-replica-count: 2
  proxies:
    resources: {limits: {memory: 256Mi}}
  envoy-template:
    envoyResources:
      clusters:
      - value: |
          name: {{.ClusterName}}
          type: EDS
          eds_cluster_config: {eds_config: {ads: {}}}
      listeners:
      - value: |
          name: {{.PortName}}
          address:
            socket_address: {address: 0.0.0.0, port_value: {{.Port}}}
          filter_chains:
          - filters:
            - name: http
              typed_config:
                "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                stat_prefix: web
                http_filters: [{name: envoy.filters.http.router}]
                route_config:
                  virtual_hosts:
                  - name: all
                    domains: ["*"]
                    routes:
                    - match: {prefix: /}
                      route:
                        cluster: {{index .Clusters 0}}
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata:
  name: http
  labels: {epic.acnodal.io/owning-lbservicegroup: templated}
spec:
  public-ports: [{port: 80}]
  upstream-services: [web]
