// Package wiringmap shows how a binary is wired: its clients, leases, controllers and webhooks, and who wakes whom.
package wiringmap

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/overview"
)

type project struct{ *overview.Project }

// A wiringMap is a binary as all the formats of the map show it.
type wiringMap struct {
	Package     string                `json:"package"`
	Clients     []client              `json:"clients"`
	Leases      []lease               `json:"leases"`
	Controllers []controller          `json:"controllers"`
	Webhooks    []webhook             `json:"webhooks"`
	Requests    int                   `json:"requests"`
	Unresolved  []overview.Unresolved `json:"unresolved"`
	Rules       []ruleState           `json:"rules"`

	managers int
}

type client struct {
	Kind    string            `json:"sort"`
	At      string            `json:"at"`
	Cluster inventory.Cluster `json:"cluster"`
	Configs []string          `json:"configs"`
	// Kubeconfigs are the settings that point it at another cluster.
	Kubeconfigs []string `json:"kubeconfigs,omitempty"`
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
func (p project) leasesOf(b *inventory.Binary) []lease {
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
	Reads   []string          `json:"reads"`
	Writes  []string          `json:"writes"`
	Uses    []inventory.Use   `json:"uses"`
	Senders []string          `json:"senders"`
	// When has the settings that turn it on, beyond those that the whole binary takes.
	When string `json:"when,omitempty"`
	// Findings are the rules that report something in its file, or where that has several controllers, in its methods.
	Findings []string `json:"findings"`
	Manager  string   `json:"manager,omitempty"`
}

type webhook struct {
	Path string `json:"path"`
	// Kind is what it admits, if a builder registers it.
	Kind string `json:"kind,omitempty"`
	At   string `json:"at"`
	When string `json:"when,omitempty"`
}

func (w webhook) String() string {
	text := "webhook " + w.Path
	if w.Kind != "" {
		text += " for " + w.Kind
	}
	if w.When != "" {
		text += ", only if " + w.When
	}
	return text
}

// switchesOf words the settings that a part of a binary takes on every way to it, and that some other part does not.
func switchesOf(b *inventory.Binary, when cond.Cond) string {
	if when.IsNever() {
		return ""
	}
	return slices.DeleteFunc(slices.Clone(when[0]), func(test cond.Atom) bool {
		isNamed := test.Source.IsSetting() || test.Source == cond.CRD
		isOfPart := slices.ContainsFunc(b.Requests, func(r inventory.Request) bool { return !cond.Of(test).Covers(cond.WithNo(r.When, cond.Doubt)) })
		return !isNamed || !isOfPart || !cond.Of(test).Covers(when)
	}).String()
}

func (p project) mapOf(b *inventory.Binary) wiringMap {
	m := wiringMap{
		Package: b.Package, Clients: []client{}, Leases: p.leasesOf(b), Controllers: []controller{}, Webhooks: []webhook{},
		Requests: b.Calls, Unresolved: p.UnresolvedOf(b), managers: b.Managers(),
	}
	for _, c := range b.Clients {
		configs := []string{}
		for _, place := range c.Configs {
			configs = append(configs, p.Where(place))
		}
		m.Clients = append(m.Clients, client{c.Type, p.Where(c.Place), c.Cluster, configs, c.Kubeconfigs})
	}
	findings := slices.DeleteFunc(slices.Clone(p.Findings), func(f driver.Finding) bool {
		if len(f.Binaries) > 0 {
			return !f.IsOf(b.Package)
		}
		return !slices.Contains(b.Packages, f.Package)
	})
	for _, c := range b.Controllers {
		shown := controller{
			Name: c.Name, At: p.Where(c.Place), Watches: append([]inventory.Watch{}, c.Watches...), Uses: append([]inventory.Use{}, c.Uses...),
			Reads: c.Kinds(inventory.Reads), Writes: c.Kinds(inventory.Writes), Senders: append([]string{}, c.Senders...),
			When: switchesOf(b, c.When), Findings: rulesOn(b, c, findings),
		}
		if c.Manager != nil {
			shown.Manager = p.Where(*c.Manager)
		}
		m.Controllers = append(m.Controllers, shown)
	}
	for _, w := range b.Webhooks {
		if shown := (webhook{w.Path, w.Call.Kind, p.Where(w.Call.Place), switchesOf(b, w.Call.When)}); w.HiddenBy == nil && !slices.Contains(m.Webhooks, shown) {
			m.Webhooks = append(m.Webhooks, shown)
		}
	}
	for _, rule := range p.Rules {
		if state := p.stateOf(rule.Analyzer.Name, b, findings); state.Rule != "directive" || len(state.Findings) > 0 {
			m.Rules = append(m.Rules, state)
		}
	}
	return m
}

// rulesOn returns the Findings of a controller.
func rulesOn(b *inventory.Binary, c inventory.Controller, findings []driver.Finding) []string {
	rules := []string{}
	sharesFile := slices.ContainsFunc(b.Controllers, func(other inventory.Controller) bool {
		return other.Name != c.Name && other.Place.File == c.Place.File
	})
	for _, f := range findings {
		touches := f.File == c.Place.File || len(f.Trace) > 0 && f.Trace[0].File == c.Place.File
		if owner, _, _ := strings.Cut(f.Declaration, "."); sharesFile {
			touches = touches && strings.HasSuffix(c.Name, "."+owner)
		}
		if touches && !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

// JSON writes the maps as one object.
func JSON(p *overview.Project, w io.Writer) error {
	all := []wiringMap{}
	for _, b := range p.Binaries {
		all = append(all, project{p}.mapOf(b))
	}
	return overview.WriteJSON(w, map[string]any{"binaries": all, "installs": append([]install.Status{}, p.Installs...), "errors": p.Gaps()})
}
