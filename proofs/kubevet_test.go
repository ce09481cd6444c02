package proofs

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

type finding struct {
	Rule, File, Message string
	Line                int
}

func (f finding) String() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

var buildKubevet = sync.OnceValues(func() (string, error) {
	path := filepath.Join(bed.Dir(), "kubevet")
	if output, err := exec.Command("go", "build", "-C", "..", "-o", path, "./cmd/kubevet").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building kubevet: %w\n%s", err, output)
	}
	return path, nil
})

// kubevet runs the command of this checkout, and returns its standard output. Findings are no error.
func kubevet(args ...string) ([]byte, error) {
	path, err := buildKubevet()
	if err != nil {
		return nil, err
	}
	output, err := exec.Command(path, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if exit.ExitCode() == 1 {
			return output, nil
		}
		return nil, fmt.Errorf("kubevet %s: %w\n%s%s", strings.Join(args, " "), err, output, exit.Stderr)
	}
	return output, err
}

// lintModule returns the findings of all rules in this whole module.
var lintModule = sync.OnceValues(func() ([]finding, error) { return lint("-enable=all", "-manifests=none", "./...") })

// lintInstall returns the findings in a program's install.yaml, if it has one.
func lintInstall(t *testing.T, dir string) []finding {
	if _, err := os.Stat(dir + "/install.yaml"); err != nil {
		return nil
	}
	const only = "-only=rbacdenied,unknownflag,installbroken,crdstale,crdmissing,probeport"
	findings, err := lint(only, "-manifests="+dir+"/install.yaml", "./"+dir+"/...")
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func lint(args ...string) ([]finding, error) {
	output, err := kubevet(append([]string{"-format=json"}, args...)...)
	if err != nil {
		return nil, err
	}
	var report struct{ Findings []finding }
	err = json.Unmarshal(output, &report)
	return report.Findings, err
}

// checkFindings asserts that the two programs draw one finding between them: the proof's rule, in the buggy one.
func checkFindings(t *testing.T, p proof) {
	findings, err := lintModule()
	if err != nil {
		t.Fatal(err)
	}
	findings = slices.Concat(findings, lintInstall(t, p.folder()+"/buggy"), lintInstall(t, p.folder()+"/fixed"))
	reported := false
	for _, f := range findings {
		switch {
		case !strings.HasPrefix(f.File, p.folder()+"/"):
		case f.Rule == p.rule && strings.HasPrefix(f.File, p.folder()+"/buggy/") && !reported:
			reported = true
			t.Log(f)
		default:
			t.Errorf("false alarm: %v", f)
		}
	}
	if !reported {
		t.Errorf("%s is not reported in %s/buggy", p.rule, p.folder())
	}
}

// checkPage asserts that the rule's page has a section on the symptom, and quotes there what the proof saw.
func checkPage(t *testing.T, p proof) {
	source, err := os.ReadFile(filepath.Join("..", "analyzers", p.rule, "doc.go"))
	if err != nil {
		t.Fatal(err)
	}
	_, section, found := strings.Cut(string(source), "\n// # Symptom\n")
	section, _, _ = strings.Cut(section, "\n// # ")
	prose := strings.Join(strings.Fields(strings.ReplaceAll(section, "\n//", " ")), " ")
	if !found || !strings.Contains(prose, p.symptom) {
		t.Errorf("the Symptom section of %s is missing, or does not quote %q", p.rule, p.symptom)
	}
}

func TestEveryRuleHasAProof(t *testing.T) {
	pages, err := filepath.Glob("../analyzers/*/doc.go")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no rules found: %v", err)
	}
	for _, page := range pages {
		rule := filepath.Base(filepath.Dir(page))
		// A faulty ignore directive does nothing at run time.
		if rule != "directive" && !slices.ContainsFunc(proofs, func(p proof) bool { return p.rule == rule }) {
			t.Errorf("%s has no proof", rule)
		}
	}
}

func TestSharedCodeDrawsNoFinding(t *testing.T) {
	findings, err := lintModule()
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		if !slices.ContainsFunc(proofs, func(p proof) bool { return strings.HasPrefix(f.File, p.folder()+"/") }) {
			t.Errorf("false alarm: %v", f)
		}
	}
}
