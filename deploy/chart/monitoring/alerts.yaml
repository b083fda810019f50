# A Prometheus rule file. The replicas of one installation must share the label job.
groups:
- name: pennant
  rules:
  # A rollback ends a rejection between two scrapes, so the counter is asked too.
  - alert: PennantProxyRejects
    expr: sum by (job) (pennant_xds_rejecting_proxies) > 0 or sum by (job) (increase(pennant_xds_nacks_total[10m])) > 0
    labels: {severity: warning}
    annotations:
      summary: "A proxy rejects its configuration, or did in the last 10 minutes."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#a-proxy-rejects-its-configuration
  - alert: PennantProxiesStale
    expr: sum by (job) (pennant_xds_stale_proxies) > 0
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: "{{ $value }} proxies have not answered a change."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#proxies-are-stale
  - alert: PennantRelayUnfed
    expr: pennant_relay_unfed == 1
    for: 2m
    labels: {severity: critical}
    annotations:
      summary: "The relay {{ $labels.instance }} gets no updates, and neither do its proxies."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#a-relay-is-unfed
  - alert: PennantNoLeader
    expr: max by (job) (pennant_leader) == 0 or absent(pennant_leader)
    for: 2m
    labels: {severity: critical}
    annotations:
      summary: "No replica leads, so nothing is provisioned, renewed or reported."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#no-replica-leads
  - alert: PennantStatusLags
    expr: max by (job, kind) (pennant_status_oldest_unwritten_seconds) > 60
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: "The status of a {{ $labels.kind }} has been out of date for over a minute."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#status-lags
  - alert: PennantWritesFail
    expr: sum by (job) (rate(pennant_api_writes_total{result=~"refused|failed"}[5m])) > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: "Writes to the API server keep failing."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#status-lags
  # Lifetimes run from minutes to years, so no fixed time would suit them all.
  - alert: PennantCertificateNotRenewed
    expr: min by (job, certificate) (pennant_certificate_life_left_ratio) < 0.25
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: "A {{ $labels.certificate }} certificate is past three quarters of its life, and was due for renewal at half."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#a-certificate-is-about-to-expire
  - alert: PennantCertificateExpiring
    expr: min by (job, certificate) (pennant_certificate_life_left_ratio) < 0.05
    for: 1m
    labels: {severity: critical}
    annotations:
      summary: "A {{ $labels.certificate }} certificate is in the last twentieth of its life."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#a-certificate-is-about-to-expire
  - alert: PennantReplicaCutOff
    expr: pennant_api_server_cut_off == 1
    for: 1m
    labels: {severity: critical}
    annotations:
      summary: "{{ $labels.instance }} cannot reach the API server, and serves what it last knew."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#a-replica-is-cut-off-from-the-api-server
  - alert: PennantWatchBroken
    expr: pennant_broken_watches > 0
    for: 5m
    labels: {severity: critical}
    annotations:
      summary: "{{ $labels.instance }} cannot watch some kind, and serves what it last knew of it."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#a-watch-is-broken
  - alert: PennantFleetNotReady
    expr: sum by (job, kind) (pennant_fleets{ready!="true"}) > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: "{{ $value }} fleets of kind {{ $labels.kind }} are not Ready."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#a-fleet-is-not-ready
  - alert: PennantReplicaUnready
    expr: pennant_ready == 0 or up{job=~".*pennant.*"} == 0
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: "{{ $labels.instance }} serves no xDS, or cannot be scraped."
      runbook_url: https://github.com/pennant/pennant/blob/main/docs/troubleshooting.md#a-replica-is-unready
