package wiringmap

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/overview"
)

// This file says what each rule checked in a binary, found, and could not tell.

// A ruleState says what came of one rule.
type ruleState struct {
	Rule     string   `json:"rule"`
	Checked  string   `json:"checked"`
	Findings []string `json:"findings"`
	Unknown  []string `json:"unknown"`
}

func (p project) stateOf(rule string, b *inventory.Binary, findings []driver.Finding) ruleState {
	state := ruleState{Rule: rule, Findings: []string{}, Unknown: []string{}}
	for _, f := range findings {
		if f.Rule == rule {
			state.Findings = append(state.Findings, p.Where(f.Position)+": "+output.Finding{Finding: f}.Statement())
		}
	}
	counts := map[string]int{}
	for _, note := range p.Notes {
		if note.Rule != rule || !slices.Contains(b.Packages, note.Package) {
			continue
		}
		// A cause is met again in each caller.
		if counts[note.Text]++; counts[note.Text] == 1 {
			state.Unknown = append(state.Unknown, fmt.Sprintf("%s:%d: %s", p.Where(note.Position), note.Column, note.Text))
		}
	}
	state.Checked = p.checkedBy(rule, b)
	return state
}

// checkedBy says how much a rule looked at in a binary's packages.
func (p project) checkedBy(rule string, b *inventory.Binary) string {
	counts := map[string]int{}
	for _, tally := range p.Tallies {
		if tally.Rule == rule && slices.Contains(b.Packages, tally.Package) {
			counts[tally.What] += tally.Count
		}
	}
	var checked []string
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		checked = append(checked, fmt.Sprintf("%s (%d)", what, counts[what]))
	}
	if checked == nil {
		return "nothing to check"
	}
	return "checked " + strings.Join(checked, ", ")
}

func (s ruleState) addTo(l *overview.Lines) {
	const shown = 3
	l.Add("  %s: %s", s.Rule, s.Checked)
	for _, finding := range s.Findings {
		l.Add("    FINDING %s", finding)
	}
	for _, unknown := range s.Unknown[:min(len(s.Unknown), shown)] {
		l.Add("    unknown %s", unknown)
	}
	if len(s.Unknown) > shown {
		l.Add("    and %d more unknown, which -format json lists", len(s.Unknown)-shown)
	}
}
