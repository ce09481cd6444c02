package privilege

import "slices"

// A Status says whether a role could do without a right.
type Status string

// The statuses.
const (
	// Needed is of a right that a request has, under some condition.
	Needed Status = "needed"
	// Kept is of one that no request in sight has, and that something else may use.
	Kept Status = "kept"
	// TooWide is of one that is granted in all namespaces, and needed in one.
	TooWide Status = "too wide"
	// Spare is of one that nothing can use, and of a wildcard whose uses can be listed.
	Spare Status = "spare"
)

// A Verdict is what a demand says of one right of a role.
type Verdict struct {
	Right
	Status Status
	// Use is the first reason to have a right that is not spare.
	Use Use
	// Instead has the rights that must take the place of a spare wildcard.
	Instead []Right
	// Harm says what the right lets a stolen token do beyond the need, if that endangers the cluster.
	Harm string
}

// Least returns the rights that a least role has in place of the one that was judged.
func (v Verdict) Least() []Right {
	if v.Status == Spare {
		return v.Instead
	}
	return []Right{v.Right}
}

// Judge decides on a right, which is granted in all namespaces or in one.
func (d *Demand) Judge(right Right, isEverywhere bool) Verdict {
	uses := append(d.uses(right), admissionUses(right)...)
	verdict := Verdict{Right: right, Status: Spare}
	if i := slices.IndexFunc(uses, func(use Use) bool { return use.Request != nil && use.Covers(right) }); i >= 0 {
		verdict.Status, verdict.Use = Needed, uses[i]
		isElsewhere := func(use Use) bool { return use.Namespace == "" || use.Namespace != verdict.Use.Namespace }
		if isEverywhere && right.Name != "events" && !slices.ContainsFunc(uses, isElsewhere) {
			verdict.Status, verdict.Harm = TooWide, scopeHarm
		}
		return verdict
	}
	for _, use := range uses {
		shared, _ := right.intersect(use.Right)
		// A use that is itself open leaves a wildcard with no list that could replace it.
		if shared == right || shared.HasWildcard() && use.Request == nil {
			return Verdict{Right: right, Status: Kept, Use: use, Harm: Harm(right)}
		}
		verdict.Instead = append(verdict.Instead, shared)
	}
	verdict.Instead, verdict.Harm = Sorted(verdict.Instead), d.addedHarm(right)
	return verdict
}
