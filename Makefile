NEWEST_XTOOLS := v0.54.0

# A linter reads only the Go that it was built with, and gopls needs this one. An older go command downloads it.
NEWEST_GO := go1.27.3
TOOLCHAIN ?= $(lastword $(shell printf '%s\n' $(NEWEST_GO) $$(go env GOVERSION) | sort -V))
NEWEST := GOTOOLCHAIN=$(TOOLCHAIN)

# The tests run the real helm and kustomize.
export PATH := $(CURDIR)/.tools/renderers/bin:$(PATH)

# Every module but those that are wrong on purpose: testdata/* and examples/operator.
OWN := . internal/output/sariftest
HOSTS := cmd/kubevet-gopls cmd/kubevet-golangci-lint
MODULES := $(OWN) $(HOSTS) proofs

GOLANGCI := "$(CURDIR)/bin/kubevet-golangci-lint" run
# The other modules are a little code on many dependencies, all of which these two linters would analyse.
NO_FACTS := --disable govet,staticcheck

.PHONY: help build gopls golangci-lint install install-gopls install-golangci-lint \
	example renderers test test-newest-go test-xtools e2e e2e-all proofs lint bench docs tidy

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-23s %s\n", $$1, $$2 }' Makefile

build: ## Build bin/kubevet
	go build -o bin/ ./cmd/kubevet

gopls: ## Build bin/kubevet-gopls: gopls with the rules
	$(NEWEST) go build -C cmd/kubevet-gopls -o ../../bin/ .

golangci-lint: ## Build bin/kubevet-golangci-lint: golangci-lint with the plugin
	$(NEWEST) go build -C cmd/kubevet-golangci-lint -o ../../bin/ .

install: ## Install kubevet where "go install" puts programs
	$(NEWEST) go install ./cmd/kubevet

install-gopls: ## Install kubevet-gopls there
	$(NEWEST) go install -C cmd/kubevet-gopls .

install-golangci-lint: ## Install kubevet-golangci-lint there
	$(NEWEST) go install -C cmd/kubevet-golangci-lint .

example: build ## Show the three bugs of examples/operator
	cd examples/operator && ../../bin/kubevet ./...; test $$? -eq 1

renderers: ## Install helm and kustomize in .tools, unless they are on the PATH
	.ci/renderers

test: renderers ## Run the tests, with any TESTFLAGS
	go test -timeout=30m $(TESTFLAGS) ./...
	go test -C internal/output/sariftest $(TESTFLAGS) .

test-newest-go: renderers ## Run the tests with the newest Go
	$(NEWEST) go test -timeout=30m $(TESTFLAGS) ./...

test-xtools: ## Run the rules' tests on the newest golang.org/x/tools
	mkdir -p .tools/xtools
	cp go.mod go.sum .tools/xtools/
	go get -modfile=.tools/xtools/go.mod golang.org/x/tools@$(NEWEST_XTOOLS)
	go test -modfile=.tools/xtools/go.mod -mod=mod . ./analyzers/... ./internal/flow/... ./internal/robustness/...

e2e: build gopls golangci-lint ## Run the command, go vet, golangci-lint and gopls once each, and compare them
	go test -tags=e2e -count=1 -timeout=40m -v -run 'TestHostsAgree|TestFixedCodeStillWorks|TestGolangciNamesWrongSettings' ./e2e

e2e-all: renderers build gopls golangci-lint ## Also run each host's fixes, options and installation
	$(NEWEST) go test -C cmd/kubevet-gopls .
	go test -tags=e2e -count=1 -timeout=60m -v ./e2e

proofs: ## Run each rule's buggy and fixed program on real API servers
	proofs/run

lint: golangci-lint ## Lint kubevet's own code
	for module in $(OWN) proofs; do go vet -C $$module -tags=e2e ./... || exit; done
	for module in $(OWN); do (cd $$module && $(GOLANGCI) ./...) || exit; done
	cd proofs && $(GOLANGCI) $(NO_FACTS) ./...
	for module in $(HOSTS); do (cd $$module && $(NEWEST) go vet . && $(NEWEST) $(GOLANGCI) $(NO_FACTS) .) || exit; done

bench: ## Time kubevet and its peers on the module in DIR, with any BENCHFLAGS
	go run ./internal/bench -dir "$(DIR)" $(BENCHFLAGS)

docs: ## Regenerate docs/rules from each rule's doc.go
	go generate ./internal/ruledoc

tidy: ## Tidy every go.mod; the nested modules follow the root's requirements
	for module in $(MODULES); do $(NEWEST) go mod tidy -C $$module || exit; done
