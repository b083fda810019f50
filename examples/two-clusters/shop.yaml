# A Service that both clusters run and share.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  labels:
    pennant.dev/global: "true"
  annotations:
    pennant.dev/allow: shop # who may call it through a Mesh
spec:
  selector: {app: web}
  ports:
  - {name: http, port: 80, targetPort: 9376}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: registry.k8s.io/e2e-test-images/agnhost:2.53
        args: [serve-hostname]
