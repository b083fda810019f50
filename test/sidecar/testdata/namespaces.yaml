# Beside the example's: a second member, one that is none, and one for another control plane.
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Namespace, metadata: {name: guest}}
- {apiVersion: v1, kind: Namespace, metadata: {name: outside}}
- {apiVersion: v1, kind: Namespace, metadata: {name: trial}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: client}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: server}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: guest, name: client}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: outside, name: client}}
