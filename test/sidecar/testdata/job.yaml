apiVersion: v1
kind: ServiceAccount
metadata: {namespace: shop, name: job}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: job
  labels: {sidecar.istio.io/inject: "true"}
spec:
  serviceAccountName: job
  restartPolicy: Never
  initContainers: [{name: first, image: "localhost/app:test", args: [get, "http://server/"]}]
  containers: [{name: second, image: "localhost/app:test", args: [get, "http://server/"]}]
