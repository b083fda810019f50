# A Contour to serve the example, and a host with TLS, which has a filter chain of its own.
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata: {name: edge}
spec: {}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: secure}
spec:
  tls: [{hosts: [secure.example.com], secretName: site-tls}]
  rules:
  - host: secure.example.com
    http:
      paths:
      - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
