# scripts/release runs this, and then makes the packages for Maven, Gradle, npm and pip.
version: 2
project_name: bddup

before:
  hooks:
    - sh packaging/prepare
    - sh scripts/completions

builds:
  - main: ./cmd/bddup
    tool: packaging/go
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    flags: [-tags=bundled]
    ldflags:
      - -w -X github.com/bddup/bddup/internal/cli.release=v{{ .Version }}
      # For macOS, -s would give Zig's linker an option that it lacks.
      - '{{ if eq .Os "darwin" }}-extldflags "-Lbuild/macos -Fbuild/macos"{{ else }}-s{{ end }}'
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs
      - completions
      - { src: build/examples, dst: examples }
      - { src: build/THIRD_PARTY_NOTICES.txt, strip_parent: true }

checksum:
  name_template: checksums.txt
