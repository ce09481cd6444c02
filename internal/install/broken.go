package install

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

// addBroken makes a finding in a manifest. The install's name takes the place of a package, and subject that of a
// declaration. It has no line of source, since that may hold a secret.
func (c *checker) addBroken(in *Install, at report.Position, subject, message string, trace ...driver.Hop) {
	if at.File == "" || !slices.Contains(c.Rules, InstallBroken) {
		return
	}
	c.Findings = append(c.Findings, driver.Finding{
		Rule: InstallBroken, Severity: string(report.Error), Package: c.name(in.Path), Position: at, Declaration: subject,
		Message: output.Printable(message) + " (" + InstallBroken + ")", Trace: trace, Claims: c.claimsOn(in),
	})
}

// reportUnrendered reports an install that nobody can render. One that the user named is an error of the run instead.
func (c *checker) reportUnrendered(in *Install) {
	if in.Err.Broken && !in.Named {
		at := report.Position{File: cmp.Or(in.Err.File, in.home()), Line: max(in.Err.Line, 1), Column: 1}
		c.addBroken(in, at, c.name(at.File), fmt.Sprintf("%s cannot be installed: %s", c.name(in.Path), c.shorten(in.Err.Cause)))
	}
}

// home returns the file that stands for the install, or for a directory of plain YAML that directory.
func (in *Install) home() string {
	return cmp.Or(firstIn(in.Path, slices.Concat(chartFiles, kustomizationFiles)), in.Path)
}

// reportMisspeltRoles reports a binding whose role is nowhere, beside a role of nearly that name which nothing binds.
func (c *checker) reportMisspeltRoles(in *Install) {
	bound := map[manifest.Reference]bool{}
	for _, o := range in.objects {
		bound[o.RoleRef] = true
	}
	unbound := slices.DeleteFunc(slices.Clone(in.objects), func(o *manifest.Object) bool { return !isRole(o) || bound[referenceTo(o)] })
	for _, binding := range in.objects {
		if binding.RoleRef.Name == "" || c.roles[binding.RoleRef] {
			continue
		}
		if i := slices.IndexFunc(unbound, func(role *manifest.Object) bool { return isMeantBy(role, binding.RoleRef) }); i >= 0 {
			meant, name := unbound[i], binding.Kind+" "+binding.Metadata.Name
			message := fmt.Sprintf("%s binds %s %s, which %s does not have, so it grants nothing; name %s %s, which nothing binds",
				name, binding.RoleRef.Kind, binding.RoleRef.Name, c.name(in.Path), meant.Kind, meant.Metadata.Name)
			c.addBroken(in, c.hopTo(binding, "").Position, name, message, c.hopTo(meant, "%s %s is defined", meant.Kind, meant.Metadata.Name))
		}
	}
}

func referenceTo(role *manifest.Object) manifest.Reference {
	return manifest.Reference{Kind: role.Kind, Name: role.Metadata.Name}
}

func isMeantBy(role *manifest.Object, written manifest.Reference) bool {
	name := role.Metadata.Name
	if role.Kind != written.Kind {
		return name == written.Name
	}
	// kustomize gives a role its prefix, and a reference only if that matches.
	for found := true; found; _, name, found = strings.Cut(name, "-") {
		if isMisspelling(written.Name, name) {
			return true
		}
	}
	return false
}
