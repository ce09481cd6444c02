package driver

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/driver/golist"
)

// predicts reports whether there is a prediction, which must then be what go list says.
func (p *project) predicts() bool {
	p.t.Helper()
	cfg := p.Config
	p.must(cfg.complete(toyEngine))
	g, err := newGoCommand(p.t.Context(), &cfg)
	p.must(err)
	predicted, err := g.predict(p.t.Context())
	if err != nil {
		p.t.Logf("no prediction: %v", err)
		return false
	}
	listed, err := g.listAll(p.t.Context())
	p.must(err)
	describe := func(packages []*golist.Package, i int) string {
		if i >= len(packages) {
			return "nothing"
		}
		text, err := json.Marshal(packages[i])
		p.must(err)
		return string(text)
	}
	for i := range max(len(predicted), len(listed)) {
		if got, want := describe(predicted, i), describe(listed, i); got != want {
			p.t.Fatalf("predicted %s\ngo list has %s", got, want)
		}
	}
	return true
}

func TestPredictionOfRealLibraries(t *testing.T) {
	for _, env := range [][]string{{"CGO_ENABLED=1"}, {"GOOS=windows", "GOARCH=arm64"}, {"GOAMD64=v3", "GOFLAGS=-tags=purego"}} {
		t.Run(env[0], func(t *testing.T) {
			t.Parallel()
			p := &project{t, Config{Dir: "../../testdata/current", Env: append([]string{"GOWORK=off", "GOFLAGS=-buildvcs=false"}, env...)}}
			p.lint() // downloads the modules
			if !p.predicts() {
				t.Error("no prediction")
			}
		})
	}
}

func importing(name, path string) string {
	return "package " + name + "\n\nimport _ \"" + path + "\"\n"
}

func TestPredictionOfLocalCode(t *testing.T) {
	const replaced = goMod + "\nrequire example.com/dep v1.0.0\n\nreplace example.com/dep => ./_dep\n"
	dependency := func(goMod string) files {
		return files{"go.mod": replaced, "_dep/go.mod": goMod, "_dep/dep.go": "package dep\n", "top/x.go": importing("top", "example.com/dep")}
	}
	for name, c := range map[string]struct {
		change files
		plain  bool
	}{
		"only tests":          {files{"x/x_test.go": importing("x", "example.com/absent")}, true},
		"nothing to build":    {files{"x/x.go": "//go:build ignore\n\npackage x\n"}, true},
		"tags":                {files{"x/x.go": "//go:build extra && go1.26\n\npackage x\n"}, true},
		"nested module":       {files{"x/go.mod": "module example.com/x\n", "x/x.go": "package x\n"}, true},
		"ignored directory":   {files{"_x/x.go": "package x\n", "top/x.go": importing("top", "example.com/m/_x")}, true},
		"program":             {files{"x/x.go": "package main\n"}, true},
		"cgo":                 {files{"x/x.go": "package x\n\nimport \"C\"\n", "x/x.h": "\n", "x/y.c": "\n"}, true},
		"own internal":        {files{"top/internal/x.go": "package x\n", "top/x.go": importing("top", "example.com/m/top/internal")}, true},
		"replacement":         {dependency("module example.com/dep\n\ngo 1.20\n"), true},
		"misnamed module":     {dependency("module example.com/other\n"), false},
		"newer dependency":    {dependency("module example.com/dep\n\ngo 1.26.1\n"), false},
		"another's internal":  {files{"bottom/internal/x.go": "package x\n", "top/x.go": importing("top", "example.com/m/bottom/internal")}, false},
		"standard internal":   {files{"top/x.go": importing("top", "internal/abi")}, false},
		"imported program":    {files{"x/x.go": "package main\n", "top/x.go": importing("top", "example.com/m/x")}, false},
		"imported and empty":  {files{"x/x.go": "//go:build ignore\n\npackage x\n", "top/x.go": importing("top", "example.com/m/x")}, false},
		"in a nested module":  {files{"bottom/go.mod": "module example.com/x\n"}, false},
		"missing import":      {files{"top/x.go": importing("top", "example.com/absent")}, false},
		"relative import":     {files{"top/x.go": importing("top", "../bottom")}, false},
		"cycle":               {files{"bottom/x.go": importing("bottom", "example.com/m/top")}, false},
		"two packages":        {files{"top/x.go": "package other\n"}, false},
		"broken test":         {files{"top/x_test.go": "package top\n\nimport (\n"}, false},
		"C without cgo":       {files{"top/x.c": "int x;\n"}, false},
		"unsafe file name":    {files{"top/-x.go": "package top\n"}, false},
		"vendor":              {files{"vendor/modules.txt": "\n"}, false},
		"vendor further down": {files{"top/vendor/x/x.go": "package x\n"}, false},
		"workspace":           {files{"go.work": "go 1.26\n\nuse .\n"}, false},
		"name of a pattern":   {files{"go.mod": "module tool\n\ngo 1.26\n", "top/top.go": "package top\n", "middle/middle.go": "package middle\n"}, false},
		"old go.mod":          {files{"go.mod": "module example.com/m\n\ngo 1.16\n"}, false},
		"ignore in go.mod":    {files{"go.mod": goMod + "\nignore ./top\n"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, chain())
			p.Tags, p.Env = []string{"extra"}, append(p.Env, "CGO_ENABLED=1")
			if p.write(c.change); p.predicts() != c.plain {
				t.Errorf("want a prediction: %t", c.plain)
			}
		})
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

func TestPredictionOfDownloads(t *testing.T) {
	requiring := func(lower string) string {
		return goMod + "\nrequire (\n\texample.com/upper v1.0.0\n\texample.com/lower " + lower + "\n)\n"
	}
	lower := files{"go.mod": "module example.com/lower\n\ngo 1.20\n", "lower.go": "package lower\n"}
	p := newProject(t, files{"go.mod": requiring("v1.0.0"), "a.go": importing("a", "example.com/lower")})
	cache := p.serve(map[string]files{
		"example.com/lower@v1.0.0": lower,
		"example.com/lower@v1.1.0": lower,
		"example.com/upper@v1.0.0": {"go.mod": "module example.com/upper\n\ngo 1.20\n\nrequire example.com/lower v1.1.0\n", "upper.go": "package upper\n"},
	})
	mending := p.Env
	expect := func(when string, plain bool) {
		t.Helper()
		if p.Env = append(slices.Clip(mending), "GOFLAGS=-modcacherw"); p.predicts() != plain {
			t.Errorf("%s, want a prediction: %t", when, plain)
		}
	}
	mend := func() { p.Env = mending; p.expect() }

	expect("before the download", false)
	mend()
	p.write(files{"b.go": importing("a", "example.com/upper")})
	mend()
	expect("after the download", true)
	p.write(files{"go.mod": requiring("v1.0.0")})
	expect("with a version that is not selected", false)
	p.write(files{"go.mod": requiring("v1.1.0") + "\nreplace example.com/lower => example.com/lower v1.0.0\n"})
	mend()
	expect("with a replacement", true)
	sums, err := os.ReadFile(filepath.Join(p.Dir, "go.sum"))
	p.must(err)
	p.write(files{"go.sum": string(sums) + "<<<<<<< HEAD\n"})
	expect("with a conflict in go.sum", false)
	p.write(files{"go.sum": strings.ReplaceAll(string(sums), "/go.mod h1:", "/go.mod h1:A")})
	expect("with a wrong hash of a go.mod", false)
	p.write(files{"go.sum": ""})
	expect("without go.sum", false)
	mend()
	p.must(os.RemoveAll(filepath.Join(cache, "example.com")))
	expect("with a cleaned cache", false)
}
