package main

import (
	"fmt"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/gopls/internal/settings"

	"github.com/kubevet/kubevet/analyzers"
)

func addRules() error {
	rules := analyzers.All()
	for _, rule := range rules {
		if err := add(rule.Analyzer, rule.Default); err != nil {
			return err
		}
	}
	return add(analyzers.Incomplete(rules), true)
}

// add lists an analyzer among those of gopls. settings.Analyzer has no constructor, so its fields
// are set by name, and its own methods confirm the result.
func add(analyzer *analysis.Analyzer, on bool) error {
	entry := new(settings.Analyzer)
	setField(entry, "analyzer", analyzer)
	setField(entry, "nonDefault", !on)
	if entry.Analyzer() != analyzer || entry.Enabled(new(settings.Options)) != on {
		return fmt.Errorf("cannot add %s: settings.Analyzer has other fields in this version of gopls", analyzer.Name)
	}
	settings.AllAnalyzers = append(settings.AllAnalyzers, entry)
	return nil
}

// setField does nothing if entry has no field of that name and type.
func setField[T any](entry *settings.Analyzer, name string, value T) {
	if field := reflect.ValueOf(entry).Elem().FieldByName(name); field.IsValid() && field.Type() == reflect.TypeFor[T]() {
		*(*T)(field.Addr().UnsafePointer()) = value
	}
}
