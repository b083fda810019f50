{{- define "pennant.monitoringLabels" -}}
{{ include "pennant.labels" . }}
{{- with index .Values.monitoring "labels" }}
{{ toYaml . }}
{{- end }}
{{- end -}}

{{- if .Values.monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: pennant
  namespace: {{ toJson .Release.Namespace }}
  labels:
    {{- include "pennant.monitoringLabels" . | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "pennant.labels" . | nindent 6 }}
  podMetricsEndpoints:
  - port: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: pennant-relays
  namespace: {{ toJson .Release.Namespace }}
  labels:
    {{- include "pennant.monitoringLabels" . | nindent 4 }}
spec:
  namespaceSelector: {any: true}
  selector:
    matchLabels:
      app: contour
      pennant.dev/owner-kind: contour
  podMetricsEndpoints:
  - port: metrics
{{- end }}
{{- if .Values.monitoring.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: pennant
  namespace: {{ toJson .Release.Namespace }}
  labels:
    {{- include "pennant.monitoringLabels" . | nindent 4 }}
spec:
  {{- .Files.Get "monitoring/alerts.yaml" | fromYaml | toYaml | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: pennant-dashboard
  namespace: {{ toJson .Release.Namespace }}
  labels:
    grafana_dashboard: "1"
    {{- include "pennant.monitoringLabels" . | nindent 4 }}
data:
  pennant.json: {{ .Files.Get "monitoring/dashboard.json" | toJson }}
{{- end }}
