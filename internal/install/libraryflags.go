package install

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/api"
)

// This file finds the flags of the libraries whose code the inventory does not read, such as klog, in their text.
// It errs towards finding too many.

// libraryFlags has the text of a package that imports a parser of flags. Patterns are slow, so each is tried only where it may match.
type libraryFlags struct {
	texts     [][]byte
	usesPosix bool
	// asks has the qualifiers of its calls that may define the flags of another package.
	asks map[string]bool
}

// has reports whether a literal may name a flag. No match has another literal in it, so each is looked for after the one before.
func (f *libraryFlags) has(name string) bool {
	literal := []byte(`"` + name + `"`)
	isNamed := func(match [][]byte) bool { return string(match[1]) == name }
	for _, text := range f.texts {
		for piece := range bytes.SplitAfterSeq(text, literal) {
			before, isFound := bytes.CutSuffix(piece, literal)
			if !isFound {
				continue
			}
			lead := piece[bytes.LastIndexByte(before, '"')+1:]
			if slices.ContainsFunc(mayNameFlag.FindAllSubmatch(logField.ReplaceAll(lead, nil), -1), isNamed) {
				return true
			}
		}
	}
	return false
}

// definesGlobals reports whether it defines some flags in a global set when it is initialised.
func (f *libraryFlags) definesGlobals() bool {
	return slices.ContainsFunc(f.texts, func(text []byte) bool { return slices.ContainsFunc(initialiser.FindAll(text, -1), globalSet.Match) })
}

var (
	// mayNameFlag matches a literal that is the first or second argument of a call which may define a flag, or the value of a constant or of a name.
	mayNameFlag = regexp.MustCompile(`(?:(?:Var|String|Bool|[IU]i?nt\d*|Float\d+|Duration|Func|Slice|Array|Count|IP|Register)P?\(\s*(?:[^"\n]+,\s*){0,2}|[^=!]= |Name: +)"([\w.-]+)"`)
	// logField matches the calls that look like those, and are not.
	logField    = regexp.MustCompile(`\b(slog\.|zap\.|Add)(String|Bool|Int\d*|Duration)\(`)
	initialiser = regexp.MustCompile(`(?ms)^(func init\(\) \{|var \().*?^[})]|^var [^\n]*`)
	globalSet   = regexp.MustCompile(`\b(p?|go)flag\.(CommandLine|\w*Var|String|Bool|Int|Duration|Func)`)
	flagHelper  = regexp.MustCompile(`\b(\w+)\.\w*Flag\w*\(`)
	majorSuffix = regexp.MustCompile(`/v\d+$`)
)

// definedByLibrary reports whether a library that the binary asks for its flags, or one that defines them unasked, has a name.
func (c *checker) definedByLibrary(p *program, name string, seesGoFlags bool) bool {
	var asked func(pkg string, depth int) bool
	asked = func(pkg string, depth int) bool {
		flags := c.flagsOf(pkg)
		return flags.has(name) || depth < 3 && slices.ContainsFunc(c.Sources[pkg].Imports, func(imported string) bool {
			isNear := c.Sources[imported].Module == c.Sources[pkg].Module
			mayAsk := isNear || flags.asks[path.Base(majorSuffix.ReplaceAllString(imported, ""))]
			return !kube.IsStandard(imported) && mayAsk && asked(imported, depth+1)
		})
	}
	if slices.Contains(p.ChosenNames, name) || slices.ContainsFunc(p.Binders, func(pkg string) bool { return asked(pkg, 0) }) {
		return true
	}
	seen := map[string]bool{p.Package: true}
	for queue := []string{p.Package}; len(queue) > 0; queue = queue[1:] {
		if !slices.Contains(p.Packages, queue[0]) {
			flags := c.flagsOf(queue[0])
			areSeen := seesGoFlags || flags.usesPosix
			if areSeen && flags.has(name) && flags.definesGlobals() {
				return true
			}
		}
		for _, imported := range c.Sources[queue[0]].Imports {
			if !seen[imported] {
				seen[imported], queue = true, append(queue, imported)
			}
		}
	}
	return false
}

func (c *checker) flagsOf(pkg string) *libraryFlags {
	if c.libraryFlags[pkg] != nil {
		return c.libraryFlags[pkg]
	}
	flags, source := &libraryFlags{asks: map[string]bool{}}, c.Sources[pkg]
	c.libraryFlags[pkg] = flags
	flags.usesPosix = slices.Contains(source.Imports, api.PosixFlags) || slices.Contains(source.Imports, kube.Cobra)
	if !flags.usesPosix && !slices.Contains(source.Imports, api.StandardFlags) {
		return flags
	}
	for _, file := range source.Files {
		text, _ := os.ReadFile(filepath.Join(source.Dir, file)) // the analysis has just listed it
		flags.texts = append(flags.texts, text)
		for _, match := range matchesInLines(flagHelper, string(text), "Flag") {
			flags.asks[match[1]] = true
		}
	}
	return flags
}
