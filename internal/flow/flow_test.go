package flow_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/analyze"
	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/flow/ssabuild"
	"github.com/kubevet/kubevet/internal/flow/summary"
)

// lib is the library of the tests' programs. Use and See are the sinks, and Open makes the only labelled object.
const lib = `package lib

type Handle struct{}

func Use(string)
func Open() *Handle
func Close(*Handle)
func Register(func())
func Unknown(any)
func Cond() bool
func See(string)
func Text() string
`

const (
	use    model.EventKind = "use"
	closed model.EventKind = "close"
	seen   model.EventKind = "see"
	handle model.Label     = "handle"
)

type library struct{}

func (library) Model(callee model.Callee) ([]model.Effect, bool) {
	effect, ok := map[string]model.Effect{
		"lib.Use":      model.Emits(use, model.Arg(0)),
		"lib.See":      model.Emits(seen, model.Arg(0)),
		"lib.Open":     model.Returns(0, model.New(handle, model.Nothing())),
		"lib.Close":    model.Emits(closed, model.Arg(0)),
		"lib.Register": model.RunsLater(model.Arg(0), ""),
	}[callee.Name]
	return []model.Effect{effect}, ok
}

func (library) Guess(model.Callee) ([]model.Effect, bool)     { return nil, false }
func (library) IsModelled(path string) bool                   { return path == "lib" }
func (library) SkipsFile(*ast.File) bool                      { return false }
func (library) IgnoresType(_, _ string) bool                  { return false }
func (library) IgnoresField(*types.Named, *types.Var) bool    { return false }
func (library) WatchesField(_, _ string) bool                 { return false }
func (library) WatchesReceiver(string) bool                   { return false }
func (library) WatchesChannel(types.Type) (model.Label, bool) { return "", false }
func (library) WatchesConstant(string) bool                   { return false }
func (library) Presumes(_, _ string) model.Presumption        { return model.Presumption{} }
func (library) WatchesTests(model.EventKind) bool             { return false }
func (library) Assignment(_, _ string) []model.Effect         { return nil }
func (library) Literal(string) model.LiteralModel             { return nil }
func (library) RecordRole(*types.Named) model.RecordRole      { return model.NoRecord }
func (library) KeepsContent(model.EventKind) bool             { return false }
func (library) Propagation(model.EventKind) model.Propagation { return model.PropagateOpen }

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) { return i[path], nil }

// analyzed returns the body of the function F in the last of some packages.
func analyzed(t *testing.T, sources ...string) *flow.FuncInfo {
	t.Helper()
	funcs := resultOf(t, sources...).Funcs
	return funcs[slices.IndexFunc(funcs, func(b *flow.FuncInfo) bool { return strings.HasSuffix(b.Name, ".F") })]
}

// resultOf checks packages in order, giving each the facts of its direct imports, and returns the last one's result.
func resultOf(t *testing.T, sources ...string) *flow.Result {
	t.Helper()
	fset, packages, facts := token.NewFileSet(), importer{}, map[string]summary.Fact{}
	var result *flow.Result
	for _, source := range append([]string{lib}, sources...) {
		file, err := parser.ParseFile(fset, "file.go", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		info := &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
		}
		pkg, err := (&types.Config{Importer: packages}).Check(file.Name.Name, fset, []*ast.File{file}, info)
		if err != nil {
			t.Fatal(err)
		}
		var imported []summary.Fact
		for _, dependency := range pkg.Imports() {
			imported = append(imported, facts[dependency.Path()])
		}
		result = analyze.Package(ssabuild.Package{Fset: fset, Types: pkg, Files: []*ast.File{file}, Info: info}, library{}, summary.NewImports(imported))
		packages[pkg.Path()], facts[pkg.Path()] = pkg, result.Fact()
		if len(result.Failures) > 0 {
			t.Fatal(result.Failures)
		}
	}
	return result
}

func program(code string) string { return "package p\nimport \"lib\"\n" + code }

// constantsUsed returns the constants that may reach lib.Use.
func constantsUsed(body *flow.FuncInfo) string {
	var names []string
	for e := range body.Of(use) {
		for _, r := range e.Args[0].Refs {
			if r.Kind == domain.Const {
				names = append(names, r.Name)
			}
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}

func TestWitnesses(t *testing.T) {
	const box = "type box struct{ s, t string }\n"
	for name, test := range map[string]struct{ code, want string }{
		"overwritten":          {`func F() { b := &box{s: "old"}; set(b); lib.Use(b.s) }; func set(b *box) { b.s = "new" }`, "new"},
		"maybe overwritten":    {`func F() { b := &box{s: "old"}; if lib.Cond() { b.s = "new" }; lib.Use(b.s) }`, "new old"},
		"other field":          {`func F() { b := &box{s: "s", t: "t"}; lib.Use(b.t) }`, "t"},
		"other instance":       {`func F() { a, _ := mk("a"), mk("b"); lib.Use(a.s) }; func mk(s string) *box { return &box{s: s} }`, "a"},
		"copy":                 {`func F() { a := box{s: "a"}; b := a; a.s = "later"; lib.Use(b.s) }`, "a"},
		"aliased arguments":    {`func F() { b := &box{}; both(b, b); lib.Use(b.s); lib.Use(b.t) }; func both(x, y *box) { x.s, y.t = "s", "t" }`, "s t"},
		"beside unknown":       {`func F() { b := &box{s: "a"}; lib.Unknown(b); lib.Use(b.s) }`, "a"},
		"fallback taken":       {`func F() { lib.Use(or("", "fallback")) }; func or(a, b string) string { if a == "" { return b }; return a }`, "fallback"},
		"fallback not taken":   {`func F() { lib.Use(or("set", "fallback")) }; func or(a, b string) string { if a == "" { return b }; return a }`, "set"},
		"guard fails":          {`func F() { maybe(false, "a"); maybe(true, "b") }; func maybe(on bool, s string) { if on { lib.Use(s) } }`, "b"},
		"container":            {`func F() { m := map[int][]box{}; m[1] = append(m[1], box{s: "a"}); for _, b := range m[2] { lib.Use(b.s) } }`, "a"},
		"callback sees later":  {`func F() { var s string; lib.Register(func() { lib.Use(s) }); s = "late" }`, "late"},
		"function argument":    {`func F() { run(func(s string) { lib.Use(s) }) }; func run(f func(string)) { f("a") }`, "a"},
		"interface":            {`func (b box) do() { lib.Use(b.s) }; func F() { run(box{s: "a"}) }; func run(d interface{ do() }) { d.do() }`, "a"},
		"package variable":     {`var v = box{s: "a"}; func F() { lib.Use(v.s) }`, "a"},
		"mutual recursion":     {`func F() { ping("a") }; func ping(s string) { pong(s) }; func pong(s string) { if lib.Cond() { ping(s) } else { lib.Use(s) } }`, "a"},
		"test repeated":        {`func F(b []byte) { s := "a"; if b != nil { s = "b" }; lib.Cond(); if b != nil { lib.Use(s) } }`, "b"},
		"test kept in a bool":  {`func F() { maybe("", "a"); maybe("x", "b") }; func maybe(on, s string) { ok := on != "" && lib.Cond(); if ok { lib.Use(s) } }`, "b"},
		"either guard":         {`func F() { two(false, false, "a"); two(false, true, "b") }; func two(x, y bool, s string) { if x { lib.Use(s) }; if y { lib.Use(s) } }`, "b"},
		"entry of a map":       {`func F() { use(map[string]string{"k": "a", "other": "b"}) }; func use(m map[string]string) { lib.Use(m["k"]) }`, "a"},
		"entry under any key":  {`func F(k string) { m := map[string]string{"k": "a"}; m[k] = "b"; lib.Use(m["k"]) }`, "a b"},
		"started on a failure": {`func F() error { if lib.Cond() { s := "a"; go func() { lib.Use(s) }(); return &box{} }; return nil }; func (*box) Error() string { return "" }`, "a"},
		"in a list":            {`type node struct{ s string; next *node }; func F() { n := &node{next: &node{s: "a"}}; lib.Use(n.next.s) }`, "a"},
		"loop carries a value": {`func F() { a, b := "a", "b"; for lib.Cond() { a, b = b, "c" }; lib.Use(a) }`, "a b c"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := constantsUsed(analyzed(t, program(box+test.code))); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestFunctionalOptions(t *testing.T) {
	const options = `package o; import "lib"
	type Box struct{ S, T string }
	func S(s string) func(*Box) { return func(b *Box) { b.S = s } }
	func T(t string) func(*Box) { return func(b *Box) { b.T = t } }
	func MaybeS(s string) func(*Box) { return func(b *Box) { if lib.Cond() { b.S = s } } }
	func New(options ...func(*Box)) *Box { b := &Box{S: "default"}; for _, o := range options { o(b) }; return b }
	func Run(options ...func(*Box)) { lib.Use(New(options...).S) }
	func Copy(options ...func(*Box)) string { return New(options...).S }
	func Fill(options ...func(*Box)) { b := New(options...); if b.T == "" { b.T = "fallback" }; lib.Use(b.T) }`
	for call, want := range map[string]string{
		`lib.Use(o.New().S)`:                   "default",
		`lib.Use(o.New(o.T("t")).S)`:           "default",
		`lib.Use(o.New(o.T("t"), o.S("s")).S)`: "s",
		`lib.Use(o.New(o.MaybeS("s")).S)`:      "default s",
		`lib.Use(o.Copy(o.S("s")))`:            "s",
		`lib.Cond(); o.Run(o.S("s"))`:          "s",
		`lib.Cond(); o.Fill(o.T(input))`:       "fallback",
	} {
		body := analyzed(t, options, `package p; import ("lib"; "o"); func F(input string) { `+call+` }`)
		if got := constantsUsed(body); got != want {
			t.Errorf("%s: got %q, want %q", call, got, want)
		}
	}
}

func TestFates(t *testing.T) {
	for name, test := range map[string]struct{ code, want string }{
		"dropped":           {`func F() { lib.Open() }`, "open"},
		"closed by callee":  {`func F() { end(lib.Open()) }; func end(h *lib.Handle) { lib.Close(h) }`, "closed"},
		"closed later":      {`func F() { h := lib.Open(); go func() { defer lib.Close(h) }() }`, "closed"},
		"escapes":           {`func F() { lib.Unknown([]*lib.Handle{lib.Open()}) }`, "unknown"},
		"returned":          {`func F() *lib.Handle { return lib.Open() }`, "unknown"},
		"exported field":    {`type T struct{ H *lib.Handle }; func F(t *T) { t.H = lib.Open() }`, "unknown"},
		"unexported field":  {`type T struct{ h *lib.Handle }; func F(t *T) { t.h = lib.Open() }`, "open"},
		"closed by field":   {`type T struct{ h *lib.Handle }; func F(t *T) { t.h = lib.Open() }; func (t *T) End() { lib.Close(t.h) }`, "closed"},
		"field given away":  {`type T struct{ h *lib.Handle }; func F(t *T) { t.h = lib.Open() }; func (t *T) Get() *lib.Handle { return t.h }`, "unknown"},
		"closed by caller":  {`type T struct{ h *lib.Handle }; func F() *T { return &T{lib.Open()} }; func g() { lib.Close(F().h) }`, "closed"},
		"made for a callee": {`func F() { run(lib.Open) }; func run(open func() *lib.Handle) { lib.Close(open()) }`, "closed"},
		"given to a caller": {`func F(f func(*lib.Handle)) { f(lib.Open()) }`, "unknown"},
	} {
		t.Run(name, func(t *testing.T) {
			body, got := analyzed(t, program(test.code)), "unknown"
			if fate, known := body.Uses(body.Allocs[0]); known && fate.Has(closed) {
				got = "closed"
			} else if known {
				got = "open"
			}
			if got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

// The last package imports only the second, so that one's fact must bring the first's methods and closures.
func TestFactsStandAlone(t *testing.T) {
	body := analyzed(t,
		`package a; import "lib"
		type T struct{ s string }
		func New(s string) *T { return &T{s} }
		func (t *T) Do() func(string) { lib.Use(t.s); return func(s string) { lib.Use(s) } }`,
		`package b; import "a"
		func New(s string) *a.T { return a.New(s) }`,
		`package c; import "b"
		func F() { b.New("field").Do()("argument") }`)
	if got, want := constantsUsed(body), "argument field"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOrderThroughCalls(t *testing.T) {
	body := analyzed(t, program(`func F() { both("first", "second") }; func both(a, b string) { lib.Use(a); lib.Use(b) }`))
	events := slices.Collect(body.Of(use))
	if len(events) != 2 || !body.MayPrecede(events[0], events[1], nil) || body.MayPrecede(events[1], events[0], nil) {
		t.Errorf("want two events, the first before the second: %v", events)
	}
}

func TestSchemasAreNotFollowed(t *testing.T) {
	body := analyzed(t, program(`type doc struct{ a, b, c, d, e, f, g, h, i, j, k, l, m string; All, One []doc; Not *doc }
	func F(d *doc) { lib.Use(d.Not.a) }`))
	events := slices.Collect(body.Of(use))
	if len(events) != 1 || !events[0].Args[0].All(func(r domain.Ref) bool { return r.IsUnknown() }) {
		t.Errorf("want one use of an unknown value: %v", events)
	}
}

func TestGuardsThatAreCutAreNoted(t *testing.T) {
	const inner = "func inner(s string, a, b, c bool) { if a && b && c { lib.Use(s) } }\n"
	unknownTests := strings.Repeat("if lib.Text() == `` { return }; ", 12)
	for name, test := range map[string]struct {
		body    string
		isNoted bool
	}{
		"at the bound":          {"if a && b && c && d { lib.Use(`x`) }", false},
		"past it":               {"if a && b && c && d && e { lib.Use(`x`) }", true},
		"past it with no event": {"if a && b && c && d && e { lib.Cond() }", false},
		"with a callee's":       {"if d && e { inner(`x`, a, b, c) }", true},
		"far above":             {"if a { " + unknownTests + "lib.Use(`x`) }", true},
		"only other tests":      {unknownTests + unknownTests + "lib.Use(`x`)", false},
	} {
		notes := resultOf(t, program(inner+"func F(a, b, c, d, e bool) { "+test.body+" }")).Notes()
		isNoted := slices.ContainsFunc(notes, func(note domain.Hop) bool { return note.Note() == "reached the bound on guards of an event in p.F" })
		if isNoted != test.isNoted {
			t.Errorf("%s: the notes are %v", name, notes)
		}
	}
}

// Callers must still see an object escape where a summary has no room to name it.
func TestManyEscapesAreNamedByWhatHoldsThem(t *testing.T) {
	var fields, leaks strings.Builder
	for i := range 300 {
		fmt.Fprintf(&fields, "F%d *inner; ", i)
		fmt.Fprintf(&leaks, "sink(o.F%d.p); ", i)
	}
	result := resultOf(t, program(`type inner struct{ p *string }; type outer struct{ `+fields.String()+` }
	func sink(*string)
	func leak(o *outer) { `+leaks.String()+` }
	func F() { s := "x"; leak(&outer{F299: &inner{&s}}); lib.Use(s) }`))
	if !slices.ContainsFunc(result.Notes(), func(note domain.Hop) bool { return strings.Contains(note.Note(), "escapes in a summary") }) {
		t.Errorf("the bound is not noted: %v", result.Notes())
	}
	for _, body := range result.Funcs {
		for e := range body.Of(use) {
			if e.Args[0].All(func(r domain.Ref) bool { return r.Kind == domain.Const }) {
				t.Errorf("a variable that has escaped is taken to be unchanged: %v", e.Args[0])
			}
		}
	}
}

// Each unresolved call has a view of all objects, so a function with many objects has room for fewer such calls.
func TestUnresolvedCallsAreBoundedByTheObjectsTheySee(t *testing.T) {
	for name, test := range map[string]struct {
		objects, calls int
		isNoted        bool
	}{
		"few objects":  {10, 60, false},
		"few calls":    {1200, 16, false},
		"many of both": {400, 60, true},
	} {
		objects := strings.Repeat("hold(&box{`x`}); ", test.objects)
		calls := strings.Repeat("f(); ", test.calls)
		notes := resultOf(t, program(`type box struct{ s string }
		func hold(b *box) { lib.See(b.s) }
		func F(f func()) { `+objects+calls+` }`)).Notes()
		isNoted := slices.ContainsFunc(notes, func(note domain.Hop) bool { return note.Note() == "reached the bound on unresolved calls in p.F" })
		if isNoted != test.isNoted {
			t.Errorf("%s: the notes are %v", name, notes)
		}
	}
}
