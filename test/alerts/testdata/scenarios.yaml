# Scenarios for promtool test rules. Each names every alert that fires at a time.
rule_files: [../../../deploy/chart/monitoring/alerts.yaml]
evaluation_interval: 1m
tests:
- name: passing trouble fires nothing
  interval: 1m
  input_series:
  - {series: 'pennant_leader{job="pennant", instance="a"}', values: 1+0x10 0+0x20}
  - {series: 'pennant_leader{job="pennant", instance="b"}', values: 0+0x11 1+0x19}
  - {series: 'pennant_ready{job="pennant", instance="b"}', values: 0 0 1+0x28}
  - {series: 'up{job="pennant", instance="b"}', values: 0 1+0x29}
  - {series: 'pennant_broken_watches{job="pennant", instance="a"}', values: 0 30 30 0+0x27}
  - {series: 'up{job="other", instance="c"}', values: 0+0x30}
  - {series: 'pennant_xds_stale_proxies{job="pennant", instance="a"}', values: 0 9 9 0+0x27}
  - {series: 'pennant_xds_nacks_total{job="pennant", instance="a", type="route"}', values: 3+0x30}
  - {series: 'pennant_fleets{job="pennant", instance="a", kind="contour", ready="true"}', values: 4+0x30}
  - {series: 'pennant_fleets{job="pennant", instance="a", kind="contour", ready="false"}', values: 1+0x5 0+0x24}
  - {series: 'pennant_api_writes_total{job="pennant", instance="a", result="outdated"}', values: 0+5x30}
  - {series: 'pennant_api_writes_total{job="pennant", instance="a", result="refused"}', values: 0 1+0x29}
  - {series: 'pennant_status_oldest_unwritten_seconds{job="pennant", instance="a", kind="contour"}', values: 5+0x30}
  - {series: 'pennant_certificate_life_left_ratio{job="pennant", instance="a", certificate="fleet"}', values: 0.49+0x30}
  promql_expr_test:
  - {expr: 'count_over_time(ALERTS{alertstate="firing"}[30m])', eval_time: 30m, exp_samples: []}

- name: lasting trouble fires every alert
  interval: 1m
  input_series:
  - {series: 'pennant_leader{job="pennant", instance="a"}', values: 0+0x30}
  - {series: 'pennant_ready{job="pennant", instance="a"}', values: 0+0x30}
  - {series: 'up{job="pennant", instance="b"}', values: 0+0x30}
  - {series: 'pennant_api_server_cut_off{job="pennant", instance="a"}', values: 1+0x30}
  - {series: 'pennant_broken_watches{job="pennant", instance="a"}', values: 1+0x30}
  - {series: 'pennant_relay_unfed{job="pennant-relays", instance="r"}', values: 1+0x30}
  - {series: 'pennant_xds_stale_proxies{job="pennant", instance="a"}', values: 2+0x30}
  - {series: 'pennant_xds_rejecting_proxies{job="pennant", instance="a"}', values: 1+0x30}
  - {series: 'pennant_fleets{job="pennant", instance="a", kind="contour", ready="unknown"}', values: 1+0x30}
  - {series: 'pennant_api_writes_total{job="pennant", instance="a", result="failed"}', values: 0+4x30}
  - {series: 'pennant_status_oldest_unwritten_seconds{job="pennant", instance="a", kind="contour"}', values: 0+60x30}
  - {series: 'pennant_certificate_life_left_ratio{job="pennant", instance="a", certificate="fleet"}', values: 0.2+0x30}
  - {series: 'pennant_certificate_life_left_ratio{job="pennant", instance="a", certificate="client"}', values: 0.01+0x30}
  promql_expr_test:
  - expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})'
    eval_time: 30m
    exp_samples:
    - {labels: '{alertname="PennantProxyRejects"}', value: 1}
    - {labels: '{alertname="PennantProxiesStale"}', value: 1}
    - {labels: '{alertname="PennantRelayUnfed"}', value: 1}
    - {labels: '{alertname="PennantNoLeader"}', value: 1}
    - {labels: '{alertname="PennantStatusLags"}', value: 1}
    - {labels: '{alertname="PennantWritesFail"}', value: 1}
    - {labels: '{alertname="PennantCertificateNotRenewed"}', value: 2}
    - {labels: '{alertname="PennantCertificateExpiring"}', value: 1}
    - {labels: '{alertname="PennantReplicaCutOff"}', value: 1}
    - {labels: '{alertname="PennantWatchBroken"}', value: 1}
    - {labels: '{alertname="PennantFleetNotReady"}', value: 1}
    - {labels: '{alertname="PennantReplicaUnready"}', value: 2}

- name: a rejection that is rolled back between two scrapes fires for a while
  interval: 1m
  input_series:
  - {series: 'pennant_leader{job="pennant", instance="a"}', values: 1+0x30}
  - {series: 'pennant_xds_rejecting_proxies{job="pennant", instance="a"}', values: 0+0x30}
  - {series: 'pennant_xds_nacks_total{job="pennant", instance="a", type="listener"}', values: 0 0 1+0x28}
  promql_expr_test:
  - {expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="PennantProxyRejects"}', value: 1}]}
  - {expr: *firing, eval_time: 20m, exp_samples: []}

- name: no replica at all is no leader
  interval: 1m
  promql_expr_test:
  - {expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="PennantNoLeader"}', value: 1}]}
