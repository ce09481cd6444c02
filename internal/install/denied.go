package install

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/report"
)

// A denial is what one role lacks for one resource, in all the installs that have that role.
type denial struct {
	*run
	request inventory.Request // the first that needs any of the verbs
	verbs   []string
	// role is where to add them, and elsewhere a grant that has them in the wrong place.
	role      *manifest.Object
	elsewhere *manifest.Grant
	installs  []*Install
}

// ownGrants leaves out what every account has.
func (r *run) ownGrants() []manifest.Grant {
	return slices.DeleteFunc(slices.Clone(r.rights.Grants), func(g manifest.Grant) bool { return g.Binding.File == "" })
}

// checkRights gathers a run's denials, or says why it cannot.
func (c *checker) checkRights(r *run, peers *peers) (skipped string) {
	switch {
	case peers.unseen != "":
		return peers.unseen + " is not in this install"
	case !r.hasCommand && len(r.arguments.words) > 0 && r.program.Managers() > 1:
		return "it is not known which of the binary's managers its arguments start"
	case len(r.ownGrants()) == 0:
		return c.checkUnbound(r, peers)
	}
	var found []*denial
	for index, request := range r.program.Requests {
		if !r.makes(request) || r.isOfAnotherMode(request) || r.isKeptToNamespaces(request) {
			continue
		}
		verbs := slices.DeleteFunc(r.denied(request), func(verb string) bool {
			isShared := request.Via != graph.ViaElection // each takes its own lease
			return isShared && peers.anyIsAllowed(index, request, verb) ||
				!r.isMisplaced(request, verb) && r.install.grantsUnderAValue(r.accessFor(request, verb))
		})
		if len(verbs) == 0 || c.isForAnother(r, request) {
			continue
		}
		i := slices.IndexFunc(found, func(d *denial) bool { return d.request.Resource == request.Resource })
		if i < 0 {
			i, found = len(found), append(found, r.denialOf(request, verbs[0]))
		}
		found[i].verbs = inventory.SortVerbs(append(found[i].verbs, verbs...))
	}
	// The election's event goes where its lease does, and so has the same cause.
	if slices.ContainsFunc(found, func(d *denial) bool { return d.request.Resource == inventory.Leases }) {
		found = slices.DeleteFunc(found, func(d *denial) bool { return d.request.Via == graph.ViaElection && d.request.Name == "events" })
	}
	lacking := map[inventory.Resource]bool{}
	for _, d := range found {
		lacking[d.request.Whole()] = true
	}
	if len(lacking) > inventory.MaxGaps && r.sign < bySetting {
		return fmt.Sprintf("they fall short for %d resources, so the container may run another mode, or reach another cluster", len(lacking))
	}
	c.judged = append(c.judged, r)
	for _, d := range found {
		c.addDenial(d)
	}
	if !r.hasCommand && r.program.workingCommands > 1 {
		return "its subcommand is not known, so only what all of them ask for was compared"
	}
	return ""
}

// isForAnother reports whether a request is likely to be turned on only in another program or command that shares
// its code: it is behind a setting, or writes a status, and this account may write nothing of that kind.
func (c *checker) isForAnother(r *run, request inventory.Request) bool {
	isOff := (request.Optional || strings.HasSuffix(request.Name, "/status") && r.names(request.Whole())) && !r.writes(request.Whole())
	isOff = isOff || request.Optional && r.program.HasSeveralClusters() // its rights to the kind say nothing of this call's cluster
	return isOff && request.Via != graph.ViaElection && (len(request.Commands) > 1 || slices.ContainsFunc(c.programs, func(other *program) bool {
		return other != r.program && !other.isAuxiliary && slices.ContainsFunc(other.Requests, func(same inventory.Request) bool {
			return same.Place == request.Place && same.Resource == request.Resource
		})
	}))
}

// isKeptToNamespaces reports whether a Role names a kind that has no namespace, for a binary that can be kept to
// some. That is a ClusterRole turned into a Role, for a mode that leaves such kinds alone.
func (r *run) isKeptToNamespaces(request inventory.Request) bool {
	return request.ClusterScoped && r.program.LimitsCache && r.rights.Allows(anywhere(r.accessFor(request, request.Verbs[0])))
}

// isMisplaced reports whether the account has a verb for its lease, but in another namespace or for another name.
func (r *run) isMisplaced(request inventory.Request, verb string) bool {
	return request.Via == graph.ViaElection && r.rights.Allows(anywhere(r.accessFor(request, verb)))
}

func anywhere(a manifest.Access) manifest.Access {
	a.Namespace, a.Name = manifest.Any, manifest.Any
	return a
}

// checkUnbound reports an account with no role only if a binding seems to be meant for it. Otherwise its roles may come from elsewhere.
func (c *checker) checkUnbound(r *run, peers *peers) (skipped string) {
	const unbound = "nothing in this install is bound to its account"
	account := r.workload.Account()
	first := slices.IndexFunc(r.program.Requests, r.makes)
	if len(peers.runs) > 1 || first < 0 || r.sign < byProject && !r.install.Named {
		return unbound
	}
	for _, binding := range r.install.objects {
		for _, subject := range binding.Subjects {
			isNear := subject.Name == account.Name || r.install.containers() == 1
			isBase := subject.Namespace == "" && !r.install.Named // an overlay must give it one
			if subject.Kind != "ServiceAccount" || !isNear || isBase {
				continue
			}
			request := r.program.Requests[first]
			c.add(RBACDenied, report.Error, fmt.Sprintf("%s grants service account %s nothing, so %s on %s and all else is denied; %s %s names %s/%s in its place",
				c.name(r.install.Path), account, request.Verbs[0], request.Resource, binding.Kind, binding.Metadata.Name, subject.Namespace, subject.Name),
				[]driver.Hop{requestHop(request), c.workloadHop(r), c.hopTo(binding, "this binding names another account")}, r.program, placesOf(request)...)
			return ""
		}
	}
	return unbound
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
		isSameRole := other.role.File == d.role.File || (d.isInPlainFile() || other.isInPlainFile()) && other.role.Metadata.Name == d.role.Metadata.Name
		if other.program == d.program && other.request.Resource == d.request.Resource && isSameRole && slices.Equal(other.verbs, d.verbs) &&
			(other.install != d.install || other.role == d.role || other.command == d.command) {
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

// reportDenials makes one finding of a request that both the markers and the installs lack, and none
// of one that every install grants, if only under a value, by a role that is written by hand.
func (c *checker) reportDenials() {
	c.Findings = slices.DeleteFunc(slices.Clone(c.Findings), c.isGrantedByHand)
	for _, d := range c.denials {
		i := slices.IndexFunc(c.Findings, func(f driver.Finding) bool { return isMarkerFinding(f, d.program, d.request.Resource) })
		if i < 0 || slices.ContainsFunc(d.verbs, func(verb string) bool { return d.program.Granted(verb, d.request.Resource) }) {
			c.add(RBACDenied, d.request.Severity(), c.messageOf(d), append([]driver.Hop{requestHop(d.request), c.workloadHop(d.run)}, c.roleHop(d)), d.program, placesOf(d.request)...)
			continue
		}
		f := &c.Findings[i]
		statement := strings.TrimSuffix(f.Message, " ("+f.Rule+")")
		f.Message = fmt.Sprintf("%s; %s lacks it too (%s)", statement, c.name(d.role.File), f.Rule)
		f.Trace = append(slices.Clip(f.Trace), c.roleHop(d))
	}
}

func isMarkerFinding(f driver.Finding, p *program, resource inventory.Resource) bool {
	return f.Rule == "rbacmissing" && f.Package == p.Package && strings.Contains(f.Message, " on "+resource.String()+", ")
}

func (c *checker) isGrantedByHand(f driver.Finding) (granted bool) {
	for _, r := range c.judged {
		for _, request := range r.program.Requests {
			if !isMarkerFinding(f, r.program, request.Resource) || len(r.program.Denied(request)) == 0 || !request.IsCertain() {
				continue
			}
			if r.hasCommand && !slices.Contains(request.Commands, r.command) || r.isOfAnotherMode(request) {
				continue
			}
			isLacking := func(verb string) bool { return !r.install.grantsUnderAValue(r.accessFor(request, verb)) }
			if granted = !slices.ContainsFunc(r.denied(request), isLacking); !granted {
				return false
			}
		}
	}
	return granted
}

func (c *checker) messageOf(d *denial) string {
	var installs []string
	for _, in := range d.installs {
		installs = append(installs, c.name(in.Path))
	}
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
	return fmt.Sprintf("service account %s is denied %s on %s%s, which %s needs%s, as installed by %s; %s",
		d.workload.Account(), strings.Join(d.verbs, ", "), d.request.Resource, scope, d.request.Cause(), caveat(d.request), strings.Join(installs, " and "), remedy)
}

func caveat(request inventory.Request) string {
	if request.Via == graph.ViaOwner {
		return " where the server enforces owner references"
	}
	return ""
}

func placesOf(request inventory.Request) []inventory.Place {
	places := append(slices.Clone(request.Path), request.Place)
	slices.Reverse(places)
	return places
}

func requestHop(request inventory.Request) driver.Hop {
	return driver.Hop{Position: driver.Position(request.Place), Message: "the request is made"}
}

func (c *checker) workloadHop(r *run) driver.Hop {
	return c.hopTo(r.workload, "%s %s runs the binary as %s", r.workload.Kind, r.workload.Metadata.Name, r.workload.Account())
}

func (c *checker) roleHop(d *denial) driver.Hop {
	return c.hopTo(d.role, "%s %s of %s does not allow it", d.role.Kind, d.role.Metadata.Name, c.name(d.install.Path))
}
