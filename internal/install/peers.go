package install

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/manifest"
)

// peers are the runs of one command in an install, one for each account. A flag may give each its own
// part of the work, so a request is denied only if it is denied to all.
type peers struct {
	runs   []*run
	unseen string // a role of one of them
	// allowed keeps the answers of anyIsAllowed.
	allowed map[requestVerb]bool
}

type requestVerb struct {
	request int // its index
	verb    string
}

func (p *peers) anyIsAllowed(index int, request inventory.Request, verb string) bool {
	key := requestVerb{index, verb}
	if _, known := p.allowed[key]; !known {
		p.allowed[key] = slices.ContainsFunc(p.runs, func(r *run) bool { return !slices.Contains(r.denied(request), verb) })
	}
	return p.allowed[key]
}

// peersOf returns those of each run.
func peersOf(runs []*run) []*peers {
	type command struct {
		*program
		words string
	}
	type member struct {
		command
		manifest.Account
	}
	groups, seen := map[command]*peers{}, map[member]bool{}
	for _, r := range runs {
		m := member{command{r.program, r.command}, r.workload.Account()}
		if groups[m.command] == nil {
			groups[m.command] = &peers{allowed: map[requestVerb]bool{}}
		}
		if group := groups[m.command]; !seen[m] {
			seen[m], group.runs, group.unseen = true, append(group.runs, r), cmp.Or(group.unseen, r.rights.Unseen)
		}
	}
	var all []*peers
	for _, r := range runs {
		all = append(all, groups[command{r.program, r.command}])
	}
	return all
}
