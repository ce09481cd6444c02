//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var exampleRules = []string{"clientmismatch", "leasenamespace", "triggerchan"}

func wantRules(t *testing.T, findings []finding, rules ...string) {
	t.Helper()
	if !slices.Equal(rulesOf(findings), rules) {
		t.Errorf("want one finding each of %v, got %v", rules, findings)
	}
}

func TestInstall(t *testing.T) {
	lintsExample := func(t *testing.T, program string) {
		findings, _ := fromCommand(t, program, copyExample(t))
		wantRules(t, findings, exampleRules...)
	}
	t.Run("built binary", func(t *testing.T) {
		program := filepath.Join(tempDir(t), "kubevet")
		check(t, os.WriteFile(program, []byte(readFile(t, kubevet)), 0o755))
		lintsExample(t, program)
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
