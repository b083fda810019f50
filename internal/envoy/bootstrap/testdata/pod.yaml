--- # envoy.yaml
admin:
  address:
    pipe:
      mode: 384
      path: /run/admin.sock
  ignore_global_conn_limit: true
bootstrap_extensions:
- name: envoy.bootstrap.internal_listener
  typed_config:
    '@type': type.googleapis.com/envoy.extensions.bootstrap.internal_listener.v3.InternalListener
cluster_manager:
  enable_deferred_cluster_creation: true
deferred_stat_options:
  enable_deferred_creation_stats: true
dynamic_resources:
  ads_config:
    api_type: DELTA_GRPC
    grpc_services:
    - envoy_grpc:
        authority: xds.pennant.dev
        cluster_name: pennant_xds
        retry_policy:
          retry_back_off:
            base_interval: 0.250s
            max_interval: 5s
    set_node_on_first_message_only: true
    transport_api_version: V3
  cds_config:
    ads: {}
    initial_fetch_timeout: 0s
    resource_api_version: V3
  lds_config:
    ads: {}
    initial_fetch_timeout: 0s
    resource_api_version: V3
layered_runtime:
  layers:
  - name: pennant
    static_layer:
      re2.max_program_size.error_level: "1048576"
      re2.max_program_size.warn_level: 1000
  - name: runtime
    rtds_layer:
      name: runtime
      rtds_config:
        ads: {}
        resource_api_version: V3
  - admin_layer: {}
    name: admin
node:
  cluster: loadbalancer/shop/web
overload_manager:
  actions:
  - name: envoy.overload_actions.shrink_heap
    triggers:
    - name: envoy.resource_monitors.fixed_heap
      threshold:
        value: 0.9
  - name: envoy.overload_actions.stop_accepting_requests
    triggers:
    - name: envoy.resource_monitors.fixed_heap
      threshold:
        value: 0.98
  - name: envoy.overload_actions.reject_incoming_connections
    triggers:
    - name: envoy.resource_monitors.fixed_heap
      threshold:
        value: 0.98
  resource_monitors:
  - name: envoy.resource_monitors.global_downstream_max_connections
    typed_config:
      '@type': type.googleapis.com/envoy.extensions.resource_monitors.downstream_connections.v3.DownstreamConnectionsConfig
      max_active_downstream_connections: "2147483647"
  - name: envoy.resource_monitors.fixed_heap
    typed_config:
      '@type': type.googleapis.com/envoy.extensions.resource_monitors.fixed_heap.v3.FixedHeapConfig
      max_heap_size_bytes: "1073741824"
static_resources:
  clusters:
  - cluster_type:
      name: envoy.cluster.dns
      typed_config:
        '@type': type.googleapis.com/envoy.extensions.clusters.dns.v3.DnsCluster
        dns_lookup_family: V4_PREFERRED
    connect_timeout: 5s
    load_assignment:
      cluster_name: pennant_xds
      endpoints:
      - lb_endpoints:
        - endpoint:
            address:
              socket_address:
                address: pennant.pennant-system.svc
                port_value: 18000
    name: pennant_xds
    transport_socket:
      name: envoy.transport_sockets.tls
      typed_config:
        '@type': type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
        common_tls_context:
          alpn_protocols:
          - h2
          tls_certificate_sds_secret_configs:
          - name: pennant_certificate
            sds_config:
              path_config_source:
                path: /config/sds-certificate.yaml
              resource_api_version: V3
          tls_params:
            tls_maximum_protocol_version: TLSv1_3
            tls_minimum_protocol_version: TLSv1_3
          validation_context_sds_secret_config:
            name: pennant_trust
            sds_config:
              path_config_source:
                path: /config/sds-trust.yaml
              resource_api_version: V3
        sni: xds.pennant.dev
    typed_extension_protocol_options:
      envoy.extensions.upstreams.http.v3.HttpProtocolOptions:
        '@type': type.googleapis.com/envoy.extensions.upstreams.http.v3.HttpProtocolOptions
        explicit_http_config:
          http2_protocol_options:
            connection_keepalive:
              interval: 15s
              timeout: 10s
    upstream_connection_options:
      tcp_keepalive:
        keepalive_interval: 5
        keepalive_probes: 3
        keepalive_time: 30
  - connect_timeout: 5s
    load_assignment:
      cluster_name: pennant_admin
      endpoints:
      - lb_endpoints:
        - endpoint:
            address:
              pipe:
                path: /run/admin.sock
    name: pennant_admin
  listeners:
  - address:
      socket_address:
        address: '::'
        ipv4_compat: true
        port_value: 19001
    bypass_overload_manager: true
    filter_chains:
    - filters:
      - name: envoy.filters.network.http_connection_manager
        typed_config:
          '@type': type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
          http_filters:
          - name: envoy.filters.http.router
            typed_config:
              '@type': type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
          request_headers_timeout: 10s
          route_config:
            virtual_hosts:
            - domains:
              - '*'
              name: pennant_health
              routes:
              - match:
                  headers:
                  - name: :method
                    string_match:
                      exact: GET
                  path: /ready
                route:
                  cluster: pennant_admin
              - match:
                  headers:
                  - name: :method
                    string_match:
                      exact: GET
                  path: /stats
                route:
                  cluster: pennant_admin
              - match:
                  headers:
                  - name: :method
                    string_match:
                      exact: GET
                  path: /stats/prometheus
                route:
                  cluster: pennant_admin
          stat_prefix: pennant_health
    ignore_global_conn_limit: true
    name: pennant_health
    stat_prefix: pennant_health
stats_config:
  stats_matcher:
    exclusion_list:
      patterns:
      - contains: .rds.tls/
      - prefix: sds.
--- # sds-certificate.yaml
resources:
- '@type': type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: pennant_certificate
  tls_certificate:
    certificate_chain:
      filename: /credentials/tls.crt
    private_key:
      filename: /credentials/tls.key
    watched_directory:
      path: /credentials
--- # sds-trust.yaml
resources:
- '@type': type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: pennant_trust
  validation_context:
    match_typed_subject_alt_names:
    - matcher:
        exact: xds.pennant.dev
      san_type: DNS
    trusted_ca:
      filename: /credentials/ca.crt
    watched_directory:
      path: /credentials
