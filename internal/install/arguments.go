package install

import (
	"path"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/inventory/graph"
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
}

var wrappers = []string{"sh", "bash", "ash", "env", "tini", "dumb-init", "go-runner", "dlv"}

func parseArguments(container manifest.Container, process manifest.Process, binary *inventory.Binary) (a arguments) {
	line := process.Line
	if len(container.Command) > 0 {
		program := path.Base(line[0])
		a.opaque, line = slices.Contains(wrappers, program) || strings.HasSuffix(program, ".sh"), line[1:]
	}
	for i := 0; i < len(line) && line[i] != "--"; i++ {
		if len(line[i]) < 2 || line[i][0] != '-' {
			a.words = append(a.words, line[i])
			continue
		}
		written, value, hasValue := strings.Cut(line[i], "=")
		name := strings.TrimLeft(written, "-")
		switch defined := slices.IndexFunc(binary.Flags, func(f graph.Flag) bool { return f.Name == name }); {
		case hasValue:
		case i+1 == len(line), defined >= 0 && binary.Flags[defined].IsSwitch, defined < 0 && strings.HasPrefix(line[i+1], "-"):
			value = "true"
		default:
			i++
			value = line[i]
		}
		a.flags = append(a.flags, passedFlag{written, name, value, len(a.words) > 0})
	}
	return a
}

// last returns the value of the last flag that passes a test.
func (a arguments) last(test func(name string) bool) (string, bool) {
	for _, flag := range slices.Backward(a.flags) {
		if test(flag.name) {
			return flag.value, true
		}
	}
	return "", false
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
