version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - misspell
    - nolintlint
    - rowserrcheck
    - unconvert
    - wastedassign
  settings:
    misspell:
      mode: restricted
  exclusions:
    # A deferred Close of something that was only read, and a print to a
    # terminal, have no error worth handling.
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
