# A service mesh with one member. Pods of shop that have the label
# sidecar.istio.io/inject: "true" get a sidecar.
apiVersion: v1
kind: Namespace
metadata:
  name: mesh-system
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: maistra.io/v1
kind: ServiceMeshControlPlane
metadata:
  name: basic
  namespace: mesh-system
spec: {}
---
apiVersion: maistra.io/v1
kind: ServiceMeshMemberRoll
metadata:
  name: default
  namespace: mesh-system
spec:
  members: [shop]
