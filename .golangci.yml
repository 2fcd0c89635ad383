version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint # a wrapped error must still match
    - gochecknoinits
    - lll
    - misspell
    - nilerr # a failure must never come back as an empty result
    - nolintlint
    - unconvert
    - usetesting
  settings:
    # The import levels of docs/architecture.md: a folder imports its own subtree and lower levels only.
    # Each rule denies all of the module, then allows what lies below. Tests may import any level.
    depguard:
      rules:
        base:
          files: ["${base-path}/internal/base/*.go", "${base-path}/internal/base/**/*.go", "!$test"]
          list-mode: lax
          deny: &module [{pkg: fleetgen/, desc: it is on the same level or above}]
          allow:
            - fleetgen/internal/base
        templates:
          files: ["${base-path}/templates/*.go", "${base-path}/templates/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/templates
        git:
          files: ["${base-path}/internal/git/*.go", "${base-path}/internal/git/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
        kube:
          files: ["${base-path}/internal/kube/*.go", "${base-path}/internal/kube/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/kube
        pkl:
          files: ["${base-path}/internal/pkl/*.go", "${base-path}/internal/pkl/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/pkl
        helm:
          files: ["${base-path}/internal/helm/*.go", "${base-path}/internal/helm/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
            - fleetgen/internal/kube
            - fleetgen/internal/pkl
            - fleetgen/internal/helm
        evaluator:
          files: ["${base-path}/evaluator/*.go", "${base-path}/evaluator/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
            - fleetgen/internal/kube
            - fleetgen/internal/pkl
            - fleetgen/evaluator
        fleet:
          files: ["${base-path}/internal/fleet/*.go", "${base-path}/internal/fleet/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
            - fleetgen/internal/kube
            - fleetgen/internal/pkl
            - fleetgen/internal/helm
            - fleetgen/evaluator
            - fleetgen/internal/fleet
        review:
          files: ["${base-path}/internal/review/*.go", "${base-path}/internal/review/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
            - fleetgen/internal/kube
            - fleetgen/internal/pkl
            - fleetgen/internal/helm
            - fleetgen/evaluator
            - fleetgen/internal/fleet
            - fleetgen/internal/inspect
            - fleetgen/internal/review
        inspect:
          files: ["${base-path}/internal/inspect/*.go", "${base-path}/internal/inspect/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
            - fleetgen/internal/kube
            - fleetgen/internal/pkl
            - fleetgen/internal/helm
            - fleetgen/evaluator
            - fleetgen/internal/fleet
            - fleetgen/internal/inspect
        author:
          files: ["${base-path}/internal/author/*.go", "${base-path}/internal/author/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
            - fleetgen/internal/kube
            - fleetgen/internal/pkl
            - fleetgen/internal/helm
            - fleetgen/evaluator
            - fleetgen/internal/fleet
            - fleetgen/internal/review
            - fleetgen/internal/inspect
            - fleetgen/internal/author
        deploy:
          files: ["${base-path}/internal/deploy/*.go", "${base-path}/internal/deploy/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
            - fleetgen/internal/kube
            - fleetgen/internal/pkl
            - fleetgen/internal/helm
            - fleetgen/evaluator
            - fleetgen/internal/fleet
            - fleetgen/internal/review
            - fleetgen/internal/inspect
            - fleetgen/internal/deploy
        appset:
          files: ["${base-path}/internal/appset/*.go", "${base-path}/internal/appset/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
            - fleetgen/internal/kube
            - fleetgen/internal/pkl
            - fleetgen/internal/helm
            - fleetgen/evaluator
            - fleetgen/internal/fleet
            - fleetgen/internal/review
            - fleetgen/internal/inspect
            - fleetgen/internal/appset
        report:
          files: ["${base-path}/internal/report/*.go", "${base-path}/internal/report/**/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - fleetgen/internal/base
            - fleetgen/templates
            - fleetgen/internal/git
            - fleetgen/internal/kube
            - fleetgen/internal/pkl
            - fleetgen/internal/helm
            - fleetgen/evaluator
            - fleetgen/internal/fleet
            - fleetgen/internal/review
            - fleetgen/internal/inspect
            - fleetgen/internal/author
            - fleetgen/internal/deploy
            - fleetgen/internal/appset
            - fleetgen/internal/report
        cli:
          files: ["${base-path}/internal/cli/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: fleetgen/internal/testenv, desc: it is for tests}, {pkg: fleetgen/tools, desc: it is for developers}]
        loops:
          list-mode: lax
          deny: [{pkg: golang.org/x/sync/errgroup, desc: use base/parallel}]
    lll:
      line-length: 120
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - fleetgen

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
