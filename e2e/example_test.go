//go:build e2e

package e2e

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

// brokenChart is copyExample with a chart that puts the lease where its Role is not.
func brokenChart(t *testing.T) string {
	dir := copyExample(t)
	writeFile(t, dir, "deploy/chart/values.yaml", "image: example.com/operator\nleaseNamespace: kube-system\n")
	return dir
}

// moduleProxy serves the last commit as a release, before the proxy that is in use.
func moduleProxy(t *testing.T) {
	release, dir := module.Version{Path: "github.com/kubevet/kubevet", Version: "v0.0.1"}, tempDir(t)
	versions := filepath.Join(dir, release.Path, "@v")
	var archive bytes.Buffer
	check(t, cmp.Or(os.MkdirAll(versions, 0o777), zip.CreateFromVCS(&archive, release, root, "HEAD", "")))
	writeFile(t, versions, "list", release.Version+"\n")
	writeFile(t, versions, release.Version+".info", `{"Version": "`+release.Version+`"}`)
	writeFile(t, versions, release.Version+".mod", readFile(t, root, "go.mod"))
	writeFile(t, versions, release.Version+".zip", archive.String())
	settings, _ := run(t, 0, root, "go", "env", "GOPROXY", "GOMODCACHE")
	proxy, cache, _ := strings.Cut(strings.TrimSpace(settings), "\n")
	t.Setenv("GOPROXY", uri(dir)+","+uri(filepath.Join(cache, "cache", "download"))+","+proxy)
	t.Setenv("GONOSUMDB", release.Path)
	t.Setenv("GOMODCACHE", tempDir(t)) // so that the made-up release is not kept
	t.Setenv("GOFLAGS", "-modcacherw")
}

func wantRules(t *testing.T, findings []finding, rules ...string) {
	t.Helper()
	if !slices.Equal(rulesOf(findings), rules) {
		t.Errorf("want one finding each of %v, got %v", rules, findings)
	}
}

func TestInstall(t *testing.T) {
	lintsExample := func(t *testing.T, program string) {
		dir := brokenChart(t)
		findings, _ := fromCommand(t, program, dir)
		wantRules(t, findings, "clientmismatch", "leasenamespace", "rbacdenied", "triggerchan")
	}
	t.Run("built binary", func(t *testing.T) {
		program := filepath.Join(tempDir(t), "kubevet")
		check(t, os.WriteFile(program, []byte(readFile(t, kubevet)), 0o755))
		lintsExample(t, program)
	})
	t.Run("module proxy", func(t *testing.T) {
		moduleProxy(t)
		t.Setenv("GOBIN", tempDir(t))
		run(t, 0, tempDir(t), "go", "install", "github.com/kubevet/kubevet/cmd/kubevet@latest")
		lintsExample(t, filepath.Join(os.Getenv("GOBIN"), "kubevet"))

		dir := brokenChart(t)
		run(t, 0, dir, "go", "get", "-tool", "github.com/kubevet/kubevet/cmd/kubevet@latest")
		if stdout, _ := run(t, 1, dir, "go", "tool", "kubevet"); !strings.Contains(stdout, "(rbacdenied)") {
			t.Errorf("as a tool it printed:\n%s", stdout)
		}
	})
	t.Run("clone", func(t *testing.T) {
		clone, bin := tempDir(t), tempDir(t)
		run(t, 0, clone, "git", "clone", "--quiet", uri(root), ".")
		run(t, 0, clone, "make", "install", "GOBIN="+bin)
		check(t, os.RemoveAll(clone))
		lintsExample(t, filepath.Join(bin, "kubevet"))
	})
}

func TestFix(t *testing.T) {
	for name, fix := range map[string]func(t *testing.T, dir string){
		"command": func(t *testing.T, dir string) { run(t, 1, dir, kubevet, "-fix", "./...") },
		"go fix":  func(t *testing.T, dir string) { run(t, 0, dir, "go", "fix", "-fixtool="+kubevet, "./...") },
		"golangci-lint": func(t *testing.T, dir string) {
			wantRules(t, fromGolangci(t, dir, shippedConfig(t), "--fix"), "clientmismatch", "leasenamespace")
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := copyExample(t)
			original := readFile(t, dir, fixable)
			fix(t, dir)
			if got := readFile(t, dir, fixable); got != fixed(original) {
				t.Errorf("the fixed file is:\n%s", got)
			}
			findings, _ := fromCommand(t, kubevet, dir)
			wantRules(t, findings, "clientmismatch", "leasenamespace")
		})
	}
}

func TestVetTakesRuleOptions(t *testing.T) {
	wantRules(t, fromVet(t, copyExample(t), "-leasenamespace.defaults=false"), "clientmismatch", "triggerchan")
}

func TestNolint(t *testing.T) {
	dir := copyExample(t)
	writeFile(t, dir, fixable, strings.Replace(readFile(t, dir, fixable), "func Setup", "//nolint:kubevet\nfunc Setup", 1))
	wantRules(t, fromGolangci(t, dir, shippedConfig(t)), "clientmismatch", "leasenamespace")
}

func TestGolangciNamesWrongSettings(t *testing.T) {
	for _, c := range []struct{ right, wrong, named string }{
		{"disable: []", "disabled: []", `"disabled"`},
		{"enable: []", "enable: [triggerchannel]", `"triggerchannel"`},
		{"defaults: true", "default: true", `"default"`},
	} {
		config := strings.Replace(shippedConfig(t), c.right, c.wrong, 1)
		_, stderr := run(t, 3, copyExample(t), golangci, golangciArgs(t, config)...)
		if !strings.Contains(stderr, c.named) {
			t.Errorf("the error for %q does not name %s: %s", c.wrong, c.named, stderr)
		}
	}
}
