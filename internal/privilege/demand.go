package privilege

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// A Use is a pattern of the rights that something needs, or may need.
type Use struct {
	Right
	// Request is set for a right that the code is seen to ask for. Any other use has a Reason, which is a clause.
	Request *inventory.Request
	Reason  string
	// IsSettled says that the reason leaves a person nothing to look into.
	IsSettled bool
	// Place is where the code has the request or the reason, if it does.
	Place report.Position
	// Namespace is the only one that the request can go to, in words. It is empty if there may be others.
	Namespace string
}

// Why says what the use is, and names its place as "directory/file.go:12".
func (u Use) Why() string {
	why := u.Reason
	if u.Request != nil {
		why = u.Request.Cause() + " needs it"
	}
	if u.Place.File == "" {
		return why
	}
	directory, _, _ := strings.Cut(filepath.Base(filepath.Dir(u.Place.File)), "@") // no module version
	return fmt.Sprintf("%s (%s/%s:%d)", why, directory, filepath.Base(u.Place.File), u.Place.Line)
}

// A Holder is a binary that runs with a role.
type Holder struct {
	Binary *inventory.Binary
	// Account is the name of its service account, if that is known.
	Account string
	// PodVariables has the variables of the environment that hold the pod's namespace, each between blanks.
	PodVariables string
	// MayWriteRoles says that its account is allowed to write a role or a binding.
	MayWriteRoles bool
}

// A Demand is all that the holders of a role may ask for. The zero Demand has no use.
type Demand struct {
	holders []Holder
	// byResource has the uses of one resource, and open those of many. Of uses that differ only in their cause, the first is kept.
	byResource map[inventory.Resource][]Use
	open       []Use
}

// Holders returns the binaries that have been added.
func (d *Demand) Holders() []Holder { return d.holders }

// Has reports whether a binary is among them.
func (d *Demand) Has(binary *inventory.Binary) bool {
	return slices.ContainsFunc(d.holders, func(h Holder) bool { return h.Binary == binary })
}

// Keep adds a use that is no request in sight.
func (d *Demand) Keep(pattern Right, reason string) { d.add(Use{Right: pattern, Reason: reason}) }

// Merge adds all that another demand has.
func (d *Demand) Merge(other *Demand) {
	if other == d {
		return
	}
	for _, h := range other.holders {
		if !slices.Contains(d.holders, h) {
			d.holders = append(d.holders, h)
		}
	}
	for _, use := range other.uses(Everything) {
		d.add(use)
	}
}

func (d *Demand) add(use Use) {
	with := func(uses []Use) []Use {
		if slices.ContainsFunc(uses, func(other Use) bool {
			return other.Right == use.Right && other.Namespace == use.Namespace && (other.Request == nil) == (use.Request == nil)
		}) {
			return uses
		}
		return append(uses, use)
	}
	if use.isOfManyResources() {
		d.open = with(d.open)
		return
	}
	if d.byResource == nil {
		d.byResource = map[inventory.Resource][]Use{}
	}
	d.byResource[use.Resource] = with(d.byResource[use.Resource])
}

// uses returns those that overlap a right, in an order that does not vary.
func (d *Demand) uses(right Right) []Use {
	candidates := d.byResource[right.Resource]
	if right.isOfManyResources() {
		candidates = nil
		for _, uses := range d.byResource {
			candidates = append(candidates, uses...)
		}
		slices.SortStableFunc(candidates, func(a, b Use) int { return a.Resource.Compare(b.Resource) })
	}
	return slices.DeleteFunc(slices.Concat(candidates, d.open), func(use Use) bool {
		_, overlaps := right.intersect(use.Right)
		return !overlaps
	})
}

// Add adds all that a binary may ask for, under any condition.
func (d *Demand) Add(h Holder) {
	if slices.Contains(d.holders, h) {
		return
	}
	d.holders = append(d.holders, h)
	for i, request := range h.Binary.Requests {
		if !request.IsURL() {
			d.addRequest(&h.Binary.Requests[i], h)
		}
	}
	for _, unresolved := range h.Binary.Unresolved {
		d.addUnresolved(unresolved, h)
	}
	for _, loan := range h.Binary.Loans {
		if h.mayLend(loan) {
			d.add(Use{Right: Everything, Reason: "the code " + string(loan.Manner), Place: loan.Place})
		}
	}
	for _, grant := range h.Binary.Grants {
		if !grant.IsBesideIdle {
			continue
		}
		for _, right := range RightsOfMarker(grant) {
			d.add(Use{Right: right, Reason: "its marker lies beside a reconciler that the binary is not seen to run", Place: grant.Place})
		}
	}
}

func (d *Demand) addRequest(request *inventory.Request, h Holder) {
	keep := func(right Right, reason string) { d.add(Use{Right: right, Reason: reason, Place: request.Place}) }
	// Without bind, or without escalate for a role that aggregates, the account must hold rules that are not in the code.
	if request.BindsForeignRole() {
		keep(Everything, "the code binds a role that it does not write, and may have to hold all of it")
	} else if request.Granting != nil && request.Verbs[0] == "escalate" {
		keep(Everything, "the code writes a role that may take every right")
	}
	for _, verb := range request.Verbs {
		right := Right{request.Resource, verb}
		if request.Cluster == inventory.Other {
			keep(right, request.Call+" asks another cluster for it, which may have the same role")
		} else {
			d.add(Use{Right: right, Request: request, Place: request.Place, Namespace: h.namespaceOf(request)})
		}
		if verb == "patch" && request.Via == api.ViaREST {
			keep(Right{request.Resource, "create"}, "a patch that is put together by hand may be an apply")
		}
		if request.Guessed {
			keep(RightTo(verb, request.Group, All), "the plural of "+request.Kind+" is a guess")
		}
		for _, row := range companions {
			if AnyCovers(row.of, right) {
				for _, companion := range row.rights {
					keep(companion, row.reason)
				}
			}
		}
	}
}

// namespaceOf takes a namespace that a flag gives for any, since whoever installs the binary may pass another.
func (h Holder) namespaceOf(request *inventory.Request) string {
	switch namespace := request.Namespace; {
	case request.Via == api.ViaRecorder:
		return ""
	case namespace.Source == cond.Pod, namespace.Source == cond.Env && strings.Contains(h.PodVariables, " "+namespace.Name+" "):
		return "the pod's namespace"
	case namespace.Source == cond.Constant && namespace.Name != "":
		return "namespace " + namespace.Name
	}
	return ""
}

func (d *Demand) addUnresolved(u inventory.Unresolved, h Holder) {
	keep := func(verb, resource string) {
		d.add(Use{Right: RightTo(verb, All, resource), Reason: u.Call + " is unresolved, since " + u.Reason, Place: u.Place})
	}
	if len(u.Verbs) == 0 {
		keep(All, All)
	}
	for _, verb := range u.Verbs {
		switch {
		case u.Subresource != "":
			keep(verb, All+"/"+u.Subresource)
		case h.MayWriteRoles && slices.Contains(writes, verb): // it may write a role, and must then hold all that this grants
			keep(All, All)
		default:
			for _, verb := range append([]string{verb}, impliedVerbs[verb]...) {
				keep(verb, All)
			}
		}
	}
}

// mayLend leaves out a pod whose account is named by a constant that is not the holder's. If the holder's name is not
// known, that constant is taken to name an account which the binary creates, if it creates any.
func (h Holder) mayLend(loan inventory.Loan) bool {
	switch {
	case loan.Account.Source != cond.Constant:
		return true
	case h.Account != "":
		return loan.Account.Name == h.Account
	}
	return !slices.ContainsFunc(h.Binary.Requests, func(r inventory.Request) bool {
		return r.Resource == inventory.Resource{Name: "serviceaccounts"} && slices.Contains(r.Verbs, "create")
	})
}

// MayWriteRoles reports whether some rights allow a role or a binding to be written.
func MayWriteRoles(rights []Right) bool {
	return slices.ContainsFunc(RightsOf([]string{rbac}, rbacResources, writes), func(write Right) bool { return AnyCovers(rights, write) })
}

// AddForeign adds a container that runs another project's program. image is the last part of its image's name.
func (d *Demand) AddForeign(image, description string) {
	needs, isKnown := sidecars[image]
	if !isKnown {
		d.Keep(Everything, description+" has the same account")
	}
	for _, right := range needs {
		d.add(Use{Right: right, Reason: description + " needs it", IsSettled: true})
	}
}
