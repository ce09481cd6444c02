package install

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// watchReads returns a function that says whether any process has read a file of these directories since its last call.
func watchReads(t *testing.T, dirs ...string) func() bool {
	events, err := syscall.InotifyInit1(syscall.IN_NONBLOCK | syscall.IN_CLOEXEC)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Close(events) })
	for _, dir := range dirs {
		if _, err := syscall.InotifyAddWatch(events, dir, syscall.IN_OPEN); err != nil {
			t.Fatal(err)
		}
	}
	return func() bool {
		n, _ := syscall.Read(events, make([]byte, 1<<16))
		return n > 0
	}
}

// repositoryWithSecrets has a .git and a directory beside it, with a link to each. Both hold a base and a chart.
func repositoryWithSecrets(t *testing.T) (root string, wasRead func() bool) {
	contents := files{}
	for _, dir := range []string{"outside/", "repository/.git/"} {
		contents[dir+"kustomization.yaml"], contents[dir+"a.yaml"], contents[dir+"Chart.yaml"] = "resources: [a.yaml]", workload, chartYAML
	}
	root = filepath.Join(tempTree(t, contents), "repository")
	link(t, "../outside", filepath.Join(root, "door"))
	link(t, ".git", filepath.Join(root, "hatch"))
	wasRead = watchReads(t, filepath.Join(root, "../outside"), filepath.Join(root, ".git"))
	if _, err := os.ReadFile(filepath.Join(root, "door/a.yaml")); err != nil || !wasRead() {
		t.Fatalf("a read is not noticed: %v", err)
	}
	return root, wasRead
}

// staysInside puts an install at "it", and wants it refused unread, whether it is found or named in the settings.
func staysInside(t *testing.T, root string, wasRead func() bool, contents, links files) {
	t.Helper()
	it := filepath.Join(root, "it")
	if err := os.CopyFS(it, os.DirFS(tempTree(t, contents))); err != nil {
		t.Fatal(err)
	}
	for name, target := range links {
		link(t, target, filepath.Join(it, name))
	}
	Discover(root)
	if err := rendered(t, root, Install{Path: "it", Named: true}).Err; wasRead() || err == nil {
		t.Errorf("%q %q: got a read outside, or no refusal: %v", contents, links, err)
	}
	if err := os.RemoveAll(it); err != nil {
		t.Fatal(err)
	}
}

func TestKustomizationsReadNothingOutside(t *testing.T) {
	root, wasRead := repositoryWithSecrets(t)
	for _, way := range ways {
		for _, entry := range []string{root + "/../outside", root + "/../outside/a.yaml", root + "/.git/a.yaml"} {
			staysInside(t, root, wasRead, spelt(way, entry, nil), nil)
		}
	}
	for seed := range uint64(300) {
		chance := rand.New(rand.NewPCG(seed, 0))
		entry := pick(chance, "../", "./../", "..//", "../it/../", "../door/../repository/", root+"/", "file://"+root+"/") +
			pick(chance, "../outside", "door", ".git", "hatch", "./.git/.") + pick(chance, "", "/", "/a.yaml", "//a.yaml", "/./kustomization.yaml")
		staysInside(t, root, wasRead, spelt(ways[chance.IntN(len(ways))], entry, chance), nil)
	}
	staysInside(t, root, wasRead, files{"b": ""}, files{"kustomization.yaml": "../door/kustomization.yaml"})
}

func TestChartsReadNothingOutside(t *testing.T) {
	root, wasRead := repositoryWithSecrets(t)
	chart := files{"Chart.yaml": chartYAML, "templates/a.yaml": workload + `# {{ .Files.Get "s" }}`}
	for _, dir := range []string{root + "/../outside", root + "/.git", root + "/door", root + "/hatch"} {
		for _, links := range []files{{"s": dir + "/a.yaml"}, {"s": dir}, {"values.yaml": dir + "/a.yaml"}, {"charts/b": dir}, {"templates/b.yaml": dir + "/a.yaml"}} {
			staysInside(t, root, wasRead, chart, links)
		}
		staysInside(t, root, wasRead, files{"Chart.yaml": chartYAML + "dependencies: [{name: a, repository: 'file://" + dir + "'}]"}, nil)
		staysInside(t, root, wasRead, files{"b": ""}, files{"Chart.yaml": dir + "/Chart.yaml"})
	}
}

func TestMemoryLimit(t *testing.T) {
	dir := tempTree(t, chartWith(`{{ $_ := repeat 5000000000 "x" }}`, nil))
	if err := rendered(t, dir, Install{Path: "it"}).Err; err == nil || !strings.Contains(err.Cause, "ran out of memory") {
		t.Errorf("got %v", err)
	}
}
