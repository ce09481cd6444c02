package graph

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/code"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// A builder makes the graph of one package.
type builder struct {
	*Package
	fset     *token.FileSet
	hasGraph func(path string) bool
	sorts    map[types.Type]bool // see carries
	nodes    map[*ssa.Function]*Function
	sites    map[ssa.Instruction]int // the index of each call among its function's Sites, or -1
	written  map[ssa.Value][]ssa.Value
	// fields has what is stored in each name of a kind, and literals those names in each local variable.
	fields   map[ssa.Value]map[string]ssa.Value
	literals map[ssa.Value][]*ssa.FieldAddr
}

// Build returns the graph of a package's functions. hasGraph tells the imports that have one.
func Build(fset *token.FileSet, path string, files []*ast.File, functions []*ssa.Function, hasGraph func(path string) bool) *Package {
	b := &builder{
		Package: &Package{Path: path, Methods: map[string]map[string]string{}}, fset: fset,
		hasGraph: func(other string) bool { return other == path || hasGraph(other) },
		sorts:    map[types.Type]bool{}, nodes: map[*ssa.Function]*Function{}, sites: map[ssa.Instruction]int{}, written: map[ssa.Value][]ssa.Value{},
		fields: map[ssa.Value]map[string]ssa.Value{}, literals: map[ssa.Value][]*ssa.FieldAddr{},
	}
	for _, fn := range functions {
		b.nodes[fn] = &Function{Name: code.NameOf(fn)}
		b.indexWrites(fn)
	}
	for _, fn := range functions {
		b.addFunction(fn)
	}
	for _, fn := range functions {
		if node := b.nodes[fn]; len(node.Sites)+len(node.Stores)+len(node.Results)+len(node.Mentions)+len(node.Boxes) > 0 {
			pairArms(node.Sites)
			b.Functions = append(b.Functions, node)
		}
	}
	for _, file := range files {
		for _, marker := range MarkersIn(file) {
			b.Markers = append(b.Markers, Marker{marker.Text, b.pos(marker.Comment.Pos()), marker.Dropped})
		}
	}
	return b.Package
}

func (b *builder) pos(pos token.Pos) Pos {
	position := b.fset.Position(pos)
	i := slices.Index(b.Files, position.Filename)
	if i < 0 {
		i, b.Files = len(b.Files), append(b.Files, position.Filename)
	}
	return Pos{i, position.Line, position.Column}
}

// AppendNew appends the items that a list does not have yet.
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (b *builder) addFunction(fn *ssa.Function) {
	node := b.nodes[fn]
	var operands []*ssa.Value
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			call, isCall := instruction.(ssa.CallInstruction)
			operands = instruction.Operands(operands[:0])
			for _, operand := range operands {
				if !isCall || operand != &call.Common().Value {
					b.mention(node, instruction, *operand)
				}
			}
			switch instruction := instruction.(type) {
			case ssa.CallInstruction:
				b.siteOf(instruction)
			case *ssa.MakeInterface:
				b.box(node, instruction)
			case *ssa.Store:
				b.store(node, instruction, instruction.Addr, instruction.Val)
			case *ssa.MapUpdate:
				b.store(node, instruction, instruction.Map, instruction.Value)
				b.store(node, instruction, instruction.Map, instruction.Key)
			case *ssa.Return:
				b.addResults(node, instruction)
			}
		}
	}
}

func (b *builder) addResults(node *Function, ret *ssa.Return) {
	for i, result := range ret.Results {
		if v := b.value(result); len(v) > 0 && i < ResultsPerSite {
			node.Results = append(node.Results, make([]Value, max(0, i+1-len(node.Results)))...)
			// A function that returns one kind here and another there picks by a key, which is not followed.
			if api.IsObject(result.Type()) && v[0].Kind == Type && slices.ContainsFunc(node.Results[i], func(t Term) bool { return t.Kind == Type && t != v[0] }) {
				v = append(v, Term{Kind: Picked})
			}
			node.Results[i] = AppendNew(node.Results[i], v...)
		}
	}
}

// mention notes a function, or a library's function variable, that is used as a value.
func (b *builder) mention(node *Function, at ssa.Instruction, operand ssa.Value) {
	name := ""
	switch operand := operand.(type) {
	case *ssa.Function:
		if name = code.NameOf(operand); b.hasGraph(code.PackageOf(operand)) {
			node.Mentions = AppendNew(node.Mentions, name)
		}
		if len(operand.FreeVars) == 1 && operand.Synthetic != "" && operand.Object() != nil && types.IsInterface(operand.FreeVars[0].Type()) { // a method value
			node.Sites = append(node.Sites, &Site{Pos: b.pos(positionOf(at)), Method: operand.Object().Name(), Interface: methodNames(operand.FreeVars[0].Type())})
		}
	case *ssa.Global:
		if load, ok := at.(*ssa.UnOp); !ok || operand.Pkg.Pkg.Path() != b.Path && !isOnlyCalled(load) {
			name = operand.Pkg.Pkg.Path() + "." + operand.Name()
		}
		if operand.Pkg.Pkg.Path() == b.Path {
			return
		}
	}
	if request := mentionedRequest(name); request != nil || IsSchemeAdder(name) {
		node.Sites = append(node.Sites, &Site{Pos: b.pos(positionOf(at)), Callee: name, Request: request})
	}
}

func isOnlyCalled(v ssa.Value) bool {
	return !slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		call, ok := use.(ssa.CallInstruction)
		return !ok || call.Common().Value != v
	})
}

// positionOf returns the place of an instruction, or of the nearest after it that has one.
func positionOf(instruction ssa.Instruction) token.Pos {
	following := instruction.Block().Instrs
	for _, next := range following[slices.Index(following, instruction):] {
		if next.Pos().IsValid() {
			return next.Pos()
		}
	}
	return instruction.Parent().Pos()
}

// box notes a type whose methods may now be called through an interface. Those of a library's interface are.
func (b *builder) box(node *Function, box *ssa.MakeInterface) {
	name := model.TypeName(box.X.Type())
	if name == "" || !b.hasGraph(model.Qualifier(name)) {
		return
	}
	if _, known := b.Methods[name]; !known {
		b.Methods[name] = map[string]string{}
		for method := range types.NewMethodSet(types.NewPointer(code.Pointee(box.X.Type()))).Methods() {
			// An API type has dozens of accessors from its metadata.
			if fn := method.Obj().(*types.Func); fn.Pkg() != nil && !strings.HasPrefix(fn.Pkg().Path(), "k8s.io/apimachinery/") {
				b.Methods[name][fn.Name()] = model.FuncName(fn)
				if types.IsInterface(fn.Signature().Recv().Type()) && b.hasGraph(fn.Pkg().Path()) {
					b.Promoted = AppendNew(b.Promoted, model.FuncName(fn))
				}
			}
		}
	}
	node.Boxes = AppendNew(node.Boxes, name)
	if b.hasGraph(model.Qualifier(model.TypeName(box.Type()))) {
		return
	}
	for method := range box.Type().Underlying().(*types.Interface).Methods() {
		if fn := b.Methods[name][method.Name()]; fn != "" && !strings.HasPrefix(method.Name(), "DeepCopy") {
			node.Mentions = AppendNew(node.Mentions, fn)
		}
	}
}

func (b *builder) store(node *Function, at ssa.Instruction, address, stored ssa.Value) {
	if field, ok := address.(*ssa.FieldAddr); ok && b.fields[field.X] != nil {
		if place, _ := placeOf(field.X); place != "" {
			node.Stores = append(node.Stores, Store{place, Value{kindLiteral(field.X.Type(), b.fields[field.X])}})
		}
		return
	}
	place, _ := placeOf(address)
	if place == "" {
		return
	}
	if OwnershipBy(place) != "" && !code.IsZero(stored) {
		node.Sites = append(node.Sites, &Site{Pos: b.pos(positionOf(at)), Callee: place})
	}
	if site := b.commandStore(place, address, stored); site != nil {
		site.Pos, node.Sites = b.pos(positionOf(at)), append(node.Sites, site)
	}
	v := b.value(stored)
	if isAnyType(stored.Type()) {
		v = Value{{Kind: Unknown}}
	}
	if slices.Contains(settings, place) && len(v) == 0 {
		v = constantOr(stored, Term{Kind: Unknown})
	}
	if len(v) > 0 {
		node.Stores = append(node.Stores, Store{place, v})
	}
	if request := storedRequest(place, v); request != nil {
		node.Sites = append(node.Sites, &Site{Pos: b.pos(positionOf(at)), Callee: place, Request: request})
	}
}

// siteOf adds a call to its function's sites if it can matter, and returns its index there, or -1.
func (b *builder) siteOf(call ssa.CallInstruction) int {
	if i, known := b.sites[call]; known {
		return i
	}
	b.sites[call] = -1
	common, site, node := call.Common(), &Site{}, b.nodes[call.Parent()]
	if _, isBuiltin := common.Value.(*ssa.Builtin); isBuiltin || node == nil {
		return -1
	}
	c := code.Describe(call)
	node.Mentions = AppendNew(node.Mentions, reflectedCommands(c)...)
	matters := isLibraryStep(c.Name) || slices.ContainsFunc(slices.Collect(common.Signature().Results().Variables()), func(v *types.Var) bool { return b.carries(v.Type()) })
	switch {
	case common.IsInvoke() && (b.hasGraph(model.Qualifier(c.Owner)) || c.Owner == "" || c.Method == "Reconcile"):
		site.Method, site.Interface, matters = c.Method, methodNames(common.Value.Type()), true
	case c.Name == "" || c.IsVariable() && b.hasGraph(c.Package) && !IsSchemeAdder(c.Name):
		if matters = b.carries(common.Value.Type()); matters {
			defer func() { site.Target = b.value(common.Value) }()
		}
	default:
		site.Callee = c.Name
		matters = matters || c.Callee != nil && b.hasGraph(c.Package) || takesScheme(c)
	}
	request := requestOf(c)
	if site.Flag = flagOf(c); !matters && request == nil && site.Flag == nil {
		return -1
	}
	i := len(node.Sites)
	b.sites[call], node.Sites, site.Pos = i, append(node.Sites, site), b.pos(positionOf(call))
	if site.Guard, site.Arms = guardOf(call.Block()), armsOf(call.Block()); site.Flag != nil {
		return i
	}
	for n, arg := range c.Args {
		v := b.value(arg)
		if len(v) == 0 && arg != nil && (site.Callee != "" && !b.hasGraph(c.Package)) {
			v = constantOr(arg, Term{Kind: Text})
		}
		if len(v) > 0 {
			site.Args = append(append(site.Args, make([]Value, n-len(site.Args))...), v)
		}
	}
	if callee := common.StaticCallee(); callee != nil {
		for _, t := range callee.TypeArgs() {
			site.TypeArgs = append(site.TypeArgs, b.typeValue(t, call.Parent()))
		}
	}
	if request != nil {
		site.Request = request(b)
	}
	if assertion := assertionAt(c.Block()); assertion != nil {
		site.Case = &Case{b.value(assertion.X), model.TypeName(assertion.AssertedType)}
	}
	return i
}

func methodNames(t types.Type) (names []string) {
	if methods, ok := t.Underlying().(*types.Interface); ok {
		for method := range methods.Methods() {
			if method.Pkg() == nil || !strings.HasPrefix(method.Pkg().Path(), "k8s.io/apimachinery/") {
				names = append(names, method.Name())
			}
		}
	}
	return names
}
