package summary

import (
	"go/token"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
)

// A Codec turns the summaries of one package's analysis into bytes, and back.
type Codec struct {
	Universe  *domain.Universe
	Positions *Positions
	// Priors has the kinds of use that the package found for each of its objects.
	Priors map[*domain.Atom][]model.EventKind
	// IsModelled tells the packages that have no summaries to refer to.
	IsModelled func(path string) bool
}

// A Positions holds the positions that were read from facts.
type Positions struct {
	Fset    *token.FileSet
	foreign []token.Position
	Index   map[token.Position]domain.Pos
}

// Add returns the Pos of a position in another package.
func (t *Positions) Add(position token.Position) domain.Pos {
	pos, ok := t.Index[position]
	if !ok {
		t.foreign = append(t.foreign, position)
		pos = domain.Pos(-len(t.foreign))
		t.Index[position] = pos
	}
	return pos
}

// Resolve returns the file, line and column of pos.
func (t *Positions) Resolve(pos domain.Pos) token.Position {
	if pos < 0 {
		return t.foreign[-pos-1]
	}
	return t.Fset.Position(token.Pos(pos))
}
