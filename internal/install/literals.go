package install

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/privilege"
	"github.com/kubevet/kubevet/internal/roleedit"
)

// This file has the part of a cut that edits the rules which are written out in manifests and templates.

// A writtenRule is a literal of one file, with the roles that it ends up in.
type writtenRule struct {
	roleedit.Literal
	file  string
	roles []*privilege.Role
	// isFixed says that it also ends up in a role that is not judged, or is changed on its way.
	isFixed bool
}

// tracer starts the verb by which a rule is told in what is rendered.
const tracer = "kubevet-rule-"

// cutLiterals learns by rendering which roles each rule that is written out ends up in: it gives each a verb of its own,
// and looks for that. So a named template, a file of values and a patch need no code here.
func (c *cutter) cutLiterals() error {
	byVerb, traced := map[string]*writtenRule{}, maps.Clone(c.edited)
	rules := map[string][]*writtenRule{}
	for _, file := range c.files {
		var marks []roleedit.Edit
		text := c.text(file)
		for _, literal := range roleedit.Literals(text) {
			rule, verb := &writtenRule{Literal: literal, file: file, isFixed: c.isGenerated(file, text, literal)}, fmt.Sprint(tracer, len(byVerb))
			byVerb[verb], rules[file] = rule, append(rules[file], rule)
			marks = append(marks, literal.WithVerb(verb))
		}
		if marks != nil {
			traced[file] = []byte(roleedit.Apply(text, marks))
		}
	}
	if err := c.follow(c.renderer.renderEdited(c.installs, traced), byVerb); err != nil {
		return err
	}
	for _, file := range slices.Sorted(maps.Keys(rules)) {
		c.cutFile(file, rules[file])
	}
	return nil
}

func (c *cutter) cutFile(file string, rules []*writtenRule) {
	text := c.text(file)
	var cuts []roleedit.Edit
	var unseen []string
	isJudged := false
	for _, rule := range rules {
		switch rights := rule.Rights(); {
		case rule.roles == nil:
			unseen = append(unseen, fmt.Sprint(1+strings.Count(text[:rule.Start], "\n")))
		case rule.isFixed:
		default:
			isJudged = true
			if kept := least(rights, rule.roles...); !slices.Equal(kept, rights) {
				cuts = append(cuts, rule.Granting(kept))
			}
		}
	}
	if c.edited[file] = []byte(roleedit.Apply(text, cuts)); isJudged && unseen != nil {
		c.left = append(c.left, fmt.Sprintf("%s has rules that no single value brings out, so they were not judged; before the edit, at line %s",
			c.c.name(file), strings.Join(unseen, ", ")))
	}
}

func (c *cutter) isGenerated(file, text string, literal roleedit.Literal) bool {
	return slices.ContainsFunc(c.generated[file], func(rules string) bool {
		start := strings.Index(text, rules)
		return start <= literal.Start && literal.Start < start+len(rules)
	})
}

// follow finds the traced rules in each rendering.
func (c *cutter) follow(traced []*Install, byVerb map[string]*writtenRule) error {
	for _, in := range traced {
		if slices.ContainsFunc(c.renderings, func(r *rendering) bool { return r.Path == in.Path && r.value != "" }) {
			variants, _ := in.Variants()
			renderAll(variants)
		}
	}
	for _, r := range c.renderings {
		objects, err := c.counterpart(r, traced)
		if err != nil {
			return fmt.Errorf("the rules could not be followed, since %w", err)
		}
		for i, o := range objects {
			for _, rendered := range o.Rules {
				for _, verb := range rendered.Verbs {
					if rule := byVerb[verb]; rule != nil {
						rule.endsIn(c.roleOf(r.objects[i], r.Install), rendered)
					}
				}
			}
		}
	}
	return nil
}

func (w *writtenRule) endsIn(role *shippedRole, rendered manifest.Rule) {
	isSame := slices.Equal(rendered.Groups, w.Groups) && slices.Equal(rendered.Resources, w.Resources) && len(rendered.Verbs) == len(w.Verbs)+1
	w.isFixed = w.isFixed || !isSame || role.installs == nil
	if !slices.Contains(w.roles, &role.Role) {
		w.roles = append(w.roles, &role.Role)
	}
}
