# Proxies TCP port 8080 to the endpoints of the Service "web".
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata:
  name: gateway
spec:
  nodeID: gateway
  resources:
  - type: listener
    value:
      name: web
      address:
        socket_address: {address: 0.0.0.0, port_value: 8080}
      filter_chains:
      - filters:
        - name: tcp
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy
            stat_prefix: web
            cluster: web
  - type: cluster
    value:
      name: web
      type: EDS
      eds_cluster_config: {eds_config: {ads: {}}}
  - type: endpoint
    generateFromEndpointSlices:
      selector:
        matchLabels: {kubernetes.io/service-name: web}
      clusterName: web
      targetPort: http
