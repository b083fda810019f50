# A Gateway that sends the requests for web.example.com to port 80 of the Service "web".
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata:
  name: edge
spec:
  gatewayControllerName: pennant.dev/gateway
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: pennant
spec:
  controllerName: pennant.dev/gateway
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: public
spec:
  gatewayClassName: pennant
  listeners:
  - {name: http, protocol: HTTP, port: 80}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
spec:
  parentRefs: [{name: public}]
  hostnames: [web.example.com]
  rules:
  - backendRefs: [{name: web, port: 80}]
