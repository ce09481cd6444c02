package install

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
)

// presets are the settings that a project's Dockerfiles give. Which file and stage an image is built from is not known,
// and so neither are their values.
type presets struct {
	variables []string
	// entryFlags are those of an ENTRYPOINT, and defaultFlags those of a CMD.
	entryFlags, defaultFlags []string
}

var (
	presetLine = regexp.MustCompile(`(?mi)^[ \t]*(ENV|ENTRYPOINT|CMD)[ \t]+(.*)`)
	// presetVariable matches a name in both forms of ENV: "A=1 B=2" and "A 1".
	presetVariable = regexp.MustCompile(`^(\w+)|\s(\w+)=`)
	presetFlag     = regexp.MustCompile(`[\s"']--?([A-Za-z][\w.-]*)`)
)

// read adds those of one file, whose continued lines are joined.
func (p *presets) read(text string) {
	for _, line := range presetLine.FindAllStringSubmatch(text, -1) {
		names, pattern := &p.variables, presetVariable
		switch strings.ToUpper(line[1]) {
		case "ENTRYPOINT":
			names, pattern = &p.entryFlags, presetFlag
		case "CMD":
			names, pattern = &p.defaultFlags, presetFlag
		}
		for _, match := range pattern.FindAllStringSubmatch(line[2], -1) {
			*names = append(*names, strings.Join(match[1:], ""))
		}
	}
}

// imageSettings are a container's, but for those that it leaves out and its image may give, which are hidden.
type imageSettings struct{ settings }

func (r *run) imageSettings() imageSettings { return imageSettings{settings{r, r.command}} }

// Lookup implements cond.Settings.
func (s imageSettings) Lookup(source cond.Source, name string) (string, cond.Presence) {
	value, presence := s.settings.Lookup(source, name)
	if presence == cond.Absent && s.isPreset(source, name) {
		return "", cond.Hidden
	}
	return value, presence
}

// isPreset reports whether the image may give a setting. A container's command replaces ENTRYPOINT and CMD, and its args CMD.
func (s imageSettings) isPreset(source cond.Source, name string) bool {
	image := s.program.presets
	switch {
	case source == cond.Env:
		return slices.Contains(image.variables, name)
	case source != cond.Flag, len(s.container.Command) > 0:
		return false
	case slices.Contains(image.entryFlags, name):
		return true
	}
	return len(s.container.Args) == 0 && slices.Contains(image.defaultFlags, name)
}
