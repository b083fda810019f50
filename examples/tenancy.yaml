# The Envoy image of every group that names none.
apiVersion: epic.acnodal.io/v1
kind: EPIC
metadata:
  name: epic
  namespace: epic
spec:
  envoy-image: registry.example/envoy:v1.40.0
---
# The namespace epic-acme may have two GWProxies.
apiVersion: epic.acnodal.io/v1
kind: Account
metadata:
  name: acme
  namespace: epic-acme
spec:
  proxyLimit: 2
