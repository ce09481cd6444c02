package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestOneCauseIsAFewLines(t *testing.T) {
	for name, cause := range map[string]string{
		"missing module":         "package p\n\nimport (\n\t_ \"example.com/absent/a\"\n\t_ \"example.com/absent/b\"\n\t_ \"example.com/absent/c\"\n)\n",
		"missing generated file": "package p\n\ntype T struct{}\n" + strings.Repeat("\nvar _ interface{ DeepCopy() } = T{}\n", 20),
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, files{"go.mod": goMod, "api/p.go": cause}).with("GOPROXY=off")
			for i := range 30 {
				p.write(fmt.Sprintf("c%d/p.go", i), "package p\n\nimport _ \"example.com/m/api\"\n")
			}
			r := p.kubevet().exits(2).says(" api/p.go:").says("packages that depend on those").omits(p.dir)
			r.expect(strings.Count(r.stderr, "\n") <= 5, "five lines at most")
			p.kubevet("-v").says("example.com/m/c29: not analysed")
		})
	}
}

func TestHints(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a/a.go": clean, "main.go": "package main\n\nfunc main() {}\n"})
	p.kubevet("explian", "triggerchan").exits(2).says(`"explian" is no package, nor one of the commands`)
	p.kubevet("-exclude", "nosuchdir").exits(0).says(`"nosuchdir" matches no Go file`)
	p.kubevet("./a").exits(0).says("none of these is a main package")
	p.kubevet().omits("main package")
	p.write("a/a.go", "package p\n\n//kubevet:ignore triggerchan it is fed elsewhere\nfunc F() {}\n")
	p.kubevet().exits(0).says("the directive for a/a.go:4 silences nothing")
	p.with("GOFLAGS=-overlay=a.json").kubevet().exits(2).says("-overlay")
}

func TestAnExperimentThatIsOffIsNamed(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "main.go": "package main\n\nimport _ \"encoding/json/v2\"\n\nfunc main() {}\n"})
	p.with("GOEXPERIMENT=nojsonv2").kubevet().exits(2).says("GOEXPERIMENT=jsonv2")
}

func TestDirectivesAreCounted(t *testing.T) {
	p := operator(t)
	p.kubevet().says("1 directive in use")
	p.replace("config/config.go", "const DefaultLease", "//kubevet:ignore leasenamespace one install a cluster\nconst DefaultLease")
	p.kubevet().says("2 directives in use").omits("silences nothing")
}

func TestIgnoredDirectoriesHoldNoModule(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod + "\nignore ./node_modules\n", "p.go": clean, "node_modules/x/go.mod": "damaged"})
	p.kubevet().exits(0)
}

// TestFirstReleaseStillWorks passes every flag that the first release had.
func TestFirstReleaseStillWorks(t *testing.T) {
	const rules = "clientmismatch,lostconfig,tokenfile,sharedconfig,leasenamespace,leaseconfig,leaselost,triggerchan,neverstarted," +
		"nildependency,ownerkind,ownerscope,ownerlost,sharedowner,directive"
	p := newProject(t, files{"go.mod": goMod, "p.go": warned})
	p.kubevet("-only", rules, "-tags", "a", "-exclude", "b", "-fail-on", "error", "-leasenamespace.defaults=false", "-v").exits(0).prints("(directive)")
	p.kubevet("-enable", "all", "-disable", "lostconfig", "-write-baseline", "b.json").exits(0)
	for _, flag := range []string{"-fix", "-diff", "-version", "-format=text", "-format=json", "-format=sarif", "-format=github"} {
		p.kubevet("-baseline", "b.json", flag).exits(0)
	}
}
