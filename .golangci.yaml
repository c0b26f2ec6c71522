version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - errorlint
  - gocritic
  - gocyclo
  - gosec
  - intrange
  - misspell
  - modernize
  - nilerr
  - nolintlint
  - revive
  - testifylint
  - thelper
  - unconvert
  - unparam
  - usetesting
  settings:
    gocyclo:
      min-complexity: 25
    gosec:
      # A command-line tool opens the files that its user names, runs git and kubectl, and writes files for Git.
      excludes: [G204, G301, G302, G304, G306, G703]
    testifylint:
      disable: [require-error]
    thelper:
      tb: {name: false}
  exclusions:
    rules:
    # Property tests are seeded on purpose.
    - {path: _test\.go, text: G404}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/score-krm]
