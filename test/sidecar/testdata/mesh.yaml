apiVersion: mesh.webmesh.io/v1
kind: Mesh
metadata: {namespace: mesh-system, name: guarded}
spec:
  defaultNetworkPolicy: deny
  issuer: {create: true}
