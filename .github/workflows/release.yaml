name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yaml

  # The image comes first, since the chart and the command line both name it.
  publish:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Publish the image
        uses: docker/build-push-action@v6
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          build-args: VERSION=${{ github.ref_name }}
          labels: org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
          tags: ghcr.io/${{ github.repository }}:${{ github.ref_name }}
          push: true
      - name: Publish the chart
        run: |
          make helm
          .tools/bin/helm package deploy/chart --version "${GITHUB_REF_NAME#v}" --app-version "$GITHUB_REF_NAME" --destination "$RUNNER_TEMP"
          .tools/bin/helm push "$RUNNER_TEMP"/pennant-*.tgz "oci://ghcr.io/$GITHUB_REPOSITORY_OWNER/charts"
      - name: Publish the command line
        uses: goreleaser/goreleaser-action@v6
        with:
          version: "~> v2"
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ github.token }}
