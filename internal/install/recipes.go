package install

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/manifest"
)

// recipes are what a project's Dockerfiles, Makefiles and settings for goreleaser say of one program.
type recipes struct {
	// built are the names of the files that it is compiled to.
	built []string
	// images are the names, without registry and tag, that the project gives its main image.
	images []string
	// isEntryPoint says that the module's plain Dockerfile starts it.
	isEntryPoint bool
	presets      presets
}

var (
	recipeFile  = regexp.MustCompile(`(?i)dockerfile|containerfile|makefile|\.mk$`)
	imageRecipe = regexp.MustCompile(`(?i)dockerfile|containerfile`)
	// goBuild matches a command of a Dockerfile or Makefile, and gives the output and the rest.
	goBuild = regexp.MustCompile(`(?i)go\)?\}? build\b.*? -o[ =]"?([^\s"]+)"?([^&;\n]*)`)
	// imageVariable stays in one line, since to make a variable with nothing after its sign is empty.
	imageVariable = regexp.MustCompile(`(?m)^(?:export +)?(?:IMG|IMAGE)(?:_NAME|_REPO(?:SITORY)?|_TAG_BASE)?[ \t]*[?:]?=[ \t]*(\S+)`)
	// copied gives the source and the destination of a Dockerfile's COPY of one file.
	copied = regexp.MustCompile(`(?m)^(?:ONBUILD +)?COPY +(?:--\S+ +)*([^\s-]\S*) +(\S*[^\s/.])\s*$`)
	// platform matches the end of a file's name that a build fills in.
	platform   = regexp.MustCompile(`(?:[-_.](?:linux|amd64|arm64))*[-_.]?(?:[$*{].*)?$`)
	entryPoint = regexp.MustCompile(`(?m)^ENTRYPOINT[\s\["]+([^\s"]+)`)
)

// recipesOf reads those in the program's directory and in each above it, up to the project's.
func (c *checker) recipesOf(p *program) (r recipes) {
	module, starts := moduleOf(p.dir, c.Root), ""
	var copies [][]string
	for dir := p.dir; isBelow(c.Root, dir); dir = filepath.Dir(dir) {
		for _, file := range c.recipesIn(dir) {
			if strings.Contains(file.origin, "goreleaser") {
				r.built = append(r.built, releasedAs(file, p)...)
				continue
			}
			text := strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(string(file.data))
			for _, match := range matchesInLines(goBuild, text, " build") {
				targets := strings.Fields(cmp.Or(strings.TrimSpace(match[2]), "."))
				if slices.ContainsFunc(targets, func(target string) bool { return p.isTarget(dir, target) }) {
					r.built = append(r.built, fileName(match[1]))
				}
			}
			if imageRecipe.MatchString(filepath.Base(file.origin)) {
				r.presets.read(text)
			}
			copies = append(copies, matchesInLines(copied, text, "COPY")...)
			for _, match := range matchesInLines(imageVariable, text, "IM") {
				r.images = append(r.images, imageName(match[1]))
			}
			if file.origin != filepath.Join(module, "Dockerfile") {
				continue
			}
			// Docker goes on past the empty lines after a backslash, so this is not matched line by line.
			if all := entryPoint.FindAllStringSubmatch(text, -1); all != nil {
				starts = path.Base(all[len(all)-1][1]) // that of the last stage
			}
		}
		if filepath.Dir(dir) == dir {
			break
		}
	}
	isCalled := func(name string) bool { return name != "" && (name == p.own || slices.Contains(r.built, name)) }
	for _, match := range copies {
		if !strings.HasSuffix(match[1], "/") && isCalled(fileName(match[1])) {
			r.built = append(r.built, fileName(match[2]))
		}
	}
	r.isEntryPoint = isCalled(starts)
	return r
}

// fileName returns the last part of a path, without the platform.
func fileName(file string) string { return platform.ReplaceAllString(path.Base(file), "") }

func (c *checker) recipesIn(dir string) []chartFile {
	files, isRead := c.recipeFiles[dir]
	if isRead {
		return files
	}
	entries, _ := os.ReadDir(dir) // one that cannot be read has none
	for _, entry := range entries {
		if file := filepath.Join(dir, entry.Name()); recipeFile.MatchString(entry.Name()) || strings.Contains(entry.Name(), "goreleaser.y") {
			data, _ := readText(c.repository, file) // nor has a file
			files = append(files, chartFile{data, file})
		}
	}
	c.recipeFiles[dir] = files
	return files
}

// isTarget reports whether an argument of "go build", run in dir, names the program.
func (p *program) isTarget(dir, target string) bool {
	file := filepath.Join(dir, target)
	isItsFile := filepath.Ext(file) == ".go" && filepath.Dir(file) == p.dir
	return target == p.Package || file == p.dir || isItsFile
}

// releasedAs returns what goreleaser calls the program's files.
func releasedAs(file chartFile, p *program) (names []string) {
	documents, _ := manifest.Values(file.data) // a damaged file is no evidence
	for _, document := range documents {
		builds, _ := lookUp(document, "builds").([]any)
		for _, build := range builds {
			text := func(key string) string { value, _ := lookUp(build, key).(string); return value }
			if p.isTarget(filepath.Join(filepath.Dir(file.origin), text("dir")), text("main")) {
				names = append(names, fileName(cmp.Or(text("binary"), p.project)))
			}
		}
	}
	return names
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

// matchesInLines tries a pattern on the lines that have a word, which each of its matches has. If the pattern ignores
// case so does the search for the word, which must then be in small letters.
func matchesInLines(pattern *regexp.Regexp, text, word string) (matches [][]string) {
	ignoresCase := strings.HasPrefix(pattern.String(), "(?i)")
	for line := range strings.Lines(text) {
		if strings.Contains(line, word) || ignoresCase && strings.Contains(strings.ToLower(line), word) {
			matches = append(matches, pattern.FindAllStringSubmatch(line, -1)...)
		}
	}
	return matches
}
