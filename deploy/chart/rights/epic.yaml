---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: epic
rules:
- apiGroups:
  - apps
  resources:
  - controllerrevisions
  verbs:
  - create
  - delete
  - list
  - watch
- apiGroups:
  - epic.acnodal.io
  resources:
  - lbservicegroups
  - loadbalancers
  - remoteendpoints
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - epic.acnodal.io
  resources:
  - lbservicegroups/status
  - loadbalancers/status
  - remoteendpoints/status
  verbs:
  - patch
- apiGroups:
  - epic.acnodal.io
  resources:
  - loadbalancers/finalizers
  verbs:
  - update
