# Copy this file to .github/workflows/, and set KUBEVET_REPOSITORY to your clone of kubevet.
name: kubevet

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  KUBEVET_REPOSITORY: your-org/kubevet
  KUBEVET_REF: main # better, a commit

jobs:
  kubevet:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read # for code scanning in a private repository
      security-events: write # for code scanning only
    steps:
      - uses: actions/checkout@v5

      - uses: actions/checkout@v5
        with:
          repository: ${{ env.KUBEVET_REPOSITORY }}
          ref: ${{ env.KUBEVET_REF }}
          # token: ${{ secrets.KUBEVET_TOKEN }} # if your clone is private
          path: .kubevet # kubevet passes over directories that start with a dot

      - uses: actions/setup-go@v6
        with:
          go-version: stable # kubevet must be built with a Go as new as the code it reads

      - name: Install kubevet
        run: go install -C .kubevet ./cmd/kubevet
        env:
          GOWORK: "off" # a go.work of yours does not list it

      # The runner has helm and kustomize, with which kubevet also checks your installs.
      - name: Lint
        run: kubevet -format github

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
