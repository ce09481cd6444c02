package ssabuild

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/kubevet/kubevet/internal/flow/model"
)

// A Package is the checked source of one package.
type Package struct {
	Fset  *token.FileSet
	Types *types.Package
	Files []*ast.File
	Info  *types.Info
	// Hidden are files that were checked with the package and are no evidence, such as its tests.
	Hidden []*ast.File
}

// A Source is a package with what the engine reads from its syntax, where SSA has lost it.
type Source struct {
	Package
	// Origins holds the expression behind each watched constant.
	Origins  map[constant.Value]ast.Expr
	literals map[token.Pos]*ast.CompositeLit
	Giant    token.Pos // see giantFunction
}

// Build makes the SSA form of the package alone, without the bodies that are not read.
func (s *Source) Build(library model.Library) *ssa.Package {
	info := s.withOrigins(library)
	var files []*ast.File
	for _, file := range s.Files {
		if library.SkipsFile(file) {
			file = withoutBodies(file)
		}
		files = append(files, file)
	}
	if len(s.Hidden) > 0 {
		for _, file := range s.Hidden {
			files = append(files, withoutBodies(file))
		}
		info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(initialiser *types.Initializer) bool {
			return slices.ContainsFunc(s.Hidden, func(file *ast.File) bool {
				return file.FileStart <= initialiser.Rhs.Pos() && initialiser.Rhs.Pos() <= file.FileEnd
			})
		})
	}
	var mode ssa.BuilderMode
	if s.Giant = findGiant(files); s.Giant.IsValid() {
		mode = ssa.NaiveForm
	}
	program := ssa.NewProgram(s.Fset, mode)
	s.declareImports(program)
	pkg := program.CreatePackage(s.Types, files, info, false)
	pkg.Build()
	return pkg
}

// declareImports gives the program the functions and variables that the package uses from others.
// Declaring all the members of each import would cost more than the analysis.
func (s *Source) declareImports(program *ssa.Program) {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	files := map[*types.Package]*ast.File{}
	fileOf := func(pkg *types.Package) *ast.File {
		if files[pkg] == nil {
			files[pkg] = &ast.File{Name: ast.NewIdent(pkg.Name())}
		}
		return files[pkg]
	}
	for _, imported := range s.Types.Imports() {
		fileOf(imported)
	}
	declared := map[types.Object]bool{}
	for _, object := range s.Info.Uses {
		pkg := object.Pkg()
		isImported := pkg != nil && pkg != s.Types && object.Parent() == pkg.Scope()
		if !isImported || declared[object] {
			continue
		}
		declared[object] = true
		name := ast.NewIdent(object.Name())
		info.Defs[name] = object
		switch file := fileOf(pkg); object.(type) {
		case *types.Func:
			file.Decls = append(file.Decls, &ast.FuncDecl{Name: name, Type: &ast.FuncType{}})
		case *types.Var:
			file.Decls = append(file.Decls, &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}})
		}
	}
	for pkg, file := range files {
		program.CreatePackage(pkg, []*ast.File{file}, info, true)
	}
}

func withoutBodies(file *ast.File) *ast.File {
	stripped := *file
	stripped.Decls = slices.Clone(file.Decls)
	for i, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && (fn.Name.Name != "init" || fn.Recv != nil) {
			bare := *fn
			bare.Body = nil
			stripped.Decls[i] = &bare
		} else if ok {
			empty := *fn
			empty.Body = &ast.BlockStmt{}
			stripped.Decls[i] = &empty
		}
	}
	return &stripped
}

// withOrigins returns type information in which each watched constant expression has a value of
// its own. SSA keeps those values, so each can be traced back to its expression.
func (s *Source) withOrigins(library model.Library) *types.Info {
	info := *s.Info
	for e, tv := range s.Info.Types {
		if tv.Value == nil || tv.Value.Kind() != constant.String || !library.WatchesConstant(constant.StringVal(tv.Value)) {
			continue
		}
		if s.Origins == nil {
			s.Origins = map[constant.Value]ast.Expr{}
			info.Types = maps.Clone(info.Types)
		}
		tv.Value = constant.MakeString(constant.StringVal(tv.Value))
		info.Types[e], s.Origins[tv.Value] = tv, e
	}
	return &info
}

func (s *Source) DeclaredConstant(e ast.Expr) *types.Const {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		declared, _ := s.Info.Uses[e].(*types.Const)
		return declared
	case *ast.SelectorExpr:
		return s.DeclaredConstant(e.Sel)
	case *ast.CallExpr:
		if len(e.Args) == 1 {
			return s.DeclaredConstant(e.Args[0])
		}
	}
	return nil
}

// LiteralFields returns the positions that SSA gives to the stores of composite literals.
func (s *Source) LiteralFields() map[token.Pos]*ast.CompositeLit {
	if s.literals != nil {
		return s.literals
	}
	s.literals = map[token.Pos]*ast.CompositeLit{}
	for _, file := range s.Files {
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.CompositeLit); ok {
				for _, element := range literal.Elts {
					if colon := ColonOf(element); colon.IsValid() {
						s.literals[colon] = literal
					}
				}
			}
		}
	}
	return s.literals
}

func ColonOf(element ast.Expr) token.Pos {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Colon
	}
	return token.NoPos
}
