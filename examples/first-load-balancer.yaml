# Balances TCP port 80 over the endpoints of the Service "web".
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: public
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata:
  name: web
  labels:
    epic.acnodal.io/owning-lbservicegroup: public
spec:
  public-ports:
  - port: 80
  upstream-services: [web]
