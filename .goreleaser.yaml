# The command line's archives. The release workflow adds the image and the chart.
version: 2
project_name: pennant
builds:
  - main: ./cmd/pennant
    env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # pennant install takes the image's tag from this version.
    ldflags: ["-s -w -X github.com/pennant/pennant/internal/version.version={{ .Tag }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
archives:
  - formats: [tar.gz]
    files: [LICENSE, README.md]
checksum:
  name_template: checksums.txt
release:
  prerelease: auto
