version: "2"

run:
  timeout: 30m

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - gocognit
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 30
  exclusions:
    warn-unused: true

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/crosscheck/crosscheck

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
