package role

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/overview"
)

// heading starts a binary's part of a file, whose comments start with prefix.
func (all *Roles) heading(l *overview.Lines, prefix string, b *inventory.Binary) {
	l.Add("%s %s", prefix, b.Package)
	for _, gap := range all.Gaps() {
		l.Add("%s INCOMPLETE: %s", prefix, gap)
	}
	for _, u := range b.Unresolved {
		l.Add("%s UNRESOLVED: %s %s: %s (it may need %s)", prefix, u.Call, all.placeOf(u.Place), u.Reason, verbsOf(u))
	}
}

func verbsOf(u inventory.Unresolved) string { return cmp.Or(strings.Join(u.Verbs, ", "), "any verb") }

// quoted joins texts from the user's code. Go's quotes are YAML's and controller-gen's too.
func quoted(separator string, texts ...string) string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = strconv.QuoteToASCII(text)
	}
	return strings.Join(all, separator)
}

// verbList leaves the quotes off the verbs that the server itself has.
func verbList(verbs []string) string {
	all := slices.Clone(verbs)
	for i, verb := range verbs {
		if !inventory.IsChecked(verb) {
			all[i] = quoted("", verb)
		}
	}
	return strings.Join(all, ", ")
}

// YAML writes the roles, and any bindings, as kubectl applies them.
func (all *Roles) YAML(w io.Writer) error {
	var l overview.Lines
	begin := func(kind, name, namespace string) {
		l.Add("apiVersion: %s/v1", inventory.RBACGroup)
		l.Add("kind: %s", kind)
		l.Add("metadata:")
		if l.Add("  name: %q", name); namespace != "" {
			l.Add("  namespace: %s", quoted("", namespace))
		}
	}
	for _, b := range all.Binaries {
		all.heading(&l, "#", b)
		for _, r := range all.of[b] {
			begin(r.Kind, r.Name, r.Namespace)
			all.addRules(&l, r)
			if l.Add("---"); r.Binding != "" {
				begin(r.Kind+"Binding", r.Binding, r.Namespace)
				l.Add("roleRef: {apiGroup: %s, kind: %s, name: %q}", inventory.RBACGroup, r.Kind, r.Name)
				l.Add("subjects:")
				l.Add("  - {kind: ServiceAccount, name: %q, namespace: %q}", all.form.Account.Name, all.form.Account.Namespace)
				l.Add("---")
			}
		}
	}
	return l.Print(w)
}

func (all *Roles) addRules(l *overview.Lines, r *role) {
	l.Add("rules:")
	for _, group := range r.groups() {
		if group.condition != "" {
			l.Add("")
			l.Add("  # Only %s:", group.condition)
		}
		for _, rule := range group.rules {
			for _, reason := range all.reasons(rule) {
				l.Add("  # %s", reason)
			}
			if rule.IsURL() {
				l.Add("  - nonResourceURLs: [%s]", quoted("", rule.Name))
			} else {
				l.Add("  - apiGroups: [%s]", quoted("", rule.Group))
				l.Add("    resources: [%s]", quoted("", rule.Name))
			}
			if rule.Names != nil {
				l.Add("    resourceNames: [%s]", quoted(", ", rule.Names...))
			}
			l.Add("    verbs: [%s]", verbList(rule.Verbs))
		}
	}
}

// placeholder is the namespace that kubebuilder's manifests give the pod, and that kustomize replaces.
const placeholder = "system"

// Markers writes the roles as comments for controller-gen.
func (all *Roles) Markers(w io.Writer) error {
	var l overview.Lines
	for _, b := range all.Binaries {
		all.heading(&l, "//", b)
		for _, r := range all.of[b] {
			for _, group := range r.groups() {
				if l.Add(""); group.condition != "" {
					l.Add("// Only %s:", group.condition)
				}
				for _, rule := range group.rules {
					l.Add("// %s", strings.Join(all.reasons(rule), "; "))
					l.Add("%s", markerOf(r, rule))
				}
			}
		}
		l.Add("")
	}
	return l.Print(w)
}

func markerOf(r *role, rule *rule) string {
	marker := inventory.Marker(rule.Resource, rule.Verbs)
	if rule.Names != nil {
		marker += ",resourceNames=" + quoted(";", rule.Names...)
	}
	if r.Kind != clusterRole {
		marker += ",namespace=" + quoted("", cmp.Or(r.Namespace, placeholder))
	}
	return marker
}

// JSON writes the roles with every call that needs each rule.
func (all *Roles) JSON(w io.Writer) error {
	type binary struct {
		Package    string                `json:"package"`
		Roles      []*role               `json:"roles"`
		Unresolved []overview.Unresolved `json:"unresolved"`
	}
	binaries := []binary{}
	for _, b := range all.Binaries {
		binaries = append(binaries, binary{b.Package, all.of[b], all.UnresolvedOf(b)})
	}
	return overview.WriteJSON(w, map[string]any{"binaries": binaries, "errors": all.Gaps()})
}
