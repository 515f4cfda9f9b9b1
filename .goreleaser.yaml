version: 2
project_name: bddup

before:
  hooks:
    - sh scripts/completions

builds:
  - main: ./cmd/bddup
    # One machine builds every target, and the Linux programs need no C library.
    # So whatever takes cgo must sit behind the cgo build tag, and is not in a release.
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/bddup/bddup/internal/cli.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, docs, completions]

checksum:
  name_template: checksums.txt
