package marker

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Rule is what controller-gen makes of one marker. Its lists keep the marker's order, though the role has them sorted.
type Rule struct {
	Groups        []string // the core group is ""
	Resources     []string
	Verbs         []string
	ResourceNames []string
	URLs          []string
	Namespace     string // if set, the rule goes into a Role, and not a ClusterRole
	RoleName      string // if set, it replaces the name on controller-gen's command line
}

// String returns the comment, slashes included, that controller-gen reads back as the rule.
func (r Rule) String() string {
	var arguments []string
	add := func(key string, values ...string) {
		if len(values) > 0 {
			arguments = append(arguments, key+"="+spell(values))
		}
	}
	add("groups", r.Groups...)
	if r.Namespace != "" {
		add("namespace", r.Namespace)
	}
	if r.RoleName != "" {
		add("roleName", r.RoleName)
	}
	add("resources", r.Resources...)
	add("resourceNames", r.ResourceNames...)
	add("urls", r.URLs...)
	arguments = append(arguments, "verbs="+spell(r.Verbs)) // the one argument that may not be left out
	return "// " + Prefix + ":" + strings.Join(arguments, ",")
}

var needsNoQuotes = regexp.MustCompile(`^[\w*/.:-]+$`)

func spell(values []string) string {
	words := make([]string, len(values))
	for i, value := range values {
		if words[i] = value; !needsNoQuotes.MatchString(value) {
			words[i] = strconv.Quote(value)
		}
	}
	return strings.Join(words, ";")
}

// Refused says why the API server refuses a whole role that has the rule, and what to do about it. It is empty if the server does not.
// The namespace's spelling is not judged, as it is often a placeholder that an install fills in.
func (r Rule) Refused() string {
	hasURLs := len(r.URLs) > 0
	switch {
	case len(r.Verbs) == 0:
		return "its list of verbs is empty; name a verb"
	case strings.ContainsAny(r.RoleName, "/%") || r.RoleName == "." || r.RoleName == "..":
		return "its roleName cannot be part of a URL's path; choose another"
	case hasURLs && r.Namespace != "":
		return "it has both urls and a namespace; remove the namespace"
	case hasURLs && len(r.Groups)+len(r.Resources)+len(r.ResourceNames) > 0:
		return "it has urls beside groups, resources or resourceNames; give the urls a marker of their own"
	case hasURLs:
		return ""
	case len(r.Groups) == 0:
		return `it names no group; for the core group, write groups=""`
	case len(r.Resources) == 0:
		return "it names no resource; add resources="
	}
	return ""
}

// TakesGroupOf reports whether the rule names no group, and controller-gen adds its verbs to an earlier one for the core group.
// That tells rules apart by their lists as joined text, in which no group and the empty one are the same.
func (r Rule) TakesGroupOf(earlier Rule) bool {
	areAlike := func(a, b []string) bool {
		return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	isForSameRole := r.Namespace == earlier.Namespace && r.RoleName == earlier.RoleName
	isForSameObjects := areAlike(r.Resources, earlier.Resources) && areAlike(r.ResourceNames, earlier.ResourceNames)
	lacksOnlyGroup := len(r.Groups) == 0 && slices.Equal(earlier.Groups, []string{""})
	return lacksOnlyGroup && isForSameRole && isForSameObjects
}
