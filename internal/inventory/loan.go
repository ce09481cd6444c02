package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/inventory/link"
	"github.com/kubevet/kubevet/internal/inventory/trace"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/report"
)

// This file finds the signs that a binary's role serves more than its own requests. None of them asks for a right,
// but each is a reason not to take one away.

// A Loan is a statement by which a program may let other code act as its account.
type Loan struct {
	Manner Manner          `json:"manner"`
	Place  report.Position `json:"place"`
	// Account is the constant or the setting that a pod's account is named by.
	Account cond.Value `json:"account,omitzero"`
}

// A Manner says how an account is lent, in words that can follow "the code".
type Manner string

// The manners.
const (
	StartsProgram Manner = "starts another program"
	ReadsToken    Manner = "reads a service account's token"
	NamesAccount  Manner = "runs pods as an account that may be its own"
)

func readsFile(call *link.Call) bool {
	isRead := call.Step() == api.ReadsFile && call.Name() != "Stat"
	return isRead || call.Step() == api.OpensFile || call.Name() == "NewCachedFileTokenSource"
}

func (c *collector) addLoans(program *link.Program) {
	isToken := func(path trace.Alt) bool { return strings.Contains(path.Text()+path.Default, "/serviceaccount/token") }
	for _, call := range program.Unread {
		switch {
		case call.Callee == nil:
		case call.Step() == api.StartsProgram:
			c.lend(call.Site, Loan{Manner: StartsProgram})
		case readsFile(call) && slices.ContainsFunc(c.t.Values(call.Frame, call.Arg(1)), isToken):
			c.lend(call.Site, Loan{Manner: ReadsToken})
		case call.Name() == "WithServiceAccountName":
			c.lendToPod(call.Site, call.Arg(1))
		}
	}
	for _, store := range program.Stores(graph.PodAccount)[graph.PodAccount] {
		c.lendToPod(store, store.Arg(1))
	}
	reached := map[*graph.Function]bool{}
	for _, frame := range program.Frames {
		if !reached[frame.Function] && isOfProject(c.Package)(frame.Package) {
			reached[frame.Function] = true
			c.addTokenLoads(frame)
		}
	}
	c.addIdleMarkers(program, reached)
	slices.SortStableFunc(c.Loans, func(a, b Loan) int {
		return cmp.Or(a.Place.Compare(b.Place), cmp.Compare(a.Account.Name, b.Account.Name))
	})
	c.Loans = slices.Compact(c.Loans)
}

// lendToPod passes over a name that comes from data, which is how a program names the accounts that it creates or is told of.
func (c *collector) lendToPod(site link.Site, account graph.Reg) {
	for _, name := range c.t.Values(site.Frame, account) {
		isConstant := name.IsConstant() && name.Name != ""
		if isConstant || name.Source.IsSetting() || name.Source == cond.Opaque {
			c.lend(site, Loan{Manner: NamesAccount, Account: name.Value})
		}
	}
}

func (c *collector) lend(site link.Site, loan Loan) {
	if loan.Place = placeOf(site); !c.t.When(site).IsNever() {
		c.Loans = append(c.Loans, loan)
	}
}

// addTokenLoads finds where a function takes the token out of a config.
func (c *collector) addTokenLoads(frame *link.Frame) {
	for reg, in := range frame.Code() {
		if in.Op != graph.Load {
			continue
		}
		address := frame.At(in.Arg(0))
		isToken := address.Op == graph.Field && (address.Text == "BearerToken" || address.Text == "BearerTokenFile")
		if isToken && slices.ContainsFunc(frame.Objects(address.Arg(0)), c.t.IsClient) {
			c.lend(frame.At(graph.Reg(reg)), Loan{Manner: ReadsToken})
		}
	}
}

// addIdleMarkers marks the grants of each package that has a reconciler which main does not lead to.
func (c *collector) addIdleMarkers(program *link.Program, reached map[*graph.Function]bool) {
	isIdle := func(fn *graph.Function) bool { return strings.HasSuffix(fn.Name, ".Reconcile") && !reached[fn] }
	idleFiles := map[string]bool{}
	for _, pkg := range program.Packages {
		if len(pkg.Markers) > 0 && slices.ContainsFunc(pkg.Functions, isIdle) {
			for _, file := range pkg.Files {
				idleFiles[file] = true
			}
		}
	}
	for i, grant := range c.Grants {
		c.Grants[i].IsBesideIdle = idleFiles[grant.Place.File]
	}
}
