{{- if index (include "pennant.frontEnds" . | fromYaml) "maistra" }}
{{- /* Pennant fills in caBundle. They fail closed, so each is called only for what it must decide. */}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: pennant.{{ .Release.Namespace }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
webhooks:
{{- range $mode := list "opted-in" "all" }}
- name: {{ $mode }}.inject.pennant.dev
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service: {namespace: {{ toJson $.Release.Namespace }}, name: pennant, port: 18443, path: /inject}
  rules:
  - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE], scope: Namespaced}
  namespaceSelector:
    matchExpressions:
    - {key: pennant.dev/inject, operator: In, values: [{{ $mode }}]}
    - {key: maistra.io/ignore-namespace, operator: DoesNotExist}
    - {key: istio-injection, operator: NotIn, values: [disabled]}
  matchConditions:
  - name: wants-a-proxy
    # The label comes before the annotation. Pennant's own proxies, and Pods on the host's network, must ask.
    expression: >-
      object.metadata.?labels[?'sidecar.istio.io/inject'].or(object.metadata.?annotations[?'sidecar.istio.io/inject']).orValue(
      {{- if eq $mode "all" }}
      object.spec.?hostNetwork.orValue(false) || object.metadata.?labels[?'pennant.dev/owner-kind'].hasValue() ? 'false' : 'true'
      {{- else }}
      'false'
      {{- end }}
      ).lowerAscii() in ['true', 'yes', 'y', 'on']
{{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: pennant.{{ .Release.Namespace }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
webhooks:
- name: membership.pennant.dev
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service: {namespace: {{ toJson .Release.Namespace }}, name: pennant, port: 18443, path: /membership}
  rules:
  - {apiGroups: [maistra.io], apiVersions: [v1], resources: [servicemeshmemberrolls, servicemeshmembers], operations: [CREATE, UPDATE], scope: Namespaced}
  matchConditions:
  - name: changes-who-is-a-member
    # Without that annotation, a member that a roll has made would outlast its place there.
    expression: >-
      oldObject == null || object.?spec != oldObject.?spec ||
      object.metadata.?annotations[?'maistra.io/created-by'] != oldObject.metadata.?annotations[?'maistra.io/created-by']
{{- end }}
