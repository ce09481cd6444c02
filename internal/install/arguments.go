package install

import (
	"path"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/api"
	"github.com/kubevet/kubevet/internal/manifest"
)

// arguments are a container's command line, as its binary would read it.
type arguments struct {
	flags []passedFlag
	words []string
	// opaque says that a script or another program stands between the container and the binary.
	opaque bool
}

type passedFlag struct {
	written     string // with its dashes
	name, value string
	// afterWord says that a word which is no flag comes before it.
	afterWord bool
	// stray is the "true" or "false" that follows a switch, and that no parser takes for its value.
	stray string
}

var (
	wrappers = []string{"sh", "bash", "ash", "env", "dlv"}
	// launchers take flags of their own, and then a command line that they pass on as it is.
	launchers = []string{"tini", "dumb-init", "go-runner", "kube-log-runner"}
)

func parseArguments(container manifest.Container, process manifest.Process, binary *inventory.Binary) (a arguments) {
	line := process.Line
	if len(container.Command) > 0 {
		if slices.Contains(launchers, path.Base(line[0])) {
			start := slices.IndexFunc(line[1:], func(word string) bool { return !strings.HasPrefix(word, "-") })
			awaitsValue := func(word string) bool {
				return strings.HasPrefix(word, "-") && word != "--" && !strings.Contains(word, "=")
			}
			if start < 0 || awaitsValue(line[start]) {
				return arguments{opaque: true} // the word may be the value of that flag
			}
			line = line[1+start:]
		}
		program := path.Base(line[0])
		a.opaque, line = slices.Contains(wrappers, program) || strings.HasSuffix(program, ".sh"), line[1:]
	}
	for i := 0; i < len(line) && line[i] != "--"; i++ {
		if len(line[i]) < 2 || line[i][0] != '-' {
			a.words = append(a.words, line[i])
			continue
		}
		flag := passedFlag{afterWord: len(a.words) > 0}
		var hasValue bool
		flag.written, flag.value, hasValue = strings.Cut(line[i], "=")
		definition, isDefined := definitionOf(flag.written, binary)
		flag.name = definition.Name
		switch next := append(line[i+1:len(line):len(line)], "-")[0]; {
		case hasValue:
		case definition.IsSwitch && (strings.EqualFold(next, "true") || strings.EqualFold(next, "false")):
			flag.value, flag.stray = "true", next
		case i+1 == len(line), definition.IsSwitch, !isDefined && strings.HasPrefix(next, "-"):
			flag.value = "true"
		default:
			i++
			flag.value = next
		}
		a.flags = append(a.flags, flag)
	}
	return a
}

// definitionOf returns the flag that a word names. If the binary's own code has none, it has only its Name.
func definitionOf(written string, binary *inventory.Binary) (inventory.Flag, bool) {
	name := strings.TrimLeft(written, "-")
	for _, flag := range binary.Flags {
		isSpelled := binary.Normalizes && strings.ReplaceAll(flag.Name, "_", "-") == strings.ReplaceAll(name, "_", "-")
		isShorthand := flag.Shorthand != "" && written == "-"+flag.Shorthand
		if flag.Name == name || isSpelled || isShorthand {
			return flag, true
		}
	}
	return inventory.Flag{Name: name}, false
}

// isParsed reports whether a flag reaches the binary's parser. Package flag stops at the first word.
func (f passedFlag) isParsed(binary *inventory.Binary) bool {
	return !f.afterWord || !slices.Equal(binary.Parsers, []string{api.StandardFlags})
}

// command returns which of the binary's commands the words select.
func (a arguments) command(binary *inventory.Binary) (command string, known bool) {
	for start := range min(len(a.words), 2) { // the first may be the program, where the image has no entry point
		for end := len(a.words); end > start; end-- {
			if command := strings.Join(a.words[start:end], " "); slices.Contains(binary.Commands, command) {
				return command, true
			}
		}
	}
	return "", len(a.words) == 0 && !a.opaque && slices.Contains(binary.Commands, "")
}
