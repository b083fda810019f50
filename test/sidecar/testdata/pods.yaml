apiVersion: apps/v1
kind: Deployment
metadata: {namespace: shop, name: server}
spec:
  replicas: 2
  selector:
    matchLabels: {app: server}
  template:
    metadata:
      labels: {app: server, patchy: "true"}
      annotations: {sidecar.istio.io/inject: "true"}
    spec:
      serviceAccountName: server
      containers:
      - name: app
        image: localhost/workload:test
        ports: [{name: patchy, containerPort: 8080}]
        # No proxy can repeat a POST that was written to a connection just as the application closed it.
        lifecycle: {preStop: {sleep: {seconds: 2}}}
        readinessProbe: {httpGet: {port: 8080, path: /health}, periodSeconds: 1, timeoutSeconds: 5}
---
# It shares the servers' account. Each container has one kind of probe, and the first answers them all.
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: sibling
  labels: {app: sibling, patchy: "true", sidecar.istio.io/inject: "true"}
spec:
  serviceAccountName: server
  containers:
  - name: http
    image: localhost/workload:test
    ports: [{name: web, containerPort: 8080}, {name: patchy, containerPort: 8081}] # nothing listens on the second
    readinessProbe: {httpGet: {port: web, path: /health}, periodSeconds: 1, timeoutSeconds: 5}
  - name: tcp
    image: localhost/app:test
    readinessProbe: {tcpSocket: {port: 7002}, periodSeconds: 1, timeoutSeconds: 5}
  - name: grpc
    image: localhost/app:test
    readinessProbe: {grpc: {port: 9000, service: probed}, periodSeconds: 1, timeoutSeconds: 5}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: client
  labels: {sidecar.istio.io/inject: "true"}
spec:
  serviceAccountName: client
  containers: [{name: app, image: "localhost/workload:test"}]
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: proxyless
  annotations: {sidecar.istio.io/inject: "true", inject.istio.io/templates: grpc-agent}
spec:
  serviceAccountName: client
  containers: [{name: app, image: "localhost/workload:test"}]
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: bare
  labels: {app: bare}
spec:
  serviceAccountName: client
  containers: [{name: app, image: "localhost/workload:test"}]
---
apiVersion: v1
kind: Pod
metadata:
  namespace: guest
  name: visitor
  labels: {sidecar.istio.io/inject: "true"}
spec:
  serviceAccountName: client
  containers: [{name: app, image: "localhost/workload:test"}]
---
apiVersion: v1
kind: Pod
metadata:
  namespace: outside
  name: stranger
  labels: {app: stranger, sidecar.istio.io/inject: "true"}
spec:
  serviceAccountName: client
  containers: [{name: app, image: "localhost/workload:test"}]
