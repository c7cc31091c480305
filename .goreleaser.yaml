version: 2
project_name: hopnet
before:
  hooks:
    - bash .ci/release-files
builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X example.com/hopnet/internal/cli.version={{.Version}}"]
archives:
  - format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - LICENSE
      - CHANGELOG.md
      - docs/*
      - src: .ci/release/completions/*
        dst: completions
        strip_parent: true
      - src: .ci/release/third-party-licences.txt
        strip_parent: true
changelog:
  disable: true
