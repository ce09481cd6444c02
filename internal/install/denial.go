package install

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/report"
)

// This file words what denied.go finds.

// A denial is what one role lacks for one resource, in all the installs that have that role.
type denial struct {
	*run
	request inventory.Request // the surest that needs any of the verbs
	verbs   []string
	truth   cond.Truth
	// open has the tests that the install does not decide.
	open cond.Term
	// under is the chart's value that turns the request on, and grantedBy one that would grant it.
	under, grantedBy *Variant
	// role is where to add them, and elsewhere a grant that has them in the wrong place.
	role      *manifest.Object
	elsewhere *manifest.Grant
	installs  []*Install
}

func (d *denial) severity() report.Severity {
	if d.truth < cond.OnField {
		return report.Warning
	}
	return d.request.Severity()
}

func anywhere(a manifest.Access) manifest.Access {
	a.Namespace, a.Name = manifest.Any, manifest.Any
	return a
}

func (r *run) denialOf(request inventory.Request, verb string) *denial {
	d, access := &denial{run: r, request: request, installs: []*Install{r.install}}, r.accessFor(request, verb)
	similar, best := anywhere(access), -1
	similar.Verb = manifest.Any
	for _, grant := range r.ownGrants() {
		if grant.Allows(anywhere(access)) {
			d.role, d.elsewhere = grant.Role, &grant
			break
		}
		// The role to mend is one that reaches that far, then one that names the resource, and then the largest.
		score := len(grant.Rules)
		if grant.Namespace == "" || access.Namespace == grant.Namespace || access.Namespace == manifest.Any {
			score += 1 << 21
		}
		if grant.Allows(similar) {
			score += 1 << 20
		}
		if grant.Role.File == "" {
			grant.Role, score = grant.Binding, 0
		}
		if score > best {
			d.role, best = grant.Role, score
		}
	}
	return d
}

func (d *denial) isInPlainFile() bool { return d.role.File == d.install.Path }

func (c *checker) addDenial(d *denial) {
	for _, other := range c.denials {
		// A file of plain YAML is commonly another install's output.
		isPlain := d.isInPlainFile() || other.isInPlainFile()
		isSameRole := other.role.File == d.role.File || isPlain && other.role.Metadata.Name == d.role.Metadata.Name
		isSameNeed := other.program == d.program && other.request.Resource == d.request.Resource && slices.Equal(other.verbs, d.verbs)
		isAnotherCommands := other.install == d.install && other.role != d.role && other.command != d.command
		if isSameNeed && isSameRole && !isAnotherCommands {
			if other.isInPlainFile() && !d.isInPlainFile() { // the source is the one to mend
				d.installs = append(d.installs, other.installs...)
				*other = *d
			} else if !slices.Contains(other.installs, d.install) {
				other.installs = append(other.installs, d.install)
			}
			return
		}
	}
	c.denials = append(c.denials, d)
}

func (c *checker) findingOf(d *denial) driver.Finding {
	return driver.Finding{
		Rule: RBACDenied, Severity: string(d.severity()), Message: c.messageOf(d), Causes: d.request.Causes(),
		Claims: append(d.request.Claims("denied", d.verbs), c.claimsOn(d.installs...)...),
		Trace:  []driver.Hop{requestHop(d.request), c.workloadHop(d.run), c.roleHop(d)},
	}
}

func (c *checker) messageOf(d *denial) string {
	access, scope := d.accessFor(d.request, d.verbs[0]), ""
	switch {
	case access.Namespace == "" && !d.request.ClusterScoped:
		scope = " in all namespaces"
	case access.Namespace != "" && access.Namespace != manifest.Any:
		scope = " in namespace " + access.Namespace
	}
	role := fmt.Sprintf("%s %s (%s)", d.role.Kind, d.role.Metadata.Name, c.name(d.role.File))
	remedy := "add it to " + role
	switch other := d.elsewhere; {
	case d.role.RoleRef.Name != "":
		remedy = "bind a role that grants it, beside " + role
	case d.request.ClusterScoped && d.request.Name != "namespaces" && d.role.Kind == "Role":
		remedy = "the kind has no namespace, so bind a ClusterRole that grants it, beside " + role
	case other != nil && other.Namespace != "" && access.Namespace != other.Namespace && access.Namespace != manifest.Any:
		remedy = role + " grants it only in namespace " + other.Namespace
	case other != nil && access.Name == "":
		remedy = role + " has it only with resourceNames, which never match a " + access.Verb
	case other != nil:
		remedy = fmt.Sprintf("the resourceNames of %s lack %s", role, access.Name)
	}
	if d.grantedBy != nil {
		remedy = fmt.Sprintf("only the value %s grants it; %s", d.grantedBy, remedy)
	}
	remedy = d.program.WithDirectRead(d.request, remedy)
	return fmt.Sprintf("service account %s is denied %s on %s%s, which %s needs%s, as installed by %s; %s",
		d.workload.Account(), strings.Join(d.verbs, ", "), d.request.Resource, scope, d.request.Cause(), d.caveat(), c.namesOf(d.installs), remedy)
}

func (c *checker) namesOf(installs []*Install) string {
	var names []string
	for _, in := range installs {
		names = append(names, c.name(in.Path))
	}
	return strings.Join(names, " and ")
}

func (d *denial) caveat() (text string) {
	if d.request.Via == api.ViaOwner {
		text = " where the server enforces owner references"
	}
	if clause := d.open.String(); clause != "" && d.truth < cond.OnField {
		text += " if " + clause
	}
	if d.under != nil {
		text += fmt.Sprintf(" with the value %s", d.under)
	}
	return text
}

func requestHop(request inventory.Request) driver.Hop {
	return driver.Hop{Position: request.Place, Message: "the request is made"}
}

func (c *checker) workloadHop(r *run) driver.Hop {
	return c.hopTo(r.workload, "%s %s runs the binary as %s", r.workload.Kind, r.workload.Metadata.Name, r.workload.Account())
}

func (c *checker) roleHop(d *denial) driver.Hop {
	return c.hopTo(d.role, "%s %s of %s does not allow it", d.role.Kind, d.role.Metadata.Name, c.name(d.install.Path))
}
