package install

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/privilege"
	"github.com/kubevet/kubevet/internal/report"
)

// This file sets what each account asks for beside what it is granted.

// The statuses of a right that is not granted.
const (
	// Missing is of one that a request needs, or may.
	Missing privilege.Status = "missing"
	// Off is of one whose requests the install turns off, or that are only possible.
	Off privilege.Status = "off"
)

// statuses are in the order of a comparison's rows.
var statuses = []privilege.Status{Missing, privilege.Spare, privilege.TooWide, privilege.Kept, privilege.Needed, Off}

// A Comparison is of one account of an install, or of the markers of some binaries.
type Comparison struct {
	// Install and Account are empty for markers.
	Install  string   `json:"install,omitempty"`
	Account  string   `json:"serviceAccount,omitempty"`
	Binaries []string `json:"binaries"`
	// Incomplete says why the rows may be too few or too many.
	Incomplete []string `json:"incomplete,omitempty"`
	Rows       []Row    `json:"rights"`
}

// Title says what is compared.
func (c Comparison) Title() string {
	binaries := strings.Join(c.Binaries, " and ")
	if c.Install == "" {
		return "the markers of " + binaries
	}
	return fmt.Sprintf("%s, service account %s, which runs %s", c.Install, c.Account, binaries)
}

// A Row has the verbs of one resource that have the same status for the same cause.
type Row struct {
	Status privilege.Status `json:"status"`
	inventory.Resource
	Verbs []string `json:"verbs"`
	Cause
}

// A Cause says why a row has its status.
type Cause struct {
	// Role grants the rights of a row that no request of the account accounts for.
	Role string `json:"role,omitempty"`
	// Call needs them, under the Condition if it has one.
	Call      string          `json:"call,omitempty"`
	Place     report.Position `json:"place,omitzero"`
	Condition string          `json:"condition,omitempty"`
	Note      string          `json:"note,omitempty"`
	// Harm says what a right that is spare or too wide lets a stolen token do, if that endangers the cluster.
	Harm string `json:"harm,omitempty"`
}

// A ledger gathers the entries of one comparison.
type ledger struct {
	Comparison
	entries map[entryKey]entry
}

type entryKey struct {
	status privilege.Status
	role   string
	privilege.Right
}

type entry struct {
	Cause
	truth cond.Truth
}

// Compare returns a comparison for the markers of each group of binaries, and for each account of an install that runs a binary.
func (s *Survey) Compare() (all []Comparison) {
	for i, marked := range s.marked {
		if i == 0 || s.marked[i-1].Demand != marked.Demand {
			all = append(all, s.compareMarkers(marked.programs, marked.Demand))
		}
	}
	for _, r := range s.renderings {
		byAccount := map[string][]*run{}
		for _, run := range r.runs {
			if account := run.workload.Account().String(); r.value == "" && run.program.makesRequests() {
				byAccount[account] = append(byAccount[account], run)
			}
		}
		for _, account := range slices.Sorted(maps.Keys(byAccount)) {
			all = append(all, s.compareAccount(r.Install, byAccount[account]))
		}
	}
	return all
}

func (s *Survey) compareMarkers(programs []*program, demand *privilege.Demand) Comparison {
	l := &ledger{entries: map[entryKey]entry{}}
	for _, p := range programs {
		l.addBinary(p)
		for _, request := range p.Requests {
			truth, witness := request.Truth(cond.Defaults)
			witness = witness.Open(cond.Defaults)
			granted := slices.DeleteFunc(slices.Clone(request.Verbs), func(verb string) bool { return !p.Granted(verb, request.Resource) })
			l.addRequest(privilege.Needed, request, granted, truth, witness)
		}
		for _, gap := range p.gaps() {
			l.addRequest(Missing, gap.Request, gap.Lacking, cond.True, gap.Unless)
		}
		for _, escalation := range p.UnmarkedEscalations() {
			for _, request := range escalation.Lacking {
				l.addRequest(Missing, request, request.Verbs, cond.True, nil)
			}
		}
	}
	for _, marked := range s.marked {
		if marked.Demand == demand {
			l.addRole(marked.Role, marked.Rights)
		}
	}
	return l.close()
}

func (s *Survey) compareAccount(in *Install, runs []*run) Comparison {
	l := &ledger{entries: map[entryKey]entry{}}
	l.Install, l.Account = s.c.name(in.Path), runs[0].workload.Account().String()
	for _, r := range runs {
		l.addBinary(r.program)
		isInSight := r.rights.Unseen == "" && len(r.ownGrants()) > 0
		if !isInSight {
			role := cmp.Or(r.rights.Unseen, "a role for this account")
			l.Incomplete = append(l.Incomplete, role+" is not in this install, and may grant what is missing")
		}
		for _, request := range r.program.Requests {
			truth, witness := r.needs(request)
			witness, denied := r.telling(witness), r.denied(request)
			allowed := slices.DeleteFunc(slices.Clone(request.Verbs), func(verb string) bool { return !r.allows(r.accessFor(request, verb)) })
			if l.addRequest(privilege.Needed, request, allowed, truth, witness); truth > cond.Possible {
				l.addRequest(Missing, request, denied, truth, witness)
			} else {
				l.addRequest(Off, request, denied, truth, witness)
			}
		}
	}
	for _, r := range runs {
		for _, grant := range r.rights.Grants {
			s.addGrant(l, grant, in)
		}
	}
	return l.close()
}

// telling leaves out the tests that pass both with the defaults and in this container, such as that --help is not given.
func (r *run) telling(term cond.Term) cond.Term {
	return slices.DeleteFunc(slices.Clone(term), func(test cond.Atom) bool {
		return test.Eval(cond.Defaults) == cond.True && test.Eval(settings{r, r.command}) == cond.True
	})
}

func (s *Survey) addGrant(l *ledger, grant manifest.Grant, in *Install) {
	sources, rules := sourcesOf(grant)
	for i, source := range sources {
		role := s.roleOf(source, in).Role
		role.Name, role.IsEverywhere = source.Kind+" "+source.Metadata.Name, isEverywhere(grant)
		l.addRole(&role, rightsIn(rules[i]))
	}
}

func (l *ledger) addBinary(p *program) {
	if slices.Contains(l.Binaries, p.Package) {
		return
	}
	if l.Binaries = append(l.Binaries, p.Package); len(p.Unresolved) > 0 {
		l.Incomplete = append(l.Incomplete, fmt.Sprintf(`%s has unresolved requests, which "kubevet rbac" lists`, p.Package))
	}
}

// addRequest keeps the surest request for each right.
func (l *ledger) addRequest(status privilege.Status, request inventory.Request, verbs []string, truth cond.Truth, witness cond.Term) {
	if request.Cluster == inventory.Other || inventory.IsOpenToAll(request.Resource) {
		return
	}
	cause := Cause{Call: request.Cause(), Place: request.Place, Condition: witness.String()}
	if truth == cond.False && status == privilege.Needed {
		cause.Note = "it is turned off here"
	}
	for _, verb := range verbs {
		key := entryKey{status: status, Right: privilege.Right{Resource: request.Resource, Verb: verb}}
		known, isKnown := l.entries[key]
		isSimpler := truth == known.truth && len(cause.Condition) < len(known.Condition)
		if !isKnown || truth > known.truth || isSimpler {
			l.entries[key] = entry{cause, truth}
		}
	}
}

// addRole adds the rights that the requests do not account for.
func (l *ledger) addRole(role *privilege.Role, rights []privilege.Right) {
	for _, right := range rights {
		v := role.Demand.Judge(right, role.IsEverywhere)
		cause := Cause{Role: role.Name, Place: v.Use.Place, Note: v.Use.Reason}
		if v.Use.Request != nil {
			cause.Call = v.Use.Request.Cause()
		}
		switch _, isOwn := l.entries[entryKey{status: privilege.Needed, Right: right}]; {
		case v.Status == privilege.Needed && isOwn:
			continue
		case v.Status == privilege.Needed:
			v.Status, cause.Note = privilege.Kept, "another holder of the role, or another namespace, may need it"
		case v.Status == privilege.TooWide:
			cause.Note, cause.Harm = "only "+v.Use.Namespace+" is asked for", v.Harm
		case v.Status == privilege.Spare:
			if cause.Harm = v.Harm; len(v.Instead) > 0 {
				cause.Note = "in its place: " + privilege.Describe(v.Instead)
			}
		}
		l.entries[entryKey{v.Status, role.Name, right}] = entry{Cause: cause}
	}
}

func (l *ledger) close() Comparison {
	keys := slices.SortedFunc(maps.Keys(l.entries), func(a, b entryKey) int {
		byStatus := cmp.Compare(slices.Index(statuses, a.status), slices.Index(statuses, b.status))
		return cmp.Or(byStatus, strings.Compare(a.role, b.role), a.Compare(b.Right))
	})
	type rowKey struct {
		status privilege.Status
		inventory.Resource
		Cause
	}
	indexes := map[rowKey]int{}
	l.Rows = []Row{}
	for _, key := range keys {
		row := rowKey{key.status, key.Resource, l.entries[key].Cause}
		i, isKnown := indexes[row]
		if !isKnown {
			i, indexes[row], l.Rows = len(l.Rows), len(l.Rows), append(l.Rows, Row{Status: row.status, Resource: row.Resource, Cause: row.Cause})
		}
		l.Rows[i].Verbs = append(l.Rows[i].Verbs, key.Verb)
	}
	l.Incomplete = slices.Compact(l.Incomplete)
	return l.Comparison
}
