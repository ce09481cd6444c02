package output

import "fmt"

// An Unchecked is an install, or one of its containers, that was not checked in full.
type Unchecked struct {
	Install string `json:"install"`
	// Workload and Container are empty if it is about the whole install.
	Workload  string `json:"workload"`
	Container string `json:"container"`
	// File is absolute, or empty for the standard input.
	File string `json:"file"`
	Line int    `json:"line"`
	// Cause says why, and Cure what would have it checked.
	Cause string `json:"cause"`
	Cure  string `json:"cure"`
}

// Subject says what was not checked.
func (u Unchecked) Subject() string {
	if u.Workload == "" {
		return u.Install
	}
	return fmt.Sprintf("container %s of %s in %s", u.Container, u.Workload, u.Install)
}

// Remark is one line about all the subjects that have this cause and cure.
func (u Unchecked) Remark(subjects string) string {
	return Printable(fmt.Sprintf("did not check %s: %s; %s", subjects, u.Cause, u.Cure))
}
