package install

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubevet/kubevet/internal/inventory"
)

// A program is a binary, with the names that its containers may have for it.
type program struct {
	*inventory.Binary
	dir string
	// own is the name of its folder, project that of its repository, and owner that of the repository's organization.
	own, project, owner string
	// home is its own part of the repository: its directory, or the one that holds its cmd. It is empty if that is the whole.
	home string
	recipes
	// isAuxiliary says that it lies among tests, samples or tools, or is a plugin for kubectl.
	isAuxiliary bool
	// working has those of its commands that make requests.
	working []string
	shared  map[string]bool // see isShared
	gaps    func() []inventory.Gap
}

var (
	majorVersion = regexp.MustCompile(`/v\d+$`)
	tooling      = regexp.MustCompile(`^(hack|tools?|bench.*|perf.*|scripts?|dev|kubectl[-_].*)$`)
)

func (c *checker) programOf(b *inventory.Binary) *program {
	p := &program{Binary: b, dir: filepath.Dir(b.Main.File), working: workingCommands(b), shared: map[string]bool{}, gaps: sync.OnceValue(b.Gaps)}
	parts := strings.Split(strings.ToLower(majorVersion.ReplaceAllString(c.Sources[b.Package].Module, "")), "/")
	parts = parts[:min(len(parts), 3)] // a module may lie inside its repository
	p.own, p.project = filepath.Base(p.dir), parts[len(parts)-1]
	if len(parts) > 1 {
		p.owner = parts[len(parts)-2]
	}
	if pkg := majorVersion.ReplaceAllString(strings.TrimSuffix(b.Package, "/cmd"), ""); p.dir == c.Root || p.own == "cmd" {
		p.own = path.Base(pkg) // a checkout may have any name
	}
	if rest, _ := filepath.Rel(c.Root, p.dir); filepath.IsLocal(rest) && rest != "." {
		folders := strings.Split(filepath.ToSlash(rest), "/")
		if i := slices.Index(append(folders, "cmd"), "cmd"); i > 0 {
			p.home = filepath.Join(c.Root, filepath.Join(folders[:i]...))
		}
		p.isAuxiliary = slices.ContainsFunc(folders, func(name string) bool {
			return notShipped.MatchString(name) || likelyNotShipped.MatchString(name) || tooling.MatchString(name)
		})
	}
	p.recipes = c.recipesOf(p)
	return p
}

func (p *program) makesRequests() bool { return p.Calls+len(p.Clients) > 0 }

// isCalled reports whether a file of that name is the program.
func (p *program) isCalled(name string) bool {
	isSpelled := strings.EqualFold(name, p.own) || strings.EqualFold(strings.ReplaceAll(name, "-", ""), p.own) // a package has no dashes
	return name != "" && (isSpelled || slices.Contains(p.built, name))
}

func (p *program) hasFlag(name string) bool {
	for _, flag := range p.Flags {
		if flag.Name == name {
			return true
		}
	}
	return false
}

// houses reports whether an install lies in the program's own part of the repository.
func (p *program) houses(in *Install) bool { return p.home != "" && isBelow(p.home, in.Path) }

func (c *checker) findOtherCommands() map[string]bool {
	names := map[string]bool{}
	for _, pkg := range c.Packages {
		source := c.Sources[pkg]
		names[filepath.Base(source.Dir)] = names[filepath.Base(source.Dir)] || slices.Contains(source.Files, "main.go")
	}
	for _, p := range c.binaries {
		delete(names, filepath.Base(p.dir))
	}
	for _, e := range c.Errors { // it is not known what those use
		delete(names, filepath.Base(c.Sources[e.Package].Dir))
	}
	return names
}
