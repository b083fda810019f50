# Sends web.example.com to the Service "web", and leaves /admin to another HTTPProxy.
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata:
  name: front
spec: {}
---
apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata:
  name: web
spec:
  virtualhost:
    fqdn: web.example.com
  routes:
  - services: [{name: web, port: 80}]
  includes:
  - name: admin
    conditions: [{prefix: /admin}]
---
apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata:
  name: admin
spec:
  routes:
  - services: [{name: web, port: 80}]
    ipAllowPolicy: [{source: Remote, cidr: 192.0.2.0/24}]
