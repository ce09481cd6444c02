package install

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/kubevet/kubevet/internal/manifest"
)

// timeLimit is what each run of a renderer gets. Tests shorten it.
var timeLimit = time.Minute

// A MissingError names a renderer that is not installed.
type MissingError struct{ Program string }

func (e MissingError) Error() string { return e.Program + " is not on the PATH" }

// runRenderer returns a program's output, or its own message as an error. It runs in dir, which is
// outside the checkout, so that no version manager reads settings from there.
func runRenderer(ctx context.Context, dir string, env []string, program string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	if errors.Is(cmd.Err, exec.ErrNotFound) {
		return nil, MissingError{program}
	}
	output, message := &capped{limit: manifest.MaxSize, overflow: cancel}, &capped{limit: 4096}
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, output, message, time.Second
	cmd.Env = append(cmd.Environ(), env...)
	switch err := cmd.Run(); {
	case output.full:
		return nil, fmt.Errorf("%s printed more than %d MiB", program, manifest.MaxSize>>20)
	case err == nil:
		return output.kept.Bytes(), nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fmt.Errorf("%s did not finish in %v", program, timeLimit)
	default:
		text := message.kept.String()
		text = text[max(0, strings.Index(text, "Error: ")):] // warnings come first
		return nil, fmt.Errorf("%s: %s", program, cmp.Or(strings.TrimSpace(text), err.Error()))
	}
}

// capped keeps the start of what is written to it.
type capped struct {
	kept     bytes.Buffer
	limit    int
	full     bool
	overflow func()
}

func (c *capped) Write(data []byte) (int, error) {
	room := c.limit - c.kept.Len()
	if c.full = c.full || len(data) > room; c.full && c.overflow != nil {
		c.overflow()
	}
	c.kept.Write(data[:min(len(data), room)])
	return len(data), nil
}
