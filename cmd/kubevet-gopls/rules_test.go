package main

import (
	"testing"

	"golang.org/x/tools/gopls/internal/settings"

	"github.com/kubevet/kubevet/analyzers"
)

func TestAddRules(t *testing.T) {
	if err := addRules(); err != nil {
		t.Fatal(err)
	}
	on := map[string]bool{}
	for _, entry := range settings.AllAnalyzers {
		name := entry.Analyzer().Name
		// go vet has a check of //go:debug comments that is also named directive, as the manual says.
		if _, taken := on[name]; taken && name != "directive" {
			t.Errorf("two analyzers are named %s, so one setting would govern both", name)
		}
		on[name] = entry.Enabled(new(settings.Options))
	}
	for _, rule := range analyzers.All() {
		if enabled, listed := on[rule.Analyzer.Name]; !listed || enabled != rule.Default {
			t.Errorf("%s: listed %t, on %t", rule.Analyzer.Name, listed, enabled)
		}
	}
}
