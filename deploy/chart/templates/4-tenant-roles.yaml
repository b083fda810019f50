{{- /* Kubernetes adds view to edit, and edit to admin. */ -}}
{{- range $name, $frontEnd := include "pennant.frontEnds" . | fromYaml }}
{{- if $frontEnd.tenantKinds }}
{{- range $role := list "view" "edit" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pennant:{{ $.Release.Namespace }}:{{ $name }}-{{ $role }}
  labels:
    {{- include "pennant.labels" $ | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
{{- range $group, $resources := $frontEnd.tenantKinds }}
- apiGroups: [{{ $group }}]
  resources: {{ toJson $resources }}
  {{- if eq $role "view" }}
  verbs: [get, list, watch]
  {{- else }}
  verbs: [create, update, patch, delete, deletecollection]
  {{- end }}
{{- end }}
{{- if eq $role "view" }}
{{- range $group, $resources := index $frontEnd "readOnlyKinds" }}
- apiGroups: [{{ $group }}]
  resources: {{ toJson $resources }}
  verbs: [get, list, watch]
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
