# Gives each member of the group "shop" an address from a pool, and a DNS name.
apiVersion: epic.acnodal.io/v1
kind: ServicePrefix
metadata:
  name: public
  namespace: epic
spec:
  public-pool:
    pool: 192.0.2.10-192.0.2.19
---
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: shop
  labels:
    epic.acnodal.io/owning-serviceprefix: public
spec:
  endpoint-template:
    dnsName: "{{.LBName}}.shop.example"
    recordTTL: 60
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata:
  name: www
  labels:
    epic.acnodal.io/owning-lbservicegroup: shop
spec:
  public-ports:
  - port: 80
  upstream-services: [web]
