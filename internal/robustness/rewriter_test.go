package robustness

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const carryPath = fixturesPath + "hardgo/carry"

// plainSeed is the one under which no value is carried.
const plainSeed = 3

// A rewriter changes one file without changing what it does. It only inserts text, and no line
// breaks, so that every finding must stay on its line.
type rewriter struct {
	pass    *analysis.Pass
	seed    uint64
	random  *rand.Rand
	inserts []insert
	carries bool // the file now needs package carry
}

type insert struct {
	at   token.Pos
	text string
}

// rewrite returns the new text of a file. It depends only on the seed and the file.
func rewrite(pass *analysis.Pass, file *ast.File, seed uint64) ([]byte, error) {
	tokens := pass.Fset.File(file.Pos())
	old, err := os.ReadFile(tokens.Name())
	if err != nil {
		return nil, err
	}
	r := &rewriter{pass: pass, seed: seed, random: rand.New(rand.NewPCG(seed, hash(string(old))))}
	generated := ast.IsGenerated(file)
	ast.Inspect(file, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			r.rename(id)
		}
		if generated { // such code is known by its form, which only its generator changes
			return true
		}
		switch n := n.(type) {
		case *ast.FuncDecl:
			r.extractBody(n)
		case *ast.ExprStmt:
			r.enclose(n)
		case *ast.CallExpr:
			for _, arg := range n.Args {
				r.carry(arg)
			}
		case *ast.KeyValueExpr:
			r.carry(n.Value)
		}
		return true
	})
	if r.carries {
		r.insert(file.Name.End(), fmt.Sprintf("; import carried %q", carryPath))
	}

	// Inner nodes were visited later, and their closing text comes first.
	slices.Reverse(r.inserts)
	slices.SortStableFunc(r.inserts, func(a, b insert) int { return cmp.Compare(a.at, b.at) })
	var out bytes.Buffer
	done := 0
	for _, in := range r.inserts {
		offset := tokens.Offset(in.at)
		out.Write(old[done:offset])
		out.WriteString(in.text)
		done = offset
	}
	out.Write(old[done:])
	return out.Bytes(), nil
}

func hash(s string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(s))
	return h.Sum64()
}

func (r *rewriter) insert(at token.Pos, text string) { r.inserts = append(r.inserts, insert{at, text}) }

func (r *rewriter) sometimes() bool { return r.random.IntN(3) == 0 }

// rename gives a new name to half of the unexported functions, fields and variables.
func (r *rewriter) rename(id *ast.Ident) {
	if suffix := r.suffix(id); suffix != "" {
		r.insert(id.End(), suffix)
	}
}

// suffix depends on the name alone, so that a package's files and its interfaces agree on it.
func (r *rewriter) suffix(id *ast.Ident) string {
	if id.IsExported() || slices.Contains([]string{"_", "init", "main"}, id.Name) || (hash(id.Name)+r.seed)%2 == 0 {
		return ""
	}
	object, defined := r.pass.TypesInfo.Defs[id]
	if defined && object == nil && id.Pos() != r.packageClause(id) {
		return "Renamed" // the variable of a type switch
	}
	if object == nil {
		object = r.pass.TypesInfo.Uses[id]
	}
	switch object := object.(type) {
	case *types.Func:
		return "Renamed"
	case *types.Var:
		if !object.Embedded() {
			return "Renamed"
		}
	}
	return ""
}

// packageClause returns the position of the package's name in the file that holds n.
func (r *rewriter) packageClause(n ast.Node) token.Pos {
	for _, file := range r.pass.Files {
		if file.FileStart <= n.Pos() && n.Pos() < file.FileEnd {
			return file.Name.Pos()
		}
	}
	return token.NoPos
}

// extractBody moves the body of a function into a new one, which the old one calls.
func (r *rewriter) extractBody(fn *ast.FuncDecl) {
	signature := r.pass.TypesInfo.Defs[fn.Name].(*types.Func).Signature()
	if fn.Body == nil || fn.Recv != nil || !fn.Name.IsExported() || signature.TypeParams() != nil || signature.Variadic() {
		return
	}
	var args []string
	for _, field := range fn.Type.Params.List {
		for _, name := range field.Names {
			if name.Name != "_" {
				args = append(args, name.Name+r.suffix(name))
			}
		}
	}
	if len(args) != signature.Params().Len() || !r.sometimes() {
		return
	}
	call := fmt.Sprintf("extracted%s(%s)", fn.Name.Name, strings.Join(args, ", "))
	if signature.Results().Len() > 0 {
		call = "return " + call
	}
	r.insert(fn.Body.Lbrace, fmt.Sprintf("{ %s }; func extracted%s(%s) (%s)",
		call, fn.Name.Name, r.fields(fn.Type.Params), r.fields(fn.Type.Results)))
}

// fields prints a list of parameters or results, with their new names.
func (r *rewriter) fields(list *ast.FieldList) string {
	if list == nil {
		return ""
	}
	var all []string
	for _, field := range list.List {
		typ := types.ExprString(field.Type)
		if len(field.Names) == 0 {
			all = append(all, typ)
		}
		for _, name := range field.Names {
			all = append(all, name.Name+r.suffix(name)+" "+typ)
		}
	}
	return strings.Join(all, ", ")
}

// enclose moves a call into a closure that runs at once.
func (r *rewriter) enclose(stmt *ast.ExprStmt) {
	call, ok := stmt.X.(*ast.CallExpr)
	if ok && !r.pass.TypesInfo.Types[call.Fun].IsBuiltin() && r.sometimes() {
		r.insert(stmt.Pos(), "func() { ")
		r.insert(stmt.End(), " }()")
	}
}

// carry passes a value through a function, a struct or a closure of another package.
func (r *rewriter) carry(e ast.Expr) {
	value := r.pass.TypesInfo.Types[e]
	if r.seed == plainSeed || !value.IsValue() || value.Value != nil || r.pass.Pkg.Path() == carryPath {
		return
	}
	if literal, ok := e.(*ast.CompositeLit); ok && literal.Type == nil {
		return
	}
	switch t := value.Type.Underlying().(type) {
	case *types.Chan, *types.Pointer, *types.Interface:
	case *types.Basic:
		if t.Kind() != types.String {
			return
		}
	default:
		return
	}
	if !r.sometimes() {
		return
	}
	forms := [][2]string{{"carried.Same(", ")"}, {"carried.Boxed(", ").Value"}, {"carried.Delayed(", ")()"}}
	form := forms[r.random.IntN(len(forms))]
	r.insert(e.Pos(), form[0])
	r.insert(e.End(), form[1])
	r.carries = true
}
