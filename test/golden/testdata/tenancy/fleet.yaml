# A GWProxy of the example's Account.
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: gateways, namespace: epic-acme}
---
apiVersion: epic.acnodal.io/v1
kind: GWProxy
metadata: {name: gw, namespace: epic-acme, labels: {epic.acnodal.io/owning-lbservicegroup: gateways}}
spec:
  gateway:
    listeners: [{name: http, protocol: HTTP, port: 80}]
