# Copy this file to .github/workflows/, and name your clone of kubevet in place of your-org/kubevet.
name: kubevet

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  kubevet:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read # for code scanning in a private repository
      security-events: write # for code scanning only
    steps:
      - uses: actions/checkout@v5

      # The runner has helm and kustomize, with which kubevet also checks your installs.
      - uses: your-org/kubevet@main # better, a commit
        with:
          args: -fail-on warning

      # The last two steps feed code scanning. Leave them out if annotations are enough.
      - name: Write SARIF
        id: sarif
        if: ${{ !cancelled() }}
        # Exit code 2 fails the step, so that an incomplete run closes no alerts.
        run: kubevet -format sarif > kubevet.sarif || test $? -eq 1

      - name: Upload SARIF
        if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: kubevet.sarif
          category: kubevet
