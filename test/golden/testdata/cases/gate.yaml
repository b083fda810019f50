# A root with a gate, which is part of its filter chain, and an object that it includes.
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata: {name: edge}
spec: {}
---
apiVersion: projectcontour.io/v1alpha1
kind: ExtensionService
metadata: {name: auth}
spec:
  protocol: h2c
  services: [{name: web, port: 80}]
---
apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {name: site}
spec:
  virtualhost:
    fqdn: secure.example.com
    tls: {secretName: site-tls}
    authorization:
      extensionRef: {name: auth}
  includes:
  - name: team
    conditions: [{prefix: /team}]
---
apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {name: team}
spec:
  routes:
  - services: [{name: web, port: 80}]
    loadBalancerPolicy: {strategy: Random}
    pathRewritePolicy:
      replacePrefix: [{replacement: /}]
