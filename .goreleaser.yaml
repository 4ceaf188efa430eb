# goreleaser release --snapshot --clean
version: 2
project_name: rollbook

before:
  hooks:
    - go generate ./...
    - sh -c 'mkdir -p .tools/release/completions .tools/release/man && go build -o .tools/release/rollbook ./cmd/rollbook'
    - sh -c 'for shell in bash zsh fish powershell; do .tools/release/rollbook completion $shell > .tools/release/completions/rollbook.$shell; done'
    - sh -c '.tools/release/rollbook man > .tools/release/man/rollbook.1'

builds:
  - main: ./cmd/rollbook
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/rollbook/rollbook/internal/ui/cli.release={{.Version}}"]

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - README.md
      - LICENSE
      - docs/**/*
      - docs/*.md
      - {src: .tools/release/completions/*, dst: completions, strip_parent: true}
      - {src: .tools/release/man/*, dst: man, strip_parent: true}

checksum:
  name_template: checksums.txt

changelog:
  disable: true
