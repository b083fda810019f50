# Two Envoys that proxy HTTP to the Service "web", behind a Service of your own.
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata:
  name: front
spec:
  nodeID: front
  resources:
  - type: endpoint
    generateFromEndpointSlices:
      selector:
        matchLabels: {kubernetes.io/service-name: web}
      clusterName: web
      targetPort: http
  - type: cluster
    value:
      name: web
      type: EDS
      eds_cluster_config: {eds_config: {ads: {}}}
  - type: listener
    value:
      name: http
      address:
        socket_address: {address: 0.0.0.0, port_value: 8080}
      filter_chains:
      - filters:
        - name: http
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
            stat_prefix: front
            http_filters:
            - name: router
              typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}
            route_config:
              virtual_hosts:
              - name: all
                domains: ["*"]
                routes:
                - {match: {prefix: /}, route: {cluster: web}}
---
apiVersion: operator.marin3r.3scale.net/v1alpha1
kind: EnvoyDeployment
metadata:
  name: front
spec:
  envoyConfigRef: front
  ports:
  - {name: http, port: 8080}
  replicas: {static: 2}
  podDisruptionBudget: {maxUnavailable: 1}
  extraArgs: [--log-level, warning]
  readinessProbe: {initialDelaySeconds: 0, timeoutSeconds: 2, periodSeconds: 2, successThreshold: 1, failureThreshold: 5}
---
apiVersion: v1
kind: Service
metadata:
  name: front
spec:
  selector:
    app.kubernetes.io/component: envoy-deployment
    app.kubernetes.io/instance: front
  ports:
  - {port: 80, targetPort: http}
