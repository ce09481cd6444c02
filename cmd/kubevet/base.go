package main

import (
	"context"
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/overview"
	"github.com/kubevet/kubevet/internal/overview/role"
	"github.com/kubevet/kubevet/internal/revision"
)

// printChange carries out "kubevet rbac -base".
func (l *linter) printChange(ctx context.Context, o rbacOptions) (int, error) {
	write, err := formatOf(l, "rbac -base", []viewFormat[*role.Change]{
		{"text", (*role.Change).Text}, {"json", (*role.Change).JSON}, {"markdown", (*role.Change).Markdown},
	}...)
	if err != nil {
		return exitTrouble, err
	}
	copied, err := revision.Checkout(ctx, l.dir, o.base)
	if err != nil {
		return exitTrouble, err
	}
	defer copied.Remove()
	onSignal(copied.Remove)
	now, result, err := l.survey(ctx)
	if err != nil {
		return exitTrouble, err
	}
	base := l.surveyBase(ctx, copied, now)
	for _, line := range output.Causes(base.Errors, base.Dir, l.verbose) {
		l.say("at %s: %s", o.base, line)
	}
	code, err := l.closeView(now, result, write(role.Compare(o.base, role.Of(base, o.form), role.Of(now, o.form))))
	if len(base.Errors) > 0 {
		code = exitTrouble
	}
	return code, err
}

// surveyBase analyses a copy of another revision with the settings and the installs of the working tree, so that only the code differs.
func (l *linter) surveyBase(ctx context.Context, copied *revision.Copy, now *overview.Project) *overview.Project {
	settings := *l.options
	if settings.patterns = patternsIn(copied.Dir, l.dir, l.patterns); !hasGoFilesBelow(copied.Dir) || len(l.patterns) > 0 && settings.patterns == nil {
		return &overview.Project{Dir: copied.Dir} // all of the code is new
	}
	settings.exclude = nil
	for _, glob := range l.exclude {
		settings.exclude = append(settings.exclude, movedGlob(glob, l.file.Dir, l.dir, copied.Dir))
	}
	old := &linter{options: &settings, console: l.console, dir: copied.Dir, start: l.start}
	old.served = l.served // or a plural that a CRD gives would differ from one that is guessed
	base := old.projectOf(old.analyse(ctx, nil))
	base.Installs = now.Installs
	base.Binaries = slices.DeleteFunc(base.Binaries, func(b *inventory.Binary) bool { return !old.names(b) && l.isLeftOutNow(b, base, now) })
	return base
}

// patternsIn returns those of the patterns for dir that its copy has code for.
func patternsIn(copied, dir string, patterns []string) (kept []string) {
	for _, pattern := range patterns {
		if filepath.IsAbs(pattern) {
			way, _ := filepath.Rel(dir, pattern)
			pattern = "./" + filepath.ToSlash(way)
		}
		root, isTree := strings.CutSuffix(filepath.Join(copied, pattern), "...")
		matches := hasGoFiles(root) || isTree && hasGoFilesBelow(root)
		if matches || !build.IsLocalImport(pattern) {
			kept = append(kept, pattern)
		}
	}
	return kept
}

func hasGoFilesBelow(dir string) bool {
	stop := errors.New("found")
	return errors.Is(doublestar.GlobWalk(os.DirFS(dir), "**/*.go", func(string, fs.DirEntry) error { return stop }, doublestar.WithNoFollow()), stop)
}

// isLeftOutNow reports whether a binary of the base is a tool that the working tree has too, and does not print.
func (l *linter) isLeftOutNow(b *inventory.Binary, base, now *overview.Project) bool {
	folder := path.Dir(base.FileOf(b.Main))
	isPrinted := slices.ContainsFunc(now.Binaries, func(other *inventory.Binary) bool { return path.Dir(now.FileOf(other.Main)) == folder })
	return !isPrinted && hasGoFiles(filepath.Join(l.dir, folder)) && l.isTool(b)
}

// movedGlob makes a glob that starts at the directory of the settings start at the same one in the copy.
func movedGlob(glob, settingsDir, dir, copiedDir string) string {
	way, _ := filepath.Rel(dir, settingsDir)
	if rest, isAnchored := strings.CutPrefix(glob, globEscaper.Replace(filepath.ToSlash(settingsDir))+"/"); isAnchored && settingsDir != "" {
		return globEscaper.Replace(filepath.ToSlash(filepath.Join(copiedDir, way))) + "/" + rest
	}
	return glob
}
