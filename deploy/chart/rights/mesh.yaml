---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: mesh
rules:
- apiGroups:
  - ""
  resourceNames:
  - kube-system
  resources:
  - namespaces
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - nodes
  verbs:
  - list
  - watch
- apiGroups:
  - cert-manager.io
  resources:
  - certificaterequests
  verbs:
  - create
  - delete
  - list
  - watch
- apiGroups:
  - mesh.webmesh.io
  resources:
  - meshes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - mesh.webmesh.io
  resources:
  - meshes/status
  - nodegroups/status
  verbs:
  - patch
- apiGroups:
  - mesh.webmesh.io
  resources:
  - nodegroups
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - mesh.webmesh.io
  resources:
  - nodegroups/finalizers
  verbs:
  - update
- apiGroups:
  - networking.k8s.io
  resources:
  - servicecidrs
  verbs:
  - list
