{{- $frontEnds := include "pennant.frontEnds" . | fromYaml }}
{{- /* The namespace is part of the name, so that two installations can stand side by side. */}}
{{- $name := printf "pennant:%s" .Release.Namespace }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pennant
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
{{ (.Files.Get "rights/shared.yaml" | fromYaml).rules | toYaml }}
{{- range $frontEnd, $_ := $frontEnds }}
{{ ($.Files.Get (printf "rights/%s.yaml" $frontEnd) | fromYaml).rules | toYaml }}
{{- end }}
{{- if index $frontEnds "maistra" }}
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  resourceNames: [pennant.{{ .Release.Namespace }}]
  verbs: [list, watch, patch]
{{- end }}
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
  name: pennant
  namespace: {{ toJson .Release.Namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pennant
  namespace: {{ toJson .Release.Namespace }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create] # which cannot be limited by name
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [pennant]
  verbs: [get, update]
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [pennant-ca]
  verbs: [update]
{{- if index $frontEnds "cluster" }}
- apiGroups: [""]
  resources: [serviceaccounts]
  resourceNames: [pennant-reader]
  verbs: [get]
- apiGroups: [""]
  resources: [serviceaccounts/token]
  resourceNames: [pennant-reader]
  verbs: [create]
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pennant
  namespace: {{ toJson .Release.Namespace }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: pennant
subjects:
- kind: ServiceAccount
  name: pennant
  namespace: {{ toJson .Release.Namespace }}
