package install

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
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
	byPlace         evidence = 3   // the install lies in the program's own part of the repository
	byMainImage     evidence = 2   // it is the project's main image, and the program has a manager or is the only one
	byFlags         evidence = 2   // the program defines all the flags that are passed, and not all programs have those
	bySubcommand    evidence = 2
	byOwnImage      evidence = 2 // the image has the project's name, is the one that its Makefile builds, or is a stand-in
	byGenericName   evidence = 2 // the command is the program's file, but many projects call theirs so
	byRelatedSource evidence = 1 // the image comes from the project's owner, or the workload has the project's name

	// byProject is what a match needs at least.
	byProject evidence = 4
)

func only(condition bool, sign evidence) evidence {
	if condition {
		return sign
	}
	return 0
}

// A match is the program that a container runs. With none, the container is another project's, unless there is a doubt.
type match struct {
	*program
	sign  evidence
	doubt string
}

// match picks the program with the most evidence, and among equals the one that lies nearest to the install.
func (c *checker) match(l launch) match {
	all := c.candidates(l)
	isEnough := len(all) > 0 && all[0].sign >= byProject
	switch {
	case isEnough && len(all) > 1 && l.order(all[0], all[1]) == 0:
		return match{doubt: fmt.Sprintf("it may run %s or %s", all[0].Package, all[1].Package)}
	case isEnough && l.isOutnamed(all[0]):
		return match{doubt: "another image of the install is named after " + all[0].Package}
	case isEnough && c.mayStartAnother(l, all[0]):
		return match{doubt: "its command " + l.command + " may be any of the project's binaries"}
	case isEnough:
		return all[0]
	case !c.mayBeOurs(l, all):
		return match{}
	case !c.Whole:
		return match{doubt: "its binary may be among the packages that were not analysed"}
	}
	return match{doubt: "its image may be this project's, and nothing says which binary it runs"}
}

// mayStartAnother reports whether only the project's name speaks for a program, while the command is some other file of an image
// that may hold them all.
func (c *checker) mayStartAnother(l launch, m match) bool {
	isRival := func(other *program) bool { return other != m.program && !other.isAuxiliary && other.built == nil }
	isByProjectsName := m.sign < bySetting && l.image == m.project && m.own == m.project
	return isByProjectsName && l.namesOtherFile(m.program) && slices.ContainsFunc(c.programs, isRival)
}

// isOutnamed reports whether only the lack of other programs speaks for a match, while another image has the program's name.
func (l launch) isOutnamed(m match) bool {
	names := func(l launch) bool {
		return m.isCalled(l.image) || l.image != m.project && strings.HasSuffix(l.image, "-"+m.own)
	}
	if m.sign >= bySetting || names(l) || l.starts(m.program) || l.image == m.project {
		return false
	}
	return slices.ContainsFunc(launchesIn(l.install), func(other launch) bool { return names(other) && other.source(m.program) == byOwnImage })
}

// candidates returns each binary with its evidence, the best first.
func (c *checker) candidates(l launch) (all []match) {
	for _, p := range c.binaries {
		all = append(all, match{program: p, sign: c.weigh(l, p)})
	}
	slices.SortStableFunc(all, l.order)
	return all
}

func (l launch) order(a, b match) int {
	return cmp.Or(cmp.Compare(b.sign, a.sign), cmp.Compare(nearness(b.dir, l.install.Path), nearness(a.dir, l.install.Path)))
}

// nearness is the length of the path that a program and an install share.
func nearness(dir, install string) int {
	for !isBelow(dir, install) && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
	}
	return len(dir)
}

// mayBeOurs reports whether a container that matches no program may still run one.
func (c *checker) mayBeOurs(l launch, candidates []match) bool {
	switch {
	case l.setting() != "":
		return l.setting() != NoBinary
	case l.isTool() || l.isInArchive():
		return false
	case len(candidates) == 0:
		return !sidecar.MatchString(l.image)
	}
	return slices.ContainsFunc(candidates, func(m match) bool {
		// A program that nothing else installs may go by any image.
		isLeftOver := !c.shipped[m.program] && !m.isAuxiliary && m.makesRequests() && l.isSole()
		isNamesake := m.isCalled(l.image) && !m.isAuxiliary && !isGeneric(l.image)
		isHinted := isLeftOver && m.sign > 0
		hasSign := l.source(m.program) > 0 || isNamesake || isHinted
		return hasSign && !c.startsAnother(l, m.program)
	})
}

// weigh adds up the signs that a container runs a program.
func (c *checker) weigh(l launch, p *program) evidence {
	if dir := l.setting(); dir != "" {
		return only(dir == p.dir, bySetting)
	}
	if pkg, isKo := strings.CutPrefix(l.container.Image, "ko://"); isKo || l.container.Image == p.Package {
		return only(pkg == p.Package || p.isTarget(c.Root, pkg), bySetting)
	}
	source := l.source(p)
	if c.isRuledOut(l, p, source) {
		return 0
	}
	names := c.byNames(l, p, source)
	// Any image may take the place of a stand-in, and the project's own starts the program by another name.
	isOperand := l.isStandIn() && p.isEntryPoint && l.namesOtherFile(p)
	if names == 0 && (isOperand || c.needsName(l, p)) {
		return 0
	}
	return source + names + l.byArguments(p, source) + c.byDefault(l, p, source)
}

// isRuledOut reports whether something speaks against a program that no likeness of names can outweigh.
func (c *checker) isRuledOut(l launch, p *program, source evidence) bool {
	// A subchart is another project's unless its image says otherwise, and an install in another module ships that one's binary.
	isOfOtherModule := !l.install.Named && !isBelow(moduleOf(l.install.Path, c.Root), p.dir)
	isElsewhere := l.isInSubchart() && source < byOwnImage || isOfOtherModule
	home := moduleOf(l.install.Path, c.Root)
	if !l.install.Named && moduleOf(p.dir, c.Root) != home {
		isAtHome := func(other *program) bool { return !other.isAuxiliary && moduleOf(other.dir, c.Root) == home }
		isNamed := l.endsLike(p) || l.starts(p) && !isGeneric(l.command)
		isElsewhere = isElsewhere || !isNamed && slices.ContainsFunc(c.programs, isAtHome)
	}
	switch {
	case isElsewhere && (!p.isCalled(l.image) || isGeneric(l.image)):
		return true
	case p.isAuxiliary && source == 0 && !l.install.Named: // a tool is often named after what it talks to
		return true
	case l.isChore && l.namesOtherFile(p):
		return true
	}
	return c.startsAnother(l, p)
}

// needsName reports whether only a name can speak for a program, as for one among packages of which some were left out.
func (c *checker) needsName(l launch, p *program) bool {
	if l.isInArchive() || !p.makesRequests() {
		return true
	}
	if l.install.Named {
		return p.isAuxiliary && !slices.Equal(c.programs, []*program{p})
	}
	return p.isAuxiliary || !c.Whole
}

// startsAnother reports whether the command is plainly a tool's, or another program's.
func (c *checker) startsAnother(l launch, p *program) bool {
	if l.starts(p) {
		return false
	}
	if l.isTool() || l.namesOtherFile(p) && c.otherCommands[l.command] {
		return true
	}
	// Where the container names no command, its first argument may be a subcommand with another program's name.
	isSubcommand := len(l.container.Command) == 0 && slices.Contains(p.Commands, l.command)
	// Several parts of a repository may each build a file with the same generic name.
	isAtHome := isGeneric(l.command) && p.houses(l.install)
	return !isSubcommand && !isAtHome && slices.ContainsFunc(c.binaries, l.starts)
}

// byNames weighs what the command and the image are called. A generic name says little of an image from elsewhere.
func (c *checker) byNames(l launch, p *program, source evidence) (sum evidence) {
	isOurs := source == byOwnImage
	isAway := !p.houses(l.install) && slices.ContainsFunc(c.programs, func(other *program) bool { return other.houses(l.install) })
	switch {
	case !l.starts(p):
	case isGeneric(l.command) && isAway:
	case isOurs || !isGeneric(l.command) && !launcher.MatchString(l.command):
		sum += byCommand
	default:
		sum += byGenericName
	}
	if p.isCalled(l.image) && (source > 0 || !isGeneric(l.image)) {
		return sum + byName
	}
	return sum + only(isOurs && l.endsLike(p), bySuffix)
}

// endsLike reports whether the image is named for the program after the project, as shop-agent is for agent.
func (l launch) endsLike(p *program) bool {
	own := strings.ToLower(p.own)
	if l.image == p.project {
		return false
	}
	sharesEnd := lastWord(l.image) == lastWord(own) && !isGeneric(lastWord(own))
	return sharesEnd || strings.HasSuffix(l.image, "-"+own) || own == p.project+"-"+l.image
}

// byArguments weighs the flags and the subcommand. Flags that the program lacks do not count against it: they may be the fault.
func (l launch) byArguments(p *program, source evidence) evidence {
	if l.namesOtherFile(p) {
		source = 0 // the project's images may hold other programs with the usual flags
	}
	telling := 0
	for _, name := range l.flags {
		if !p.hasFlag(name) {
			telling = 0
			break
		}
		if source == byOwnImage || !commonFlag.MatchString(name) {
			telling++
		}
	}
	hasSubcommand := slices.ContainsFunc(l.words[:min(len(l.words), 2)], func(word string) bool { return slices.Contains(p.Commands, word) })
	flagsTell := telling > 1 || telling > 0 && source > 0
	return only(flagsTell, byFlags) + only(hasSubcommand && source > 0, bySubcommand)
}

// byDefault weighs the signs that the container runs what the project ships, where nothing names a program.
func (c *checker) byDefault(l launch, p *program, source evidence) (sum evidence) {
	others := slices.DeleteFunc(slices.Clone(c.programs), func(other *program) bool { return other == p || other.isAuxiliary })
	if len(others) == 0 && l.isSole() {
		// For an image from elsewhere that is a hint, which takes more than the workload's name to become a match.
		isRelated := source == byOwnImage || l.isFromOwnerOf(p) || l.install.Named
		sum += max(only(isRelated, byElimination), byRelatedSource)
	}
	namesAnother := slices.ContainsFunc(c.binaries, func(other *program) bool { return other != p && c.byNames(l, other, source) >= bySuffix })
	if source < byOwnImage || !l.isMainImageOf(p) || namesAnother || l.isChore {
		return sum
	}
	// A command that names some other file of the image may be any of several programs.
	hasCommand := len(l.container.Command) > 0
	isOpen := hasCommand && !isGeneric(l.command) && slices.ContainsFunc(others, (*program).HasManager)
	sum += only(len(others) == 0 || p.HasManager() && !isOpen, byMainImage)
	return sum + only(p.isEntryPoint && !hasCommand, byEntryPoint) + only(p.houses(l.install), byPlace)
}

// isMainImageOf reports whether the image's name is the project's, and names no part of it.
func (l launch) isMainImageOf(p *program) bool {
	isNameless := l.isStandIn() || isGeneric(lastWord(l.image)) || isGeneric(l.command)
	return isNameless || l.image == p.project || slices.Contains(p.images, l.image)
}
