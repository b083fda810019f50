# What `make dev` runs: TCP and UDP, balanced over two backends on this machine.
# They are RemoteEndpoints because an IPv4 EndpointSlice cannot hold a loopback
# address. To run it by hand:
#
#   go run ./examples/echo -name one -http 127.0.0.1:8081 -udp 127.0.0.1:8081
#   go run ./examples/echo -name two -http 127.0.0.1:8082 -udp 127.0.0.1:8082
#   pennant dev -f examples/local.yaml
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: local
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata:
  name: echo
  labels:
    epic.acnodal.io/owning-lbservicegroup: local
spec:
  public-ports:
  - {port: 80, protocol: TCP}
  - {port: 7, protocol: UDP}
  upstream-clusters: [this-machine]
---
apiVersion: epic.acnodal.io/v1
kind: RemoteEndpoint
metadata:
  name: one-http
  labels:
    epic.acnodal.io/owning-loadbalancer: echo
spec:
  cluster: this-machine
  address: 127.0.0.1
  port: {port: 8081, protocol: TCP}
---
apiVersion: epic.acnodal.io/v1
kind: RemoteEndpoint
metadata:
  name: two-http
  labels:
    epic.acnodal.io/owning-loadbalancer: echo
spec:
  cluster: this-machine
  address: 127.0.0.1
  port: {port: 8082, protocol: TCP}
---
apiVersion: epic.acnodal.io/v1
kind: RemoteEndpoint
metadata:
  name: one-udp
  labels:
    epic.acnodal.io/owning-loadbalancer: echo
spec:
  cluster: this-machine
  address: 127.0.0.1
  port: {port: 8081, protocol: UDP}
---
apiVersion: epic.acnodal.io/v1
kind: RemoteEndpoint
metadata:
  name: two-udp
  labels:
    epic.acnodal.io/owning-loadbalancer: echo
spec:
  cluster: this-machine
  address: 127.0.0.1
  port: {port: 8082, protocol: UDP}
