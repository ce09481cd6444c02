package contract

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/models"
)

const (
	root       = "../../.."
	runtimeLib = "sigs.k8s.io/controller-runtime"
	clientGo   = "k8s.io/client-go/"
)

var moreModules = flag.String("modules", "", "also check the libraries of the modules in these comma-separated `directories`")

// libraries are what the tables are held against.
type libraries struct {
	// supported are versions of controller-runtime, each with its client-go. The newest is last.
	supported []*release
	// thirdParty has the libraries that no fixture imports.
	thirdParty *release
	spelled    []string
}

var loadLibraries = sync.OnceValues(func() (*libraries, error) {
	spelled, err := spelledNames()
	if err != nil {
		return nil, err
	}
	l := &libraries{spelled: spelled}
	if l.thirdParty, err = load(filepath.Join(root, "testdata", "thirdparty"), []string{"./deps"}); err != nil {
		return nil, err
	}
	dirs := strings.FieldsFunc(*moreModules, func(r rune) bool { return r == ',' })
	for _, module := range []string{"v014", "v015", "current"} {
		dirs = append(dirs, filepath.Join(root, "testdata", module))
	}
	for i, dir := range dirs {
		paths := []string{"./deps"}
		for _, name := range slices.Concat(spelled, tableNames()) {
			path, _ := split(name)
			if !slices.Contains(paths, path) && (isVersioned(name) || i == len(dirs)-1) {
				paths = append(paths, path)
			}
		}
		r, err := load(dir, paths)
		if err != nil {
			return nil, fmt.Errorf("listing the libraries of %s: %w", dir, err)
		}
		l.supported = append(l.supported, r)
	}
	return l, nil
})

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func tableNames() (names []string) {
	for _, table := range models.Tables() {
		for _, call := range table.Calls {
			names = append(names, call.Names...)
		}
		names = slices.Concat(names, table.Fields, table.Receivers)
		for _, path := range table.Imports {
			names = append(names, path+".*")
		}
	}
	return names
}

func (l *libraries) newest() *release { return l.supported[len(l.supported)-1] }

// isVersioned matches the names that are checked in every supported release. The others are checked in one.
func isVersioned(name string) bool {
	return slices.ContainsFunc([]string{runtimeLib, clientGo, "k8s.io/api/", "k8s.io/apimachinery/"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// holders returns the releases in which to look for a name.
func (l *libraries) holders(name string) []*release {
	if isVersioned(name) {
		return l.supported
	}
	if path, _ := split(name); l.newest().packages[path] == nil && l.thirdParty.packages[path] != nil {
		return []*release{l.thirdParty}
	}
	return []*release{l.newest()}
}

// includes reports whether a version lies in a range, whose ends name minor versions.
func includes(versions models.Versions, version string) bool {
	minor := semver.MajorMinor(version)
	return (versions.From == "" || semver.Compare(minor, versions.From) >= 0) &&
		(versions.Through == "" || semver.Compare(minor, versions.Through) <= 0)
}

// expect asserts that a name exists in a release if its range says so, and only then.
func expect(t *testing.T, r *release, name string, versions models.Versions, exists bool) {
	t.Helper()
	version := r.version(name)
	switch expected := includes(versions, version); {
	case expected && !exists:
		t.Errorf("%s is not in %s %s: correct it, or mark its range (a Call's Only, or else versions_test.go)", name, filepath.Base(r.dir), version)
	case exists && !expected:
		t.Errorf("%s is in %s, outside its range %+v", name, version, versions)
	}
}

func (r *release) has(t *testing.T, name string) bool {
	t.Helper()
	object, _, err := r.lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return object != nil
}

// expectFits asserts that a model's arguments, results and fields are those of the library.
func expectFits(t *testing.T, r *release, model *reading) {
	t.Helper()
	for _, field := range model.fields {
		expect(t, r, field, ranges[field], true)
	}
	for _, f := range slices.Compact(model.faults) {
		if includes(ranges[f.subject], r.version(f.subject)) {
			t.Errorf("in %s, %s %s", r.version(model.Name), f.subject, f.problem)
		}
	}
}

// eachCall visits each name of each row, in each release that should be asked for it. The model is nil if it is missing.
func eachCall(t *testing.T, visit func(r *release, name string, call models.Call, model *reading)) {
	l := must(loadLibraries())(t)
	for _, table := range models.Tables() {
		for _, call := range table.Calls {
			for _, name := range call.Names {
				for _, r := range l.holders(name) {
					object, owner, err := r.lookup(name)
					if err != nil {
						t.Fatal(err)
					}
					var model *reading
					if c, ok := callee(name, object, owner); ok {
						model = read(r, c, call.Effects)
					}
					visit(r, name, call, model)
				}
			}
		}
	}
}

func TestCallsFitTheirModels(t *testing.T) {
	eachCall(t, func(r *release, name string, call models.Call, model *reading) {
		expect(t, r, name, call.Only, model != nil)
		if model != nil {
			expectFits(t, r, model)
		}
	})
}

// An argument in the wrong position gives its event a type that the other rows do not.
func TestEventsHaveOneType(t *testing.T) {
	type source struct{ typ, name string }
	first := map[string]source{}
	eachCall(t, func(r *release, name string, _ models.Call, model *reading) {
		if model == nil || len(model.faults) > 0 {
			return
		}
		for _, s := range model.slots {
			if !isConcrete(s.typ) {
				continue
			}
			key := fmt.Sprintf("argument %d of the event %q", s.index, s.kind)
			this := source{typeString(s.typ), name + " " + r.version(name)}
			if other, seen := first[key]; !seen {
				first[key] = this
			} else if other.typ != this.typ {
				t.Errorf("%s is %s from %s, but %s from %s", key, this.typ, this.name, other.typ, other.name)
			}
		}
	})
}

// Types cannot tell a namespace from a name, but the parameters' names can.
func TestStringsComeFromTheRightParameters(t *testing.T) {
	eachCall(t, func(r *release, name string, _ models.Call, model *reading) {
		if model == nil {
			return
		}
		for _, s := range model.slots {
			wanted := parameterNames[s.kind][s.index]
			if s.param != "" && wanted != nil && !slices.Contains(wanted, s.param) {
				t.Errorf("argument %d of the event %q is the parameter %q of %s %s, want one of %q",
					s.index, s.kind, s.param, name, r.version(name), wanted)
			}
		}
	})
}

var parameterNames = map[model.EventKind]map[int][]string{
	kube.Lock:           {1: {"ns", "namespace", "candidateNamespace"}, 2: {"lockType"}, 3: {"identity", "candidateName"}},
	kube.Switch:         {0: {"name"}, 1: {"usage"}},
	kube.SettingDefault: {0: {"name", "key"}, 1: {"value"}},
}

func TestWatchedNamesExist(t *testing.T) {
	l := must(loadLibraries())(t)
	for _, table := range models.Tables() {
		for _, name := range slices.Concat(table.Fields, table.Receivers) {
			name = strings.TrimSuffix(name, ".*")
			for _, r := range l.holders(name) {
				expect(t, r, name, ranges[name], r.has(t, name))
			}
		}
		for _, path := range table.Imports {
			for _, r := range l.holders(path) {
				expect(t, r, path, ranges[path], r.packages[path] != nil)
			}
		}
	}
}

func TestSpelledNamesExist(t *testing.T) {
	l := must(loadLibraries())(t)
	if !slices.Contains(l.spelled, kube.RESTConfig) {
		t.Fatalf("%s is not among the names found: %v", kube.RESTConfig, l.spelled)
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(l.spelled))) {
		for _, r := range l.holders(name) {
			expect(t, r, name, ranges[name], r.has(t, name))
		}
	}
}
