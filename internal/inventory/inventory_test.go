package inventory_test

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/fixture"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/report"
)

// Each line of a fixture that makes requests lists them all, as in
//
//	// needs: get secrets in kube-system if --backup is on; unresolved
//
// A request in a dependency is listed at the last line of the fixture that leads to it.
func TestRequests(t *testing.T) {
	for _, module := range []string{"current", "thirdparty"} {
		binaries := fixture.Binaries(t, module, "inventory")
		if len(binaries) == 0 {
			t.Fatalf("%s has no binaries", module)
		}
		for _, binary := range binaries {
			t.Run(path.Base(binary.Package), func(t *testing.T) {
				dir := filepath.Dir(binary.Main.File)
				want, got := wanted(t, dir), listed(binary, dir)
				for _, line := range slices.Sorted(maps.Keys(merged(want, got))) {
					if !slices.Equal(want[line], got[line]) {
						t.Errorf("%s:\n got: %s\nwant: %s", line, strings.Join(got[line], "; "), strings.Join(want[line], "; "))
					}
				}
			})
		}
	}
}

type byLine map[string][]string

func (lines byLine) add(file string, line int, need string) {
	key := fmt.Sprintf("%s:%d", file, line)
	lines[key] = slices.Compact(slices.Sorted(slices.Values(append(lines[key], need))))
}

func merged(a, b byLine) byLine {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return all
}

func wanted(t *testing.T, dir string) byLine {
	lines := byLine{}
	err := filepath.WalkDir(dir, func(file string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(file)
		for i, line := range strings.Split(string(text), "\n") {
			if _, needs, found := strings.Cut(line, "// needs: "); found {
				for need := range strings.SplitSeq(needs, "; ") {
					lines.add(file, i+1, need)
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func listed(binary *inventory.Binary, dir string) byLine {
	lines := byLine{}
	add := func(need string, places ...report.Position) {
		at := binary.Main
		for _, place := range places {
			if strings.HasPrefix(place.File, dir+string(filepath.Separator)) {
				at = place
			}
		}
		lines.add(at.File, at.Line, need)
	}
	for _, r := range binary.Requests {
		add(describe(r), append(slices.Clone(r.Path), r.Place)...)
	}
	for _, u := range binary.Unresolved {
		add("unresolved", u.Place)
	}
	return lines
}

func describe(r inventory.Request) string {
	words := []string{strings.Join(r.Verbs, ","), r.Name}
	switch {
	case r.IsEverywhere() && !r.ClusterScoped && !r.IsURL():
		words = append(words, "everywhere")
	case r.Namespace.Source != cond.Data && !r.IsEverywhere():
		words = append(words, "in", r.Namespace.String())
	}
	if r.Cluster != inventory.Own {
		words = append(words, "("+string(r.Cluster)+")")
	}
	if truth, _ := cond.Without(r.When, cond.Flag, cond.Env, cond.Gate, cond.Command).Eval(cond.Defaults); truth == cond.Possible {
		words = append(words, "possibly")
	} else if clause := withoutDoubt(r.When).String(); clause != "" {
		words = append(words, "if", clause)
	}
	return strings.Join(words, " ")
}

func withoutDoubt(c cond.Cond) cond.Cond {
	return slices.DeleteFunc(slices.Clone(c), func(term cond.Term) bool { return cond.Cond{term}.Mentions(cond.Doubt) })
}
