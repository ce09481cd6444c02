package report

import "slices"

// An Absence is something that a finding takes no binary of the project to do. An analyzer sees one binary at most, so
// the command checks it against the deeds of all that it has linted.
type Absence struct {
	// Deeds are those of which any one refutes the finding. If there are any Besides, some binary must do one of those.
	Deeds, Besides []string
	// IsOpen says that the package which is analysed cannot tell. Then only the command shows the finding, and only if it
	// has linted all the code that can reach the package of the finding's cause.
	IsOpen bool
}

// Holds reports whether some deeds bear it out.
func (a *Absence) Holds(deeds []string) bool {
	isDone := func(deed string) bool { return slices.Contains(deeds, deed) }
	return !slices.ContainsFunc(a.Deeds, isDone) && (a.Besides == nil || slices.ContainsFunc(a.Besides, isDone))
}
