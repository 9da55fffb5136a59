version: "2"

run:
  build-tags:
    - browser

linters:
  default: standard
  enable:
    - asciicheck
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - godox
    - intrange
    - mirror
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    gocritic:
      disabled-checks:
        - appendAssign # appending to a reused buffer under a new name is deliberate
    staticcheck:
      checks:
        - all
        - -QF1008 # summary.Score.Mean says more than summary.Mean
        - -ST1000 # this and the next five are off by default; revive covers them
        - -ST1003
        - -ST1016
        - -ST1020
        - -ST1021
        - -ST1022
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, Remove and printing

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
