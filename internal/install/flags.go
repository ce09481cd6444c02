package install

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/report"
)

// checkFlags reports the flags that a container passes and its binary does not take, or says why it cannot.
func (c *checker) checkFlags(r *run) (skipped string) {
	p := r.program
	switch other := slices.IndexFunc(p.Parsers, api.IsOtherParser); {
	case len(r.arguments.flags) == 0:
		return ""
	case other >= 0:
		return "they are parsed by " + p.Parsers[other]
	case r.arguments.opaque:
		return "a script or another program passes them on"
	case p.FlagsUnknown != nil:
		return fmt.Sprintf("not all are named by constants, or any is taken, at %s:%d", c.name(p.FlagsUnknown.File), p.FlagsUnknown.Line)
	case len(p.Parsers) == 0:
		return "the binary parses none in sight"
	}
	unknown := slices.DeleteFunc(slices.Clone(r.arguments.flags), func(flag passedFlag) bool {
		return !flag.isParsed(p.Binary) || !manifest.IsKnown(flag.name) || c.takes(p, flag)
	})
	if r.sign < byProject && len(unknown) > 2 && 2*len(unknown) > len(r.arguments.flags) {
		return "the binary has under half of them, so it may run another"
	}
	for _, flag := range unknown {
		remedy := "define the flag or take it out"
		if long := (passedFlag{written: "-" + flag.written, name: flag.name}); !strings.HasPrefix(flag.written, "--") && c.takes(p, long) {
			remedy = "pflag takes one dash for single letters, so write two"
		}
		c.reportFlag(r, flag, fmt.Sprintf("the binary defines no flag %s, which container %s passes in %s, so it exits at start; %s",
			withoutValue(flag.written), r.container.Name, c.name(r.workload.File), remedy))
	}
	for i, flag := range r.arguments.flags {
		// A stray "true" does no harm unless it hides the flags after it.
		hides := i+1 < len(r.arguments.flags) && !r.arguments.flags[i+1].isParsed(p.Binary)
		misleads := hides || strings.EqualFold(flag.stray, "false")
		if flag.stray != "" && flag.isParsed(p.Binary) && misleads {
			harm := map[bool]string{true: "and the flags after it are not read", false: "whatever follows it"}[hides]
			c.reportFlag(r, flag, fmt.Sprintf("%[1]s is a switch, so container %[2]s in %[3]s turns it on, %[4]s; write %[1]s=%[5]s as one word",
				withoutValue(flag.written), r.container.Name, c.name(r.workload.File), harm, flag.stray))
		}
	}
	return ""
}

func (c *checker) reportFlag(r *run, flag passedFlag, message string) {
	hop := c.hopTo(r.workload, "%s %s passes %s", r.workload.Kind, r.workload.Metadata.Name, withoutValue(flag.written))
	c.add(r.program, driver.Finding{
		Rule: UnknownFlag, Message: message, Trace: []driver.Hop{{Position: r.program.Main, Message: "the binary starts"}, hop},
		Claims: append(report.Claims("flag", withoutValue(flag.written)), report.Claims("passed", c.name(r.workload.File))...),
	})
}

// takes reports whether one of a binary's parsers may accept a flag as it is written.
func (c *checker) takes(p *program, flag passedFlag) bool {
	parsesGo, parsesPosix := slices.Contains(p.Parsers, api.StandardFlags), slices.Contains(p.Parsers, api.PosixFlags)
	if letters := flag.written[1:]; !parsesGo && !strings.HasPrefix(letters, "-") {
		return len(letters) == 1 || c.takesLetter(p, letters[:1])
	}
	seesGoFlags := parsesGo || p.AddsGoFlags
	spellings := []string{flag.name}
	if p.Normalizes {
		spellings = append(spellings, strings.ReplaceAll(flag.name, "-", "_"), strings.ReplaceAll(flag.name, "_", "-"))
	}
	return slices.ContainsFunc(spellings, func(name string) bool {
		isSeen := map[string]bool{api.StandardFlags: seesGoFlags, api.PosixFlags: parsesPosix}
		isOwn := slices.ContainsFunc(p.Flags, func(f inventory.Flag) bool { return f.Name == name && isSeen[f.Parser] })
		asksHelp := name == "h" || name == "help"
		isParsers := asksHelp || name == "version" && len(p.Commands)+len(p.Binders) > 0
		return isOwn || isParsers || c.definedByLibrary(p, name, seesGoFlags)
	})
}

// takesLetter reports whether a letter may be one of pflag's short forms, with a value or more letters joined to it.
func (c *checker) takesLetter(p *program, letter string) bool {
	return slices.ContainsFunc(p.Flags, func(f inventory.Flag) bool { return f.Shorthand == letter || f.Name == letter }) || c.definedByLibrary(p, letter, p.AddsGoFlags)
}
