apiVersion: v1
kind: Service
metadata: {namespace: shop, name: server}
spec:
  selector: {app: server}
  ports:
  - {name: http, port: 80, targetPort: 8080}
  - {name: lines, port: 7000}
  - {name: greeting, port: 7001}
  - {name: uncaptured, port: 7003}
  - {name: grpc, port: 9000}
---
apiVersion: v1
kind: Service
metadata: {namespace: shop, name: headless}
spec:
  clusterIP: None
  selector: {app: server}
  ports: [{name: lines, port: 7000}]
---
apiVersion: v1
kind: Service
metadata: {namespace: shop, name: sibling}
spec:
  selector: {app: sibling}
  ports: [{name: http, port: 80, targetPort: 8080}, {name: lines, port: 7000}]
---
apiVersion: v1
kind: Service
metadata: {namespace: shop, name: patchy}
spec:
  selector: {patchy: "true"}
  ports: [{name: http, port: 80, targetPort: patchy}, {name: lines, port: 7000}]
---
apiVersion: v1
kind: Service
metadata: {namespace: shop, name: bare}
spec:
  selector: {app: bare}
  ports: [{name: http, port: 80, targetPort: 8080}]
---
apiVersion: v1
kind: Service
metadata: {namespace: outside, name: stranger}
spec:
  selector: {app: stranger}
  ports: [{name: http, port: 80, targetPort: 8080}, {name: lines, port: 7000}, {name: uncaptured, port: 7004}]
---
apiVersion: v1
kind: Service
metadata: {namespace: outside, name: uncaptured}
spec:
  clusterIP: 10.96.0.77
  selector: {app: stranger}
  ports: [{name: lines, port: 7000}]
---
# This comes first, so a gateway that serves the next has seen it.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: outside, name: stranger}
spec:
  ingressClassName: istio
  rules:
  - host: stranger.example.com
    http:
      paths: [{path: /, pathType: Prefix, backend: {service: {name: stranger, port: {name: http}}}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: shop, name: server}
spec:
  ingressClassName: istio
  rules:
  - host: shop.example.com
    http:
      paths: [{path: /, pathType: Prefix, backend: {service: {name: server, port: {name: http}}}}]
