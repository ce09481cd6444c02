package driver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/driver/golist"
)

// A goCommand runs the user's go command the way a Config asks.
type goCommand struct {
	cfg *Config
	env map[string]string // as go env prints it
}

// settings are the variables of go env that can change which files make up a package, or their types.
var settings = strings.Fields(`GOVERSION GOROOT GOMODCACHE GOMOD GOWORK GOFLAGS GOEXPERIMENT GOFIPS140
	GOOS GOARCH GO386 GOAMD64 GOARM GOARM64 GOMIPS GOMIPS64 GOPPC64 GORISCV64 GOWASM
	CGO_ENABLED CC CGO_CFLAGS CGO_CPPFLAGS`)

func newGoCommand(ctx context.Context, cfg *Config) (*goCommand, error) {
	if _, err := os.Stat(cfg.Dir); err != nil {
		return nil, err
	}
	g := &goCommand{cfg: cfg}
	out, err := g.run(ctx, append([]string{"env", "-json"}, settings...))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(out, &g.env); err != nil {
		return nil, fmt.Errorf("reading the output of go env: %w", err)
	}
	switch mod := g.env["GOMOD"]; {
	case strings.Contains(g.env["GOFLAGS"], "-overlay"):
		return nil, errors.New("GOFLAGS has -overlay, and kubevet reads only the files on disk")
	case mod == "":
		return nil, errors.New("kubevet needs Go modules, and GO111MODULE turns them off")
	case mod == os.DevNull && g.workFile() == "":
		return nil, fmt.Errorf("no Go module: there is no go.mod in %s or any directory above it", cfg.Dir)
	}
	return g, nil
}

// workFile returns the path of the go.work in use, if any.
func (g *goCommand) workFile() string {
	if g.env["GOWORK"] == "off" {
		return ""
	}
	return g.env["GOWORK"]
}

func (g *goCommand) run(ctx context.Context, args []string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = g.cfg.Dir
	// The go command is over soon, and spends a good part of its time collecting garbage.
	cmd.Env = append(append(cmd.Environ(), "GOGC=400"), g.cfg.Env...)
	// Its index of modules takes three times as long to build as one listing takes without it, and
	// trusts the times of local files.
	cmd.Env = append(cmd.Env, "GODEBUG=goindex=0,"+lastValue(cmd.Env, "GODEBUG"))
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && stderr.Len() > 0:
		return nil, fmt.Errorf("go %s: %s", args[0], strings.TrimPrefix(strings.TrimSpace(stderr.String()), "go: "))
	case err != nil:
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}

func lastValue(env []string, name string) (value string) {
	for _, entry := range env {
		if v, ok := strings.CutPrefix(entry, name+"="); ok {
			value = v
		}
	}
	return value
}

// listAll returns the packages that the patterns match and their dependencies, imports first.
func (g *goCommand) listAll(ctx context.Context) ([]*golist.Package, error) {
	// Naming the fields spares the go command the work for the others, such as resolving embeds.
	return g.list(ctx, []string{"-deps", "-json=" + golist.Fields}, g.cfg.Patterns)
}

// cgo returns the paths of the Go files that the compiler would be given for a package that uses cgo.
func (g *goCommand) cgo(ctx context.Context, p *golist.Package) ([]string, error) {
	patterns := []string{p.ImportPath}
	if p.ImportPath == "command-line-arguments" {
		patterns = g.cfg.Patterns
	}
	packages, err := g.list(ctx, []string{"-compiled", "-json=CompiledGoFiles,Error"}, patterns)
	switch {
	case err != nil:
		return nil, err
	case len(packages) == 1 && packages[0].Error != nil:
		return nil, fmt.Errorf("cgo failed: %s", strings.TrimSpace(packages[0].Error.Err))
	case len(packages) != 1 || len(packages[0].CompiledGoFiles) == 0:
		return nil, errors.New("cgo failed: go build shows why")
	}
	return inDir(p.Dir, packages[0].CompiledGoFiles), nil
}

func (g *goCommand) list(ctx context.Context, flags, patterns []string) ([]*golist.Package, error) {
	args := slices.Concat([]string{"list", "-e", "-pgo=off", "-buildvcs=false"}, flags, g.tagsFlag())
	if len(g.cfg.Overlay) > 0 {
		dir, err := os.MkdirTemp("", "kubevet-overlay")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir) //nolint:errcheck // a leftover temporary directory harms no result
		index, err := writeOverlay(dir, g.cfg.Overlay)
		if err != nil {
			return nil, err
		}
		args = append(args, "-overlay="+index)
	}
	out, err := g.run(ctx, append(append(args, "--"), patterns...))
	if err != nil {
		return nil, err
	}
	var packages []*golist.Package
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		p := new(golist.Package)
		if err := decoder.Decode(p); errors.Is(err, io.EOF) {
			return packages, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, p)
	}
}

func (g *goCommand) tagsFlag() []string {
	if len(g.cfg.Tags) == 0 {
		return nil
	}
	return []string{"-tags=" + strings.Join(g.cfg.Tags, ",")}
}

// writeOverlay writes the files into dir, and returns the path to give to the go command's -overlay.
func writeOverlay(dir string, files map[string][]byte) (string, error) {
	replace := map[string]string{}
	for path, content := range files {
		replace[path] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(replace[path], content, 0o600); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	index := filepath.Join(dir, "overlay.json")
	return index, os.WriteFile(index, data, 0o600)
}

// inDir makes the names absolute.
func inDir(dir string, names []string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		if paths[i] = name; !filepath.IsAbs(name) {
			paths[i] = filepath.Join(dir, name)
		}
	}
	return paths
}

// below reports whether path lies inside dir.
func below(dir, path string) bool {
	return dir != "" && strings.HasPrefix(path, filepath.Clean(dir)+string(filepath.Separator))
}

// immutable reports whether the path of p's directory stands for its contents: the go command never
// changes a module in its cache, and a release of Go is what its version says.
func (g *goCommand) immutable(p *golist.Package) bool {
	for path := range g.cfg.Overlay {
		if filepath.Dir(path) == p.Dir {
			return false
		}
	}
	if p.Standard {
		return !strings.Contains(g.env["GOVERSION"], "devel")
	}
	return p.Module != nil && p.Module.Version != "" && below(g.env["GOMODCACHE"], p.Dir)
}
