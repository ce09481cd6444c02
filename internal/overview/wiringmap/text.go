package wiringmap

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/install"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/overview"
)

// Text writes the maps for a terminal.
func Text(p *overview.Project, w io.Writer) error {
	var l overview.Lines
	for _, b := range p.Binaries {
		project{p}.mapOf(b).addTo(&l, p.Verbose)
	}
	for _, status := range p.Installs {
		addInstall(&l, status)
	}
	return l.Print(w)
}

func (m wiringMap) addTo(l *overview.Lines, isVerbose bool) {
	l.Add("%s", m.Package)
	for _, c := range m.Clients {
		l.Add("  %s at %s, for %s, from %s", c.Kind, c.At, c.clusterName(), configNames(c.Configs))
	}
	for _, lease := range m.Leases {
		l.Add("  election at %s, on %s", lease.At, lease)
	}
	for _, c := range m.Controllers {
		l.Add("  controller %s at %s", c.Name, c.At)
		for _, line := range slices.Concat(m.standingOf(c), c.wakers(), c.work(func(inventory.Use) bool { return true })) {
			l.Add("    %s", line)
		}
	}
	for _, w := range m.Webhooks {
		l.Add("  %s, at %s", w, w.At)
	}
	l.Add("  %s, %d unresolved", output.Count(m.Requests, "request", "requests"), len(m.Unresolved))
	for _, u := range m.Unresolved {
		l.Add("    %s at %s: %s", u.Call, u.At, u.Reason)
	}
	for _, state := range m.Rules {
		if isVerbose {
			state.addTo(l)
			continue
		}
		for _, finding := range state.Findings {
			l.Add("  FINDING %s (%s)", finding, state.Rule)
		}
	}
	l.Add("")
}

func addInstall(l *overview.Lines, status install.Status) {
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

var clusterNames = map[inventory.Cluster]string{
	inventory.Own: "its own cluster", inventory.Other: "another cluster", inventory.Unclear: "its own cluster or another",
}

func (c client) clusterName() string {
	if c.Cluster == inventory.Other || len(c.Kubeconfigs) == 0 {
		return clusterNames[c.Cluster]
	}
	return "the cluster that " + strings.Join(c.Kubeconfigs, " or ") + " names, or else " + clusterNames[c.Cluster]
}

func configNames(configs []string) string {
	if len(configs) == 0 {
		return "a config that is not followed"
	}
	return "the config at " + strings.Join(configs, " or ")
}

func labelled(label string, items []string) []string {
	if len(items) == 0 {
		return nil
	}
	return []string{label + ": " + strings.Join(items, ", ")}
}

// standingOf says what turns a controller on, and which manager it has if there are several.
func (m wiringMap) standingOf(c controller) (lines []string) {
	if c.When != "" {
		lines = append(lines, "only if "+c.When)
	}
	if m.managers > 1 && c.Manager != "" {
		lines = append(lines, "under the manager at "+c.Manager)
	}
	return lines
}

// wakers has a line for each way in which a controller is woken.
func (c controller) wakers() (lines []string) {
	for _, how := range []string{"For", "Owns", "Watches"} {
		var kinds []string
		for _, use := range c.Uses {
			if use.Access == inventory.Watches && c.howOf(use) == how {
				kinds = append(kinds, nameOf(use))
			}
		}
		lines = append(lines, labelled(strings.ToLower(how), slices.Compact(kinds))...)
	}
	if slices.ContainsFunc(c.Watches, func(w inventory.Watch) bool { return w.How == "Channel" }) {
		lines = append(lines, "woken through a channel by: "+cmp.Or(strings.Join(c.Senders, ", "), "no sender in sight"))
	}
	return lines
}

// howOf returns the first way in which the controller watches a kind.
func (c controller) howOf(use inventory.Use) string {
	for _, how := range []string{"For", "Owns"} {
		if slices.Contains(c.Watches, inventory.Watch{How: how, What: use.Kind}) {
			return how
		}
	}
	return "Watches"
}

// work has a line each for those of its reads and writes that are wanted, and one for its findings.
func (c controller) work(isWanted func(inventory.Use) bool) (lines []string) {
	for _, access := range []inventory.Access{inventory.Reads, inventory.Writes} {
		var kinds []string
		for _, use := range c.Uses {
			if use.Access == access && isWanted(use) {
				kinds = append(kinds, nameOf(use))
			}
		}
		lines = append(lines, labelled(string(access), slices.Compact(kinds))...)
	}
	return append(lines, labelled("FINDINGS", c.Findings)...)
}

func nameOf(use inventory.Use) string {
	if use.Cluster == inventory.Other {
		return use.Kind + " (remote)"
	}
	return use.Kind
}
