{{- /* The account as which peers read this cluster. It can read no Secret. */ -}}
{{- if index (include "pennant.frontEnds" . | fromYaml) "cluster" }}
{{- $name := printf "pennant:%s:reader" .Release.Namespace }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pennant-reader
  namespace: {{ toJson .Release.Namespace }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
rules:
- {apiGroups: [""], resources: [namespaces], resourceNames: [kube-system], verbs: [get]}
- {apiGroups: [""], resources: [nodes, services], verbs: [list, watch]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
- {apiGroups: [clusterregistry.k8s.cisco.com], resources: [clusters], verbs: [list]}
- {apiGroups: [mesh.webmesh.io], resources: [meshes], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $name }}
subjects:
- kind: ServiceAccount
  name: pennant-reader
  namespace: {{ toJson .Release.Namespace }}
{{- end }}
