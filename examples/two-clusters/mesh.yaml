# Meshes of the same name and namespace trust each other. Peers come in by the LoadBalancer Service.
apiVersion: mesh.webmesh.io/v1
kind: Mesh
metadata:
  name: main
  namespace: pennant-system
spec:
  issuer:
    create: true
  bootstrap:
    cluster:
      service:
        type: LoadBalancer
