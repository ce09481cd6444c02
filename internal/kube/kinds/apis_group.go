package kinds

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// groupVersionVariables are the names under which an API package declares its group and version.
var groupVersionVariables = []string{"GroupVersion", "SchemeGroupVersion"}

// internalVersion marks an API server's in-memory types, which stand for every served version.
const internalVersion = "__internal"

// maxIndirections bounds a chain of variables that name one another, which may be a cycle.
const maxIndirections = 8

// packageGroupVersion returns a Kind with the group and version that all of a package's kinds share.
// Both are unknown if the package declares two that differ.
func packageGroupVersion(pkg *types.Package, files []*ast.File) Kind {
	vars := newInitializers(pkg, files)
	var found []Kind
	for _, name := range groupVersionVariables {
		if init, ok := vars.byName[name]; ok {
			if kind, ok := vars.groupVersion(init); ok {
				found = append(found, kind)
			}
		}
	}
	if len(found) == 0 || found[0] != found[len(found)-1] {
		return Kind{}
	}
	return found[0]
}

// initializers evaluates package variables and constants from their syntax, for want of types.
type initializers struct {
	pkg    *types.Package
	byName map[string]initializer
}

// An initializer is an expression with the file whose imports it can name.
type initializer struct {
	expr ast.Expr
	file *ast.File
}

func newInitializers(pkg *types.Package, files []*ast.File) initializers {
	vars := initializers{pkg, map[string]initializer{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			gen, ok := decl.(*ast.GenDecl)
			if !ok || gen.Tok != token.VAR && gen.Tok != token.CONST {
				continue
			}
			for _, spec := range gen.Specs {
				if spec := spec.(*ast.ValueSpec); len(spec.Names) == len(spec.Values) {
					for i, name := range spec.Names {
						vars.byName[name.Name] = initializer{spec.Values[i], file}
					}
				}
			}
		}
	}
	return vars
}

// follow replaces the name of a package variable or constant by its initializer.
func (v initializers) follow(init initializer) initializer {
	for range maxIndirections {
		id, ok := ast.Unparen(init.expr).(*ast.Ident)
		if !ok || v.byName[id.Name].expr == nil {
			break
		}
		init = v.byName[id.Name]
	}
	return initializer{ast.Unparen(init.expr), init.file}
}

func (v initializers) groupVersion(init initializer) (Kind, bool) {
	init = v.follow(init)
	literal, ok := init.expr.(*ast.CompositeLit)
	if !ok {
		return Kind{}, false
	}
	kind := Kind{HasGroup: true}
	for i, value := range literal.Elts {
		isGroup := i == 0
		if pair, ok := value.(*ast.KeyValueExpr); ok {
			isGroup, value = types.ExprString(pair.Key) == "Group", pair.Value
		}
		text, known := v.field(initializer{value, init.file})
		if isGroup {
			kind.Group, kind.HasGroup = text, known
		} else if text != internalVersion {
			kind.Version = text
		}
	}
	return kind, true
}

// field evaluates a field of the literal. Only there may a constant come from an import, since only
// there does MayRenameKinds see it: anywhere else the answer would depend on how much is loaded.
func (v initializers) field(init initializer) (string, bool) {
	if name, ok := init.expr.(*ast.SelectorExpr); ok {
		if imported := v.imported(init.file, types.ExprString(name.X)); imported != nil {
			return stringConstant(imported, name.Sel.Name)
		}
	}
	return v.text(init, maxIndirections)
}

func (v initializers) text(init initializer, depth int) (string, bool) {
	init = v.follow(init)
	switch expr := init.expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		if expr.Op == token.ADD && depth > 0 {
			x, xKnown := v.text(initializer{expr.X, init.file}, depth-1)
			y, yKnown := v.text(initializer{expr.Y, init.file}, depth-1)
			if xKnown && yKnown {
				return x + y, true
			}
		}
	}
	return "", false
}

// imported returns the package that a file knows by a name.
func (v initializers) imported(file *ast.File, name string) *types.Package {
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		for _, pkg := range v.pkg.Imports() {
			localName := pkg.Name()
			if spec.Name != nil {
				localName = spec.Name.Name
			}
			if pkg.Path() == path && localName == name {
				return pkg
			}
		}
	}
	return nil
}

func stringConstant(pkg *types.Package, name string) (string, bool) {
	c, ok := pkg.Scope().Lookup(name).(*types.Const)
	if !ok || c.Val().Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(c.Val()), true
}

// GroupVersionIn returns a Kind with the group and version in the variable "import/path.Name", if it
// is the one that its package's kinds share. kindsOf returns the kinds that a package declares.
func GroupVersionIn(variable string, kindsOf func(path string) map[string]Kind) Kind {
	dot := strings.LastIndexByte(variable, '.')
	if !slices.Contains(groupVersionVariables, variable[dot+1:]) {
		return Kind{}
	}
	for _, kinds := range []map[string]Kind{kindsOf(variable[:dot]), builtinKinds} {
		for goType, kind := range kinds {
			if goType == variable[:dot+1]+kind.Name {
				return Kind{Group: kind.Group, HasGroup: kind.HasGroup, Version: kind.Version}
			}
		}
	}
	return Kind{}
}
