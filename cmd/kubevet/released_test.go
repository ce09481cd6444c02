package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/analyzers"
)

// These tests hold what release 7163ce8 documented. Nothing may be taken out of them. baseline_test.go has its baselines.

func TestReleasedNamesOfGoStillCompile(t *testing.T) {
	selection := analyzers.Selection{Enable: nil, Disable: nil, Only: strings.Fields(`clientmismatch lostconfig tokenfile sharedconfig leasenamespace
		leaseconfig leaselost triggerchan neverstarted nildependency ownerkind ownerscope ownerlost sharedowner rbacmissing rbacmarker rbacunused
		rbacdenied unknownflag schememissing lostwrite tombstone deadpredicate cachemutation maporder ownswithoutowner directive`)}
	rules, err := selection.Select(analyzers.All())
	if err != nil {
		t.Fatal(err)
	}
	found, err := analyzers.Find(rules, "rbacunused")
	if err != nil || found != (analyzers.Rule{Analyzer: found.Analyzer, Default: false, Severity: "warning"}) {
		t.Errorf("rbacunused is %+v, %v", found, err)
	}
	if err := analysis.Validate(append(analyzers.Of(rules), analyzers.Incomplete(rules))); err != nil {
		t.Error(err)
	}
}

func TestReleasedFlagsAndSettingsStillWork(t *testing.T) {
	p := operator(t)
	p.kubevet("-write-baseline=accepted.json", "-only=triggerchan").exits(0)
	p.kubevet("-enable=rbacunused", "-disable=maporder", "-tags=a,b", "-manifests=deploy/chart", "-exclude=config", "-format=json",
		"-fail-on=never", "-baseline=accepted.json", "-leasenamespace.defaults=false", "-v").exits(0).reports("clientmismatch")

	p.write("deploy/prod.yaml", "leaseNamespace: operators\n")
	p.write(".kubevet.yaml", `
enable: [rbacunused]
disable: [maporder]
options:
  leasenamespace: {defaults: false}
tags: [integration]
exclude: [config]
baseline: accepted.json
fail-on: never
installs:
  - path: deploy/chart
    namespace: operators
    values: [deploy/prod.yaml]
    set: {leaseNamespace: operators}
    containers: {operator: .}
`)
	p.kubevet("-format=json").exits(0).reports("clientmismatch").says("against 1 install")
}

func TestReleasedFieldsOfJSONAreStillThere(t *testing.T) {
	p := operator(t)
	for command, paths := range map[string]string{
		"./...": `errors findings.column findings.file findings.fingerprint findings.line findings.message findings.rule findings.severity
			findings.trace.column findings.trace.file findings.trace.line findings.trace.message`,
		"rbac": `errors binaries.package binaries.unresolved binaries.roles.kind binaries.roles.name binaries.roles.namespace
			binaries.roles.rules.group binaries.roles.rules.resource binaries.roles.rules.verbs binaries.roles.rules.neededBy.at
			binaries.roles.rules.neededBy.call binaries.roles.rules.neededBy.note binaries.roles.rules.neededBy.verbs`,
		"map": `errors binaries.package binaries.requests binaries.unresolved binaries.clients.at binaries.clients.cluster binaries.clients.configs
			binaries.clients.sort binaries.controllers.at binaries.controllers.findings binaries.controllers.manager binaries.controllers.name
			binaries.controllers.watches.how binaries.controllers.watches.what binaries.controllers.writes binaries.leases.at binaries.leases.name
			binaries.leases.namespace binaries.rules.checked binaries.rules.findings binaries.rules.rule binaries.rules.unknown installs.path
			installs.containers.binary installs.containers.container installs.containers.serviceAccount installs.containers.workload`,
	} {
		r := p.kubevet(command, "-format=json")
		var printed any
		p.check(json.Unmarshal([]byte(r.stdout), &printed))
		for path := range strings.FieldsSeq(paths) {
			r.expect(hasPath(printed, strings.Split(path, ".")), "the field %s", path)
		}
	}
}

// hasPath reports whether a value, or any item of a list, has some keys, one within the other.
func hasPath(value any, keys []string) bool {
	if list, isList := value.([]any); isList && len(keys) > 0 {
		return slices.ContainsFunc(list, func(item any) bool { return hasPath(item, keys) })
	}
	object, _ := value.(map[string]any)
	return len(keys) == 0 && value != nil || len(keys) > 0 && hasPath(object[keys[0]], keys[1:])
}
