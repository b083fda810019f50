---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: maistra
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - list
  - patch
  - watch
- apiGroups:
  - authentication.k8s.io
  resources:
  - tokenreviews
  verbs:
  - create
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - maistra.io
  resources:
  - servicemeshcontrolplanes
  verbs:
  - get
  - list
  - patch
  - use
  - watch
- apiGroups:
  - maistra.io
  resources:
  - servicemeshcontrolplanes/status
  - servicemeshmemberrolls/status
  - servicemeshmembers/status
  verbs:
  - patch
- apiGroups:
  - maistra.io
  resources:
  - servicemeshmemberrolls
  verbs:
  - create
  - get
  - list
  - patch
  - watch
- apiGroups:
  - maistra.io
  resources:
  - servicemeshmembers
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
  - meshes
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - networking.k8s.io
  resources:
  - networkpolicies
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - operator.projectcontour.io
  resources:
  - contours
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
