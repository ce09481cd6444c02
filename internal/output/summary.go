package output

import (
	"fmt"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
)

// A Tally counts what a run saw and its report does not show.
type Tally struct {
	Packages  int
	Excluded  int
	Baselined int
	// Directives counts those that silenced a finding.
	Directives int
	// Binaries are the inventories of the main packages.
	Binaries []*inventory.Binary
	// Installs counts those in which a container runs one of them, and UncheckedInstalls those that were not rendered in full.
	Installs, UncheckedInstalls int
	// These count the containers of the installs by how they ended.
	Compared, Foreign, Unchecked int
	// CRDs counts those of each install, and ComparedCRDs those of them that were compared with a Go type.
	CRDs, ComparedCRDs int
}

// Summary returns the line that ends a run. If some code was not analysed, it says so first.
func Summary(r *Report, t Tally) string {
	warnings, fixable := 0, 0
	for _, f := range r.Findings {
		if f.Severity == string(report.Warning) {
			warnings++
		}
		if len(f.Fixes) > 0 {
			fixable++
		}
	}
	var found []string
	if n := len(r.Findings) - warnings; n > 0 {
		found = append(found, Count(n, "error", "errors"))
	}
	if warnings > 0 {
		found = append(found, Count(warnings, "warning", "warnings"))
	}

	what := strings.Join(found, " and ")
	var line string
	switch {
	case len(r.Errors) > 0 && what == "":
		line = "incomplete: some code was not analysed"
	case len(r.Errors) > 0:
		line = "incomplete: some code was not analysed; " + what + " in the rest"
	case what == "":
		line = "no findings in " + Count(t.Packages, "package", "packages")
	default:
		line = what + " in " + Count(t.Packages, "package", "packages")
	}
	if fixable > 0 {
		line += fmt.Sprintf("; %d with a fix", fixable)
	}
	if t.Baselined > 0 {
		line += fmt.Sprintf("; %d in the baseline", t.Baselined)
	}
	if t.Excluded > 0 {
		line += fmt.Sprintf("; %d excluded", t.Excluded)
	}
	if t.Directives > 0 {
		line += "; " + Count(t.Directives, "directive", "directives") + " in use"
	}
	if line += checked(t.Binaries); t.Installs > 0 {
		line += ", against " + Count(t.Installs, "install", "installs")
	}
	if t.UncheckedInstalls > 0 {
		line += "; " + Count(t.UncheckedInstalls, "install", "installs") + " unchecked"
	}
	return line + containers(t) + crds(t) + doubts(r)
}

func doubts(r *Report) string {
	if len(r.Doubts) == 0 {
		return ""
	}
	return "; " + Count(len(r.Doubts), "denial", "denials") + " in doubt, which -v lists"
}

func crds(t Tally) string {
	switch {
	case t.CRDs == 0:
		return ""
	case t.ComparedCRDs < t.CRDs:
		return fmt.Sprintf("; %d of %s compared", t.ComparedCRDs, Count(t.CRDs, "CRD", "CRDs"))
	}
	return "; " + Count(t.CRDs, "CRD", "CRDs") + " compared"
}

func containers(t Tally) string {
	if t.Compared+t.Foreign+t.Unchecked == 0 {
		return ""
	}
	line := "; " + Count(t.Compared, "container", "containers") + " compared"
	if t.Foreign > 0 {
		line += ", " + Count(t.Foreign, "of another project", "of other projects")
	}
	if t.Unchecked > 0 {
		line += fmt.Sprintf(", %d unchecked", t.Unchecked)
	}
	return line
}

// checked says how much the run saw of the binaries that talk to a server.
func checked(binaries []*inventory.Binary) string {
	var programs, controllers, calls, unresolved int
	for _, b := range binaries {
		if b.Calls > 0 {
			programs, controllers, calls, unresolved = programs+1, controllers+len(b.Controllers), calls+b.Calls, unresolved+len(b.Unresolved)
		}
	}
	if programs == 0 {
		return ""
	}
	return fmt.Sprintf("; checked %s, %s and %s, %d unresolved", Count(programs, "binary", "binaries"),
		Count(controllers, "controller", "controllers"), Count(calls, "request", "requests"), unresolved)
}

// Count returns n with the noun that agrees with it.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
