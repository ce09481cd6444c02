package install

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// MaxVariants is how many variants a chart has at most.
const MaxVariants = 64

// A Variant is a chart's install with one value changed. The templates' text only picks the values to try: what a
// value does is learned by rendering.
type Variant struct {
	// Key is the value's dotted key, and Value what it is set to: a bool, a string or a list of strings.
	Key   string
	Value any
	// InRoles says that a template of a role or binding uses the value.
	InRoles bool
	// Render returns the install as it is with that value, or a *Failure. The first call renders it. Calls may overlap.
	Render func() (*Install, error)
}

// String is as helm's --set takes it.
func (v *Variant) String() string {
	if list, isList := v.Value.([]string); isList {
		return v.Key + "={" + strings.Join(list, ",") + "}"
	}
	return fmt.Sprint(v.Key, "=", v.Value)
}

func (v *Variant) limitsNamespaces() bool {
	_, isSwitch := v.Value.(bool)
	return !isSwitch && limitsNamespaces.MatchString(v.Key)
}

// Variants returns those of a rendered chart, first those whose value the roles use, and how many more the limit leaves out.
// It renders none. Any other install has none, and nor has a variant.
func (in *Install) Variants() (variants []*Variant, leftOut int) {
	if in.variants == nil && in.release != nil && in.Err == nil && in.variantOf == nil {
		in.variants = in.release.valuesToTry(cmp.Or(in.Namespace, defaultNamespace))
		for _, v := range in.variants {
			v.Render = sync.OnceValues(func() (*Install, error) { return in.with(v) })
		}
	}
	n := min(len(in.variants), MaxVariants)
	return in.variants[:n:n], len(in.variants) - n
}

func (in *Install) with(v *Variant) (*Install, error) {
	objects, err := in.release.render(map[string]any{v.Key: v.Value}, nil)
	if err != nil {
		return nil, in.release.explain(err)
	}
	changed := &Install{
		Path: in.Path, Namespace: in.Namespace, Containers: in.Containers, Named: in.Named, Trusted: in.Trusted,
		objects: objects, isChart: true, release: in.release, variantOf: in,
	}
	in.release.renderer.leaveOutRebuilt(changed)
	changed.apply()
	return changed, nil
}

func (rel *release) valuesToTry(namespace string) []*Variant {
	found := map[string]*Variant{}
	add := func(key string, value any, inRoles bool) {
		v := &Variant{Key: key, Value: value}
		v = cmp.Or(found[v.String()], v)
		found[v.String()], v.InRoles = v, v.InRoles || inRoles
	}
	rel.chart.each("", func(prefix string, c *chart) {
		for inRoles, kind := range map[bool]*regexp.Regexp{true: roleKind, false: workloadKind} {
			text := c.templatesOf(kind, rel.chart)
			for key, values := range usedValues(text, prefix, rel.values, namespace, inRoles) {
				for _, value := range values {
					add(key, value, inRoles)
				}
			}
		}
		for _, d := range c.dependencies {
			first, _, _ := strings.Cut(d.condition, ",")
			if hasRoles := d.chart.templatesOf(roleKind, d.chart) != ""; first != "" && (hasRoles || d.chart.templatesOf(workloadKind, d.chart) != "") {
				add(prefix+first, lookUp(rel.values, prefix+first) == false, hasRoles)
			}
		}
	})
	last := map[bool]int{false: 1}
	return slices.SortedFunc(maps.Values(found), func(a, b *Variant) int {
		return cmp.Or(last[a.InRoles]-last[b.InRoles], cmp.Compare(a.String(), b.String()))
	})
}

var (
	definition = regexp.MustCompile(`\{\{-?\s*define\s+"([^"]+)"`)
	inclusion  = regexp.MustCompile(`\b(?:include|template)\s+"([^"]+)"`)
	// templateAction gives the code between a pair of braces.
	templateAction = regexp.MustCompile(`(?s)\{\{-?\s*(.*?)\s*-?\}\}`)
	valueReference = regexp.MustCompile(`\.Values((?:\)?\.\w+)+)`)
	comparison     = regexp.MustCompile(`\b(?:eq|ne) +\$?\.Values\.([\w.]+) +"([\w.-]+)"|\b(?:eq|ne) +"([\w.-]+)" +\$?\.Values\.([\w.]+)`)
	// limitsNamespaces matches the keys of values that name the namespaces to work in, and not the one to install in.
	limitsNamespaces = regexp.MustCompile(`(?i)(watch|target|scope|managed|allowed|single|limit).*namespaces?$|namespaces$|namespaces?\.?(to)?(watch|scope)\w*$`)
)

// templatesOf returns the text of the chart's templates that make objects of a kind, with the named templates
// that they include. Those are shared by all charts of a release, whose top is root.
func (c *chart) templatesOf(kind *regexp.Regexp, root *chart) string {
	named := map[string]string{}
	root.each("", func(_ string, c *chart) {
		for _, file := range c.templates() {
			text := string(c.files[file].data)
			starts := append(definition.FindAllStringSubmatchIndex(text, -1), []int{len(text)})
			for i, start := range starts[:len(starts)-1] {
				named[text[start[2]:start[3]]] += text[start[0]:starts[i+1][0]]
			}
		}
	})
	var all strings.Builder
	for _, file := range c.templates() {
		if strings.HasPrefix(path.Base(file), "_") {
			continue
		}
		texts, seen := []string{string(c.files[file].data)}, map[string]bool{}
		for i := 0; i < len(texts); i++ {
			for _, match := range inclusion.FindAllStringSubmatch(texts[i], -1) {
				if !seen[match[1]] {
					seen[match[1]], texts = true, append(texts, named[match[1]])
				}
			}
		}
		if text := strings.Join(texts, "\n"); declares([]byte(text), kind) {
			all.WriteString(text)
		}
	}
	return all.String()
}

func (c *chart) templates() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.files)), func(name string) bool { return !strings.HasPrefix(name, "templates/") })
}

// usedValues returns, by their dotted keys, what to set the values to that the text of some templates uses.
func usedValues(text, prefix string, values map[string]any, namespace string, inRoles bool) map[string][]any {
	inRelease := func(key string) string {
		if strings.HasPrefix(key, "global.") {
			return key
		}
		return prefix + key
	}
	// onlyTested has each key that is written out, and says whether nothing but conditions use it.
	words, onlyTested := map[string]bool{}, map[string]bool{}
	for _, action := range templateAction.FindAllStringSubmatch(text, -1) {
		for _, word := range identifier.FindAllString(action[1], -1) {
			words[word] = true
		}
		isTest := strings.HasPrefix(strings.TrimPrefix(action[1], "else "), "if ") && !comparison.MatchString(action[1])
		for _, reference := range valueReference.FindAllStringSubmatch(action[1], -1) {
			key := inRelease(strings.ReplaceAll(reference[1], ")", "")[1:])
			soFar, seen := onlyTested[key]
			onlyTested[key] = isTest && (soFar || !seen)
			for end := strings.LastIndex(key, "."); end > 0; end = strings.LastIndex(key[:end], ".") {
				onlyTested[key[:end]] = false // it is a mapping
			}
		}
	}

	used := map[string][]any{}
	try := func(key string, present any) {
		list, isList := present.([]any)
		isUnsetPlural := present == nil && strings.HasSuffix(key, "s")
		takesList := isList && len(list) == 0 || isUnsetPlural
		switch isOn, isBool := present.(bool); {
		case isBool:
			used[key] = []any{!isOn}
		case limitsNamespaces.MatchString(key) && takesList:
			used[key] = []any{[]string{namespace}}
		case limitsNamespaces.MatchString(key) && (present == "" || present == nil):
			used[key] = []any{namespace}
		case present == nil && onlyTested[key]:
			used[key] = []any{true}
		case present == "" && inRoles && onlyTested[key]:
			used[key] = []any{anyText}
		case takesList && inRoles && onlyTested[key]:
			used[key] = []any{[]string{anyText}}
		}
	}
	for key := range onlyTested {
		try(key, lookUp(values, key))
	}
	// "with" and variables split a key, so a declared value also counts if each part of its key occurs.
	eachLeaf(values, "", func(key string, value any) {
		own, isOwn := strings.CutPrefix(key, prefix)
		if isOwn && !slices.ContainsFunc(strings.Split(own, "."), func(part string) bool { return !words[part] }) {
			try(key, value)
		}
	})
	// A role that compares a value with a word, such as scope with "cluster", has one form for that word and one for any other.
	for _, match := range comparison.FindAllStringSubmatch(text, -1) {
		key, word := inRelease(match[1]+match[4]), match[2]+match[3]
		if other, hasOther := otherScope[word]; lookUp(values, key) == word && hasOther {
			word = other
		}
		if inRoles && lookUp(values, key) != word {
			used[key] = append(used[key], word)
		}
	}
	for key := range onlyTested {
		if inRoles && lookUp(values, key) == "ClusterRole" {
			used[key] = append(used[key], "Role")
		}
	}
	return used
}

// anyText is what an empty value is set to where a role only asks whether it is set.
const anyText = "example"

// otherScope has the word that charts pair with each of those for a whole cluster.
var otherScope = map[string]string{"cluster": "namespace", "Cluster": "Namespaced", "ClusterRole": "Role"}

// writtenWorkload matches the kind of a workload that is a document of its own.
var writtenWorkload = regexp.MustCompile(`(?m)^kind: *["']?(Deployment|StatefulSet|DaemonSet|CronJob)\b`)

// hidesWorkload reports whether a chart has a template for a workload, and renders none.
func (in *Install) hidesWorkload() bool {
	if in.release == nil || in.hasWorkload() {
		return false
	}
	hides := false
	in.release.chart.each("", func(_ string, c *chart) {
		hides = hides || c.description["type"] != "library" && writtenWorkload.MatchString(c.templatesOf(workloadKind, in.release.chart))
	})
	return hides
}
