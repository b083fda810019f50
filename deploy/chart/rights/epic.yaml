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
  - accounts
  - epics
  - gwendpointslices
  - gwproxies
  - gwroutes
  - lbservicegroups
  - loadbalancers
  - remoteendpoints
  - serviceprefixes
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - epic.acnodal.io
  resources:
  - accounts/status
  - epics/status
  - gwendpointslices/status
  - gwproxies/status
  - gwroutes/status
  - lbservicegroups/status
  - loadbalancers/status
  - remoteendpoints/status
  - serviceprefixes/status
  verbs:
  - patch
- apiGroups:
  - epic.acnodal.io
  resources:
  - gwproxies/finalizers
  - loadbalancers/finalizers
  verbs:
  - update
- apiGroups:
  - externaldns.k8s.io
  resources:
  - dnsendpoints
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
