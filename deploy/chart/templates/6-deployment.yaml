{{- $image := or .Values.image (printf "ghcr.io/pennant/pennant:%s" (replace "+" "_" .Chart.AppVersion)) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pennant
  namespace: {{ toJson .Release.Namespace }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
spec:
  replicas: {{ toJson .Values.replicas }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      {{- include "pennant.labels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "pennant.labels" . | nindent 8 }}
        {{- with .Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: pennant
      enableServiceLinks: false
      # Above the preStop sleep and --drain-time together.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: pennant
        image: {{ toJson $image }}
        args:
        - serve
        - --log-format=json
        - --namespace={{ .Release.Namespace }}
        - --front-ends={{ include "pennant.frontEnds" . | fromYaml | keys | sortAlpha | join "," }}
        - --peer-address=[$(POD_IP)]:18000
        - --inspect-address=127.0.0.1:18001
        {{- if index (include "pennant.frontEnds" . | fromYaml) "maistra" }}
        - --webhook-address=:18443
        {{- end }}
        - {{ print "--agent-image=" $image | toJson }}
        {{- with .Values.envoyImage }}
        - {{ print "--envoy-image=" . | toJson }}
        {{- end }}
        {{- with .Values.adminNamespaces }}
        - {{ print "--admin-namespaces=" (join "," .) | toJson }}
        {{- end }}
        {{- range .Values.extraArgs }}
        - {{ toJson . }}
        {{- end }}
        env:
        - name: POD_IP
          valueFrom:
            fieldRef: {fieldPath: status.podIP}
        ports:
        - {name: xds, containerPort: 18000, protocol: TCP}
        - {name: metrics, containerPort: 8080, protocol: TCP}
        - {name: health, containerPort: 8081, protocol: TCP}
        {{- if index (include "pennant.frontEnds" . | fromYaml) "maistra" }}
        - {name: webhook, containerPort: 18443, protocol: TCP}
        {{- end }}
        readinessProbe:
          httpGet: {path: /readyz, port: health}
          periodSeconds: 2
          timeoutSeconds: 2
          failureThreshold: 5
        livenessProbe:
          httpGet: {path: /healthz, port: health}
          periodSeconds: 10
          timeoutSeconds: 5
          failureThreshold: 6
        lifecycle:
          # The Service goes on sending connections until every node has heard that this Pod is stopping.
          preStop:
            sleep: {seconds: 5}
        resources:
          {{- toYaml .Values.resources | nindent 10 }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
      topologySpreadConstraints:
      {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
      - topologyKey: {{ . }}
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            {{- include "pennant.labels" $ | nindent 12 }}
      {{- end }}
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets:
      {{- range . }}
      - name: {{ toJson . }}
      {{- end }}
      {{- end }}
      {{- range $field := list "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- with index $.Values $field }}
      {{ $field }}:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pennant
  namespace: {{ toJson .Release.Namespace }}
  labels:
    {{- include "pennant.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "pennant.labels" . | nindent 6 }}
