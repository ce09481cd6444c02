version: "2"

linters:
  enable:
    - kubevet
  settings:
    custom:
      kubevet:
        type: module
        description: Finds wiring bugs in Kubernetes controllers.
        settings: # all optional
          enable: [] # rules to run as well as the default ones, or [all]
          disable: []
          options:
            leasenamespace:
              defaults: true # false reports only a hard-coded kube-system

# Without these, golangci-lint hides a finding that shares its line or its text with others.
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
