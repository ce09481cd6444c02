package install

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/manifest"
)

// A chart may grant a request only under the value that also turns its feature on. Such a rule is
// in the chart's text and not in its rendering.

var (
	ruleStart = regexp.MustCompile(`(?m)^[ \t#]*- +(apiGroups|resources|verbs):|^---`)
	comment   = regexp.MustCompile(`(?m)(^|[ \t])#.*`)
	action    = regexp.MustCompile(`(?s)\{\{.*?\}\}`)
	word      = regexp.MustCompile(`[\w.*/-]*[\w*]`)
)

// writtenRules returns, for each of a chart's files, the words of each rule there.
func writtenRules(chart string) map[string][]manifest.Rule {
	rules := map[string][]manifest.Rule{}
	_ = filepath.WalkDir(chart, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) == ".md" {
			return nil
		}
		data, _ := readText("", path) // helm has read it
		if !strings.Contains(string(data), "verbs:") {
			return nil
		}
		// The values may show, as a comment, a rule for users to add.
		if filepath.Base(path) != "values.yaml" {
			data = comment.ReplaceAll(data, nil)
		}
		for _, text := range ruleStart.Split(action.ReplaceAllString(string(data), " "), -1)[1:] {
			words := word.FindAllString(text, -1)
			rules[path] = append(rules[path], manifest.Rule{Resources: words, Verbs: words})
		}
		return nil
	})
	return rules
}

// grantsUnderAValue reports whether a file of the chart has more rules for an access than it renders.
func (in *Install) grantsUnderAValue(a manifest.Access) bool {
	if !in.isChart {
		return false
	}
	if in.written == nil {
		in.written = writtenRules(in.Path)
	}
	a.Name = manifest.Any
	count := func(rules []manifest.Rule) (n int) {
		for _, rule := range rules {
			// The text's groups are not told apart, so a wildcard for resources would stand for those of any.
			rule.Groups, rule.Resources = []string{"*"}, slices.DeleteFunc(slices.Clone(rule.Resources), func(name string) bool { return name == "*" })
			if rule.Allows(a) {
				n++
			}
		}
		return n
	}
	rendered, total := map[string]int{}, 0
	for _, o := range in.objects {
		n := count(o.Rules)
		rendered[o.File], total = rendered[o.File]+n, total+n
	}
	for file, rules := range in.written {
		// A named template, or a file that one reads, is rendered elsewhere.
		if _, rendersObjects := rendered[file]; count(rules) > rendered[file] && (rendersObjects || count(rules) > total) {
			return true
		}
	}
	return false
}
