package install

import (
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// wrapHelm puts a script before helm on the PATH, as a version manager does. "$helm" is the real one.
func wrapHelm(t *testing.T, script string) (dir string) {
	helm, err := exec.LookPath("helm")
	if err != nil {
		t.Fatal(err)
	}
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "helm"), []byte("#!/bin/sh\nhelm='"+helm+"' here='"+dir+"'\n"+script), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return dir
}

func TestOutputIsCachedByContent(t *testing.T) {
	log := filepath.Join(wrapHelm(t, `[ "$1" = template ] && printf x >>"$here/log"; exec "$helm" "$@"`), "log")
	cache := t.TempDir()
	contents := chartWith("apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {a: hunter2}", nil)
	render := func(set map[string]any, wantRuns int) {
		t.Helper()
		dir := tempTree(t, contents) // a new checkout each time
		in := &Install{Path: filepath.Join(dir, "it"), Set: set}
		NewRenderer(t.Context(), dir, cache).Render([]*Install{in})
		if runs, _ := os.ReadFile(log); len(runs) != wantRuns || in.Err != nil || !strings.HasPrefix(in.objects[0].File, dir) {
			t.Fatalf("helm ran %d times, want %d; got %v, %v", len(runs), wantRuns, in.objects, in.Err)
		}
	}
	render(nil, 1)
	render(nil, 1)
	render(map[string]any{"a": 1}, 2)
	contents["it/values.yaml"] = "a: 2"
	render(nil, 3)
	entries, _ := filepath.Glob(filepath.Join(cache, "*"))
	for _, entry := range entries {
		if data, _ := os.ReadFile(entry); strings.Contains(string(data), "hunter2") {
			t.Errorf("the cache holds a Secret: %q", data)
		}
	}
}

func TestWhatARendererIsGiven(t *testing.T) {
	here := wrapHelm(t, `{ env; find . -type f -o -type l; git --version; } >"$here/seen" 2>&1; exec "$helm" "$@"`)
	scratch := t.TempDir()
	dir := tempTree(t, chartWith("", files{"it/.git/config": "", "beside.txt": ""}))
	t.Setenv("CI_TOKEN", "hunter2")
	t.Setenv("TMPDIR", scratch)
	if err := rendered(t, dir, Install{Path: "it"}).Err; err != nil {
		t.Fatal(err)
	}
	seen, _ := os.ReadFile(filepath.Join(here, "seen"))
	if !strings.Contains(string(seen), "./chart/templates/a.yaml") {
		t.Errorf("it lacks the chart: %s", seen)
	}
	for _, unwanted := range []string{"hunter2", ".git/", "beside.txt", "git version", dir} {
		if strings.Contains(string(seen), unwanted) {
			t.Errorf("it has %s: %s", unwanted, seen)
		}
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestAHelmThatIsTooOld(t *testing.T) {
	wrapHelm(t, `exec "$helm" "$@" --from-a-later-version`)
	if err := rendered(t, tempTree(t, chartWith("", nil)), Install{Path: "it"}).Err; err == nil || err.Broken || !strings.Contains(err.Cure, "too old") {
		t.Errorf("got %+v", err)
	}
}

func TestCausesHoldNoSecrets(t *testing.T) {
	const secret = "hunter2hunter2"
	for name, test := range map[string]struct {
		files
		Install
		cause string
	}{
		"values": {
			chartWith(`{{ fail (print "bad token " .Values.token " " (b64enc .Values.token)) }}`, files{"prod.yaml": "token: " + secret}),
			Install{Values: []string{"prod.yaml"}}, "bad token",
		},
		"set":           {chartWith(`{{ fail (print "bad token " .Values.token) }}`, nil), Install{Set: map[string]any{"token": secret}}, "bad token"},
		"number":        {chartWith(`{{ fail (print "bad pin " .Values.pin) }}`, nil), Install{Set: map[string]any{"pin": 246813}}, "bad pin"},
		"damaged value": {chartWith("", files{"prod.yaml": "token: *" + secret}), Install{Values: []string{"prod.yaml"}}, "prod.yaml"},
		"wrong type":    {files{"it/a.yaml": binding + "subjects: " + secret}, Install{}, "line 4"},
		"env file": {
			kustomizationWith("{resources: [a.yaml], secretGenerator: [{name: s, envs: [e]}]}", files{"it/e": "A=" + secret + "\xff"}), Install{}, "not UTF-8",
		},
		"literal": {kustomizationWith("{resources: [a.yaml], secretGenerator: [{name: s, literals: ["+secret+"]}]}", nil), Install{}, "literal"},
		"patch": {
			kustomizationWith("{resources: [a.yaml], patches: [{patch: '{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: "+secret+"}}'}]}", nil),
			Install{}, "kustomize: ",
		},
		"damaged patch": {kustomizationWith("{resources: [a.yaml], patches: [{patch: '[ "+secret+"'}]}", nil), Install{}, "kustomize: "},
	} {
		dir := tempTree(t, test.files)
		for i, file := range test.Values {
			test.Values[i] = filepath.Join(dir, file)
		}
		test.Path = "it"
		err := rendered(t, dir, test.Install).Err
		if err == nil || !strings.Contains(err.Cause, test.cause) {
			t.Errorf("%s: got %v, want %q", name, err, test.cause)
			continue
		}
		for _, form := range []string{"hunter", "246813", base64.StdEncoding.EncodeToString([]byte(secret))} {
			if strings.Contains(err.Cause, form) {
				t.Errorf("%s: %s", name, err.Cause)
			}
		}
	}
}

func TestACauseIsOneLineAndKeepsItsEnd(t *testing.T) {
	dir := tempTree(t, chartWith(`{{ fail (print "first\n::error::second\n" (repeat 5000 "x ") "the end") }}`, nil))
	cause := rendered(t, dir, Install{Path: "it"}).Err.Cause
	if strings.Contains(cause, "\n") || len(cause) > 2*maxCause || !strings.Contains(cause, "first") || !strings.HasSuffix(cause, "the end") {
		t.Errorf("got %q", cause)
	}
}

func TestChartsCannotMultiply(t *testing.T) {
	aliases := "dependencies: [" + strings.Repeat("{name: a, repository: 'file://../NEXT'}, ", 11) + "]"
	for cause, contents := range map[string]files{
		"circle": {"it/Chart.yaml": chartYAML + "dependencies: [{name: a, repository: 'file://.'}]"},
		"more than 1000 subcharts": {
			"it/Chart.yaml": chartYAML + strings.ReplaceAll(aliases, "NEXT", "b"), "b/Chart.yaml": chartYAML + strings.ReplaceAll(aliases, "NEXT", "c"),
			"c/Chart.yaml": chartYAML + strings.ReplaceAll(aliases, "NEXT", "d"), "d/Chart.yaml": chartYAML,
		},
		"larger than 64 MiB":   {"it/Chart.yaml": chartYAML, "it/charts/b.tgz": archive(t, files{"b/large": strings.Repeat(" ", 65<<20)})},
		"outside its chart":    {"it/Chart.yaml": chartYAML, "it/charts/b.tgz": archive(t, files{"b/../../a": ""})},
		"printed more than 64": chartWith(`# {{ repeat 70000000 "x" }}`+"\na: b", nil),
	} {
		if err := rendered(t, tempTree(t, contents), Install{Path: "it"}).Err; err == nil || !strings.Contains(err.Cause, cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
