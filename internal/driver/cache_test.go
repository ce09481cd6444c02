package driver

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func cachedChain(t *testing.T) *project {
	p := newProject(t, chain())
	p.CacheDir = t.TempDir()
	p.expect("[int] [markOne]")
	return p
}

func TestOnlyWhatAnEditReachesIsAnalysedAgain(t *testing.T) {
	p := cachedChain(t)
	for _, step := range []struct {
		name, bottom string
		analysed     int
	}{
		{"nothing", chain()["bottom/bottom.go"], 0},
		{"a body", "package bottom\n\ntype T int\n\nfunc F() {\n\t_, _ = 1, \"markOne\"\n}\n", 1},
		{"a private function", "package bottom\n\ntype T int\n\nfunc F() { _ = \"markOne\" }\n\nfunc f() {}\n", 1},
		{"the fact", "package bottom\n\ntype T int\n\nfunc F() { _ = \"markTwo\" }\n", 3},
		{"a type", "package bottom\n\ntype T bool\n\nfunc F() { _ = \"markTwo\" }\n", 3},
		{"back to the start", chain()["bottom/bottom.go"], 0},
	} {
		p.write(files{"bottom/bottom.go": step.bottom})
		if stats := p.expectSameAsFresh(); stats.Analysed != step.analysed || !stats.ListCached {
			t.Errorf("after changing %s: %+v, want %d analysed and no go list", step.name, stats, step.analysed)
		}
	}
}

func TestOptionsAndPatternsAreInTheKey(t *testing.T) {
	p := newProject(t, chain())
	p.write(files{"bottom/more.go": "package bottom\n\nfunc G() { println() }\n"})
	p.CacheDir, p.Patterns = t.TempDir(), []string{"./top"}
	p.expect("top.go:5: [int]")
	p.must(p.Analyzers[0].Flags.Set("prefix", "new "))
	if stats := p.expect("top.go:5: new [int]").Stats; stats.Analysed != 1 {
		t.Errorf("an option had %d packages analysed, want only the linted one", stats.Analysed)
	}
	p.Patterns = nil
	p.expect("more.go:3", "top.go:5") // bottom was met as a dependency first
	p.Analyzers = nil
	p.expect()
}

func TestListingFollowsItsInputs(t *testing.T) {
	const replaced = goMod + "\nrequire example.com/m/dep v0.0.0\n\nreplace example.com/m/dep => ./_dep\n"
	for name, change := range map[string]files{
		"new file":         {"top/new.go": "package top\n\nfunc G() { println() }\n"},
		"new package":      {"new/deep/new.go": "package deep\n\nfunc G() { println() }\n"},
		"new test package": {"new/new_test.go": "package new\n"},
		"removed file":     {"top/top.go": ""},
		"removed package":  {"bottom": ""},
		"new import":       {"middle/middle.go": "package middle\n\nimport \"time\"\n\nvar V time.Duration\n"},
		"build constraint": {"top/top.go": "//go:build ignore\n\n" + chain()["top/top.go"]},
		"nested module":    {"top/go.mod": "module example.com/top\n"},
		"module path":      {"go.mod": "module example.com/other\n"},
		"C file":           {"top/x.c": "int x;\n"},
		"vendor":           {"vendor/modules.txt": "# example.com/x v1.0.0\n## explicit\n"},
		"replacement":      {"_dep/go.mod": "module example.com/m/dep\n\ngo 1.999\n"},
		"replaced package": {"_dep/more.go": "package dep\n\nvar _ = \"markMore\"\n"},
		"ambiguous import": {"dep/dep.go": "package dep\n"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, chain())
			p.CacheDir = t.TempDir()
			p.write(files{
				"go.mod":      replaced,
				"_dep/go.mod": "module example.com/m/dep\n",
				"_dep/dep.go": "package dep\n",
				"top/dep.go":  "package top\n\nimport _ \"example.com/m/dep\"\n",
			})
			p.lint()
			if !p.lint().Stats.ListCached {
				t.Fatal("the listing was not cached")
			}
			p.write(change)
			if p.expectSameAsFresh().ListCached {
				t.Error("the old listing was used")
			}
		})
	}
}

func TestListingOfFreshFilesIsNotKept(t *testing.T) {
	p := newProject(t, chain())
	p.CacheDir = t.TempDir()
	later := time.Now().Add(time.Hour)
	p.must(os.Chtimes(p.path("top/top.go"), later, later))
	p.lint()
	if p.lint().Stats.ListCached {
		t.Error("a listing was kept that may be older than its inputs")
	}
}

func TestRandomEdits(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod})
	p.CacheDir = t.TempDir()
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	edit := func(i int) {
		text := fmt.Sprintf("package p%d\n", i)
		if i > 0 && random.IntN(4) > 0 {
			text += fmt.Sprintf("import below \"example.com/m/p%d\"\n", max(0, i-1-random.IntN(2)))
			text += "type T " + pick("below.T", "[]below.T", "int") + "\nfunc G() { println(below.V) }\n"
		} else {
			text += "type T " + pick("int", "string") + "\n"
		}
		text += "func F() {" + pick("", "\n", `_ = "markA"`, `_ = "markB"`) + "}\nvar V T\n"
		p.write(files{fmt.Sprintf("p%d/p.go", i): text})
	}
	const packages = 5
	for i := range packages {
		edit(i)
	}
	analysed, findings := 0, 0
	for range 30 {
		edit(random.IntN(packages))
		p.Patterns = []string{pick("./...", "./p4", "./p3")}
		analysed += p.expectSameAsFresh().Analysed
		findings += len(p.lint().Findings)
	}
	if analysed == 0 || findings == 0 {
		t.Errorf("the edits led to %d analyses and %d findings", analysed, findings)
	}
}

func TestDownloadedModules(t *testing.T) {
	const user = "package a\n\nimport \"example.com/dep\"\n\nfunc F() { println(dep.V) }\n"
	p := newProject(t, files{"a.go": user})
	release := func(version string) files {
		return files{"go.mod": "module example.com/dep\n", "dep.go": "package dep\n\nvar V = \"mark" + version + "\"\n"}
	}
	modules := p.serve(map[string]files{"example.com/dep@v1.0.0": release("v1.0.0"), "example.com/dep@v1.1.0": release("v1.1.0")})
	p.CacheDir = t.TempDir()
	for _, version := range []string{"v1.0.0", "v1.1.0"} {
		p.write(files{"go.mod": goMod + "\nrequire example.com/dep " + version + "\n"})
		p.expect("[mark" + version + "]")
	}

	p.write(nil)
	p.lint() // keeps the listing, now that go.sum is old
	p.must(os.RemoveAll(filepath.Join(modules, "example.com")))
	p.write(files{"a.go": user + "\n"})
	p.expect("[markv1.1.0]")

	p.Dir = t.TempDir()
	p.write(files{"go.mod": goMod + "\nrequire example.com/dep v1.1.0\n", "a.go": user})
	if stats := p.expect("[markv1.1.0]").Stats; stats.Analysed != 1 {
		t.Errorf("another project had %d packages analysed, want only its own", stats.Analysed)
	}
}

func TestDamagedCache(t *testing.T) {
	p := cachedChain(t)
	paths, err := filepath.Glob(filepath.Join(p.CacheDir, "*"))
	p.must(err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		p.must(err)
		p.must(os.WriteFile(path, bytes.ReplaceAll(data, []byte("top"), []byte("pot")), 0o666))
	}
	if stats := p.expectSameAsFresh(); stats.Analysed != 3 || stats.ListCached {
		t.Errorf("damaged entries were used: %+v", stats)
	}
	if stats := p.expectSameAsFresh(); stats.Analysed != 0 || !stats.ListCached {
		t.Errorf("damaged entries were not replaced: %+v", stats)
	}
}

func TestUnwritableCache(t *testing.T) {
	p := newProject(t, chain())
	p.CacheDir = p.path("go.mod/cache") // unlike a permission, this stops root too
	if p.expect("[int] [markOne]").Stats.CacheError == "" {
		t.Error("the failure to write is not in the statistics")
	}
}

func TestRunsAtOnce(t *testing.T) {
	p := newProject(t, chain())
	p.CacheDir = t.TempDir()
	var runs sync.WaitGroup
	for range 6 {
		runs.Go(func() {
			if problem := p.expect("[int] [markOne]").Stats.CacheError; problem != "" {
				t.Error(problem)
			}
		})
	}
	runs.Wait()
	if stats := p.expectSameAsFresh(); stats.Analysed != 0 {
		t.Errorf("the runs left no usable cache: %+v", stats)
	}
}

func TestDefaultCacheDir(t *testing.T) {
	base, err := os.UserCacheDir()
	usual := filepath.Join(base, "kubevet")
	if err != nil {
		usual = ""
	}
	for setting, want := range map[string]string{"off": "", "/some/dir": "/some/dir", "": usual} {
		t.Setenv("KUBEVET_CACHE", setting)
		if got := DefaultCacheDir(); got != want {
			t.Errorf("with %q: got %q, want %q", setting, got, want)
		}
	}
}

// serve makes the project download its modules, given by "path@version", from a directory. It returns
// the module cache.
func (p *project) serve(modules map[string]files) string {
	proxy, cache := &project{p.t, Config{Dir: p.t.TempDir()}}, p.t.TempDir()
	for id, contents := range modules {
		var archive bytes.Buffer
		writer := zip.NewWriter(&archive)
		for name, text := range contents {
			file, err := writer.Create(id + "/" + name)
			p.must(err)
			_, err = file.Write([]byte(text))
			p.must(err)
		}
		p.must(writer.Close())
		path, version, _ := strings.Cut(id, "@")
		base := path + "/@v/" + version
		proxy.write(files{base + ".zip": archive.String(), base + ".mod": contents["go.mod"], base + ".info": `{"Version":"` + version + `"}`})
	}
	p.Env = append(p.Env, "GOPROXY=file://"+filepath.ToSlash(proxy.Dir), "GOSUMDB=off", "GOFLAGS=-mod=mod -modcacherw", "GOMODCACHE="+cache)
	return cache
}
