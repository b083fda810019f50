---
apiVersion: v1
kind: Service
metadata:
  name: pennant
  namespace: {{ toJson .Release.Namespace }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "pennant.labels" . | nindent 4 }}
  ports:
  - {name: xds, port: 18000, targetPort: xds, protocol: TCP, appProtocol: tcp}
  {{- if index (include "pennant.frontEnds" . | fromYaml) "maistra" }}
  - {name: webhook, port: 18443, targetPort: webhook, protocol: TCP, appProtocol: tcp}
  {{- end }}
{{- with .Values.externalXDS }}
{{- if .enabled }}
---
apiVersion: v1
kind: Service
metadata:
  name: pennant-external
  namespace: {{ toJson $.Release.Namespace }}
  labels:
    {{- include "pennant.labels" $ | nindent 4 }}
  {{- with .annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .type }}
  {{- with .loadBalancerClass }}
  loadBalancerClass: {{ toJson . }}
  {{- end }}
  {{- with .loadBalancerSourceRanges }}
  loadBalancerSourceRanges: {{ toJson . }}
  {{- end }}
  selector:
    {{- include "pennant.labels" $ | nindent 4 }}
  ports:
  - name: xds
    port: 18000
    targetPort: xds
    protocol: TCP
    appProtocol: tcp # Pennant must end the TLS itself, to see the client's certificate
    {{- with .nodePort }}
    nodePort: {{ toJson . }}
    {{- end }}
{{- end }}
{{- end }}
