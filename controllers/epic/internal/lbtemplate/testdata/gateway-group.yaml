# A group for GWProxies as it would have been written for EPIC and an Envoy of
# 2022. It uses every function, and every field that Envoy has since dropped.
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata:
  name: gateway
spec:
  can-be-shared: yes
  envoy-template:
    envoyAPI: v3
    nodeID: SET_BY_EPIC
    serialization: yaml
    envoyResources:
      clusters:
      - name: SET_BY_EPIC
        value: |
          name: {{.ClusterName}}
          type: EDS
          eds_cluster_config:
            eds_config:
              api_config_source:
                api_type: GRPC
                grpc_services: [{envoy_grpc: {cluster_name: eds-server}}]
      endpoints:
      - name: SET_BY_EPIC
        value: |
          cluster_name: {{.ClusterName}}
          endpoints:
          - lb_endpoints:
            {{- range .Endpoints}}
            - endpoint:
                address:
                  socket_address: {address: {{.Spec.Address}}, port_value: {{.Spec.Port.Port}}, protocol: {{ToUpper .Spec.Port.Protocol}} }
            {{- end}}
      listeners:
      - name: SET_BY_EPIC
        value: |
          {{- define "test"}}
            {{- if HeaderTypeExact .Type}}{name: {{.Name}}, string_match: {exact: {{.Value}} }}
            {{- else if HeaderTypeRegex .Type}}{name: {{.Name}}, string_match: {safe_regex: {google_re2: {}, regex: {{.Value}} }}}
            {{- end}}
          {{- end}}
          {{- define "headers"}}[
            {{- range .Set}}{header: {key: {{.Name}}, value: {{.Value}} }, append: no},{{end}}
            {{- range .Add}}{header: {key: {{.Name}}, value: {{.Value}} }, append: yes},{{end}}]
          {{- end}}
          name: {{.PortName}}
          address:
            socket_address: {address: 127.0.0.1, port_value: {{.Port}}, protocol: {{ToUpper .Protocol}} }
          filter_chains:
          - filters:
            {{- with TCPRoutes .Routes}}
            - name: envoy.tcp_proxy
              typed_config:
                "@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy
                stat_prefix: {{$.ServiceName}}
                cluster_not_found_response_code: SERVICE_UNAVAILABLE
                weighted_clusters:
                  clusters:
                  {{- range .}}{{range .Rules}}{{range .BackendRefs}}
                  - {name: {{.Name}}, weight: {{.Weight}} }
                  {{- end}}{{end}}{{end}}
            {{- end}}

            {{- with HTTPRoutes .Routes}}
            - name: envoy.http_connection_manager
              typed_config:
                "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                stat_prefix: {{$.ServiceName}}
                server_name: {{$.ServiceNamespace}}/{{$.PureLBServiceName}}
                http_filters:
                - name: envoy.filters.http.router
                route_config:
                  virtual_hosts:
                  {{- range $spec := .}}{{range HostnameOrDefault .Hostnames}}
                  - name: {{.}}
                    domains: [ {{.}} ]
                    routes:
                    {{- range $rule := $spec.Rules}}{{range .Matches}}
                    - match:
                        {{- if PathTypeExact .Path.Type}}
                        path: {{.Path.Value}}
                        {{- else if not (PathTypePathPrefix .Path.Type)}}
                        safe_regex: {google_re2: {}, regex: {{.Path.Value}} }
                        {{- else if eq (DerefStr .Path.Value) "/"}}
                        prefix: /
                        {{- else}}
                        path_separated_prefix: {{StripTrailingSlash .Path.Value}}
                        {{- end}}
                        headers:
                        {{- if .Method}}
                        - {name: ":method", string_match: {exact: {{.Method}} }}
                        {{- end}}
                        {{- range .Headers}}
                        - {{template "test" .}}
                        {{- end}}
                        query_parameters:
                        {{- range .QueryParams}}
                        - {{template "test" .}}
                        {{- end}}
                      {{if RuleRedirect $rule}}redirect{{else}}route{{end}}:
                      {{- with $rule.BackendRefs}}
                        weighted_clusters:
                          total_weight: {{RefWeightsTotal .}}
                          clusters:
                          {{- range .}}
                          - {name: {{.Name}}, weight: {{.Weight}} }
                          {{- end}}
                      {{- end}}
                      {{- range $rule.Filters}}
                        {{- with .RequestRedirect}}
                        response_code: {{StatusToResponse .StatusCode}}
                        {{if .Scheme}}scheme_redirect: {{.Scheme}}{{end}}
                        {{if .Hostname}}host_redirect: {{.Hostname}}{{end}}
                        {{if .Port}}port_redirect: {{.Port}}{{end}}
                        {{- with .Path}}
                        {{if .ReplaceFullPath}}path_redirect: {{.ReplaceFullPath}}{{else}}prefix_rewrite: {{.ReplacePrefixMatch}}{{end}}
                        {{- end}}
                        {{- end}}
                        {{- with .URLRewrite}}
                        {{if .Hostname}}host_rewrite_literal: {{.Hostname}}{{end}}
                        {{- with .Path}}
                        {{- if .ReplaceFullPath}}
                        regex_rewrite: {pattern: {google_re2: {}, regex: "^/.*"}, substitution: {{.ReplaceFullPath}} }
                        {{- else}}
                        prefix_rewrite: {{.ReplacePrefixMatch}}
                        {{- end}}
                        {{- end}}
                        {{- end}}
                        {{- with .RequestHeaderModifier}}
                      request_headers_to_add: {{template "headers" .}}
                      request_headers_to_remove: [{{range .Remove}} {{.}},{{end}}]
                        {{- end}}
                        {{- with .ResponseHeaderModifier}}
                      response_headers_to_add: {{template "headers" .}}
                      response_headers_to_remove: [{{range .Remove}} {{.}},{{end}}]
                        {{- end}}
                      {{- end}}
                    {{- end}}{{end}}
                  {{- end}}{{end}}
            {{- end}}
