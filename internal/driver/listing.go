package driver

import (
	"go/build"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/kubevet/kubevet/internal/driver/golist"
	"github.com/kubevet/kubevet/internal/driver/skeleton"
	"github.com/kubevet/kubevet/internal/driver/store"
)

// clockSlack covers file systems that keep times to the second, or to two.
const clockSlack = 2 * time.Second

// A listing is what go list says, with the hash of the files that it came from. It is cached
// because listing would be most of a run in which nothing has changed.
type listing struct {
	Packages []*golist.Package
	Inputs   store.Key
}

// list returns the packages, imports first. The caller must call save before it flushes the cache.
func (r *run) list() (packages []*golist.Package, save func(), err error) {
	key, cacheable := r.listingKey()
	if old := new(listing); cacheable && r.cache.dir.Get(key, old) {
		if inputs, ok := surveyInputs(r.goCmd, old.Packages); ok && inputs.hash == old.Inputs {
			r.listCached = true
			return old.Packages, func() {}, nil
		}
	}
	start := time.Now()
	packages, err = r.goCmd.listAll(r.ctx)
	return packages, func() {
		// An error may have a passing cause, such as the network.
		if !cacheable || slices.ContainsFunc(packages, func(p *golist.Package) bool { return p.Error != nil }) {
			return
		}
		// If an input is newer than the start, go list may have seen another state of it.
		if inputs, ok := surveyInputs(r.goCmd, packages); ok && inputs.newest.Before(start.Add(-clockSlack)) {
			r.cache.write(key, listing{packages, inputs.hash})
		}
	}, err
}

// listingKey reports false for a run that has inputs which surveyInputs does not know.
func (r *run) listingKey() (store.Key, bool) {
	env := r.goCmd.env
	if r.cache == nil || len(r.cfg.Overlay) > 0 || strings.Contains(env["GOFLAGS"], "-modfile") {
		return store.Key{}, false
	}
	for _, pattern := range r.cfg.Patterns {
		dir := strings.TrimSuffix(filepath.ToSlash(pattern), "/...")
		isPath := build.IsLocalImport(dir) || filepath.IsAbs(dir)
		if !isPath || strings.Contains(dir, "...") || strings.HasSuffix(dir, ".go") {
			return store.Key{}, false
		}
	}
	h := newHasher().key(r.cache.base).strings("listing", r.cfg.Dir, env["GOMOD"], env["GOWORK"])
	return h.strings(r.cfg.Patterns...).strings(r.cfg.Tags...).sum(), true
}

// A survey sums up the files that decide a listing.
type survey struct {
	hash   store.Key
	newest time.Time

	mu     sync.Mutex
	files  map[string]bool // whose whole contents count, or their absence
	dirs   map[string]bool // whose source files count, by name and header
	failed atomic.Bool
}

// surveyInputs reports false if it cannot tell what the inputs are.
func surveyInputs(g *goCommand, packages []*golist.Package) (*survey, bool) {
	s := &survey{files: map[string]bool{}, dirs: map[string]bool{}}
	local := s.addModules(g)
	for _, pattern := range inDir(g.cfg.Dir, g.cfg.Patterns) {
		if filepath.Base(pattern) == "..." {
			pattern = filepath.Dir(pattern)
			s.addTree(pattern, g.workFile() != "")
		}
		s.addDir(pattern)
	}
	downloaded := map[string]bool{}
	for _, p := range packages {
		if !g.immutable(p) {
			s.addDir(p.Dir)
		} else if p.Module != nil && !downloaded[p.Module.Dir] {
			downloaded[p.Module.Dir] = true
			if _, err := os.Stat(p.Module.Dir); err != nil {
				return nil, false // the module cache was cleaned
			}
		}
		for path, dir := range local {
			// A package that appeared here would make the import ambiguous.
			if rest, ok := strings.CutPrefix(p.ImportPath, path+"/"); ok {
				s.addDir(filepath.Join(dir, rest))
			}
		}
	}

	h := newHasher()
	s.hashEach(h, s.files, s.hashFile)
	s.hashEach(h, s.dirs, s.hashDir)
	s.hash = h.sum()
	return s, !s.failed.Load()
}

// addModules adds the files that choose the versions of modules. It returns the directories of the
// main modules, by module path.
func (s *survey) addModules(g *goCommand) map[string]string {
	addReplacements := func(dir string, replacements []*modfile.Replace) {
		for _, r := range replacements {
			if r.New.Version == "" {
				s.files[filepath.Join(inDir(dir, []string{r.New.Path})[0], "go.mod")] = true
			}
		}
	}
	root := filepath.Dir(g.env["GOMOD"])
	dirs := []string{root}
	if path := g.workFile(); path != "" {
		text, _ := os.ReadFile(path) // hashFile notices a failure
		work, err := modfile.ParseWork(path, text, nil)
		if err != nil {
			s.failed.Store(true)
			return nil
		}
		s.files[path], s.files[path+".sum"] = true, true
		root, dirs = filepath.Dir(path), nil
		for _, use := range work.Use {
			dirs = append(dirs, use.Path)
		}
		addReplacements(root, work.Replace)
	}
	s.files[filepath.Join(root, "vendor", "modules.txt")] = true
	s.addDir(filepath.Join(root, "vendor")) // even an empty one turns vendoring on

	local := map[string]string{}
	for _, dir := range inDir(root, dirs) {
		path := filepath.Join(dir, "go.mod")
		text, _ := os.ReadFile(path)
		mod, err := modfile.Parse(path, text, nil)
		if err != nil || mod.Module == nil {
			s.failed.Store(true)
			return nil
		}
		s.files[path], s.files[filepath.Join(dir, "go.sum")] = true, true
		local[mod.Module.Mod.Path] = dir
		addReplacements(dir, mod.Replace)
	}
	return local
}

// addDir adds dir, and any go.mod that would move it to another module.
func (s *survey) addDir(dir string) {
	s.dirs[dir] = true
	for mod := filepath.Join(dir, "go.mod"); !s.files[mod]; mod = filepath.Join(dir, "go.mod") {
		s.files[mod] = true
		dir = filepath.Dir(dir)
	}
}

// addTree adds the directories that dir/... can match.
func (s *survey) addTree(dir string, workspace bool) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		s.failed.Store(true)
	}
	for _, entry := range entries {
		if !entry.IsDir() || golist.Ignored(entry.Name()) {
			continue
		}
		sub := filepath.Join(dir, entry.Name())
		s.addDir(sub)
		if _, err := os.Stat(filepath.Join(sub, "go.mod")); entry.Name() != "vendor" && (err != nil || workspace) {
			s.addTree(sub, workspace)
		}
	}
}

// hashEach adds the hashes of the paths to h, working them out in parallel.
func (s *survey) hashEach(h hasher, set map[string]bool, hash func(hasher, string)) {
	paths := slices.Sorted(maps.Keys(set))
	keys := make([]store.Key, len(paths))
	var (
		next    atomic.Int64
		workers sync.WaitGroup
	)
	for range parallelism() {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(paths)); i = next.Add(1) - 1 {
				one := newHasher().strings(paths[i])
				hash(one, paths[i])
				keys[i] = one.sum()
			}
		})
	}
	workers.Wait()
	for _, key := range keys {
		h.key(key)
	}
}

func (s *survey) hashFile(h hasher, path string) {
	in := newReader(nil)
	defer in.release()
	text, err := in.readFile(path)
	if !s.saw(path, err) {
		return
	}
	if filepath.Ext(path) == ".go" {
		text = skeleton.Header(text)
	}
	h.bytes(text)
}

// sourceExtensions are those by which the go command counts a file as part of a package.
var sourceExtensions = strings.Fields(".go .c .cc .cpp .cxx .m .h .hh .hpp .hxx .f .F .for .f90 .s .S .sx .swig .swigcxx")

func (s *survey) hashDir(h hasher, dir string) {
	entries, err := os.ReadDir(dir)
	if !s.saw(dir, err) {
		return
	}
	h.count(0) // an empty directory is not a missing one
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && name[0] != '.' && name[0] != '_' && slices.Contains(sourceExtensions, filepath.Ext(name)) {
			s.hashFile(h.strings(name), filepath.Join(dir, name))
		}
	}
}

// saw notes the time of a path that has just been read, and reports whether it exists.
func (s *survey) saw(path string, readErr error) bool {
	if os.IsNotExist(readErr) {
		return false
	}
	var info fs.FileInfo
	if readErr == nil {
		info, readErr = os.Stat(path)
	}
	if readErr != nil {
		s.failed.Store(true)
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if info.ModTime().After(s.newest) {
		s.newest = info.ModTime()
	}
	return true
}
