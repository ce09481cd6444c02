package driver

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/kubevet/kubevet/internal/driver/store"
)

// The bounds of the cache.
const (
	maxCacheBytes = 256 << 20
	maxCacheFiles = 4096
	// maxVariants is how many outcomes a package keeps: for other branches, options or build tags.
	maxVariants = 8
)

// DefaultCacheDir returns $KUBEVET_CACHE, or else kubevet's directory in the user's cache directory.
// It returns "" if that variable is "off" or the user has no cache directory.
func DefaultCacheDir() string {
	switch dir := os.Getenv("KUBEVET_CACHE"); dir {
	case "off":
		return ""
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		return filepath.Join(base, "kubevet")
	default:
		return dir
	}
}

// A cache holds the outcomes of packages. A nil cache holds none.
//
// It has one file, a shard, for each module: a file for each package would cost a first run more
// than a thousand writes. Of two runs that write a shard at once one wins, which costs only speed.
type cache struct {
	dir     store.Dir
	base    store.Key        // of this program and the target platform
	options func() store.Key // of the analyzers, their flags and the CRDs, which matter to linted packages only

	mu      sync.Mutex
	shards  map[store.Key]*shard
	written bool
	err     error
}

func openCache(cfg *Config, goEnv map[string]string) (*cache, error) {
	if cfg.CacheDir == "" {
		return nil, nil
	}
	build, err := buildKey()
	if err != nil {
		return nil, err
	}
	base := newHasher().key(build)
	for _, name := range settings {
		if name != "GOMOD" && name != "GOWORK" { // projects share the outcomes of their dependencies
			base.strings(goEnv[name])
		}
	}
	options := newHasher().count(len(cfg.Analyzers))
	for _, analyzer := range cfg.Analyzers {
		options.strings(analyzer.Name)
	}
	for _, analyzer := range withRequirements(cfg.Analyzers) {
		options.strings(analyzer.Name)
		analyzer.Flags.VisitAll(func(f *flag.Flag) { options.strings(f.Name, f.Value.String()) })
	}
	withCRDs := sync.OnceValue(func() store.Key { return options.strings(fmt.Sprintf("%#v", cfg.Served())).sum() })
	return &cache{dir: store.Dir(cfg.CacheDir), base: base.sum(), options: withCRDs, shards: map[store.Key]*shard{}}, nil
}

// withRequirements returns the analyzers and all that they require, each once.
func withRequirements(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	all := slices.Clone(analyzers)
	for i := 0; i < len(all); i++ {
		for _, required := range all[i].Requires {
			if !slices.Contains(all, required) {
				all = append(all, required)
			}
		}
	}
	return all
}

// key covers all that n's outcome depends on, beyond what its shard's key does.
func (c *cache) key(n *node) store.Key {
	h := newHasher().key(n.content).key(n.api)
	if n.Module != nil {
		h.strings(n.Module.Path, n.Module.Version, n.Module.GoVersion)
		if r := n.Module.Replace; r != nil {
			h.strings(r.Path, r.Version)
		}
	}
	for _, imported := range n.imports {
		h.key(imported.outcome.FactHash)
	}
	if n.linted() {
		h.key(c.options())
	}
	return h.sum()
}

func (c *cache) shard(n *node) *shard {
	h := newHasher().key(c.base).strings("outcomes")
	if m := n.Module; m != nil {
		h.strings(m.Path, m.Version, m.Dir)
	}
	key := h.sum()
	c.mu.Lock()
	s := c.shards[key]
	if s == nil {
		s = &shard{entries: map[string][]entry{}}
		c.shards[key] = s
	}
	c.mu.Unlock()
	s.load.Do(func() {
		var file shardFile
		if c.dir.Get(key, &file) {
			s.entries = file.entries()
		}
	})
	return s
}

// get returns n's outcome, or nil. n's imports must have theirs.
func (c *cache) get(n *node) *outcome {
	if c == nil || n.Standard && !n.linted() {
		return nil
	}
	entries := c.entriesOf(n)
	if len(entries) == 0 { // then the key is not needed yet, which may have to wait for the CRDs
		return nil
	}
	key := c.key(n)
	for _, e := range entries {
		if e.Key == key {
			return &e.outcome
		}
	}
	return nil
}

func (c *cache) entriesOf(n *node) []entry {
	s := c.shard(n)
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.entries[n.ImportPath])
}

// exportedOf returns the hash of n's exported declarations if its files have been seen before, and else zero.
func (c *cache) exportedOf(n *node) store.Key {
	if c != nil {
		for _, e := range c.entriesOf(n) {
			if e.Content == n.content {
				return e.Exported
			}
		}
	}
	return store.Key{}
}

// put keeps n's outcome for flush.
func (c *cache) put(n *node) {
	if c == nil {
		return
	}
	s, key := c.shard(n), c.key(n)
	s.mu.Lock()
	defer s.mu.Unlock()
	entries := slices.Insert(s.entries[n.ImportPath], 0, entry{hashes{key, n.content, n.exported}, *n.outcome})
	s.entries[n.ImportPath], s.dirty = entries[:min(len(entries), maxVariants)], true
}

func (c *cache) write(key store.Key, value any) {
	c.noteWrite(c.dir.Put(key, value))
}

func (c *cache) writeShard(key store.Key, s *shard, hasher *factHasher) {
	if file, err := s.file(hasher); err != nil {
		c.noteWrite(err)
	} else {
		c.write(key, file)
	}
}

func (c *cache) noteWrite(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.written, c.err = true, cmp.Or(c.err, err)
}

// flush writes the shards that changed, and returns the first error of any write.
func (c *cache) flush(hasher *factHasher) error {
	if c == nil {
		return nil
	}
	var group sync.WaitGroup
	for key, s := range c.shards {
		if s.dirty {
			group.Go(func() { c.writeShard(key, s, hasher) })
		}
	}
	group.Wait()
	if c.written && c.err == nil {
		return c.dir.Trim(maxCacheBytes, maxCacheFiles)
	}
	return c.err
}
