// Bench measures kubevet beside go vet and staticcheck on a copy of one module, each with caches of
// its own. Run it from the root of the repository; docs/performance.md describes the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

var (
	allParts = []string{"first", "unchanged", "edit", "edit-core", "vettool"}
	allPeers = []string{"vet", "staticcheck"}
)

type options struct {
	dir          string
	parts, peers []string
	runs         int
	beside       string // another build of kubevet
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	opts, err := parseOptions(os.Args[1:])
	if err == nil {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		err = run(ctx, opts)
		stop()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func parseOptions(args []string) (opts options, err error) {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&opts.dir, "dir", "", "the `directory` of the module to lint")
	flags.IntVar(&opts.runs, "runs", 3, "take the median of this many runs; a peer's first run is made once")
	flags.StringVar(&opts.beside, "beside", "", "the absolute path of another `build` of kubevet to compare with")
	parts := flags.String("parts", strings.Join(allParts, ","), "what to measure")
	peers := flags.String("peers", strings.Join(allPeers, ","), "what to compare with; may be empty")
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	if opts.dir == "" || opts.runs < 1 || flags.NArg() > 0 {
		return opts, errors.New("usage: make bench DIR=module [BENCHFLAGS='-parts p,p -peers p,p -runs n -beside kubevet']")
	}
	if opts.parts, err = choose("part", *parts, allParts); err != nil {
		return opts, err
	}
	opts.peers, err = choose("peer", *peers, allPeers)
	return opts, err
}

func choose(what, list string, known []string) ([]string, error) {
	names := strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown %s %q: choose from %s", what, name, strings.Join(known, ", "))
		}
	}
	return names, nil
}

// A bench is a copy of a module, and the place for programs and caches.
type bench struct {
	options
	ctx      context.Context
	scratch  string
	module   string
	firstVet *cost // of go vet from empty caches, once it has run
}

func run(ctx context.Context, opts options) (err error) {
	if _, err := exec.LookPath("staticcheck"); err != nil && slices.Contains(opts.peers, "staticcheck") {
		return errors.New("staticcheck is not on PATH: go install honnef.co/go/tools/cmd/staticcheck@latest, or pass -peers vet")
	}
	b := &bench{options: opts, ctx: ctx}
	if b.scratch, err = os.MkdirTemp("", "kubevet-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if b.module, err = copyModule(opts.dir, b.path("src")); err != nil {
		return err
	}
	if _, err := b.goCommand(".", "build", "-o", b.path("bin")+string(filepath.Separator), "./cmd/kubevet", "./internal/bench/empty"); err != nil {
		return err
	}
	// Neither the go command nor kubevet caches what it learns of files that are under two seconds old.
	time.Sleep(2 * time.Second)
	// This also downloads what is missing, before any clock runs.
	packages, err := b.goCommand(b.module, "list", "-deps", "./...")
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d packages with dependencies; %s, %s/%s, %d cores\n", opts.dir, strings.Count(packages, "\n"),
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if slices.ContainsFunc(opts.parts, func(part string) bool { return part != "vettool" }) {
		if err := b.standalone(); err != nil {
			return err
		}
	}
	if slices.Contains(opts.parts, "vettool") {
		return b.vettool()
	}
	return nil
}

func (b *bench) path(names ...string) string {
	return filepath.Join(b.scratch, filepath.Join(names...))
}

// standalone compares the command with its peers. The first runs are made in any case, as they fill
// the caches.
func (b *bench) standalone() error {
	kubevet := tool{
		name: "kubevet", args: []string{b.program("kubevet"), "-enable", "all", "-manifests", "none", "./..."},
		caches: map[string]string{"GOCACHE": b.path("kubevet-go"), "KUBEVET_CACHE": b.path("kubevet")},
	}
	tools := []tool{kubevet}
	if b.beside != "" {
		tools = append(tools, tool{
			name: "the other build", args: []string{b.beside, "-enable", "all", "-manifests", "none", "./..."},
			caches: map[string]string{"GOCACHE": b.path("other-go"), "KUBEVET_CACHE": b.path("other")},
		})
	}
	builds := slices.Clone(tools)
	if slices.Contains(b.peers, "vet") {
		tools = append(tools, b.vet("go vet"))
	}
	if slices.Contains(b.peers, "staticcheck") {
		tools = append(tools, tool{
			name: "staticcheck", args: []string{"staticcheck", "./..."},
			caches: map[string]string{"GOCACHE": b.path("peers-go"), "STATICCHECK_CACHE": b.path("staticcheck")},
		})
	}

	first, err := b.medians(builds, b.runs, func() (err error) {
		for _, build := range builds {
			err = errors.Join(err, build.clearCaches())
		}
		return err
	})
	if err != nil {
		return err
	}
	peers, err := b.medians(tools[len(builds):], 1, nil)
	if err != nil {
		return err
	}
	if slices.Contains(b.peers, "vet") {
		b.firstVet = &peers[0]
	}
	if slices.Contains(b.parts, "first") {
		title := "First run, empty caches"
		if len(b.peers) == 2 {
			title += " (staticcheck reuses what go vet compiled)"
		}
		printTable(title, tools, append(first, peers...))
	}
	for _, part := range []string{"unchanged", "edit", "edit-core"} {
		if !slices.Contains(b.parts, part) {
			continue
		}
		title, before := "No change", func() error { return nil }
		if part != "unchanged" {
			e, err := b.newEditor(part == "edit-core")
			if err != nil {
				return err
			}
			title, before = e.describe(b.module), e.edit
		}
		costs, err := b.medians(tools, b.runs, before)
		if err != nil {
			return err
		}
		printTable(title, tools, costs)
	}
	return nil
}

func (b *bench) vet(name string, flags ...string) tool {
	return tool{
		name: name, args: slices.Concat([]string{"go", "vet"}, flags, []string{"./..."}),
		caches: map[string]string{"GOCACHE": b.path("peers-go")},
	}
}

// vettool compares the CPU time of go vet with kubevet's rules and with an empty analyzer. Both
// would first compile the same packages, and the noise in that is larger than their difference, so
// it is measured once: as go vet's first run, less a run that a new flag makes analyse all again.
func (b *bench) vettool() error {
	if b.firstVet == nil {
		first, err := b.medians([]tool{b.vet("go vet")}, 1, nil)
		if err != nil {
			return err
		}
		b.firstVet = &first[0]
	}
	tools := []tool{
		b.vet("kubevet", "-vettool="+b.program("kubevet"), "-enable=all"),
		b.vet("empty", "-vettool="+b.program("empty")),
		b.vet("go vet", "-printf.funcs=benchmarkf"),
	}
	costs, err := b.medians(tools, 1, nil)
	if err != nil {
		return err
	}
	printTable("As a vet tool, with everything compiled and nothing analysed", tools, costs)
	compiling := (b.firstVet.cpu - costs[2].cpu).Seconds()
	fmt.Printf("From empty caches, with %.0f s of compiling, kubevet takes %+.1f%% CPU time\n",
		compiling, 100*((compiling+costs[0].cpu.Seconds())/(compiling+costs[1].cpu.Seconds())-1))
	return nil
}

func (b *bench) program(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return b.path("bin", name)
}
