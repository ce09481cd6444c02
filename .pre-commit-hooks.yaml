# A finding can lie far from the edit that caused it, so the hook lints every module and not just
# the staged files. It runs for every commit, as one may only delete a file or change a chart. kubevet's cache keeps that quick.
- id: kubevet
  name: kubevet
  description: Find wiring bugs in Kubernetes controllers
  language: golang
  entry: kubevet
  always_run: true
  pass_filenames: false
