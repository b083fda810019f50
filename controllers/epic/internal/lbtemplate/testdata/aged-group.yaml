# A group as it would have been written for EPIC and an Envoy of 2021: HTTP on
# port 80, a TCP proxy on other TCP ports, and a UDP proxy.
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: aged
spec:
  can-be-shared: yes
  envoy-template:
    envoyAPI: v3
    nodeID: SET_BY_EPIC
    serialization: yaml
    envoyResources:
      clusters:
      - name: SET_BY_EPIC
        value: |
          name: {{.ClusterName}}
          type: EDS
          connect_timeout: 1s
          respect_dns_ttl: no
          eds_cluster_config:
            eds_config:
              api_config_source:
                api_type: GRPC
                grpc_services:
                - envoy_grpc: {cluster_name: eds-server}
                transport_api_version: V3
              resource_api_version: V3
          health_checks:   # none yet
      endpoints:
      - name: SET_BY_EPIC
        value: |
          cluster_name: {{.ClusterName}}
          endpoints:
          - lb_endpoints:
            {{- range .Endpoints}}
            - endpoint:
                address:
                  socket_address:
                    address: {{.Spec.Address}}
                    port_value: {{.Spec.Port.Port}}
                    protocol: {{ToUpper .Spec.Port.Protocol}}
            {{- end}}
      listeners:
      - name: SET_BY_EPIC
        value: |
          name: {{.PortName}}
          address:
            socket_address:
              address: 0.0.0.0
              ipv4_compat: no
              port_value: {{.Port}}
              protocol: {{.Protocol | ToUpper}}

          {{- if eq (ToUpper .Protocol) "UDP"}}
          reuse_port: yes
          listener_filters:
          - name: envoy.filters.udp_listener.udp_proxy
            typed_config:
              "@type": type.googleapis.com/envoy.extensions.filters.udp.udp_proxy.v3.UdpProxyConfig
              stat_prefix: {{.ServiceName}}
              cluster: {{index .Clusters 0}}

          {{- else if eq .Port 80}}
          filter_chains:
          - filters:
            - name: envoy.http_connection_manager
              typed_config:
                "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                stat_prefix: {{.ServiceName}}
                use_remote_address: yes
                route_config:
                  virtual_hosts:
                  # Routes of a GWProxy that shares this template.
                  {{- range .Routes | HTTPRoutes}}
                  - name: {{index (.Hostnames | HostnameOrDefault) 0}}
                    routes:
                    {{- range .Rules}}
                    {{- if not (RuleRedirect .)}}
                    - route: {weighted_clusters: {total_weight: {{.BackendRefs | RefWeightsTotal}}}}
                    {{- end}}
                    {{- end}}
                  {{- end}}
                  - name: all
                    domains: ["*"]
                    response_headers_to_add:
                    - header:
                        key: x-load-balancer
                        value: {{.ServiceNamespace}}/{{.ServiceName}} {{.PureLBServiceName}}
                      append: no
                    routes:
                    - match:
                        safe_regex: {google_re2: {}, regex: "/.*"}
                      route:
                        weighted_clusters:
                          total_weight: {{.TotalWeight}}
                          clusters:
                          {{- range .Clusters}}
                          - name: {{.}}
                            weight: {{$.ClusterWeight}}
                          {{- end}}
                http_filters:
                - name: envoy.filters.http.router

          {{- else}}
          filter_chains:
          - filters:
            - name: envoy.tcp_proxy
              typed_config:
                "@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy
                stat_prefix: {{.ServiceName}}
                cluster_not_found_response_code: SERVICE_UNAVAILABLE
                weighted_clusters:
                  clusters:
                  {{- range .Clusters}}
                  - name: {{.}}
                    weight: {{$.ClusterWeight}}
                  {{- end}}
          {{- end}}
