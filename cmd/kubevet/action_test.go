package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// An actionRunner runs the shell steps of action.yml as GitHub's runner does.
type actionRunner struct {
	project
	temp  string
	steps map[string]actionStep
}

type actionStep struct {
	ID, Run   string
	Env       map[string]string
	Directory string `yaml:"working-directory"`
}

var inputExpression = regexp.MustCompile(`^\$\{\{ inputs\.([a-z-]+) \}\}$`)

func newActionRunner(p project) actionRunner {
	data, err := os.ReadFile("../../action.yml")
	p.check(err)
	var action struct{ Runs struct{ Steps []actionStep } }
	p.check(yaml.Unmarshal(data, &action))
	a := actionRunner{project: p, temp: filepath.Join(p.TempDir(), "runner temp"), steps: map[string]actionStep{}}
	for _, step := range action.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			p.Errorf("the script of step %q holds an expression, whose value the shell would run", step.ID)
		}
		a.steps[step.ID] = step
	}
	for _, name := range []string{"path", "env", "output", "summary"} {
		a.files().write(name, "")
	}
	return a
}

// files returns the directory of the files through which steps talk to the runner.
func (a actionRunner) files() project { return project{T: a.T, dir: a.temp} }

// run runs one step with these inputs, and with the PATH and the variables that earlier steps have set.
func (a actionRunner) run(id string, inputs map[string]string, env ...string) result {
	a.Helper()
	source, err := filepath.Abs("../..")
	a.check(err)
	valueOf := func(expression string) string { return inputs[inputExpression.ReplaceAllString(expression, "$1")] }
	file := func(name string) string { return filepath.Join(a.temp, name) }
	env = append(env, "GITHUB_ACTION_PATH="+source, "GITHUB_WORKSPACE="+a.dir, "GITHUB_JOB=lint", "RUNNER_TEMP="+a.temp,
		"GITHUB_PATH="+file("path"), "GITHUB_ENV="+file("env"), "GITHUB_OUTPUT="+file("output"), "GITHUB_STEP_SUMMARY="+file("summary"))
	if added, _, isSet := strings.Cut(a.files().read("path"), "\n"); isSet {
		env = append(env, "PATH="+added+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	for line := range strings.Lines(a.files().read("env")) {
		env = append(env, strings.TrimSuffix(line, "\n"))
	}
	step := a.steps[id]
	for name, expression := range step.Env {
		env = append(env, name+"="+valueOf(expression))
	}
	a.files().write("step.sh", step.Run)
	return a.in(valueOf(step.Directory)).with(env...).exec("bash", "--noprofile", "--norc", "-eo", "pipefail", file("step.sh"))
}

func TestTheActionsShellSteps(t *testing.T) {
	module := projectOn(t, "current", files{"main.go": elected})
	origin := newProject(t, nil)
	origin.check(os.CopyFS(filepath.Join(origin.dir, "the operator"), os.DirFS(module.dir)))
	origin.exec("git", "init", "--initial-branch=main").exits(0)
	origin.commit()
	base := strings.TrimSpace(origin.exec("git", "rev-parse", "HEAD").stdout)
	origin.exec("git", "switch", "--create", "change").exits(0)
	origin.replace("the operator/main.go", "NodeList", "SecretList")
	origin.write("the operator/p/p.go", warned)
	origin.commit()
	checkout := newProject(t, nil)
	checkout.exec("git", "clone", "--depth=1", "file://"+origin.dir, ".").exits(0)

	runner := newActionRunner(checkout)
	with := func(name, value string) map[string]string {
		return map[string]string{"working-directory": "the operator", name: value}
	}
	// A job that cross-compiles vendored code still gets a kubevet that runs, and the same one.
	runner.run("build", with("args", "")).exits(0)
	prefix := runner.files().read("output")
	built := runner.run("build", with("args", ""), "GOFLAGS=-mod=vendor", "GOOS=plan9").exits(0)
	built.expect(regexp.MustCompile(`^cache-prefix=kubevet-lint-[0-9a-f]+-\n$`).MatchString(prefix), "a key for the cache, and not %q", prefix)
	built.expect(runner.files().read("output") == prefix+prefix, "the same key from the same source")

	linted := runner.run("lint", with("args", "")).exits(1).prints("::warning file=the operator/p/p.go,line=4")
	cached, _ := os.ReadDir(filepath.Join(runner.temp, "kubevet", "cache"))
	linted.expect(len(cached) > 0, "a cache where the action saves it")
	runner.run("lint", with("args", "-fail-on\nerror  -only directive\n")).exits(0).prints("::warning")
	runner.run("lint", with("args", "-only $(echo${IFS}directive)")).exits(2).says("$(echo")

	for _, revision := range []string{base, "origin/main"} {
		runner.files().write("summary", "earlier\n")
		compared := runner.run("rights", with("base", revision)).exits(0)
		summary := runner.files().read("summary")
		compared.expect(strings.HasPrefix(summary, "earlier\n"), "the summary of earlier steps to stay:\n%s", summary)
		compared.expect(strings.Contains(summary, "`list, watch` on `secrets`"), "the new right in the summary:\n%s", summary)
	}
	runner.run("rights", with("base", "nosuch")).exits(128).says("nosuch")
	checkout.exec("git", "status", "--porcelain").printsNothing()
}
