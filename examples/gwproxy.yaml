# Serves shop.example.com on port 80, and sends /api to backends of its own.
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: gateways
---
apiVersion: epic.acnodal.io/v1
kind: GWProxy
metadata:
  name: gw
  labels:
    epic.acnodal.io/owning-lbservicegroup: gateways
spec:
  gateway:
    listeners:
    - name: http
      protocol: HTTP
      port: 80
---
apiVersion: epic.acnodal.io/v1
kind: GWRoute
metadata:
  name: shop
spec:
  http:
    parentRefs:
    - name: gw
    hostnames: [shop.example.com]
    rules:
    - backendRefs:
      - name: shop-web
    - matches:
      - path: {type: PathPrefix, value: /api}
      filters:
      - type: URLRewrite
        urlRewrite:
          path: {type: ReplacePrefixMatch, replacePrefixMatch: /}
      backendRefs:
      - name: shop-api
---
apiVersion: epic.acnodal.io/v1
kind: GWEndpointSlice
metadata:
  name: shop-web-1
spec:
  parentRef: {uid: shop-web} # the name by which routes know these backends
  addressType: IPv4
  ports:
  - port: 8080
  endpoints:
  - addresses: [10.0.1.5]
---
apiVersion: epic.acnodal.io/v1
kind: GWEndpointSlice
metadata:
  name: shop-api-1
spec:
  parentRef: {uid: shop-api}
  addressType: IPv4
  ports:
  - port: 9090
  endpoints:
  - addresses: [10.0.2.7]
