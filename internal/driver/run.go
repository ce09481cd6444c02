package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// Run lints the packages that cfg names. It returns an error if nothing could be analysed: there
// is no module, say, or no package matches. Trouble with single packages is in Result.Errors.
func Run(ctx context.Context, cfg Config) (*Result, error) {
	return runEngine(ctx, cfg, engine{facts.Analyzer, facts.Needs})
}

// A run is the state of one call of Run.
type run struct {
	hasher factHasher
	ctx    context.Context
	cfg    *Config
	engine engine
	goCmd  *goCommand
	cache  *cache
	fset   *token.FileSet
	sizes  types.Sizes
	nodes  []*node // imports first
	byPath map[string]*node
	slots  chan struct{}

	listCached        bool
	checked, analysed atomic.Int64
}

func runEngine(ctx context.Context, cfg Config, e engine) (*Result, error) {
	start := time.Now()
	if err := cfg.complete(e); err != nil {
		return nil, err
	}
	if cfg.CacheDir != "" {
		go buildKey() //nolint:errcheck // a head start for openCache, which gets the same result
	}
	goCmd, err := newGoCommand(ctx, &cfg)
	if err != nil {
		return nil, err
	}
	r := &run{
		ctx: ctx, cfg: &cfg, engine: e, goCmd: goCmd, fset: token.NewFileSet(),
		sizes: types.SizesFor("gc", goCmd.env["GOARCH"]), slots: make(chan struct{}, parallelism()),
	}
	var cacheErr error
	r.cache, cacheErr = openCache(&cfg, goCmd.env)
	packages, saveListing, err := r.list()
	if err != nil {
		return nil, err
	}
	if len(packages) == 0 {
		return nil, fmt.Errorf("%w %s in %s", ErrNoPackages, strings.Join(cfg.Patterns, " "), cfg.Dir)
	}
	listed := time.Now()

	var saving sync.WaitGroup
	saving.Go(saveListing)
	r.nodes, r.byPath = link(packages)
	walk(r.nodes, importsOf, importersOf, r.plan)
	walk(r.nodes, importersOf, importsOf, r.cut)
	rank(r.nodes)
	walk(r.nodes, importsOf, importersOf, r.withProgress(r.execute))
	saving.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cacheErr = cmp.Or(cacheErr, r.cache.flush(&r.hasher))

	result := r.result()
	result.Stats = Stats{
		List: listed.Sub(start), Analysis: time.Since(listed), ListCached: r.listCached,
		Packages: len(r.nodes), Checked: int(r.checked.Load()), Analysed: int(r.analysed.Load()),
	}
	if cacheErr != nil {
		result.Stats.CacheError = cacheErr.Error()
	}
	return result, nil
}

// complete fills in the defaults, and checks that the driver can run the analyzers.
func (c *Config) complete(e engine) (err error) {
	if len(c.Patterns) == 0 {
		c.Patterns = []string{"./..."}
	}
	if c.Served == nil {
		c.Served = func() kinds.Served { return nil }
	}
	c.Served = sync.OnceValue(c.Served)
	if c.Dir, err = filepath.Abs(c.Dir); err != nil {
		return err
	}
	if err := analysis.Validate(c.Analyzers); err != nil {
		return err
	}
	for _, analyzer := range withRequirements(c.Analyzers) {
		if len(analyzer.FactTypes) > 0 && analyzer != e.analyzer {
			return fmt.Errorf("analyzer %s has facts, and only %s may", analyzer.Name, e.analyzer.Name)
		}
	}
	return nil
}

// occupy waits for a turn to parse and check a package, and returns the function that ends it.
func (r *run) occupy() (release func()) {
	r.slots <- struct{}{}
	return func() { <-r.slots }
}

func (r *run) withProgress(visit func(*node)) func(*node) {
	if r.cfg.Progress == nil {
		return visit
	}
	var (
		mu   sync.Mutex
		done int
	)
	return func(n *node) {
		visit(n)
		mu.Lock()
		defer mu.Unlock()
		done++
		r.cfg.Progress(done, len(r.nodes))
	}
}

func (r *run) result() *Result {
	result, grants := &Result{Sources: map[string]Source{}}, map[string][]inventory.Grant{}
	fail := func(n *node, message string) {
		result.Errors = append(result.Errors, PackageError{Package: n.ImportPath, Message: message})
	}
	for _, n := range r.nodes {
		if n.Module != nil {
			result.Sources[n.ImportPath] = Source{n.Dir, n.GoFiles, n.Imports, n.Module.Path}
		}
		if n.linted() {
			result.Packages = append(result.Packages, n.ImportPath)
		}
		switch broken := new(brokenDependency); {
		case errors.As(n.err, &broken):
			fail(broken.cause, broken.err.Error())
			if n.linted() {
				result.Errors = append(result.Errors, PackageError{Package: n.ImportPath, Message: broken.Error(), Follows: true})
			}
		case n.err != nil:
			fail(n, n.err.Error())
		default:
			result.Findings, result.Muted = append(result.Findings, n.outcome.Findings...), append(result.Muted, n.outcome.Muted...)
			result.Ignores, result.Silenced = append(result.Ignores, n.outcome.Ignores...), append(result.Silenced, n.outcome.Silenced...)
			if len(n.outcome.Grants) > 0 {
				grants[n.ImportPath] = n.outcome.Grants
			}
			if n.outcome.Shapes != nil {
				result.Shapes = append(result.Shapes, n.outcome.Shapes)
			}
			if n.outcome.Binary != nil {
				result.Binaries = append(result.Binaries, n.outcome.Binary)
			}
			for _, failure := range n.outcome.Failures {
				fail(n, failure)
			}
			for _, tally := range n.outcome.Tallies {
				result.Tallies = append(result.Tallies, Tally{n.ImportPath, tally})
			}
			for _, note := range n.outcome.Notes {
				result.Notes = append(result.Notes, Note{n.ImportPath, note})
			}
		}
	}
	result.addLooseMarkers(grants)
	r.settleAbsences(result)
	slices.Sort(result.Packages)
	slices.SortStableFunc(result.Findings, func(a, b Finding) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	slices.SortFunc(result.Errors, func(a, b PackageError) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Message, b.Message))
	})
	result.Errors = slices.Compact(result.Errors)
	slices.SortStableFunc(result.Notes, func(a, b Note) int { return cmp.Compare(a.Package, b.Package) })
	return result
}
