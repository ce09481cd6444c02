package graph

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/kube/marker"
)

// A Source is what a graph is built from.
type Source struct {
	SSA   *ssa.Package
	Files []*ast.File
	// IsRead reports whether an import, however indirect, has a graph.
	IsRead func(path string) bool
	// IsDependency says that it is of a released module.
	IsDependency bool
}

type packageBuilder struct {
	*Package
	fset         *token.FileSet
	isRead       func(path string) bool
	table        api.Table
	isDependency bool

	files     map[string]int32
	shapes    map[types.Type]Shape
	described map[TypeRef]bool
	callees   map[calleeKey]*Callee
	// built has the names of the functions so far, and pending builds those that have been named since.
	built   map[string]bool
	pending []func()
	// spare is the memory in which each function is built, before it is copied to a list of its own size.
	spare spare
}

type spare struct {
	code  []Instr
	terms []Term
}

// Build returns the graph of a package.
func Build(source Source) *Package {
	pkg := source.SSA.Pkg
	p := &packageBuilder{
		Package: &Package{Path: pkg.Path()}, fset: source.SSA.Prog.Fset, isDependency: source.IsDependency,
		isRead: func(path string) bool { return path == pkg.Path() || source.IsRead(path) },
		files:  map[string]int32{}, shapes: map[types.Type]Shape{}, described: map[TypeRef]bool{},
		callees: map[calleeKey]*Callee{}, built: map[string]bool{},
	}
	p.addMarkers(source.Files)
	for _, name := range slices.Sorted(maps.Keys(source.SSA.Members)) {
		switch member := source.SSA.Members[name].(type) {
		case *ssa.Function:
			p.need(member)
		case *ssa.Type:
			if named, ok := member.Type().(*types.Named); ok {
				p.describe(TypeRef(model.TypeName(named)), named)
				for method := range named.Methods() {
					p.need(source.SSA.Prog.FuncValue(method))
				}
			}
		}
	}
	for i := 0; i < len(p.pending); i++ {
		p.pending[i]()
	}
	return p.Package
}

// MarkersOf returns a package that has only the markers of some files.
func MarkersOf(fset *token.FileSet, files []*ast.File) *Package {
	p := &packageBuilder{Package: &Package{}, fset: fset, files: map[string]int32{}}
	p.addMarkers(files)
	return p.Package
}

func (p *packageBuilder) addMarkers(files []*ast.File) {
	for _, file := range files {
		for _, comment := range marker.In(file) {
			p.Markers = append(p.Markers, Marker{comment.Text, p.pos(comment.Comment.Pos()), comment.Dropped})
		}
		for _, comment := range marker.WebhooksIn(file) {
			p.WebhookMarkers = append(p.WebhookMarkers, Marker{comment.Text, p.pos(comment.Comment.Pos()), comment.Dropped})
		}
	}
}

// need returns the name of a function, and sees to it that its code is in the package if it is there to be had.
func (p *packageBuilder) need(fn *ssa.Function) string {
	if fn == nil {
		return ""
	}
	if fn.Origin() != nil {
		fn = fn.Origin()
	}
	name := p.nameOf(fn)
	if len(fn.Blocks) > 0 {
		p.add(name, func(b *builder) { b.function(fn) })
	} else if object, ok := fn.Object().(*types.Func); ok && model.PackagePath(object) == p.Path {
		p.addLeftOut(name, object)
	}
	return name
}

func (p *packageBuilder) add(name string, build func(*builder)) {
	if p.built[name] {
		return
	}
	p.built[name] = true
	p.pending = append(p.pending, func() {
		b := newBuilder(p, name)
		build(b)
		p.spare.code, b.code = b.code, slices.Clone(b.code)
		p.Functions = append(p.Functions, b.Function)
	})
}

func (p *packageBuilder) nameOf(fn *ssa.Function) string {
	object, isDeclared := fn.Object().(*types.Func)
	switch {
	case fn.Parent() != nil:
		return p.nameOf(fn.Parent()) + "$" + strconv.Itoa(1+slices.Index(fn.Parent().AnonFuncs, fn))
	case isWrapper(fn):
		return p.Path + "|" + fn.String()
	case isDeclared && fn.Signature.Recv() != nil:
		return model.FuncName(object)
	}
	return fn.Pkg.Pkg.Path() + "." + fn.Name()
}

// isWrapper reports whether SSA made a function for a method value or a method expression.
func isWrapper(fn *ssa.Function) bool {
	return fn.Pkg == nil && fn.Origin() == nil && len(fn.Blocks) > 0 && fn.Synthetic != ""
}

func (p *packageBuilder) pos(pos token.Pos) Pos {
	position := p.fset.Position(pos)
	if !position.IsValid() {
		return Pos{}
	}
	file, known := p.files[position.Filename]
	if !known {
		file = int32(len(p.Files))
		p.files[position.Filename], p.Files = file, append(p.Files, position.Filename)
	}
	return Pos{file, int32(position.Line), int32(position.Column)}
}

func isOpen(t types.Type) bool {
	isDoer := types.IsInterface(t) && api.HasMethod(t, "Do")
	isHTTP := model.Qualifier(model.TypeName(t)) == "net/http" || api.HasMethod(t, "RoundTrip") || isDoer
	return isHTTP || api.IsAny(t)
}

type calleeKey struct {
	name      string
	receiver  types.Type
	signature *types.Signature
}

func (p *packageBuilder) callee(c api.Callee) *Callee {
	key := calleeKey{c.Name, c.Receiver, c.Signature}
	if p.callees[key] != nil {
		return p.callees[key]
	}
	callee := &Callee{Name: c.Name, Package: c.Package, Op: p.table.Classify(c), Params: []string{""}}
	if c.Receiver != nil {
		if p.isRead(c.Package) && callee.Op.Class == api.Unknown {
			callee.Interface = methodsOf(c.Receiver)
		}
		if p.table.IsClient(c.Receiver) {
			callee.Clients = []int{0}
		} else if isOpen(c.Receiver) {
			callee.Open = []int{0}
		}
	}
	for param := range c.Signature.Params().Variables() {
		if p.table.IsClient(param.Type()) {
			callee.Clients = append(callee.Clients, len(callee.Params))
		} else if isOpen(param.Type()) {
			callee.Open = append(callee.Open, len(callee.Params))
		}
		callee.Params = append(callee.Params, param.Name())
	}
	if at := callee.Op.Object; at > 0 && callee.Op.Kind == "" && c.Receiver != nil && callee.Op.Via == api.ViaClientset {
		if t := c.Signature.Params().At(at - 1).Type(); p.table.Category(t) == api.TypedObject && callee.Op.Subresource != "scale" {
			callee.Op.Kind = model.TypeName(t)
		}
	}
	for result := range c.Signature.Results().Variables() {
		if callee.Results == nil && p.table.IsClient(result.Type()) {
			callee.Serves = p.table.KindServedBy(result.Type())
		}
		callee.Results = append(callee.Results, p.typeRef(result.Type()).Name())
	}
	p.callees[key] = callee
	return callee
}
