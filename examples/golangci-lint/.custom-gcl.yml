# Copy this file to your project, and run "golangci-lint custom" there to build ./custom-gcl.
version: v2.15.0
plugins:
  - module: github.com/kubevet/kubevet
    path: ../kubevet # your clone of kubevet
