// Kubevet finds wiring bugs in Kubernetes controllers.
//
// Usage:
//
//	kubevet [flags] [packages]
//	kubevet rbac | map [-format FORMAT] [packages]
//	kubevet rules | explain RULE | version | help
//	go vet -vettool=$(which kubevet) [packages]
//	go fix -fixtool=$(which kubevet) [packages]
//
// "kubevet help" lists the flags.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/kubevet/kubevet/internal/output"
)

const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2 // bad usage, or code that was not analysed
)

func main() {
	if calledByGo(os.Args[1:]) {
		vet()
		return
	}
	os.Exit(run(context.Background(), os.Args[1:], console{os.Stdout, os.Stderr}))
}

// run carries out one command line and returns the exit code.
func run(ctx context.Context, args []string, c console) int {
	if len(args) > 0 {
		if subcommand, ok := subcommands[args[0]]; ok {
			return c.show(subcommand(args[1:]))
		}
		if view, ok := views[args[0]]; ok {
			return c.exit(view(ctx, &linter{options: new(options), console: c, start: time.Now()}, args[1:]))
		}
	}
	opts, err := parseOptions(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return c.show(help(nil))
	case err != nil:
		c.say("%v", err)
		c.say(`run "kubevet help" for usage`)
		return exitTrouble
	case opts.version:
		return c.show(showVersion(nil))
	}
	return c.exit(lint(ctx, opts, c))
}

// A console keeps what was asked for, on stdout, apart from remarks about the run.
type console struct{ stdout, stderr io.Writer }

// say writes a remark. Its arguments may come from the user's code.
func (c console) say(format string, args ...any) {
	text := output.PrintableLines(fmt.Sprintf(format, args...))
	_, _ = fmt.Fprintf(c.stderr, "kubevet: %s\n", strings.ReplaceAll(text, "\n", "\n\t")) // nowhere left to complain
}

func (c console) show(text string, err error) int {
	if err == nil {
		_, err = io.WriteString(c.stdout, text)
	}
	return c.exit(exitClean, err)
}

func (c console) exit(code int, err error) int {
	if err != nil {
		c.say("%v", err)
		return exitTrouble
	}
	return code
}
