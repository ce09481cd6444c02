package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestExitCodesAndStreams(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a/a.go": clean, "b/b.go": warned})
	p.kubevet("./a").exits(0).printsNothing().says("no findings in 1 package")
	p.kubevet("./...").exits(1).prints("b/b.go:4:13: ").prints("4 | println(1)").says("1 warning in 2 packages").omits("\x1b")
	p.kubevet("./...", "-fail-on", "error").exits(0).prints("b/b.go:4:13: ")
	p.kubevet("-v").says("listed 2 packages in")
	p.in("b").kubevet("-format=json").findsIn("b.go")
	p.in("a").kubevet("-format=json", "../b").findsIn(filepath.Join(p.dir, "b/b.go"))
}

func TestGitHubPathsStartAtTheRepository(t *testing.T) {
	p := newProject(t, files{"m/go.mod": goMod, "m/p.go": warned})
	step := p.in("m").with("GITHUB_WORKSPACE=" + p.dir)
	step.kubevet("-format", "github").exits(1).prints("::warning file=m/p.go,line=4,col=13,")
	step.kubevet("-format", "sarif").exits(1).prints(`"uri": "m/p.go"`)
	step.kubevet("-format", "json").findsIn("p.go")
}

func TestCodeThatCannotBeAnalysed(t *testing.T) {
	const importer = "package p\n\nimport _ \"example.com/absent\"\n"
	for name, test := range map[string]struct {
		files files
		cause string
	}{
		"no module":          {files{"p.go": clean}, "go.mod"},
		"no packages":        {files{"go.mod": goMod}, "no Go packages"},
		"damaged go.mod":     {files{"go.mod": "modul x\n", "p.go": clean}, "unknown directive: modul"},
		"type error":         {files{"go.mod": goMod, "p.go": broken}, `p.go:3:13: cannot use "text"`},
		"syntax error":       {files{"go.mod": goMod, "p.go": "package p\n\nfunc {\n"}, "p.go:3:6: expected"},
		"missing dependency": {files{"go.mod": goMod, "p.go": importer}, "example.com/absent"},
		"missing download":   {files{"go.mod": goMod + "require example.com/absent v1.0.0\n", "p.go": importer}, "example.com/absent"},
		"newer Go":           {files{"go.mod": "module example.com/m\n\ngo 1.99.0\n", "p.go": clean}, "1.99"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, test.files).with("GOPROXY=off", "GOTOOLCHAIN=local")
			p.kubevet().exits(2).printsNothing().says(test.cause).says("incomplete").omits("no findings")
			r := p.kubevet("-format", "json", "./...").exits(2).says(test.cause)
			r.expect(len(r.json().Errors) > 0, "errors in the JSON")
		})
	}
}

func TestNoGoCommand(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "p.go": clean})
	p.with("PATH=" + t.TempDir()).kubevet().exits(2).says("PATH")
}

func TestOtherPackagesAreStillLinted(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a/a.go": broken, "b/b.go": warned})
	r := p.kubevet("-format", "json").exits(2).findsIn("b/b.go")
	errs := r.json().Errors
	r.expect(len(errs) == 1 && errs[0].Package == "example.com/m/a", "one error, of package a")
	p.kubevet("-exclude", "a").exits(1).says("did not analyse example.com/m/a")
	p.kubevet("./b", "./absent").exits(2).prints("b/b.go").says("absent")
	p.kubevet("-format", "github").prints("::error title=kubevet::example.com/m/a: ")
	p.kubevet("-format", "sarif").prints(`"executionSuccessful": false`)
	p.write("c/c.go", "package p\n\nimport _ \"example.com/m/a\"\n")
	p.kubevet("-exclude", "a").exits(2)
}

func TestAnUnusableCacheOnlyCostsSpeed(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "p.go": warned, "file": ""})
	p.check(os.Mkdir(filepath.Join(p.dir, "readonly"), 0o555))
	want := p.with("KUBEVET_CACHE=off").kubevet().exits(1)
	// Root may write to a read-only directory, but not below a file.
	for _, cache := range []string{"readonly", "file/cache"} {
		got := p.with("KUBEVET_CACHE=" + filepath.Join(p.dir, cache)).kubevet()
		got.expect(got == want, "the same as with no cache")
	}
	p.with("KUBEVET_CACHE=" + filepath.Join(p.dir, "file/cache")).kubevet("-v").says("the cache was not written")
}

func TestTags(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a.go": "package p\n", "b.go": "//go:build one && two\n\n" + warned})
	p.kubevet("-tags", "one").exits(0)
	p.kubevet("-tags", "one,two").exits(1)
}

func TestExclude(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "old/a.go": warned, "x/old/b.go": warned, "x/c_gen.go": warned})
	const a, b, c = "old/a.go", "x/old/b.go", "x/c_gen.go"
	for glob, left := range map[string][]string{
		"old":                     {c},
		"old/":                    {c},
		"./old":                   {c, b},
		"./x/...":                 {a},
		"*_gen.go":                {a, b},
		"x/*.go":                  {a, b},
		"x/**/b.go":               {a, c},
		"ol":                      {a, c, b},
		filepath.Join(p.dir, "x"): {a},
	} {
		p.kubevet("-format", "json", "-exclude", glob).findsIn(left...)
	}
	p.kubevet("-exclude", "old", "-exclude", "x").exits(0).says("3 excluded")
}

func severalModules(t *testing.T) project {
	module := func(name string) string { return strings.Replace(goMod, "/m", "/m/"+name, 1) }
	return newProject(t, files{
		"go.mod": goMod, "p.go": warned,
		"cmd/one/go.mod": module("cmd/one"), "cmd/one/p.go": warned,
		"cmd/two/go.mod": module("cmd/two"), "cmd/two/p.go": warned,
		"tools/go.mod":    module("tools"),
		"testdata/go.mod": module("testdata"), "testdata/p.go": broken,
	})
}

func TestSeveralModules(t *testing.T) {
	p := severalModules(t)
	p.kubevet("-format", "json").exits(1).findsIn("cmd/one/p.go", "cmd/two/p.go", "p.go").omits("left out")
	p.kubevet("-format", "json", "./...").exits(1).findsIn("p.go").says("left out 3 other modules: cmd/one, cmd/two, tools")
	p.kubevet(".").omits("left out")
	p.in("cmd").kubevet("-format", "json").exits(1).findsIn("one/p.go", "two/p.go")

	p.check(os.Remove(filepath.Join(p.dir, "go.mod")))
	p.kubevet("./...").exits(2).says("left out 3 other modules")
	p.write("cmd/one/go.mod", "damaged")
	p.kubevet("-format", "json").exits(2).findsIn("cmd/two/p.go").says("module cmd/one: ")
}

func TestWorkspaceThatListsSomeModules(t *testing.T) {
	p := severalModules(t)
	p.write("go.work", "go 1.26.0\n\nuse (\n\t.\n\t./cmd/one\n)\n")
	p.kubevet("-format", "json").exits(1).findsIn("cmd/one/p.go", "cmd/two/p.go", "p.go").says("in 3 packages")
	p.kubevet("-format", "json", "./...", "./cmd/one/...").findsIn("cmd/one/p.go", "p.go").says("modules: cmd/two, tools")
}

func TestARuleThatIsOffByDefault(t *testing.T) {
	const ran = `"id": "sharedowner"` // SARIF lists the rules that ran
	p := newProject(t, files{"go.mod": goMod, "p.go": clean})
	p.kubevet("-format=sarif").exits(0).omits(ran)
	p.kubevet("-format=sarif", "-enable=sharedowner").prints(ran)
	p.kubevet("-format=sarif", "-enable=all").prints(ran)
	p.kubevet("-format=sarif", "-enable=all", "-disable=sharedowner").exits(0).omits(ran)
}

func TestAReplacementDecidesTheVersion(t *testing.T) {
	p := projectOn(t, "current", files{"p.go": `package p

import ctrl "sigs.k8s.io/controller-runtime"

func F() {
	_, _ = ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: "a", LeaderElectionResourceLock: "configmapsleases"})
}
`})
	required := regexp.MustCompile(`k8s.io/client-go v\S+`)
	actual := required.FindString(p.read("go.mod"))
	p.write("go.mod", required.ReplaceAllString(p.read("go.mod"), "k8s.io/client-go v12.0.0+incompatible")+"replace k8s.io/client-go => "+actual+"\n")
	p.kubevet().exits(1).prints("was removed in client-go")
}

func TestManyModulesAreAnnounced(t *testing.T) {
	p := newProject(t, nil)
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		p.write(name+"/go.mod", "module example.com/"+name+"\n\ngo 1.26.0\n")
		p.write(name+"/p.go", clean)
	}
	p.kubevet().exits(0).says("linting 5 modules").says("module 4 of 5: d\n")
	p.in("a").kubevet().omits("linting")
}
