{{- if .Values.includeNamespace }}
---
apiVersion: v1
kind: Namespace
metadata:
  name: {{ toJson .Release.Namespace }}
  annotations:
    {{- include "pennant.keep" . | nindent 4 }}
{{- end }}
