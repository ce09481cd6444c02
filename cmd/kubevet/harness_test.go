package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/fixture"
)

// asCommand makes the test binary act as kubevet, which saves the tests a build.
const asCommand = "KUBEVET_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	cache, err := os.MkdirTemp("", "kubevet-cache")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(cache) }()
	if self, err = os.Executable(); err != nil {
		panic(err)
	}
	baseEnv = append(os.Environ(), asCommand+"=1", "KUBEVET_CACHE="+cache, "GOWORK=", "GITHUB_WORKSPACE=")
	m.Run()
}

var (
	self    string
	baseEnv []string
)

// A project is a directory in which a user runs commands.
type project struct {
	*testing.T
	dir string
	env []string
}

type files = map[string]string

const (
	goMod = "module example.com/m\n\ngo 1.26.0\n"
	clean = "package p\n\nfunc F() {}\n"
	// A directive with no reason is the one finding that needs no Kubernetes library.
	warned = "package p\n\nfunc F() {\n\tprintln(1) //kubevet:ignore triggerchan\n}\n"
	broken = "package p\n\nvar X int = \"text\"\n"
)

func newProject(t *testing.T, contents files) project {
	p := project{T: t, dir: t.TempDir()}
	for name, text := range contents {
		p.write(name, text)
	}
	return p
}

// in returns the project as seen from one of its directories.
func (p project) in(dir string) project {
	p.dir = filepath.Join(p.dir, dir)
	return p
}

func (p project) with(env ...string) project {
	p.env = env
	return p
}

func (p project) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) write(name, text string) {
	p.Helper()
	name = filepath.Join(p.dir, name)
	p.check(os.MkdirAll(filepath.Dir(name), 0o777))
	p.check(os.WriteFile(name, []byte(text), 0o666))
}

func (p project) read(name string) string {
	p.Helper()
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	p.check(err)
	return string(data)
}

// A result is what a command did. Its methods check it, and return it for further checks.
type result struct {
	t              *testing.T
	command        string
	code           int
	stdout, stderr string
}

func (p project) kubevet(args ...string) result {
	p.Helper()
	return p.exec(self, args...)
}

func (p project) exec(program string, args ...string) result {
	p.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(p.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.dir, &stdout, &stderr
	cmd.Env = append(append(cmd.Env, baseEnv...), p.env...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		p.Fatal(err)
	}
	return result{p.T, fmt.Sprint(args), cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func (r result) expect(ok bool, format string, args ...any) result {
	r.t.Helper()
	if !ok {
		r.t.Errorf("%s: want %s\nexit code %d\nstdout:\n%s\nstderr:\n%s", r.command, fmt.Sprintf(format, args...), r.code, r.stdout, r.stderr)
	}
	return r
}

func (r result) exits(code int) result {
	r.t.Helper()
	return r.expect(r.code == code, "exit code %d", code)
}

func (r result) prints(text string) result {
	r.t.Helper()
	return r.expect(strings.Contains(r.stdout, text), "%q on stdout", text)
}

func (r result) printsNothing() result {
	r.t.Helper()
	return r.expect(r.stdout == "", "nothing on stdout")
}

func (r result) says(text string) result {
	r.t.Helper()
	return r.expect(strings.Contains(r.stderr, text), "%q on stderr", text)
}

func (r result) omits(text string) result {
	r.t.Helper()
	return r.expect(!strings.Contains(r.stdout+r.stderr, text), "no %q", text)
}

type jsonOutput struct {
	Findings []struct {
		Rule, Severity, File, Message, Fingerprint string
		Trace                                      []struct{ File string }
	}
	Errors    []struct{ Package, Message string }
	Unchecked []struct{ Install, Container, File, Cause, Cure string }
}

func (r result) json() jsonOutput {
	r.t.Helper()
	var out jsonOutput
	err := json.Unmarshal([]byte(r.stdout), &out)
	r.expect(err == nil, "JSON, but %v", err)
	return out
}

// findsIn checks the files of the findings, in their order. The format must be JSON.
func (r result) findsIn(want ...string) result {
	r.t.Helper()
	var got []string
	for _, f := range r.json().Findings {
		got = append(got, f.File)
	}
	return r.expect(fmt.Sprint(got) == fmt.Sprint(want), "findings in %v", want)
}

// projectOn is newProject with the requirements of a fixture module.
func projectOn(t *testing.T, module string, contents files) project {
	p, source := newProject(t, contents), project{T: t, dir: fixture.Dir(t, module)}
	p.write("go.mod", source.read("go.mod"))
	p.write("go.sum", source.read("go.sum"))
	return p
}
