package install

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/manifest"
)

// A program is a binary that talks to a server, with the names that its containers may have for it.
type program struct {
	*inventory.Binary
	dir string
	// own is the name of its folder, built what its files are called, and project the name of its module.
	own     string
	built   []string
	project string
	// isAuxiliary says that it lies among tests, samples or tools.
	isAuxiliary bool
	// workingCommands counts those that make requests.
	workingCommands int
}

var (
	majorVersion = regexp.MustCompile(`/v\d+$`)
	tooling      = regexp.MustCompile(`^(hack|tools?|bench.*|perf.*|scripts?|dev)$`)
	// goBuild matches a command of a Dockerfile or Makefile, and gives the output and the rest.
	goBuild = regexp.MustCompile(`(?i)go\)?\}? build\b.*? -o[ =]"?([^\s"]+)"?([^&;\n]*)`)
)

func (c *checker) programOf(b *inventory.Binary) *program {
	p := &program{Binary: b, dir: filepath.Dir(b.Main.File)}
	module := majorVersion.ReplaceAllString(c.Sources[b.Package].Module, "")
	if parts := strings.Split(module, "/"); len(parts) > 3 {
		module = strings.Join(parts[:3], "/") // a module inside a repository
	}
	p.own, p.project = filepath.Base(p.dir), strings.ToLower(path.Base(module))
	if pkg := majorVersion.ReplaceAllString(strings.TrimSuffix(b.Package, "/cmd"), ""); p.dir == c.Root || p.own == "cmd" {
		p.own = path.Base(pkg) // a checkout may have any name
	}
	for _, command := range b.Commands {
		if slices.ContainsFunc(b.Requests, func(r inventory.Request) bool { return slices.Contains(r.Commands, command) }) {
			p.workingCommands++
		}
	}
	p.isAuxiliary = slices.ContainsFunc(strings.Split(c.name(p.dir), "/"), func(name string) bool {
		return name != "." && name != "" && !filepath.IsAbs(c.name(p.dir)) && (notShipped.MatchString(name) || tooling.MatchString(name))
	})
	for _, dir := range slices.Compact([]string{p.dir, filepath.Dir(p.dir), c.Root}) {
		recipes, _ := filepath.Glob(filepath.Join(dir, "*[DM][oa][ck][ke]*file*"))
		for _, recipe := range recipes {
			if firstIn(dir, []string{filepath.Base(recipe)}) == "" {
				continue
			}
			data, _ := readFile(recipe)
			for _, match := range goBuild.FindAllStringSubmatch(strings.ReplaceAll(string(data), "\\\n", " "), -1) {
				for _, target := range strings.Fields(match[2]) {
					if target = filepath.Join(dir, target); target == p.dir || filepath.Ext(target) == ".go" && filepath.Dir(target) == p.dir {
						p.built = append(p.built, path.Base(match[1]))
					}
				}
			}
		}
	}
	return p
}

// evidence ranks the signs that a container runs a program.
type evidence int

const (
	noSign evidence = iota
	byElimination
	byProject // the image is the project's, or kubebuilder's stand-in
	byBuild
	bySuffix
	byName
	bySetting
)

var sidecar = regexp.MustCompile(`proxy$|^(busybox|alpine|nginx|redis|envoy|pause|kubectl|fluent.*|frr)$`)

func imageName(image string) string {
	name, _, _ := strings.Cut(image, "@")
	name, _, _ = strings.Cut(path.Base(name), ":")
	return strings.ToLower(name)
}

func (c *checker) evidenceFor(in *Install, workload *manifest.Object, container manifest.Container, p *program) evidence {
	if dir, isSet := in.Containers[container.Name]; isSet {
		if dir == p.dir {
			return bySetting
		}
		return noSign
	}
	image, command := imageName(container.Image), ""
	if line := slices.Concat(container.Command, container.Args); len(line) > 0 && !strings.HasPrefix(line[0], "-") {
		command = path.Base(line[0])
	}
	isOurs := strings.Contains(strings.ToLower(container.Image), p.project) || image == "controller" && !strings.Contains(container.Image, "/")
	// A subchart's "controller" is another project's.
	if rest, _ := filepath.Rel(in.Path, workload.File); in.isChart && strings.HasPrefix(filepath.ToSlash(rest), "charts/") && !isOurs {
		return noSign
	}
	switch own := strings.ToLower(p.own); {
	case !in.Named && image != own && !isBelow(moduleOf(in.Path, c.Root), p.dir):
		return noSign // it lies in another module, and installs that one's binary
	case command == p.own && (isOurs || !isGeneric(own) || len(c.programs) == 1), image == own && (isOurs || !isGeneric(own)) && !c.namesAnother(command, p):
		return byName
	case c.namesAnother(command, p):
		return noSign
	case isOurs && (strings.HasSuffix(image, "-"+own) || own == p.project+"-"+image || lastWord(image) == lastWord(own) && !isGeneric(lastWord(own))):
		return bySuffix
	case sidecar.MatchString(image) && image != p.project:
		return noSign
	case slices.Contains(p.built, command) || slices.Contains(p.built, image):
		return byBuild
	case c.namesAnother(image, p) || slices.ContainsFunc(c.others, func(name string) bool { return strings.HasSuffix(image, "-"+name) }):
		return noSign
	case p.isAuxiliary && (len(c.programs) > 1 || !in.Named), !c.Whole && !in.Named:
		return noSign // its binary may be among the packages that were left out
	case (len(container.Command) > 0 || command == p.project) && !isGeneric(command) && slices.ContainsFunc(c.programs, func(other *program) bool {
		return other != p && !other.isAuxiliary && other.HasManager()
	}):
		return noSign // it names a file of the image, and nothing says which binary that is
	case isOurs && (image == p.project || isGeneric(command) || isGeneric(lastWord(image))) && (p.HasManager() || c.isOnly(p)):
		return byProject
	case c.isOnly(p) && (in.containers() == 1 || definesAll(p, container)):
		return byElimination
	}
	return noSign
}

// moduleOf returns the nearest directory above a path that has a go.mod, or else root.
func moduleOf(path, root string) string {
	for ; path != root && isBelow(root, path); path = filepath.Dir(path) {
		if firstIn(path, []string{"go.mod"}) != "" {
			return path
		}
	}
	return root
}

// isOnly reports whether no other program could be shipped.
func (c *checker) isOnly(p *program) bool {
	return !slices.ContainsFunc(c.programs, func(other *program) bool { return other != p && !other.isAuxiliary })
}

func lastWord(name string) string { return name[strings.LastIndexByte(name, '-')+1:] }

func isGeneric(name string) bool {
	return slices.Contains([]string{"manager", "controller", "operator", "webhook", "server", "agent", "main"}, name)
}

// namesAnother reports whether a name is that of one of the project's other binaries.
func (c *checker) namesAnother(name string, p *program) bool {
	return name != p.own && !slices.Contains(p.built, name) && (slices.Contains(c.others, name) || slices.ContainsFunc(c.programs, func(other *program) bool { return other.own == name }))
}

// containers counts those that are no sidecars.
func (in *Install) containers() int {
	if in.counted == 0 {
		for _, o := range in.objects {
			for _, container := range o.Pod().Containers {
				if !sidecar.MatchString(imageName(container.Image)) {
					in.counted++
				}
			}
		}
	}
	return in.counted
}

// definesAll reports whether a container passes flags, and the program has them all.
func definesAll(p *program, container manifest.Container) bool {
	flags := parseArguments(container, container.Process(""), p.Binary).flags
	return len(flags) > 0 && !slices.ContainsFunc(flags, func(passed passedFlag) bool {
		return !slices.ContainsFunc(p.Flags, func(f graph.Flag) bool { return f.Name == passed.name })
	})
}

// tie returns the container as a run of one of the programs, or nil. Among equal signs, the program
// that lies nearest to the install wins, and then the one that its roles fit best, if they fit it well.
func (c *checker) tie(in *Install, workload *manifest.Object, container manifest.Container, rights manifest.Rights) *run {
	var runs []*run
	for _, p := range c.programs {
		sign := c.evidenceFor(in, workload, container, p)
		if sign == noSign {
			continue
		}
		r := newRun(in, workload, container, p, rights)
		r.sign, runs = sign, append(runs, r)
	}
	bySigns := func(a, b *run) int {
		return cmp.Or(cmp.Compare(b.sign, a.sign), cmp.Compare(b.nearness(), a.nearness()))
	}
	slices.SortStableFunc(runs, func(a, b *run) int { return cmp.Or(bySigns(a, b), cmp.Compare(b.fit(), a.fit())) })
	const goodFit = 0.75
	if len(runs) == 0 || len(runs) > 1 && bySigns(runs[0], runs[1]) == 0 && runs[0].fit() < goodFit {
		return nil
	}
	return runs[0]
}

// nearness is the length of the path that the program and the install share.
func (r *run) nearness() int {
	dir := r.program.dir
	for !isBelow(dir, r.install.Path) && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
	}
	return len(dir)
}
