package baseline

import (
	"regexp"
	"slices"
	"strings"
)

// defects has, for each rule that can say several things of one line, a pattern for each of them. A
// group captures what is at fault, such as a field, or a list of those; a second, what they belong to.
//
// Baselines store messages. When one is reworded, its pattern must match both wordings.
var defects = map[string][]*regexp.Regexp{
	"clientmismatch": patterns(`^HTTP client was built from another config`, `^(.+) belongs to another cluster`,
		`^HTTP client is blank`, `^HTTP client was built without the change to (\S+),`),
	"leaseconfig": patterns(`has no LeaderElectionID`, `^lock type `, `^LeaderElectionID `, `^(\w+) is nil`, `has no Identity`, `^every replica has the identity`,
		`^(\w+) \(.*\) must be greater than`),
	"leaselost":        patterns(`^process (\w+)`),
	"lostconfig":       patterns(`^(.+) (?:is|are) set (?:after|on) `),
	"neverstarted":     patterns(`^(.*informer) is first requested`, ` is never (?:started|run), | never reaches Complete`),
	"nildependency":    patterns(`(?:without|and) (\S+) \(used at `),
	"ownerkind":        patterns(`^owner reference(?:'s| says| has no) (APIVersion|Kind|UID|Name)\b`),
	"ownswithoutowner": patterns(`^Owns\((\w+)\)`),
	"deadpredicate":    patterns(`, which (.+) never has,`),
	"rbacdenied":       patterns(`^service account \S+ is denied (.+?) on (\S+(?: [^ ,]+)?)(?:,| in )`, `, as installed by (.+?); `, `^(\S+) grants service account`),
	"unknownflag":      patterns(`^the binary defines no flag (\S+), which container \S+ passes in ([^,]+)`),
	"rbacmissing":      patterns(`^no marker grants (.+?) on ([^,]+),`),
	"rbacunused":       patterns(`^no code in this binary uses (.+), which`),
	"schememissing":    patterns(`^nothing adds (\S+)`),
	"sharedconfig":     patterns(`^(.+) (?:is|are) written to a shared config`),
	"tokenfile":        patterns(`^BearerToken is set while (\w+)`),
	"triggerchan":      patterns(`but never sent on`, `but never watched`, `but never used`, `^(.+) nil when it is watched`, `nil handler`),
}

func patterns(expressions ...string) (compiled []*regexp.Regexp) {
	for _, expression := range expressions {
		compiled = append(compiled, regexp.MustCompile(expression))
	}
	return compiled
}

// A claim is one thing that a message says is wrong.
type claim struct {
	defect  int
	subject string
}

func claimsOf(rule, message string) (claims []claim) {
	for defect, pattern := range defects[rule] {
		for _, match := range pattern.FindAllStringSubmatch(message, -1) {
			match = append(match, "", "")
			subjects := strings.NewReplacer(" and ", ", ", " or ", ", ").Replace(match[1])
			for subject := range strings.SplitSeq(subjects, ", ") {
				claims = append(claims, claim{defect, subject + match[2]})
			}
		}
	}
	return claims
}

// covers reports whether a message claims nothing that the entry did not record. An entry in words
// that no pattern knows stands for its whole line.
func (e Entry) covers(message string) bool {
	recorded := claimsOf(e.Rule, e.Message)
	return len(recorded) == 0 || !slices.ContainsFunc(claimsOf(e.Rule, message), func(c claim) bool {
		return !slices.Contains(recorded, c)
	})
}
