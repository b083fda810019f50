# A group whose members terminate TLS and proxy HTTP. The member below expects
# the Service "web", and a certificate:
#
#   kubectl create secret tls site-tls --cert tls.crt --key tls.key
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: https
spec:
  envoy-template:
    resources:
    - type: secret
      generateFromTlsSecret: site-tls
    - type: cluster
      value:
        name: "{{.ClusterName}}"
        type: EDS
        eds_cluster_config: {eds_config: {ads: {}}}
    - type: listener
      value:
        name: "{{.PortName}}"
        address:
          socket_address: {address: 0.0.0.0, port_value: "{{.Port}}"}
        filter_chains:
        - transport_socket:
            name: tls
            typed_config:
              "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.DownstreamTlsContext
              common_tls_context:
                alpn_protocols: [h2, http/1.1]
                tls_certificate_sds_secret_configs:
                - {name: site-tls, sds_config: {ads: {}}}
          filters:
          - name: http
            typed_config:
              "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
              stat_prefix: "{{.ServiceName}}"
              use_remote_address: true
              http_filters:
              - name: envoy.filters.http.router
                typed_config:
                  "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
              route_config:
                response_headers_to_add:
                - header: {key: x-load-balancer, value: "{{.ServiceNamespace}}/{{.ServiceName}}"}
                virtual_hosts:
                - name: all
                  domains: ["*"]
                  routes:
                  - match: {prefix: /}
                    route: {cluster: "{{index .Clusters 0}}"}
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata:
  name: site
  labels:
    epic.acnodal.io/owning-lbservicegroup: https
spec:
  public-ports:
  - {port: 443, targetPort: 80}
  upstream-services: [web]
