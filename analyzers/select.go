package analyzers

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Selection turns rules on and off by name. The zero value selects the default rules.
type Selection struct {
	Enable  []string // on as well as the defaults; "all" stands for every rule
	Disable []string // off, whatever else is said
	Only    []string // on in place of the defaults
}

// Select returns those of rules that are on.
func (s Selection) Select(rules []Rule) ([]Rule, error) {
	if len(s.Only) > 0 && len(s.Enable) > 0 {
		return nil, errors.New("only and enable cannot be combined")
	}
	all := slices.Contains(s.Enable, "all")
	enable := slices.DeleteFunc(slices.Clone(s.Enable), func(name string) bool { return name == "all" })
	for _, name := range slices.Concat(enable, s.Disable, s.Only) {
		if _, err := Find(rules, name); err != nil {
			return nil, err
		}
	}
	var on []Rule
	for _, rule := range rules {
		name := rule.Analyzer.Name
		wanted := rule.Default || all || slices.Contains(enable, name)
		if len(s.Only) > 0 {
			wanted = slices.Contains(s.Only, name)
		}
		if wanted && !slices.Contains(s.Disable, name) {
			on = append(on, rule)
		}
	}
	if len(on) == 0 {
		return nil, errors.New("every rule is off")
	}
	return on, nil
}

// Find returns the rule of that name, or an error that lists the names.
func Find(rules []Rule, name string) (Rule, error) {
	var names []string
	for _, rule := range rules {
		if rule.Analyzer.Name == name {
			return rule, nil
		}
		names = append(names, rule.Analyzer.Name)
	}
	return Rule{}, fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(names, ", "))
}
