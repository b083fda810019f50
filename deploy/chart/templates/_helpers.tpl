{{- /*
pennant install renders these templates too, in the order of their names, and
knows only the functions of internal/install/functions.go.
*/ -}}

{{- /* The namespace and the CRDs lack these, so that deleting by label keeps them. */ -}}
{{- define "pennant.labels" -}}
app.kubernetes.io/name: pennant
app.kubernetes.io/component: control-plane
{{- end -}}

{{- /* Helm, Argo CD and Flux each leave an object with their own one of these. */ -}}
{{- define "pennant.keep" -}}
helm.sh/resource-policy: keep
argocd.argoproj.io/sync-options: Delete=false,Prune=false
kustomize.toolkit.fluxcd.io/prune: disabled
{{- end -}}

{{- /* The chosen entries of front-ends.yaml. */ -}}
{{- define "pennant.frontEnds" -}}
{{- $all := .Files.Get "front-ends.yaml" | fromYaml -}}
{{- range .Values.frontEnds -}}
{{- if not (index $all .) -}}
{{- fail (printf "there is no front end %q: choose from %s" . (keys $all | sortAlpha | join ", ")) -}}
{{- end -}}
{{- end -}}
{{- range $name, $frontEnd := $all -}}
{{- if or (not $.Values.frontEnds) (has $name $.Values.frontEnds) }}
{{ $name }}: {{ toJson $frontEnd }}
{{- end -}}
{{- end -}}
{{- end -}}
