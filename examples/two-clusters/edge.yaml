# The way in. Nothing here knows of the other cluster.
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata:
  name: edge
  namespace: shop
spec: {}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
spec:
  rules:
  - host: web.example.com
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service: {name: web, port: {number: 80}}
