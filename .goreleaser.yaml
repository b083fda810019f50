# The command line's archives. The release workflow adds the image and the chart.
version: 2
project_name: pennant
builds:
  - &pennant
    id: pennant
    main: ./cmd/pennant
    env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # pennant install takes the image's tag from this version.
    ldflags: ["-s -w -X github.com/pennant/pennant/internal/version.version={{ .Tag }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  # The same program, under the name by which kubectl finds a plug-in.
  - <<: *pennant
    id: kubectl-pennant
    binary: kubectl-pennant
archives:
  - id: pennant
    ids: [pennant]
    formats: [tar.gz]
    files: [LICENSE, README.md]
  - id: kubectl-pennant
    ids: [kubectl-pennant]
    name_template: "kubectl-pennant_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    files: [LICENSE, README.md]
checksum:
  name_template: checksums.txt
release:
  prerelease: auto
