version: "2"
linters:
  default: standard
  enable: [bodyclose, containedctx, depguard, errorlint, gocritic, gosec, misspell, noctx, nolintlint, revive, rowserrcheck, unconvert, usestdlibvars, usetesting]
  settings:
    gosec:
      excludes:
        - G104 # errcheck's job
        - G115 # numbers are bounded where they are read
        - G304 # users name the files that we read
        - G404 # seeded dice are the point; secrets come from package token
    misspell:
      ignore-rules: [endurence, suprised] # typing mistakes that tests feed in
    depguard:
      # The arrows point one way.
      rules:
        dice:
          files: ["**/dice/*.go", "!$test"]
          allow: [$gostd]
        rules:
          files: ["**/internal/rules/**", "!$test"]
          allow: [$gostd, github.com/rollbook/rollbook/dice, github.com/rollbook/rollbook/internal/rules/scene]
          deny:
            - {pkg: os, desc: rules are pure}
            - {pkg: time, desc: rules are pure}
            - {pkg: math/rand, desc: rules take their dice from the caller}
        engine:
          files: ["**/internal/book/**", "**/internal/play/**", "**/internal/reader/**", "**/internal/web/page/**", "**/internal/web/reading/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/store, desc: the reader also runs in a browser}
            - {pkg: github.com/rollbook/rollbook/internal/library, desc: the reader also runs in a browser}
        core:
          files: ["!**/internal/web/**", "!**/internal/tui/**", "!**/internal/cli/**", "!**/cmd/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/web, desc: front ends call in and are never called}
            - {pkg: github.com/rollbook/rollbook/internal/tui, desc: front ends call in and are never called}
            - {pkg: github.com/rollbook/rollbook/internal/cli, desc: front ends call in and are never called}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/rollbook/rollbook]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
