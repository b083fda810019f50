name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        targets:
          - test
          - test-faults test-limits test-alerts
          - check-generated lint test-go-install bench
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - uses: mamba-org/setup-micromamba@v2
      # The Ingress tests make a network of their own, which Ubuntu lets only root do.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends prometheus
        if: contains(matrix.targets, 'test-alerts')
      - run: make ${{ matrix.targets }} BENCHFLAGS='-short -benchtime 1x'

  # Hosted runners have cgroup v2, on which the sealed node does not run.
  e2e:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - uses: helm/kind-action@v1
        with:
          cluster_name: kind
      - run: make e2e-images
      - run: kind load docker-image localhost/pennant:dev localhost/pennant:upgrade localhost/pennant-e2e:dev
      - run: make e2e
