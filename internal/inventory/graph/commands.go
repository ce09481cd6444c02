package graph

import (
	"cmp"
	"go/types"
	"reflect"
	"regexp"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// runCommands lets kong fill in a struct, and call the Run methods of the commands that the words select.
func (b *builder) runCommands(commands ssa.Value) {
	b.effect(Instr{Op: Fill, Args: []Reg{b.value(commands)}})
	b.runCommand(operand{b.value(commands), code.Pointee(commands.Type())}, 0)
}

func (b *builder) runCommand(record operand, depth int) {
	fields, ok := record.typ.Underlying().(*types.Struct)
	if !ok || depth > maxNesting {
		return
	}
	if api.HasMethod(record.typ, "Run") {
		b.effect(Instr{Op: Escape, Args: []Reg{b.box(record)}, Text: "Run"})
	}
	outer := b.at.guard
	for i := range fields.NumFields() {
		b.at.guard = b.scalar(And, outer, b.selects(fields, i, depth))
		b.runCommand(operand{b.field(record.reg, fields.Field(i).Name()), code.Pointee(fields.Field(i).Type())}, depth+1)
	}
	b.at.guard = outer
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// commandName returns the word that selects a field, or "" if it is no command.
func commandName(fields *types.Struct, index int) string {
	tag := reflect.StructTag(fields.Tag(index))
	if _, isCommand := tag.Lookup("cmd"); !isCommand || tag.Get("aliases") != "" {
		return ""
	}
	return cmp.Or(tag.Get("name"), strings.ToLower(wordStart.ReplaceAllString(fields.Field(index).Name(), "$1-$2")))
}

// selects returns the test under which a command line selects a field, or 0. A default is selected where no other is.
func (b *builder) selects(fields *types.Struct, index, depth int) (test Reg) {
	word := func(which string) Reg { return b.outside(types.Typ[types.String], cond.Command, which) }
	name, isDefault := commandName(fields, index), reflect.StructTag(fields.Tag(index)).Get("default") != ""
	switch {
	case name == "" || isDefault && depth > 0:
		return 0
	case !isDefault:
		return b.scalar(Equal, b.scalar(Part, word(cond.AllWords)), b.constant(name))
	}
	for i := range fields.NumFields() {
		if other := commandName(fields, i); i != index && other != "" {
			test = b.scalar(And, test, b.scalar(Not, b.scalar(Equal, word(cond.FirstWord), b.constant(other))))
		}
	}
	return test
}
