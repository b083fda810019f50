# A Mesh in place of the one that the leader would make, and two Pods as they are once injected.
apiVersion: mesh.webmesh.io/v1
kind: Mesh
metadata: {namespace: mesh-system, name: trust, uid: trust, annotations: {pennant.dev/standalone: "true"}}
spec: {issuer: {create: true}, defaultNetworkPolicy: accept}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: web, labels: {pennant.dev/injected: sidecar}}
spec: {containers: [{name: web, image: web}]}
status: {podIPs: [{ip: 10.0.1.1}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: caller, labels: {pennant.dev/injected: grpcclient}}
spec: {containers: [{name: caller, image: caller}]}
---
apiVersion: v1
kind: Service
metadata: {namespace: shop, name: web}
spec:
  clusterIPs: [10.96.0.10]
  ports: [{name: http, port: 80, targetPort: 8080}, {name: store, port: 6379}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: shop, name: web-1, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{name: http, port: 8080}, {name: store, port: 6379}]
endpoints: [{addresses: [10.0.1.1]}, {addresses: [10.0.1.2]}]
