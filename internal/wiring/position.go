package wiring

import (
	"fmt"
	"go/token"
	"path/filepath"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/report"
)

// A token.Pos, and the engine's domain.Pos, mean something only while one package is analysed. This file converts between
// those and a report.Position, which facts and the inventory hold.

// Pos returns a position in this package, or token.NoPos if it lies in another.
func (p *Pass) Pos(at report.Position) token.Pos { return at.In(p.Fset, p.Files) }

// PlaceOf is the inverse of Pos.
func (p *Pass) PlaceOf(pos token.Pos) report.Position { return report.PositionOf(p.Fset.Position(pos)) }

// Portable is PlaceOf for a position of the engine, which may lie in any package.
func (p *Pass) Portable(pos domain.Pos) report.Position {
	return report.PositionOf(p.Flow.Position(pos))
}

// PosOf is the inverse of Portable.
func (p *Pass) PosOf(at report.Position) domain.Pos {
	if pos := p.Pos(at); pos.IsValid() || at.Line == 0 {
		return domain.Pos(pos)
	}
	return p.Flow.PosAt(at.Token())
}

// Hop returns a step of a trace.
func (p *Pass) Hop(at report.Position, message string) report.Hop {
	if pos := p.Pos(at); pos.IsValid() {
		return report.Hop{Pos: pos, Message: message}
	}
	return report.Hop{Elsewhere: at.Token(), Message: message}
}

// WherePlace is Where for a report.Position.
func (p *Pass) WherePlace(at report.Position) string { return where(at.Token(), p.Pos(at).IsValid()) }

// Where gives a position as "file.go:12", or in another package as "directory/file.go:12", for messages.
func (p *Pass) Where(pos domain.Pos) string {
	return where(p.Flow.Position(pos), p.Flow.Local(pos).IsValid())
}

func where(position token.Position, isLocal bool) string {
	name := filepath.Base(position.Filename)
	if position.IsValid() && !isLocal {
		directory, _, _ := strings.Cut(filepath.Base(filepath.Dir(position.Filename)), "@") // no module version
		name = directory + "/" + name
	}
	return fmt.Sprintf("%s:%d", name, position.Line)
}
