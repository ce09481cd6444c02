package privilege

import (
	"flag"
	"fmt"
	"regexp"
	"strings"
)

// Options are those of the rule rbacexcess. "kubevet rbac" follows them too.
type Options struct {
	// All asks for every spare verb, and not only for the dangerous ones.
	All bool
	// Keep has the patterns of the rights that the user vouches for.
	Keep []Right
}

// NewDemand returns one that has only what the options keep.
func (o Options) NewDemand() *Demand {
	d := new(Demand)
	for _, pattern := range o.Keep {
		d.add(Use{Right: pattern, Reason: "the option rbacexcess.keep names it", IsSettled: true})
	}
	return d
}

// DefineOptions adds the options to the flags of a rule.
func DefineOptions(flags *flag.FlagSet) {
	flags.Bool("all", false, "report every spare verb, and not only those that endanger the cluster")
	flags.Var(new(patterns), "keep", "rights that are never spare, as [VERB:]RESOURCE[.GROUP] with commas between")
}

// OptionsIn reads them from those flags.
func OptionsIn(flags *flag.FlagSet) Options {
	return Options{All: flags.Lookup("all").Value.String() == "true", Keep: flags.Lookup("keep").Value.(*patterns).rights}
}

// patterns is a flag.Value. Its text is part of the hosts' keys for caching.
type patterns struct {
	text   string
	rights []Right
}

func (p *patterns) String() string { return p.text }

var pattern = regexp.MustCompile(`^(?:([\w*-]+):)?([a-z0-9*-]+(?:/[\w*-]+)?)(?:\.([a-z0-9*.-]+))?$`)

func (p *patterns) Set(text string) error {
	var rights []Right
	for _, word := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		parts := pattern.FindStringSubmatch(word)
		if parts == nil {
			return fmt.Errorf("%q is not of the form [VERB:]RESOURCE[.GROUP], as get:secrets and deployments/scale.apps are", word)
		}
		right := RightTo(parts[1], parts[3], parts[2])
		if right.Verb == "" {
			right.Verb = All
		}
		rights = append(rights, right)
	}
	p.text, p.rights = text, rights
	return nil
}
