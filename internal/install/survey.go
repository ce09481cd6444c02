package install

import (
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/privilege"
)

// This file finds all who hold each role of the installs. A role is one place in one file, so it has the holders of every
// install, and of every variant of a chart, that is made from that file.

// A Survey has the roles of a project's markers and installs, each with all that its holders may ask for.
type Survey struct {
	c        *checker
	options  privilege.Options
	installs []*Install
	// renderings are those of the installs, each followed by its variants.
	renderings []*rendering
	roles      []*shippedRole
	byKey      map[roleKey]*shippedRole
	lines      map[roleKey]int // see roleOf
	marked     []*markedRole
	// unseen stands, for each account, for the roles that are bound to it and are not in sight.
	unseen map[string]*shippedRole
}

// A rendering is an install with its default values, or with one changed.
type rendering struct {
	*Install
	// index is that of the install among the survey's, and value the changed one as helm's --set takes it.
	index int
	value string
	// runs are its containers that run one of the binaries.
	runs []*run
}

// A shippedRole is a role of an install, or a binding to a role that every cluster has.
type shippedRole struct {
	privilege.Role
	object *manifest.Object
	has    map[privilege.Right]bool // the Rights, as a set
	// installs are those in which it is bound to an account that runs one of the binaries. With none, it is not judged.
	installs []*Install
	// accounts are those whose containers are in the demand.
	accounts map[manifest.Account]bool
	// markers are those that grant just the same, if there are any.
	markers *markedRole
}

func (r *shippedRole) isBinding() bool { return r.object.RoleRef.Name != "" }

type roleKey struct {
	file, kind, name string
	line             int
}

// NewSurvey takes installs that have been rendered, and renders the variants of their charts.
func NewSurvey(code Code, installs []*Install, options privilege.Options) *Survey {
	s := &Survey{c: newChecker(code, installs), options: options, installs: installs}
	s.byKey, s.lines, s.unseen = map[roleKey]*shippedRole{}, map[roleKey]int{}, map[string]*shippedRole{}
	for i, in := range installs {
		if in.Err == nil && !in.OnlyCRDs {
			s.addInstall(i, in)
		}
	}
	for _, r := range s.renderings {
		s.addWorkloads(r)
	}
	for _, r := range s.renderings {
		s.addOtherSubjects(r)
		s.addUnrendered(r)
		s.addHiddenEntries(r)
	}
	s.addNeighbours()
	for _, role := range s.roles {
		role.Rights = privilege.Sorted(role.Rights)
	}
	s.addMarkers()
	return s
}

func (s *Survey) addInstall(index int, in *Install) {
	plain := &rendering{Install: in, index: index, runs: s.c.runsIn(in)}
	if s.renderings = append(s.renderings, plain); len(plain.runs) == 0 {
		return
	}
	variants, _ := in.Variants()
	renderAll(variants)
	for _, v := range variants {
		if changed, err := v.Render(); err == nil {
			s.renderings = append(s.renderings, &rendering{changed, index, v.String(), s.c.runsIn(changed)})
		}
	}
}

// roleOf returns the record of a role or a binding. Overlays rename a role, so outside a chart it goes by its line.
func (s *Survey) roleOf(o *manifest.Object, in *Install) *shippedRole {
	key := roleKey{o.File, o.Kind, o.Metadata.Name, o.Line}
	if !in.isChart && o.Line == 0 {
		if s.lines[key] == 0 {
			s.lines[key] = lineOf(o)
		}
		key.name, key.line = "", s.lines[key]
	}
	if s.byKey[key] == nil {
		name := o.Kind + " " + o.Metadata.Name
		if o.RoleRef.Name != "" {
			name += " (to " + o.RoleRef.Name + ")"
		}
		role := privilege.Role{Name: name, Demand: s.options.NewDemand()}
		s.byKey[key] = &shippedRole{Role: role, object: o, has: map[privilege.Right]bool{}, accounts: map[manifest.Account]bool{}}
		s.roles = append(s.roles, s.byKey[key])
	}
	return s.byKey[key]
}

// sourcesOf returns what a person would edit to change a grant, with the rules of each.
func sourcesOf(grant manifest.Grant) (sources []*manifest.Object, rules [][]manifest.Rule) {
	switch {
	case grant.Binding.File == "":
		return nil, nil
	case grant.Role.File == "":
		return []*manifest.Object{grant.Binding}, [][]manifest.Rule{grant.Rules}
	}
	for _, part := range grant.Parts {
		if part.File != "" {
			sources, rules = append(sources, part), append(rules, part.WrittenRules())
		}
	}
	return sources, rules
}

func rightsIn(rules []manifest.Rule) (rights []privilege.Right) {
	for _, rule := range rules {
		rights = append(rights, privilege.RightsOf(rule.Groups, rule.Resources, rule.Verbs)...)
	}
	return rights
}

// addWorkloads makes each container a holder of the roles of its account.
func (s *Survey) addWorkloads(r *rendering) {
	applied := s.c.clusterOf(r.Install)
	for _, l := range launchesIn(r.Install) {
		rights := applied.rightsOf(l.workload)
		mayWriteRoles := rights.Unseen != "" || slices.ContainsFunc(rights.Grants, func(g manifest.Grant) bool {
			return privilege.MayWriteRoles(rightsIn(g.Rules))
		})
		roles := s.rolesIn(rights, r.Install)
		if rights.Unseen != "" {
			roles = append(roles, s.unseenRoleOf(l.workload.Account()))
		}
		i := slices.IndexFunc(r.runs, func(run *run) bool { return run.workload == l.workload && run.container.Name == l.container.Name })
		description := fmt.Sprintf("container %s of %s %s", l.container.Name, l.workload.Kind, l.workload.Metadata.Name)
		for _, role := range roles {
			if role.accounts[l.workload.Account()] = true; i < 0 {
				role.Demand.AddForeign(l.image, description)
			} else {
				role.addRun(r.runs[i], s.installs[r.index], mayWriteRoles, description)
			}
		}
	}
}

// rolesIn returns the records of an account's roles, and notes what each grants and where.
func (s *Survey) rolesIn(rights manifest.Rights, in *Install) (roles []*shippedRole) {
	for _, grant := range rights.Grants {
		sources, rules := sourcesOf(grant)
		for i, source := range sources {
			role := s.roleOf(source, in)
			role.addRules(rules[i])
			role.IsEverywhere, roles = role.IsEverywhere || isEverywhere(grant), append(roles, role)
		}
	}
	return roles
}

// isEverywhere leaves out a role that OLM widens, since its author has written it for one namespace.
func isEverywhere(grant manifest.Grant) bool { return grant.Namespace == "" && !grant.Role.IsWidened }

func (s *Survey) unseenRoleOf(account manifest.Account) *shippedRole {
	if s.unseen[account.String()] == nil {
		s.unseen[account.String()] = &shippedRole{Role: privilege.Role{Demand: new(privilege.Demand)}, accounts: map[manifest.Account]bool{}}
	}
	return s.unseen[account.String()]
}

func (r *shippedRole) addRules(rules []manifest.Rule) {
	for _, right := range rightsIn(rules) {
		if !r.has[right] {
			r.has[right], r.Rights = true, append(r.Rights, right)
		}
	}
}

func (r *shippedRole) addRun(run *run, in *Install, mayWriteRoles bool, description string) {
	holder := privilege.Holder{Binary: run.program.Binary, Account: run.workload.Account().Name, MayWriteRoles: mayWriteRoles}
	for _, v := range run.container.Env {
		if v.ValueFrom != nil && v.ValueFrom.FieldRef.Path == "metadata.namespace" {
			holder.PodVariables += " " + v.Name + " "
		}
	}
	r.Demand.Add(holder)
	if run.arguments.opaque {
		r.Demand.Keep(privilege.Everything, description+" starts the binary by a script, which may do more")
	}
	if run.program.makesRequests() && !slices.Contains(r.installs, in) {
		r.installs = append(r.installs, in)
	}
}
