---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster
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
  - clusterregistry.k8s.cisco.com
  resources:
  - clusters
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - clusterregistry.k8s.cisco.com
  resources:
  - clusters/status
  verbs:
  - patch
