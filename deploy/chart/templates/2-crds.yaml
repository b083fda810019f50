{{- /*
As templates, and not in a folder named crds, these are upgraded with the
release, and Helm refuses to take over one that another installation made.
*/ -}}
{{- $frontEnds := include "pennant.frontEnds" . | fromYaml }}
{{- range .Values.skipCRDs }}
{{- $name := splitList "." . }}
{{- if not ($.Files.Get (printf "definitions/%s_%s.yaml" (rest $name | join ".") (index $name 0))) }}
{{- fail (printf "cannot skip %q: Pennant has no such CRD" .) }}
{{- end }}
{{- end }}
{{- $annotations := "\nmetadata:\n  annotations:" }}
{{- $kept := print $annotations (include "pennant.keep" . | nindent 4) }}
{{- range $frontEnds }}
{{- range .groups }}
{{- range $path, $_ := $.Files.Glob (printf "definitions/%s_*.yaml" .) }}
{{- $crd := $.Files.Get $path }}
{{- if not (has (fromYaml $crd).metadata.name $.Values.skipCRDs) }}
{{ replace $annotations $kept $crd }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
