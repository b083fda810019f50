# A group that sizes, places and drains its members' Envoy Pods, and a member
# that changes one of those settings. The member expects the Service "web".
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: production
spec:
  envoy-replica-count: 3
  proxies:
    workers: 2
    resources:
      requests: {cpu: 500m, memory: 256Mi}
      limits: {memory: 512Mi} # also caps Envoy's heap
    nodeSelector:
      kubernetes.io/os: linux
    tolerations:
    - {key: dedicated, value: edge, effect: NoSchedule}
    drain:
      delaySeconds: 20 # for the cloud's balancer to stop sending connections
      timeoutSeconds: 600 # for those that are open to end
    service:
      externalTrafficPolicy: Cluster
      loadBalancerSourceRanges: [192.0.2.0/24]
      annotations:
        external-dns.alpha.kubernetes.io/ttl: "60"
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata:
  name: shop
  labels:
    epic.acnodal.io/owning-lbservicegroup: production
spec:
  public-ports:
  - port: 80
  upstream-services: [web]
  proxies:
    workers: 4
