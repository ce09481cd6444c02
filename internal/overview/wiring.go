package overview

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/output"
)

// A wiringMap is a binary as all the formats of the map show it.
type wiringMap struct {
	Package     string       `json:"package"`
	Clients     []client     `json:"clients"`
	Leases      []lease      `json:"leases"`
	Controllers []controller `json:"controllers"`
	Requests    int          `json:"requests"`
	Unresolved  []Unresolved `json:"unresolved"`
	Rules       []ruleState  `json:"rules"`
}

type client struct {
	Sort    string            `json:"sort"`
	At      string            `json:"at"`
	Cluster inventory.Cluster `json:"cluster"`
	Configs []string          `json:"configs"`
}

type lease struct {
	At        string `json:"at"`
	Name      string `json:"name,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

func (l lease) String() string {
	return cmp.Or(l.Name, "a lease") + " in " + cmp.Or(l.Namespace, "a namespace chosen at run time")
}

// describe says where a lease's namespace or name comes from, or nothing if that is not known.
func describe(value cond.Value) string {
	switch {
	case value.Source == cond.Data:
		return ""
	case value.Source == cond.Flag && value.Default != "":
		return value.Default + " or what -" + value.Name + " says"
	case value.Source == cond.Flag:
		return "what -" + value.Name + " says"
	}
	return value.String()
}

// leasesOf has one for each election.
func (p *Project) leasesOf(b *inventory.Binary) []lease {
	leases := []lease{}
	for _, r := range b.Requests {
		if r.Via != api.ViaElection || r.Resource != inventory.Leases {
			continue
		}
		i := slices.IndexFunc(leases, func(l lease) bool { return l.At == p.Where(r.Place) })
		if namespace := describe(r.Namespace); i < 0 {
			leases = append(leases, lease{p.Where(r.Place), describe(r.Object), namespace})
		} else if !strings.Contains(leases[i].Namespace, namespace) {
			leases[i].Namespace = strings.TrimPrefix(leases[i].Namespace+" or "+namespace, " or ")
		}
	}
	return leases
}

type controller struct {
	Name    string            `json:"name"`
	At      string            `json:"at"`
	Watches []inventory.Watch `json:"watches"`
	Writes  []string          `json:"writes"`
	// Findings are the rules that report something in its file, or where that has several controllers, in its methods.
	Findings []string `json:"findings"`
	Manager  string   `json:"manager,omitempty"`
}

// A ruleState says what came of one rule.
type ruleState struct {
	Rule     string   `json:"rule"`
	Checked  string   `json:"checked"`
	Findings []string `json:"findings"`
	Unknown  []string `json:"unknown"`
}

func (p *Project) mapOf(b *inventory.Binary) wiringMap {
	m := wiringMap{Package: b.Package, Clients: []client{}, Leases: p.leasesOf(b), Controllers: []controller{}, Requests: b.Calls, Unresolved: p.UnresolvedOf(b)}
	for _, c := range b.Clients {
		configs := []string{}
		for _, place := range c.Configs {
			configs = append(configs, p.Where(place))
		}
		m.Clients = append(m.Clients, client{c.Sort, p.Where(c.Place), c.Cluster, configs})
	}
	findings := p.findingsOf(b)
	for _, c := range b.Controllers {
		rules, manager := []string{}, ""
		if c.Manager != nil {
			manager = p.Where(*c.Manager)
		}
		sharesFile := slices.ContainsFunc(b.Controllers, func(other inventory.Controller) bool { return other.Name != c.Name && other.Place.File == c.Place.File })
		for _, f := range findings {
			touches := f.File == c.Place.File || len(f.Trace) > 0 && f.Trace[0].File == c.Place.File
			if owner, _, _ := strings.Cut(f.Declaration, "."); sharesFile {
				touches = touches && strings.HasSuffix(c.Name, "."+owner)
			}
			if touches && !slices.Contains(rules, f.Rule) {
				rules = append(rules, f.Rule)
			}
		}
		m.Controllers = append(m.Controllers, controller{c.Name, p.Where(c.Place), append([]inventory.Watch{}, c.Watches...), append([]string{}, c.Writes...), rules, manager})
	}
	for _, rule := range p.Rules {
		if state := p.stateOf(rule.Analyzer.Name, b, findings); state.Rule != "directive" || len(state.Findings) > 0 {
			m.Rules = append(m.Rules, state)
		}
	}
	return m
}

func (p *Project) stateOf(rule string, b *inventory.Binary, findings []driver.Finding) ruleState {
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
func (p *Project) checkedBy(rule string, b *inventory.Binary) string {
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

// JSON writes the maps as one object.
func JSON(p *Project, w io.Writer) error {
	all := []wiringMap{}
	for _, b := range p.Binaries {
		all = append(all, p.mapOf(b))
	}
	return WriteJSON(w, map[string]any{"binaries": all, "installs": append([]install.Status{}, p.Installs...), "errors": p.Gaps()})
}

// Text writes the maps for a terminal.
func Text(p *Project, w io.Writer) error {
	var l Lines
	for _, b := range p.Binaries {
		m := p.mapOf(b)
		l.Add("%s", m.Package)
		for _, c := range m.Clients {
			l.Add("  %s at %s, for %s, from %s", c.Sort, c.At, clusterNames[c.Cluster], configNames(c.Configs))
		}
		for _, lease := range m.Leases {
			l.Add("  election at %s, on %s", lease.At, lease)
		}
		for _, c := range m.Controllers {
			l.Add("  controller %s at %s", c.Name, c.At)
			for _, line := range c.details() {
				l.Add("    %s", line)
			}
		}
		l.Add("  %s, %d unresolved", output.Count(m.Requests, "request", "requests"), len(m.Unresolved))
		for _, u := range m.Unresolved {
			l.Add("    %s at %s: %s", u.Call, u.At, u.Reason)
		}
		for _, state := range m.Rules {
			state.addTo(&l)
		}
		l.Add("")
	}
	for _, status := range p.Installs {
		l.addInstall(status)
	}
	return l.Print(w)
}

func (l *Lines) addInstall(status install.Status) {
	l.Add("install %s", status.Path)
	if status.Skipped != "" {
		l.Add("  not rendered: %s", status.Skipped)
	} else if status.CRDs > 0 {
		l.Add("  it has %s", output.Count(status.CRDs, "CRD", "CRDs"))
	} else if len(status.Containers) == 0 {
		l.Add("  it has no Deployment, StatefulSet, DaemonSet, Job or CronJob")
	}
	for _, c := range status.Containers {
		runs := cmp.Or(strings.TrimSpace(c.Binary+" "+c.Command), "binary not known")
		if c.Outcome == install.Foreign {
			runs = "another project's"
		}
		l.Add("  %s, container %s, as %s: %s", c.Workload, c.Container, c.Account, runs)
		for _, reason := range c.Skipped {
			l.Add("    not checked: %s", reason)
		}
	}
}

var clusterNames = map[inventory.Cluster]string{inventory.Own: "its own cluster", inventory.Other: "another cluster", inventory.Unclear: "its own cluster or another"}

func configNames(configs []string) string {
	if len(configs) == 0 {
		return "a config that is not followed"
	}
	return "the config at " + strings.Join(configs, " or ")
}

// details returns a line for each way in which a controller is woken, one for its writes, and one for its findings.
func (c controller) details() (details []string) {
	add := func(label string, items []string) {
		if len(items) > 0 {
			details = append(details, label+": "+strings.Join(items, ", "))
		}
	}
	for _, how := range []string{"For", "Owns", "Watches", "Channel"} {
		var kinds []string
		for _, watch := range c.Watches {
			if watch.How == how {
				kinds = append(kinds, watch.What)
			}
		}
		add(strings.Replace(strings.ToLower(how), "channel", "woken by", 1), kinds)
	}
	add("writes", c.Writes)
	add("FINDINGS", c.Findings)
	return details
}

func (s ruleState) addTo(l *Lines) {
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
