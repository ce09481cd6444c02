package install

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory/graph"
	"github.com/kubevet/kubevet/internal/manifest"
)

// evidence is the sum of the signs that a container runs a program. Its roles are none: they are what is to be checked.
type evidence int

// The weights of the signs.
const (
	bySetting       evidence = 100 // .kubevet.yaml names the program, or ko's image does
	byCommand       evidence = 10  // the command is the program's file
	byName          evidence = 8   // the image has the program's name
	bySuffix        evidence = 4   // the project's image ends in it
	byElimination   evidence = 3   // it is the only program, and the install has no other container for it
	byEntryPoint    evidence = 3   // the project's main image starts it
	byMainImage     evidence = 2   // it is the project's main image, and the program has a manager or is the only one
	byFlags         evidence = 2   // the program defines all the flags that are passed, and not all programs have those
	bySubcommand    evidence = 2
	byOwnImage      evidence = 2 // the image has the project's name, is the one that its Makefile builds, or is a stand-in
	byGenericName   evidence = 2 // the command is the program's file, but many projects call theirs so
	byRelatedSource evidence = 1 // the image comes from the project's owner, or the workload has the project's name

	// byProject is what a match needs at least.
	byProject evidence = 4
)

// A launch is what a container shows of the program that it starts.
type launch struct {
	install   *Install
	workload  *manifest.Object
	container manifest.Container
	// image is the last part of the image's name, and command that of the file that is started, if the container names one.
	image, command string
	// words and flags are those of the command line, and of a script in it.
	words, flags []string
	// isChore says that it is an init container or a Job's, which often runs a tool from the project's image.
	isChore bool
}

var (
	sidecar = regexp.MustCompile(`proxy$|^(busybox|alpine|nginx|redis|envoy|pause|kubectl|fluent.*|frr)$`)
	// launcher matches the programs that start another, and tool those that no project builds.
	launcher = regexp.MustCompile(`^((ba|a|da)?sh|env|tini|dumb-init|go-runner|kube-log-runner|dlv)$|\.sh$`)
	tool     = regexp.MustCompile(`^(kubectl|helm|cp|mv|rm|mkdir|chmod|chown|sleep|curl|wget|sysctl|python3?|node|java)$`)
	// commonFlag matches the flags that scaffolds and libraries give most controllers.
	commonFlag = regexp.MustCompile(`^(v|.*log.*|zap-.*|.*leader-?elect.*|metrics-.*|health-.*|webhook-.*|kube.*|master|namespace|port|config)$`)
	flagName   = regexp.MustCompile(`^--?([A-Za-z][\w.-]*)`)
)

func launchOf(in *Install, workload *manifest.Object, container manifest.Container, isInit bool) launch {
	l := launch{install: in, workload: workload, container: container, image: imageName(container.Image), isChore: isInit || workload.Kind == "Job"}
	line := strings.Fields(strings.Join(slices.Concat(container.Command, container.Args), " "))
	for _, word := range line {
		if name := flagName.FindStringSubmatch(word); name != nil {
			l.flags = append(l.flags, name[1])
		} else {
			l.words = append(l.words, word)
		}
	}
	if len(line) > 0 && !strings.HasPrefix(line[0], "-") {
		l.command = path.Base(line[0])
	}
	return l
}

func imageName(image string) string {
	name, _, _ := strings.Cut(image, "@")
	name, _, _ = strings.Cut(path.Base(name), ":")
	return strings.ToLower(name)
}

func lastWord(name string) string { return name[strings.LastIndexByte(name, '-')+1:] }

func isGeneric(name string) bool {
	return slices.Contains([]string{"manager", "controller", "controller-manager", "operator", "webhook", "server", "agent", "main", "app"}, name)
}

// standIn matches an image that a build or a release replaces: none at all, or a variable.
var standIn = regexp.MustCompile(`^$|^:|^[A-Z_]+(:.*)?$|[${<%]`)

// isStandIn reports whether the image is such a one, or has a generic name and no registry, as kubebuilder's controller:latest has.
func (l launch) isStandIn() bool {
	repository, _, _ := strings.Cut(l.container.Image, ":")
	return standIn.MatchString(path.Base("/"+repository)) || repository == "" || isGeneric(repository)
}

// source weighs the signs that the image is built from a program's project.
func (l launch) source(p *program) evidence {
	image := strings.ToLower(l.container.Image)
	hasName := l.image == p.project || !isGeneric(p.project) && strings.Contains(image, p.project)
	purpose, isNamedAfter := strings.CutPrefix(l.workload.Metadata.Name, p.project)
	switch {
	case l.image == p.project:
		return byOwnImage
	case sidecar.MatchString(l.image) && !p.isCalled(l.image) && !strings.HasSuffix(l.image, "-"+p.own):
		return 0 // also where the project mirrors it
	case hasName || slices.Contains(p.images, l.image) || l.isStandIn() && !l.isInSubchart():
		return byOwnImage
	case p.owner != "" && slices.Contains(strings.Split(path.Dir(image), "/"), p.owner):
		return byRelatedSource
	case isNamedAfter && (purpose == "" || isGeneric(strings.TrimPrefix(purpose, "-"))) && len(l.workload.Pod().AllContainers()) == 1:
		return byRelatedSource
	}
	return 0
}

func (l launch) isInSubchart() bool {
	return l.install.isChart && isBelow(filepath.Join(l.install.Path, "charts"), l.workload.File)
}

// starts reports whether the command is the program's file, or a launcher that is given that file.
func (l launch) starts(p *program) bool {
	if !launcher.MatchString(l.command) {
		return p.isCalled(l.command)
	}
	return slices.ContainsFunc(l.words[1:], func(word string) bool { return p.isCalled(path.Base(word)) })
}

// weigh adds up the signs that a container runs a program.
func (c *checker) weigh(l launch, p *program) evidence {
	if dir, isSet := l.install.Containers[l.container.Name]; isSet {
		return only(dir == p.dir, bySetting)
	}
	if pkg, isKo := strings.CutPrefix(l.container.Image, "ko://"); isKo || l.container.Image == p.Package {
		return only(pkg == p.Package || p.isTarget(c.Root, pkg), bySetting)
	}
	source := l.source(p)
	// A subchart is another project's unless its image says otherwise, and an install in another module ships that one's binary.
	isElsewhere := l.isInSubchart() && source < byOwnImage || !l.install.Named && !isBelow(moduleOf(l.install.Path, c.Root), p.dir)
	if isElsewhere && (!p.isCalled(l.image) || isGeneric(l.image)) || c.startsAnother(l, p) {
		return 0
	}
	names := l.byNames(p, source)
	if names == 0 && (p.isAuxiliary && !c.isOnlyNamed(l, p) || !p.makesRequests() || !c.Whole && !l.install.Named) {
		return 0 // only a name speaks for such a program, or for one among packages of which some were left out
	}
	return source + names + l.byArguments(p, source) + c.byDefault(l, p, source)
}

func only(condition bool, sign evidence) evidence {
	if condition {
		return sign
	}
	return 0
}

// startsAnother reports whether the command is plainly a tool's, or another program's.
func (c *checker) startsAnother(l launch, p *program) bool {
	isScript := launcher.MatchString(l.command) && slices.ContainsFunc(l.words, func(word string) bool { return tool.MatchString(path.Base(word)) })
	return !l.starts(p) && (tool.MatchString(l.command) || isScript || slices.ContainsFunc(c.binaries, func(other *program) bool {
		// Where the container names no command, its first argument may be a subcommand with another program's name.
		return l.starts(other) && (len(l.container.Command) > 0 || !slices.Contains(p.Commands, l.command))
	}))
}

// byNames weighs what the command and the image are called. A generic name says little of an image from elsewhere.
func (l launch) byNames(p *program, source evidence) (sum evidence) {
	own, isOurs := strings.ToLower(p.own), source == byOwnImage
	switch {
	case l.starts(p) && (isOurs || !isGeneric(l.command) && !launcher.MatchString(l.command)):
		sum += byCommand
	case l.starts(p):
		sum += byGenericName
	}
	endsAlike := lastWord(l.image) == lastWord(own) && !isGeneric(lastWord(own)) && l.image != p.project
	switch {
	case p.isCalled(l.image) && (source > 0 || !isGeneric(l.image)):
		sum += byName
	case isOurs && (strings.HasSuffix(l.image, "-"+own) && l.image != p.project || own == p.project+"-"+l.image || endsAlike):
		sum += bySuffix
	}
	return sum
}

// byArguments weighs the flags and the subcommand. Flags that the program lacks do not count against it: they may be the fault.
func (l launch) byArguments(p *program, source evidence) evidence {
	telling := 0
	for _, name := range l.flags {
		if !slices.ContainsFunc(p.Flags, func(f graph.Flag) bool { return f.Name == name }) {
			telling = 0
			break
		}
		if source == byOwnImage || !commonFlag.MatchString(name) {
			telling++
		}
	}
	hasSubcommand := slices.ContainsFunc(l.words[:min(len(l.words), 2)], func(word string) bool { return slices.Contains(p.Commands, word) })
	return only(telling > 1 || telling > 0 && source > 0, byFlags) + only(hasSubcommand && source > 0, bySubcommand)
}

// byDefault weighs the signs that the container runs what the project ships, where nothing names a program.
func (c *checker) byDefault(l launch, p *program, source evidence) (sum evidence) {
	isOnly := !slices.ContainsFunc(c.programs, func(other *program) bool { return other != p && !other.isAuxiliary })
	if isOnly && l.isSole() {
		sum += byElimination
	}
	isMainName := l.image == p.project || l.isStandIn() || slices.Contains(p.images, l.image) || isGeneric(lastWord(l.image)) || isGeneric(l.command)
	namesAnother := slices.ContainsFunc(c.binaries, func(other *program) bool { return other != p && l.byNames(other, source) >= bySuffix })
	if source < byOwnImage || !isMainName || namesAnother || l.isChore {
		return sum
	}
	// A command that names some other file of the image may be any of several programs.
	hasCommand := len(l.container.Command) > 0
	isOpen := hasCommand && !isGeneric(l.command) && slices.ContainsFunc(c.programs, func(other *program) bool {
		return other != p && !other.isAuxiliary && other.HasManager()
	})
	return sum + only(isOnly || p.HasManager() && !isOpen, byMainImage) + only(p.isEntryPoint && !hasCommand, byEntryPoint)
}

// isOnlyNamed reports whether the user has asked for this install and this program alone.
func (c *checker) isOnlyNamed(l launch, p *program) bool {
	return l.install.Named && slices.Equal(c.programs, []*program{p})
}

// containers counts those that are no sidecars. Those of Jobs count only if there are no others.
func (in *Install) containers() int {
	if in.counted == 0 {
		count := map[bool]int{}
		for _, o := range in.objects {
			for _, container := range o.Pod().Containers {
				if !sidecar.MatchString(imageName(container.Image)) {
					count[o.Kind == "Job"]++
				}
			}
		}
		in.counted = cmp.Or(count[false], count[true])
	}
	return in.counted
}

// A match is the program that a container runs. With none, the container is another project's, unless there is a doubt.
type match struct {
	*program
	sign  evidence
	doubt string
}

// match picks the program with the most evidence, and among equals the one that lies nearest to the install.
func (c *checker) match(l launch) match {
	var all []match
	mayBeOurs := len(c.binaries) == 0 || l.install.Containers[l.container.Name] != ""
	for _, p := range c.binaries {
		all = append(all, match{program: p, sign: c.weigh(l, p)})
		mayBeOurs = mayBeOurs || l.source(p) > 0 && !c.startsAnother(l, p)
	}
	order := func(a, b match) int {
		return cmp.Or(cmp.Compare(b.sign, a.sign), cmp.Compare(nearness(b.dir, l.install.Path), nearness(a.dir, l.install.Path)))
	}
	slices.SortStableFunc(all, order)
	isEnough := len(all) > 0 && all[0].sign >= byProject
	switch {
	case isEnough && len(all) > 1 && order(all[0], all[1]) == 0:
		return match{doubt: fmt.Sprintf("it may run %s or %s", all[0].Package, all[1].Package)}
	case isEnough:
		return all[0]
	case !mayBeOurs:
		return match{}
	case !c.Whole:
		return match{doubt: "its binary may be among the packages that were not analysed"}
	}
	return match{doubt: "its image may be this project's, and nothing says which binary it runs"}
}

// nearness is the length of the path that a program and an install share.
func nearness(dir, install string) int {
	for !isBelow(dir, install) && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
	}
	return len(dir)
}

// isSole reports whether the container is the one that containers has counted.
func (l launch) isSole() bool {
	if l.install.containers() != 1 || sidecar.MatchString(l.image) {
		return false
	}
	return !l.isChore || len(l.workload.Pod().InitContainers) == 0 && !slices.ContainsFunc(l.install.objects, func(o *manifest.Object) bool {
		return o.IsWorkload() && o != l.workload
	})
}
