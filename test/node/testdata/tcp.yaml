apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: plain, namespace: shop}
spec: {}
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata:
  name: tcp
  namespace: shop
  labels: {epic.acnodal.io/owning-lbservicegroup: plain}
spec:
  public-ports: [{port: 80}]
  upstream-services: [backend]
