module github.com/kubevet/kubevet

go 1.26.0

require golang.org/x/tools v0.47.0
