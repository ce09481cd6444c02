# A finding can lie far from the edit that caused it, so the hook lints every module and not just
# the staged files. kubevet's cache keeps that quick.
- id: kubevet
  name: kubevet
  description: Find wiring bugs in Kubernetes controllers
  language: golang
  entry: kubevet
  files: (\.go|(^|/)go\.(mod|sum|work))$
  pass_filenames: false
