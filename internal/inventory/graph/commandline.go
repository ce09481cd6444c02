package graph

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

// This file says which calls and stores make up a command line.

// The packages that parse flags, and the parts of cobra that say which function serves which word.
const (
	StandardFlags = "flag"
	PosixFlags    = "github.com/spf13/pflag"

	cobraCommand = kube.CobraCommand
	CommandUse   = cobraCommand + ".Use"
	CommandRun   = cobraCommand + ".Run"
	CommandRunE  = cobraCommand + ".RunE"
	AddCommand   = cobraCommand + ".AddCommand"
)

// A Flag is a definition. With no Name, it stands for flags that cannot be listed.
type Flag struct {
	Name string `json:"n,omitempty"`
	// IsSwitch says that it takes no separate value.
	IsSwitch bool `json:"s,omitempty"`
}

// lenient matches the settings under which a parser takes flags that are not defined.
var lenient = regexp.MustCompile(`^github\.com/spf13/(cobra|pflag)\..*(ParseErrors(White|Allow)list|\.UnknownFlags|\.DisableFlagParsing)$`)

// flagOf returns the flag that a call defines. All such functions have a name and a usage text.
func flagOf(c code.Call) *Flag {
	if c.Name == ClientGo+"tools/clientcmd.BindOverrideFlags" || c.Package == PosixFlags && c.Method == "SetNormalizeFunc" && !isLibraryFunction(c.Arg(1)) {
		return &Flag{}
	}
	if c.Package != StandardFlags && c.Package != PosixFlags {
		return nil
	}
	params := slices.Collect(c.Common().Signature().Params().Variables())
	index := func(name string) int {
		return slices.IndexFunc(params, func(v *types.Var) bool { return v.Name() == name })
	}
	if index("name") < 0 || index("usage") < 0 {
		return nil
	}
	name, _ := constantText(c.Arg(index("name") + 1))
	return &Flag{name, strings.HasPrefix(c.Method, "Bool") || strings.HasPrefix(c.Method, "Count")}
}

func isLibraryFunction(v ssa.Value) bool {
	fn, ok := v.(*ssa.Function)
	return ok && strings.HasPrefix(code.PackageOf(fn), "k8s.io/component-base/")
}

// commandStore returns a site for a store that names a command, gives it its function, or makes it lenient.
func (b *builder) commandStore(place string, address, stored ssa.Value) *Site {
	field, isField := address.(*ssa.FieldAddr)
	switch {
	case !isField:
	case place == CommandUse:
		return &Site{Callee: place, Args: []Value{b.value(field.X), constantOr(stored, Term{Kind: Unknown})}}
	case place == CommandRun, place == CommandRunE:
		return &Site{Callee: place, Args: []Value{b.value(field.X), b.value(stored)}}
	case lenient.MatchString(place):
		return &Site{Flag: &Flag{}}
	}
	return nil
}

// commandAt returns the term of a cobra command's literal.
func (b *builder) commandAt(v ssa.Value) (Term, bool) {
	if _, isLiteral := v.(*ssa.Alloc); !isLiteral || model.TypeName(code.Pointee(v.Type())) != cobraCommand || !isStruct(code.Pointee(v.Type())) {
		return Term{}, false
	}
	return Term{Command, code.NameOf(v.Parent()), b.fset.Position(v.Pos()).Offset}, true
}

func isStruct(t types.Type) bool {
	_, ok := t.Underlying().(*types.Struct)
	return ok
}

// reflectedCommands returns the methods that kong finds in the struct that a call gives it, and in that struct's fields.
func reflectedCommands(c code.Call) (methods []string) {
	if c.Package != "github.com/alecthomas/kong" || c.Method != "Parse" && c.Method != "New" && c.Method != "Must" || c.Arg(1) == nil {
		return nil
	}
	seen := map[types.Type]bool{}
	var visit func(t types.Type)
	visit = func(t types.Type) {
		record, ok := code.Pointee(t).Underlying().(*types.Struct)
		if !ok || seen[record] {
			return
		}
		seen[record] = true
		if run, _, _ := types.LookupFieldOrMethod(t, true, nil, "Run"); run != nil {
			if method, ok := run.(*types.Func); ok {
				methods = append(methods, model.FuncName(method))
			}
		}
		for field := range record.Fields() {
			visit(field.Type())
		}
	}
	visit(code.Resolve(c.Arg(1)).Type())
	return methods
}
