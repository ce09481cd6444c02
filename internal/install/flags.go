package install

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/report"
)

// otherParsers matches the libraries whose flags are not listed.
var otherParsers = regexp.MustCompile(`kingpin|urfave/cli|alecthomas/kong|/go-flags|/go-arg$|peterbourgon/ff|namsral/flag|docopt|/getopt|rancher/wrangler-cli`)

// checkFlags reports the flags that a container passes and its binary lacks, or says why it cannot.
func (c *checker) checkFlags(r *run) (skipped string) {
	p, isPosix := r.program, false
	if len(r.arguments.flags) == 0 {
		return ""
	}
	for _, pkg := range p.Packages {
		if source := c.Sources[pkg]; slices.Contains(c.Packages, pkg) || pkg == p.Package {
			if i := slices.IndexFunc(source.Imports, otherParsers.MatchString); i >= 0 {
				return "they are parsed by " + source.Imports[i]
			}
			isPosix = isPosix || slices.Contains(source.Imports, graph.PosixFlags) || slices.Contains(source.Imports, "github.com/spf13/cobra")
		}
	}
	switch {
	case r.arguments.opaque:
		return "a script or another program passes them on"
	case p.FlagsUnknown != nil:
		return fmt.Sprintf("not all are named by constants, or any is taken, at %s:%d", c.name(p.FlagsUnknown.File), p.FlagsUnknown.Line)
	case len(p.Flags) == 0:
		return "the binary defines none in sight"
	}
	var unknown []passedFlag
	for _, flag := range r.arguments.flags {
		// pflag takes one dash for letters, and package flag stops at the first word.
		isParsed := isPosix && strings.HasPrefix(flag.written, "--") || !isPosix && !flag.afterWord
		spellings := []string{flag.name}
		if isPosix { // it may be told to take either
			spellings = append(spellings, strings.ReplaceAll(flag.name, "-", "_"), strings.ReplaceAll(flag.name, "_", "-"))
		}
		if isParsed && manifest.IsKnown(flag.name) && !slices.ContainsFunc(spellings, func(name string) bool { return c.defines(p, name) }) {
			unknown = append(unknown, flag)
		}
	}
	if r.sign < bySetting && len(unknown) > 2 && 2*len(unknown) > len(r.arguments.flags) {
		return "the binary has under half of them, so it may run another"
	}
	for _, flag := range unknown {
		flag.written = withoutValue(flag.written)
		message := fmt.Sprintf("the binary defines no flag %s, which container %s passes in %s, so it exits at start; define the flag or take it out",
			flag.written, r.container.Name, c.name(r.workload.File))
		hop := c.hopTo(r.workload, "%s %s passes %s", r.workload.Kind, r.workload.Metadata.Name, flag.written)
		c.add(UnknownFlag, report.Error, message, []driver.Hop{{Position: driver.Position(p.Main), Message: "the binary starts"}, hop}, p)
	}
	return ""
}

func (c *checker) defines(p *program, name string) bool {
	return name == "h" || name == "help" || slices.ContainsFunc(p.Flags, func(f graph.Flag) bool { return f.Name == name }) || c.definedByLibrary(p, name)
}

// definedByLibrary looks in the text of the packages below a binary that use flags. Most, such as klog,
// are not analysed, and some take a flag's name from their caller.
func (c *checker) definedByLibrary(p *program, name string) bool {
	seen := map[string]bool{p.Package: true}
	for queue := []string{p.Package}; len(queue) > 0; queue = queue[1:] {
		if c.flagsOf(queue[0])[name] {
			return true
		}
		for _, imported := range c.Sources[queue[0]].Imports {
			if !seen[imported] {
				seen[imported], queue = true, append(queue, imported)
			}
		}
	}
	return false
}

// mayNameFlag matches a literal that is the first or second argument of a call which may define a flag, or the value of a constant or of a name.
var mayNameFlag = regexp.MustCompile(`(?:(?:Var|String|Bool|[IU]i?nt\d*|Float\d+|Duration|Func|Slice|Array|Count|IP|Register)P?\(\s*(?:[^"\n]+,\s*){0,2}|[^=!]= |Name: +)"([\w.-]+)"`)

// logField matches the calls that look like those, and are not.
var logField = regexp.MustCompile(`\b(slog\.|zap\.|Add)(String|Bool|Int\d*|Duration)\(`)

func (c *checker) flagsOf(pkg string) map[string]bool {
	source := c.Sources[pkg]
	usesFlags := slices.ContainsFunc(source.Imports, func(path string) bool {
		return path == graph.StandardFlags || path == graph.PosixFlags || path == "github.com/spf13/cobra"
	})
	// clientcmd defines its flags only on request, and the graph has that call.
	if c.libraryFlags[pkg] != nil || !usesFlags || pkg == graph.ClientGo+"tools/clientcmd" {
		return c.libraryFlags[pkg]
	}
	c.libraryFlags[pkg] = map[string]bool{}
	for _, file := range source.Files {
		text, _ := os.ReadFile(filepath.Join(source.Dir, file)) // the analysis has just listed it
		for _, match := range mayNameFlag.FindAllSubmatch(logField.ReplaceAll(text, nil), -1) {
			c.libraryFlags[pkg][string(match[1])] = true
		}
	}
	return c.libraryFlags[pkg]
}
