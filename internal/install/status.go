package install

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/output"
)

// A Status says what came of one install.
type Status struct {
	Path string `json:"path"`
	// Skipped says why it was not rendered.
	Skipped    string            `json:"skipped,omitempty"`
	Containers []ContainerStatus `json:"containers"`
	// CRDs counts those that were read for the rules on them, and ComparedCRDs those that have a Go type and were judged.
	CRDs         int `json:"crds,omitempty"`
	ComparedCRDs int `json:"comparedCRDs,omitempty"`
	// Unchecked has each gap: the whole install, a dependency, or a container's roles or flags.
	Unchecked []output.Unchecked `json:"-"`
	// Doubts leave out those that an earlier install has for the same binary and resource.
	Doubts []output.Doubt `json:"-"`
	// Mistakes are the install's settings that name nothing.
	Mistakes []string `json:"-"`
	// files are those that its objects come from, as messages name them.
	files []string
}

// An Outcome is how a container ends.
type Outcome string

// The outcomes.
const (
	Compared  Outcome = "compared"
	Foreign   Outcome = "foreign" // it runs another project's program
	Unchecked Outcome = "unchecked"
)

// A ContainerStatus says what came of one container.
type ContainerStatus struct {
	Workload  string  `json:"workload"`
	Container string  `json:"container"`
	Account   string  `json:"serviceAccount"`
	Outcome   Outcome `json:"outcome"`
	// Binary is the import path of its main package, if one was found.
	Binary  string `json:"binary,omitempty"`
	Command string `json:"command,omitempty"`
	// Skipped says what was not checked, and why.
	Skipped []string `json:"skipped,omitempty"`
	// Settings are the flags and variables that it gives its Binary.
	Settings cond.Settings `json:"-"`
}

// A gap is a reason why something was not checked, and what would have it checked. The zero gap is none.
type gap struct{ cause, cure string }

// Count returns how many of the install's containers have an outcome.
func (s Status) Count(outcome Outcome) (n int) {
	for _, container := range s.Containers {
		if container.Outcome == outcome {
			n++
		}
	}
	return n
}

// HasMatch reports whether any of the install's containers has a binary.
func (s Status) HasMatch() bool {
	return slices.ContainsFunc(s.Containers, func(c ContainerStatus) bool { return c.Binary != "" })
}

// Names returns those by which a finding may refer to the install: its own, and its files'.
func (s Status) Names() []string { return append([]string{s.Path}, s.files...) }

// skip records a gap in the whole install.
func (c *checker) skip(s *Status, file string, line int, g gap) {
	s.Unchecked = append(s.Unchecked, output.Unchecked{Install: s.Path, File: file, Line: max(line, 1), Cause: c.shorten(g.cause), Cure: g.cure})
}

// skipContainer records a gap, if there is one, in the container that is the install's i-th.
func (c *checker) skipContainer(s *Status, i int, l launch, g gap) {
	if g.cause == "" {
		return
	}
	container, at := &s.Containers[i], c.hopTo(l.workload, "")
	container.Outcome, container.Skipped = Unchecked, append(container.Skipped, g.cause)
	s.Unchecked = append(s.Unchecked, output.Unchecked{
		Install: s.Path, Workload: container.Workload, Container: container.Container,
		File: at.File, Line: at.Line, Cause: g.cause, Cure: cmp.Or(g.cure, "check that by hand"),
	})
}
