package install

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/privilege"
)

// This file finds the holders of a role whose programs are not in sight. Each of them may need all of it.

// addOtherSubjects keeps all of a role that is also given to somebody whose programs are not in sight.
func (s *Survey) addOtherSubjects(r *rendering) {
	policy := manifest.NewPolicy(r.objects)
	aggregated := map[*manifest.Object]bool{}
	for _, o := range r.objects {
		for _, role := range s.rolesGivenBy(o, r, policy) {
			for _, subject := range o.Subjects {
				if !role.hasContainersOf(subject, o) {
					role.Demand.Keep(privilege.Everything, fmt.Sprintf("%s %s has the same role", subject.Kind, subject.Name))
				}
			}
		}
		if o.AggregationRule != nil {
			for _, part := range policy.PartsOf(o) {
				aggregated[part] = true
			}
		}
	}
	for _, o := range r.objects {
		// An aggregating role of the cluster's, or of another project's, is not in sight.
		isLent := slices.ContainsFunc(slices.Collect(maps.Keys(o.Metadata.Labels)), func(label string) bool {
			return strings.HasPrefix(label, "rbac.authorization.k8s.io/aggregate-to-") || strings.Contains(label, "aggregate") && !aggregated[o]
		})
		if o.Kind == "ClusterRole" && isLent {
			for _, part := range policy.PartsOf(o) {
				s.roleOf(part, r.Install).Demand.Keep(privilege.Everything, "a label aggregates it into a role that is not in the install")
			}
		}
	}
}

// rolesGivenBy returns those of a binding. If its own install lacks the role, any other's of that name may be meant.
func (s *Survey) rolesGivenBy(binding *manifest.Object, r *rendering, policy *manifest.Policy) (roles []*shippedRole) {
	if binding.RoleRef.Name == "" {
		return nil
	}
	grant, isInSight := policy.GrantOf(binding)
	if !isInSight {
		return slices.DeleteFunc(slices.Clone(s.roles), func(role *shippedRole) bool { return referenceTo(role.object) != binding.RoleRef })
	}
	sources, rules := sourcesOf(grant)
	for i, source := range sources {
		roles = append(roles, s.roleOf(source, r.Install))
		roles[i].addRules(rules[i])
	}
	return roles
}

func (r *shippedRole) hasContainersOf(subject manifest.Reference, binding *manifest.Object) bool {
	account := manifest.Account{Namespace: cmp.Or(subject.Namespace, binding.Metadata.Namespace), Name: subject.Name}
	return subject.Kind == "ServiceAccount" && r.accounts[account]
}

var accountLine = regexp.MustCompile(`(?m)^\s*serviceAccount(?:Name)?:\s*(\S.*?)\s*$`)

// addUnrendered looks for a template that names an account just as a rendered workload does, and that no value brings out:
// one behind two values, say, or a bare Pod.
func (s *Survey) addUnrendered(r *rendering) {
	if r.release == nil || r.value != "" {
		return
	}
	rendered := map[string][]manifest.Account{}
	for _, other := range s.renderings {
		for _, o := range other.objects {
			if other.index == r.index && o.IsWorkload() && !slices.Contains(rendered[o.File], o.Account()) {
				rendered[o.File] = append(rendered[o.File], o.Account())
			}
		}
	}
	var hidden []chartFile
	accounts := map[string][]manifest.Account{} // by the text that names them
	r.release.chart.each("", func(_ string, c *chart) {
		for _, name := range c.templates() {
			file := c.files[name]
			for _, match := range accountLine.FindAllSubmatch(file.data, -1) {
				accounts[string(match[1])] = append(accounts[string(match[1])], rendered[file.origin]...)
			}
			if rendered[file.origin] == nil && !strings.HasPrefix(path.Base(name), "_") {
				hidden = append(hidden, file)
			}
		}
	})
	for _, file := range hidden {
		for _, match := range accountLine.FindAllSubmatch(file.data, -1) {
			for _, role := range s.roles {
				if slices.ContainsFunc(accounts[string(match[1])], func(a manifest.Account) bool { return role.accounts[a] }) {
					role.Demand.Keep(privilege.Everything, s.c.name(file.origin)+" may run a pod with the same account")
				}
			}
		}
	}
}
