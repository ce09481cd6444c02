package facts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/report"
)

// A Tally says how many things of one category a rule has looked at.
type Tally struct {
	Rule, What string
	Count      int
}

// A Note says where a rule could not tell what it needs to, and why.
type Note struct {
	report.Position
	Rule, Text string
}

// AllRules is the Rule of a note that the engine makes.
const AllRules = "all rules"

func (n Note) String() string {
	if n.Rule == "" {
		return n.Text
	}
	return fmt.Sprintf("%s: %s: %s", n.Token(), n.Rule, n.Text)
}

// AddNote keeps the Notes sorted, and each once.
func (r *Result) AddNote(pos domain.Pos, rule, text string) {
	note := Note{report.PositionOf(r.flow.Position(pos)), rule, text}
	if i, found := slices.BinarySearchFunc(r.Notes, note, func(a, b Note) int { return strings.Compare(a.String(), b.String()) }); !found {
		r.Notes = slices.Insert(r.Notes, i, note)
	}
}
