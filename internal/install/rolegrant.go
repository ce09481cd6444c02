package install

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/report"
)

// This file compares the roles and bindings that a container writes with the rights of its account.

// RoleGrant is the rule that it reports.
const RoleGrant = "rolegrant"

// An escalation is one that is the same in some installs.
type escalation struct {
	inventory.Escalation
	*run
	truth    cond.Truth
	open     cond.Term
	installs []*Install
	// roles are those to edit, one for each file.
	roles []*manifest.Object
}

// reportEscalations takes the place of the findings on markers, for each binary whose roles were compared.
func (c *checker) reportEscalations() {
	c.Findings = slices.DeleteFunc(slices.Clone(c.Findings), func(f driver.Finding) bool {
		return f.Rule == RoleGrant && !slices.ContainsFunc(f.Binaries, func(binary driver.Entrance) bool {
			return !slices.ContainsFunc(c.judged, func(r *run) bool { return r.program.Package == binary.Package })
		})
	})
	var found []*escalation
	for _, r := range c.judged {
		for _, e := range r.program.Escalations(func(request inventory.Request) bool { return c.isRefused(r, request) }) {
			truth, witness := r.needs(e.Request)
			i := slices.IndexFunc(found, func(other *escalation) bool {
				return other.program == r.program && other.Place == e.Place && other.Rights() == e.Rights() && other.truth == truth
			})
			if i < 0 {
				i, found = len(found), append(found, &escalation{Escalation: e, run: r, truth: truth, open: witness.Open(settings{r, r.command})})
			}
			found[i].addInstall(r)
		}
	}
	for _, e := range found {
		c.add(e.program, c.findingOfEscalation(e))
	}
}

func (e *escalation) addInstall(r *run) {
	if !slices.Contains(e.installs, r.install) {
		e.installs = append(e.installs, r.install)
	}
	role := r.denialOf(e.Request, e.Verbs[0]).role
	if !slices.ContainsFunc(e.roles, func(other *manifest.Object) bool { return other.File == role.File }) {
		e.roles = append(e.roles, role)
	}
}

// isRefused reports whether a container passes a right on that it may not. What a resource or a cluster may ask for
// is the chart's to offer under a value.
func (c *checker) isRefused(r *run, request inventory.Request) bool {
	truth, _ := r.needs(request)
	if truth <= cond.Possible || r.mayGrant(request) {
		return false
	}
	return truth == cond.True || c.valueThatGrants(r, request) == nil
}

func (r *run) mayGrant(request inventory.Request) bool {
	allows, namespace := manifest.Authorizer(r.allows), r.text(request.Namespace)
	if namespace == "" && !request.IsEverywhere() {
		namespace = manifest.Any
	}
	if request.BindsForeignRole() {
		role, rules, isKnown := r.boundRole(request)
		return !isKnown || allows.MayBind(role, namespace, rules...)
	}
	rule := manifest.Rule{Groups: []string{request.Group}, Resources: []string{request.Name}, Verbs: request.Verbs}
	if request.IsURL() {
		rule = manifest.Rule{URLs: []string{request.Name}, Verbs: request.Verbs}
	} else if request.Object != cond.Text("") {
		rule.Names = []string{r.text(request.Object)}
	}
	role := manifest.Reference{Kind: request.Granting.Kind, Name: manifest.Any}
	return allows.MayCreate(role.Kind, namespace, rule) && (!request.Granting.IsBound || allows.MayBind(role, manifest.Any, rule))
}

// boundRole returns the role that a request to bind is for, with its rules if the install or every cluster has it.
func (r *run) boundRole(request inventory.Request) (role manifest.Reference, rules []manifest.Rule, isKnown bool) {
	role = manifest.Reference{Kind: "ClusterRole", Name: request.Object.Name}
	if request.Name == "roles" {
		role.Kind, role.Namespace = "Role", manifest.Any
	}
	rules, isKnown = r.rights.Policy.RulesOf(role)
	return role, rules, isKnown
}

func (c *checker) findingOfEscalation(e *escalation) driver.Finding {
	f := driver.Finding{
		Rule: RoleGrant, Causes: e.Causes(), Claims: append(e.Claims(), c.claimsOn(e.installs...)...),
		Trace: []driver.Hop{
			{Position: e.Place, Message: "it is granted"}, {Position: e.Granting.Write, Message: "the " + e.Granting.Kind + " is written"},
			c.workloadHop(e.run),
		},
	}
	var roles []string
	for _, role := range e.roles {
		roles = append(roles, fmt.Sprintf("%s %s (%s)", role.Kind, role.Metadata.Name, c.name(role.File)))
		f.Trace = append(f.Trace, c.hopTo(role, "%s %s does not have it", role.Kind, role.Metadata.Name))
	}
	granted, remedy := e.Rights(), "take it out, or add it to "
	if e.BindsForeignRole() {
		bound, _, _ := e.boundRole(e.Request)
		granted, remedy = fmt.Sprintf("the rights of %s %s", bound.Kind, bound.Name), "add bind on that role, by its name, to "
	}
	harm := "so the server refuses it"
	if e.truth < cond.OnField {
		f.Severity, harm = string(report.Warning), strings.TrimSuffix(harm+" if "+e.open.String(), " if ")
	}
	f.Message = fmt.Sprintf("the %s grants %s, which service account %s does not hold as installed by %s, %s; %s",
		e.Granting.Kind, granted, e.workload.Account(), c.namesOf(e.installs), harm, remedy+strings.Join(roles, " and "))
	return f
}
