package install

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/manifest"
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

// launchesIn returns one for each container of an install.
func launchesIn(in *Install) (launches []launch) {
	for _, workload := range in.objects {
		for i, container := range workload.Pod().AllContainers() {
			launches = append(launches, launchOf(in, workload, container, i >= len(workload.Pod().Containers)))
		}
	}
	return launches
}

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

func (l launch) fullName() string { return l.workload.Metadata.Name + "/" + l.container.Name }

// setting returns what the install's "containers" say of it, or "".
func (l launch) setting() string {
	return cmp.Or(l.install.Containers[l.fullName()], l.install.Containers[l.container.Name])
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
	hasName := !isGeneric(p.project) && strings.Contains(strings.ToLower(l.container.Image), p.project)
	switch {
	case l.image == p.project:
		return byOwnImage
	case sidecar.MatchString(l.image) && !p.isCalled(l.image) && !strings.HasSuffix(l.image, "-"+p.own):
		return 0 // also where the project mirrors it
	case l.isStandIn() && sidecar.MatchString(l.container.Name) && !p.isCalled(l.container.Name):
		return 0
	case hasName, l.isBuiltBy(p), l.isStandIn() && !l.isInSubchart():
		return byOwnImage
	case l.isOperatorOf(p):
		return byOwnImage
	case l.isFromOwnerOf(p):
		return byRelatedSource
	}
	return only(l.isNamedAfter(p), byRelatedSource)
}

// isBuiltBy reports whether the image has the name of one that the program's Makefile builds. Many projects publish a
// "controller", so a generic name counts only under the project's owner.
func (l launch) isBuiltBy(p *program) bool {
	return slices.Contains(p.images, l.image) && (!isGeneric(l.image) || l.isFromOwnerOf(p))
}

// isNamedAfter reports whether the container is alone in a workload that has the project's name.
func (l launch) isNamedAfter(p *program) bool {
	purpose, hasName := strings.CutPrefix(l.workload.Metadata.Name, p.project)
	hasNoOwnPurpose := purpose == "" || isGeneric(strings.TrimPrefix(purpose, "-"))
	return hasName && hasNoOwnPurpose && len(l.workload.Pod().AllContainers()) == 1
}

func (l launch) isFromOwnerOf(p *program) bool {
	return p.owner != "" && slices.Contains(strings.Split(path.Dir(strings.ToLower(l.container.Image)), "/"), p.owner)
}

// isInArchive reports whether it comes from a packaged subchart, which is how a chart holds another project's.
func (l launch) isInArchive() bool { return filepath.Ext(l.workload.File) == ".tgz" }

// isTool reports whether it runs a program that no project builds, alone or from a script.
func (l launch) isTool() bool {
	isScript := launcher.MatchString(l.command) && slices.ContainsFunc(l.words, func(word string) bool { return tool.MatchString(path.Base(word)) })
	return isScript || tool.MatchString(l.command)
}

// namesOtherFile reports whether the command is a file that nothing links with the program.
func (l launch) namesOtherFile(p *program) bool {
	if len(l.container.Command) == 0 || l.starts(p) || launcher.MatchString(l.command) || isGeneric(l.command) {
		return false
	}
	return l.command != p.project && !strings.Contains(l.command, p.own)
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

// isSole reports whether the container is the one that containers has counted.
func (l launch) isSole() bool {
	if l.install.containers() != 1 || sidecar.MatchString(l.image) {
		return false
	}
	return !l.isChore || len(l.workload.Pod().InitContainers) == 0 && !slices.ContainsFunc(l.install.objects, func(o *manifest.Object) bool {
		return o.IsWorkload() && o != l.workload
	})
}
