package role

import (
	"cmp"
	"path"
	"reflect"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/overview"
	"github.com/kubevet/kubevet/internal/privilege"
)

// This file compares the roles of two revisions. A right is a verb, a resource and a scope, so moved lines change nothing.

// A Change is what the working tree needs and a base revision did not, and the reverse.
type Change struct {
	Base     string         `json:"base"`
	Binaries []binaryChange `json:"binaries"`
	// Errors name the code of either revision that was not analysed.
	Errors []string `json:"errors"`
}

type binaryChange struct {
	Package string  `json:"package"`
	Added   []right `json:"added"`
	Removed []right `json:"removed"`
	// Unresolved has the calls that may need more than is listed, and that the base did not have.
	Unresolved []overview.Unresolved `json:"unresolved"`
	// StillUnresolved counts those that it had.
	StillUnresolved int `json:"stillUnresolved"`
}

func (c binaryChange) isEmpty() bool { return len(c.Added)+len(c.Removed)+len(c.Unresolved) == 0 }

// A right is some verbs of a rule, which one call needs.
type right struct {
	inventory.Resource
	Verbs []string `json:"verbs"`
	Names []string `json:"resourceNames,omitempty"`
	// Scope is "cluster", "own namespace" or "namespace", which is then named.
	Scope     string `json:"scope"`
	Namespace string `json:"namespace,omitempty"`
	Call      string `json:"call"`
	At        string `json:"at"`
	Note      string `json:"note,omitempty"`
	// Danger says what it lets a stolen token do, if that endangers the cluster.
	Danger string `json:"danger,omitempty"`
}

// Compare returns the change from base, which is of the revision with that name.
func Compare(name string, base, now *Roles) *Change {
	change := &Change{Base: name, Binaries: []binaryChange{}, Errors: now.Gaps()}
	for _, gap := range base.Gaps() {
		change.Errors = append(change.Errors, "at "+name+": "+gap)
	}
	oneNamespace := Form{Namespace: "any"}
	keptBase, keptNow := Of(base.Project, oneNamespace), Of(now.Project, oneNamespace)
	for _, pair := range pairs(base, now) {
		before, after := pair[0], pair[1]
		one := binaryChange{
			Package: cmp.Or(after, before).Package, Unresolved: []overview.Unresolved{},
			Added: rightsBeyond(now.of[after], base.of[before]), Removed: rightsBeyond(base.of[before], now.of[after]),
		}
		if before != nil && after != nil && now.form.Namespace == "" {
			one.Added = append(one.Added, unkept(keptBase.of[before], keptNow.of[after], one.Added)...)
		}
		if after != nil {
			one.addUnresolved(base, before, now, after)
		}
		change.Binaries = append(change.Binaries, one)
	}
	return change
}

// unkept returns the rights that a setting could keep to one namespace, and no longer can. It is given the roles for one namespace.
func unkept(before, after []*role, listed []right) []right {
	return slices.DeleteFunc(rightsBeyond(after, before), func(r right) bool {
		return r.Scope != "cluster" || slices.ContainsFunc(listed, func(other right) bool { return other.Resource == r.Resource })
	})
}

// pairs matches binaries by their folders, since a module may be renamed. If just one has gone and one has come, it has moved.
func pairs(base, now *Roles) (all [][2]*inventory.Binary) {
	gone := slices.Clone(base.Binaries)
	var added []int
	for _, b := range now.Binaries {
		folder := path.Dir(now.FileOf(b.Main))
		if i := slices.IndexFunc(gone, func(old *inventory.Binary) bool { return path.Dir(base.FileOf(old.Main)) == folder }); i >= 0 {
			all, gone = append(all, [2]*inventory.Binary{gone[i], b}), slices.Delete(gone, i, i+1)
		} else {
			all, added = append(all, [2]*inventory.Binary{nil, b}), append(added, len(all))
		}
	}
	if len(gone) == 1 && len(added) == 1 {
		all[added[0]][0] = gone[0]
		return all
	}
	for _, old := range gone {
		all = append(all, [2]*inventory.Binary{old, nil})
	}
	return all
}

// rightsBeyond returns what some roles grant and others do not.
func rightsBeyond(roles, others []*role) []right {
	rights := []right{}
	for _, r := range roles {
		for _, rule := range r.Rules {
			for _, verb := range rule.Verbs {
				if !slices.ContainsFunc(others, func(other *role) bool { return other.allows(verb, r, rule) }) {
					rights = withRight(rights, r.rightOf(rule, verb))
				}
			}
		}
	}
	return rights
}

func (r *role) allows(verb string, scope *role, wanted *rule) bool {
	reaches := r.Kind == clusterRole || r.Kind == scope.Kind && r.Namespace == scope.Namespace
	return reaches && slices.ContainsFunc(r.Rules, func(own *rule) bool { return own.allows(verb, wanted) })
}

func (r *role) rightOf(rule *rule, verb string) right {
	n := rule.surest(verb)
	one := right{
		Resource: rule.Resource, Verbs: []string{verb}, Names: rule.Names, Scope: "namespace", Namespace: r.Namespace,
		Call: n.Call, At: n.At, Note: n.Note, Danger: privilege.Harm(privilege.Right{Resource: rule.Resource, Verb: verb}),
	}
	if r.Kind == clusterRole {
		one.Scope = "cluster"
	} else if r.Namespace == "" {
		one.Scope = "own namespace"
	}
	return one
}

// withRight adds a right's verb to the last one, if the two differ in nothing else.
func withRight(rights []right, one right) []right {
	if len(rights) > 0 {
		last := &rights[len(rights)-1]
		same := one
		if same.Verbs = last.Verbs; reflect.DeepEqual(same, *last) {
			last.Verbs = append(last.Verbs, one.Verbs...)
			return rights
		}
	}
	return append(rights, one)
}

// addUnresolved counts like calls, and looks at their files only to tell which of them is the new one.
func (c *binaryChange) addUnresolved(base *Roles, before *inventory.Binary, now *Roles, after *inventory.Binary) {
	var known []inventory.Unresolved
	if before != nil {
		known = slices.Clone(before.Unresolved)
	}
	listed, isOld := now.UnresolvedOf(after), make([]bool, len(after.Unresolved))
	for _, inSameFile := range []bool{true, false} {
		for n, u := range after.Unresolved {
			i := slices.IndexFunc(known, func(old inventory.Unresolved) bool {
				isLike := old.Call == u.Call && old.Reason == u.Reason && slices.Equal(old.Verbs, u.Verbs)
				return isLike && (!inSameFile || base.FileOf(old.Place) == now.FileOf(u.Place))
			})
			if i >= 0 && !isOld[n] {
				known, isOld[n] = slices.Delete(known, i, i+1), true
				c.StillUnresolved++
			}
		}
	}
	for n, u := range listed {
		if !isOld[n] {
			c.Unresolved = append(c.Unresolved, u)
		}
	}
}
