# Small Envoys that stop at once, since dozens come and go on one node.
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata: {name: conformance, namespace: default}
spec:
  gatewayControllerName: pennant.dev/gateway
  replicas: 1
  envoy: {workloadType: Deployment, replicas: 1}
  networkPublishing:
    envoy: {type: ClusterIPService}
  proxies:
    workers: 1
    resources:
      requests: {cpu: 10m, memory: 32Mi}
    drain: {delaySeconds: 0, timeoutSeconds: 1}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: pennant}
spec: {controllerName: pennant.dev/gateway}
