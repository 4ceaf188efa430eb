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
      ignore-rules: [endurence, gaurd, suprised] # typing mistakes that tests feed in
    depguard:
      # The arrows point one way.
      rules:
        dice:
          files: ["**/dice/*.go", "!$test"]
          allow: [$gostd]
        rules:
          files: ["**/internal/rules/**", "!$test"]
          allow:
            - $gostd
            - github.com/rollbook/rollbook/dice
            - github.com/rollbook/rollbook/internal/rules/immutable
            - github.com/rollbook/rollbook/internal/rules/record
            - github.com/rollbook/rollbook/internal/rules/scene
          deny:
            - {pkg: os, desc: rules are pure}
            - {pkg: time, desc: rules are pure}
            - {pkg: math/rand, desc: rules take their dice from the caller}
        text:
          files: ["**/internal/text/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/rules, desc: text knows no game}
            - {pkg: github.com/rollbook/rollbook/internal/gamebook, desc: text knows no game}
            - {pkg: github.com/rollbook/rollbook/internal/tabletop, desc: text knows no game}
            - {pkg: github.com/rollbook/rollbook/internal/store, desc: text knows no game}
        gamebook:
          files: ["**/internal/gamebook/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/tabletop, desc: the two products share only rules and text}
        boundary:
          # Only a system knows its rules. The commands and flags in cli/hero*.go are the hero rules' own.
          files:
            - "**/internal/**"
            - "!**/internal/gamebook/systems/**"
            - "!**/internal/ui/cli/hero*.go"
            - "!$test"
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/rules/hero, desc: shared code knows no one system}
            - {pkg: github.com/rollbook/rollbook/internal/gamebook/systems/, desc: shared code knows no one system}
        books:
          files: ["**/internal/gamebook/**", "!**/internal/gamebook/systems/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/rules/glog, desc: shared code knows no one system}
            - {pkg: github.com/rollbook/rollbook/internal/rules/quill, desc: shared code knows no one system}
        tabletop:
          files: ["**/internal/tabletop/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/gamebook, desc: the two products share only rules and text}
            - {pkg: github.com/rollbook/rollbook/internal/store, desc: the store calls in and is never called}
        table:
          files: ["**/internal/tabletop/table/**", "**/internal/tabletop/packfile/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/rules/glog, desc: a table knows no one game}
            - {pkg: github.com/rollbook/rollbook/internal/rules/quill, desc: a table knows no one game}
            - {pkg: github.com/rollbook/rollbook/internal/tabletop/glog, desc: a table knows no one game}
            - {pkg: github.com/rollbook/rollbook/internal/tabletop/quill, desc: a table knows no one game}
        engine:
          files: ["**/internal/gamebook/**", "**/internal/ui/web/page/**", "**/internal/ui/web/reading/**", "!**/internal/gamebook/library/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/store, desc: the reader also runs in a browser}
            - {pkg: github.com/rollbook/rollbook/internal/gamebook/library, desc: the reader also runs in a browser}
        core:
          files: ["**/internal/**", "!**/internal/ui/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/ui, desc: front ends call in and are never called}
        product:
          files: ["!**/internal/testing/**", "!$test"]
          deny:
            - {pkg: github.com/rollbook/rollbook/internal/testing, desc: it is for tests alone}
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
