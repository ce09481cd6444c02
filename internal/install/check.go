package install

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// The rules that this package reports.
const (
	RBACDenied  = "rbacdenied"
	UnknownFlag = "unknownflag"
)

// Code is the outcome of the analysis. Check adds to its findings.
type Code struct {
	*driver.Result
	// Root is the project's directory. Messages name files from there, so that baselines do not depend on where they are run.
	Root string
	// Whole says that every main package of the project was analysed.
	Whole bool
	// Rules are the names of those that are on.
	Rules []string
}

// A Status says what came of one install.
type Status struct {
	Path string `json:"path"`
	// Skipped says why it was not rendered.
	Skipped    string            `json:"skipped,omitempty"`
	Containers []ContainerStatus `json:"containers"`
}

// A ContainerStatus says what a container was tied to.
type ContainerStatus struct {
	Workload  string `json:"workload"`
	Container string `json:"container"`
	Account   string `json:"serviceAccount"`
	// Binary is the import path of its main package, if one was found.
	Binary  string `json:"binary,omitempty"`
	Command string `json:"command,omitempty"`
	// Skipped says what was not checked, and why.
	Skipped []string `json:"skipped,omitempty"`
}

// IsTied reports whether any of the install's containers has a binary.
func (s Status) IsTied() bool {
	return slices.ContainsFunc(s.Containers, func(c ContainerStatus) bool { return c.Binary != "" })
}

type checker struct {
	Code
	programs []*program
	// others are the folders of the binaries that make no request.
	others []string
	// judged are the runs whose requests were compared with their roles.
	judged  []*run
	denials []*denial
	made    []driver.Finding
	// libraryFlags is filled on demand; see definedByLibrary.
	libraryFlags map[string]map[string]bool
}

// Check compares the binaries with each install that has been rendered.
func Check(code Code, installs []*Install) ([]Status, error) {
	c := &checker{Code: code, libraryFlags: map[string]map[string]bool{}}
	for _, b := range code.Binaries {
		if b.Calls+len(b.Clients) > 0 {
			c.programs = append(c.programs, c.programOf(b))
		} else {
			c.others = append(c.others, filepath.Base(filepath.Dir(b.Main.File)))
		}
	}
	statuses := []Status{}
	for _, in := range installs {
		statuses = append(statuses, c.check(in))
	}
	c.reportDenials()
	for _, f := range c.made {
		silenced, err := driver.Settle(&f)
		if err != nil {
			return nil, err
		}
		if !silenced {
			code.Findings = append(code.Findings, f)
		}
	}
	return statuses, nil
}

func (c *checker) check(in *Install) Status {
	status := Status{Path: c.name(in.Path), Containers: []ContainerStatus{}}
	if in.Err != nil {
		status.Skipped = strings.ReplaceAll(in.Err.Error(), c.Root+string(filepath.Separator), "")
		return status
	}
	policy := manifest.NewPolicy(in.objects)
	var runs []*run
	var indexes []int
	for _, workload := range in.objects {
		for _, container := range workload.Pod().Containers {
			s := ContainerStatus{Workload: workload.Kind + " " + workload.Metadata.Name, Container: container.Name, Account: workload.Account().String()}
			if r := c.tie(in, workload, container, policy.RightsOf(workload.Account())); r != nil {
				s.Binary, s.Command = r.program.Package, r.command
				runs, indexes = append(runs, r), append(indexes, len(status.Containers))
			} else {
				s.Skipped = []string{"no main package that was analysed fits its image or command"}
			}
			status.Containers = append(status.Containers, s)
		}
	}
	for i, peers := range peersOf(runs) {
		s := &status.Containers[indexes[i]]
		if reason := peers.misfit; reason != "" {
			s.Skipped = []string{reason}
			continue
		}
		if slices.Contains(c.Rules, RBACDenied) {
			if reason := c.checkRights(runs[i], peers); reason != "" {
				s.Skipped = append(s.Skipped, "its roles: "+reason)
			} else {
				c.count(runs[i], RBACDenied, "the roles of containers", 1)
			}
		}
		if slices.Contains(c.Rules, UnknownFlag) {
			if reason := c.checkFlags(runs[i]); reason != "" {
				s.Skipped = append(s.Skipped, "its flags: "+reason)
			} else {
				c.count(runs[i], UnknownFlag, "the flags that containers pass", len(runs[i].arguments.flags))
			}
		}
	}
	return status
}

func (c *checker) count(r *run, rule, what string, n int) {
	if n > 0 {
		c.Tallies = append(c.Tallies, driver.Tally{Package: r.program.Package, Tally: wiring.Tally{Rule: rule, What: what, Count: n}})
	}
}

// name returns a path as messages give it.
func (c *checker) name(path string) string {
	if path == Stdin {
		return "the standard input"
	}
	return filepath.ToSlash(output.Relative(c.Root, path))
}

func (c *checker) hopTo(o *manifest.Object, format string, args ...any) driver.Hop {
	hop := driver.Hop{Message: fmt.Sprintf(format, args...)}
	if o.File != Stdin && o.File != "" {
		hop.Position = driver.Position{File: o.File, Line: lineOf(o), Column: 1}
	}
	return hop
}

// add makes a finding at the first of the places that lies in a package that is linted.
func (c *checker) add(rule string, severity report.Severity, message string, trace []driver.Hop, p *program, places ...inventory.Place) {
	f := driver.Finding{Rule: rule, Severity: string(severity), Message: output.Printable(message) + " (" + rule + ")", Trace: trace}
	for _, place := range slices.Backward(append(places, p.Main)) {
		if i := slices.IndexFunc(c.Packages, func(pkg string) bool { return c.Sources[pkg].Dir == filepath.Dir(place.File) }); i >= 0 {
			f.Package, f.Position = c.Packages[i], driver.Position(place)
		}
	}
	if f.Package != "" && !slices.ContainsFunc(c.made, func(other driver.Finding) bool { return other.Message == f.Message && other.Position == f.Position }) {
		c.made = append(c.made, f)
	}
}
