apiVersion: v1
kind: ConfigMap
metadata: {namespace: pennant-system, name: smcp-templates}
data:
  first: "spec: {istio: {global: {proxy: {concurrency: 3, logLevel: info, accessLogFormat: first}}}}"
  second: "spec: {istio: {global: {proxy: {concurrency: 4, logLevel: error}}}}"
  hen: "spec: {profiles: [egg]}"
  egg: "spec: {profiles: [hen]}"
---
apiVersion: maistra.io/v1
kind: ServiceMeshControlPlane
metadata: {namespace: trial, name: trial}
spec:
  profiles: [first, second]
  istio:
    global: {proxy: {concurrency: 5}}
    kiali: {enabled: true}
---
# The user tenant runs this namespace, and no other.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {namespace: trial, name: tenant}
rules:
- {apiGroups: [maistra.io], resources: [servicemeshmemberrolls, servicemeshmembers], verbs: [create]}
- {apiGroups: [""], resources: [pods], verbs: [update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {namespace: trial, name: tenant}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tenant}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: tenant}]
