package install

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/privilege"
)

// This file checks a cut against the installs as they render with it, and says what it has left.

// counterpart returns the objects of a rendering as it is among the edited installs. An edit changes only rules, so they
// are as many, and in the same order.
func (s *Survey) counterpart(r *rendering, edited []*Install) ([]*manifest.Object, error) {
	in := edited[r.index]
	if in.Err != nil {
		return nil, fmt.Errorf("%s would not render: %s", s.describe(r), s.c.shorten(in.Err.Cause))
	}
	variants, _ := in.Variants()
	if i := slices.IndexFunc(variants, func(v *Variant) bool { return v.String() == r.value }); i >= 0 {
		var err error
		if in, err = variants[i].Render(); err != nil {
			return nil, fmt.Errorf("%s would not render: %s", s.describe(r), s.c.shorten(err.Error()))
		}
	}
	isSame := func(a, b *manifest.Object) bool { return a.Kind == b.Kind && a.Metadata.Name == b.Metadata.Name }
	if !slices.EqualFunc(r.objects, in.objects, isSame) {
		return nil, fmt.Errorf("%s would have other objects", s.describe(r))
	}
	return in.objects, nil
}

func (s *Survey) describe(r *rendering) string {
	if r.value == "" {
		return s.c.name(r.Path)
	}
	return s.c.name(r.Path) + " with " + r.value
}

// verify fails if an edit takes away a right that is not spare, gives a new one, or denies a request that was allowed.
func (s *Survey) verify(after *Survey) error {
	for i, p := range s.c.binaries {
		if right, isLost := lostRequest(p, func(_ inventory.Request, right privilege.Right) (before, now bool) {
			return p.Granted(right.Verb, right.Resource), after.c.binaries[i].Granted(right.Verb, right.Resource)
		}); isLost {
			return fmt.Errorf("the markers of %s would lose %s", p.Package, right)
		}
	}
	for _, r := range s.renderings {
		objects, err := s.counterpart(r, after.installs)
		if err != nil {
			return err
		}
		for i, o := range r.objects {
			if fault := s.faultOf(o, objects[i], r); fault != "" {
				return fmt.Errorf("%s %s of %s would %s; a patch may count on the order of its rules", o.Kind, o.Metadata.Name, s.describe(r), fault)
			}
		}
		i := slices.IndexFunc(after.renderings, func(other *rendering) bool { return other.index == r.index && other.value == r.value })
		if i < 0 {
			return fmt.Errorf("%s could not be checked", s.describe(r))
		}
		for n, old := range r.runs {
			if right, isLost := lostRequest(old.program, func(request inventory.Request, right privilege.Right) (before, now bool) {
				access := old.accessFor(request, right.Verb)
				return old.allows(access), after.renderings[i].runs[n].allows(access)
			}); isLost {
				return fmt.Errorf("%s would deny %s to %s", s.describe(r), right, old.workload.Account())
			}
		}
	}
	return nil
}

// lostRequest returns a right that a request needs, and that is allowed only before the edit.
func lostRequest(p *program, allows func(inventory.Request, privilege.Right) (before, now bool)) (privilege.Right, bool) {
	for _, request := range p.Requests {
		for _, verb := range request.Verbs {
			right := privilege.Right{Resource: request.Resource, Verb: verb}
			if before, now := allows(request, right); before && !now {
				return right, true
			}
		}
	}
	return privilege.Right{}, false
}

// faultOf says what is wrong with the new rules of an object, if anything is.
func (s *Survey) faultOf(old, edited *manifest.Object, r *rendering) string {
	before, after := rightsByNames(old), rightsByNames(edited)
	for _, names := range slices.Concat(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after))) {
		if fault := s.faultIn(old, before[names], after[names], r); fault != "" {
			return fault
		}
	}
	return ""
}

// rightsByNames keeps apart the rules that have different resourceNames, since an edit must move no right from one to another.
func rightsByNames(role *manifest.Object) map[string][]privilege.Right {
	rights := map[string][]privilege.Right{}
	for _, rule := range role.WrittenRules() {
		names := fmt.Sprintf("%q", slices.Compact(slices.Sorted(slices.Values(rule.Names))))
		rights[names] = append(rights[names], privilege.RightsOf(rule.Groups, rule.Resources, rule.Verbs)...)
	}
	return rights
}

func (s *Survey) faultIn(old *manifest.Object, before, after []privilege.Right, r *rendering) string {
	if slices.Equal(before, after) {
		return ""
	}
	wanted := before
	if role := s.roleOf(old, r.Install); role.installs != nil || role.markers != nil {
		wanted = least(before, &role.Role)
	} else if len(role.Rights) == 0 { // nothing is bound to it, so it is a copy of what controller-gen writes
		wanted = nil
	}
	for _, right := range wanted {
		if !privilege.AnyCovers(after, right) {
			return "lose " + right.String()
		}
	}
	for _, right := range after {
		if !privilege.AnyCovers(before, right) {
			return "gain " + right.String()
		}
	}
	return ""
}

func (s *Survey) countRights() (n int) {
	for _, marked := range s.marked {
		n += len(marked.Rights)
	}
	for _, role := range s.judged() {
		n += len(role.Rights)
	}
	return n
}

// leftOver says, after a cut, what keeps each role from being the least.
func (s *Survey) leftOver() (sentences []string) {
	for _, role := range s.distinct() {
		var reasons []string
		rights := map[string][]privilege.Right{}
		for _, v := range role.Verdicts() {
			if reason := whyLeft(v); reason != "" {
				if rights[reason] == nil {
					reasons = append(reasons, reason)
				}
				rights[reason] = append(rights[reason], v.Right)
			}
		}
		for _, reason := range reasons {
			sentences = append(sentences, fmt.Sprintf("%s keeps %s: %s", role.Name, privilege.Describe(rights[reason]), reason))
		}
		if len(role.Rights) == 0 {
			sentences = append(sentences, role.Name+" grants no resource; if it has no URLs either, remove it and its binding")
		}
	}
	for _, comparison := range s.Compare() {
		var missing []privilege.Right
		for _, row := range comparison.Rows {
			if row.Status == Missing {
				missing = append(missing, privilege.RightsOf([]string{row.Group}, []string{row.Name}, row.Verbs)...)
			}
		}
		if missing != nil {
			sentences = append(sentences, fmt.Sprintf("%s: add %s, which was missing before too", comparison.Title(), privilege.Describe(missing)))
		}
	}
	return sentences
}

func whyLeft(v privilege.Verdict) string {
	if v.Use.IsSettled {
		return ""
	}
	switch v.Status {
	case privilege.Spare:
		return "that is spare, but its rule is not plainly written out here, or also serves another role; see to it by hand"
	case privilege.TooWide:
		return "only " + v.Use.Namespace + " needs that; move it to a Role"
	case privilege.Kept:
		return v.Use.Why()
	}
	return ""
}
