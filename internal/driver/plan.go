package driver

import (
	"maps"
	"slices"

	"github.com/kubevet/kubevet/internal/driver/skeleton"
	"github.com/kubevet/kubevet/internal/driver/store"
	"github.com/kubevet/kubevet/internal/wiring/facts"
)

// plan takes n's outcome from the cache if it can, and else decides how much of n to load. It runs
// after n's imports.
func (r *run) plan(n *node) {
	n.reachesClient = slices.ContainsFunc(n.imports, func(imported *node) bool {
		return imported.reachesClient || imported.ImportPath == facts.ClientPackage
	})
	in := newReader(r.cfg.Overlay)
	defer in.release()
	files, err := r.identify(n, in)
	if n.err = err; err != nil {
		return
	}
	if !slices.ContainsFunc(n.imports, func(imported *node) bool { return imported.pending }) {
		if n.outcome = r.cache.get(n); n.outcome != nil {
			return
		}
	}
	hasNoSource := len(n.GoFiles)+len(n.CgoFiles) == 0 || n.ImportPath == "unsafe"
	if hasNoSource || n.Standard && !n.linted() {
		n.outcome = &outcome{}
		return
	}
	if files == nil {
		if files, n.err = r.reread(n, in); n.err != nil {
			return
		}
	}
	if n.pending, n.detail = true, facts.Bodies; !n.linted() {
		n.detail = r.engine.needs(facts.Dependency{
			Path:          n.ImportPath,
			Imports:       n.Imports,
			Versioned:     n.isReleased(),
			ReachesClient: n.reachesClient,
			Sources:       texts(files),
		})
	}
	// The others are read again if they are needed. Keeping them would hold all of a vendor directory in memory.
	if n.detail >= facts.Declarations {
		n.files = keep(files)
	}
	if n.detail == facts.Bodies {
		for _, f := range files {
			n.size += len(f.text)
		}
	}
}

// identify sets n's hashes. It returns n's files if it had to read them.
func (r *run) identify(n *node, in reader) (files []source, err error) {
	if err := r.obstacle(n); err != nil {
		return nil, err
	}
	api := newHasher().strings(n.ImportPath, n.Name, n.Dir)
	if r.goCmd.immutable(n.Package) {
		n.content = newHasher().strings(n.GoFiles...).strings(n.CgoFiles...).sum()
		api.key(n.content)
	} else {
		if files, err = in.read(n.goFiles()); err != nil {
			return nil, err
		}
		n.content = hashFiles(files)
		if edited := n.Module != nil && n.Module.Dir != ""; edited && len(n.CgoFiles) == 0 && len(n.importers) > 0 {
			// Importers see no more than this, so a change elsewhere reaches them only by the fact.
			if n.exported = r.cache.exportedOf(n); n.exported == (store.Key{}) {
				exported, _ := r.skeleton(n, files, skeleton.Demand{Exported: true})
				n.exported = hashFiles(exported)
			}
			api.key(n.exported)
		} else {
			api.key(n.content) // vendored code, above all, changes too seldom to repay the cutting
		}
		if len(n.CgoFiles) > 0 {
			headers, err := in.read(inDir(n.Dir, n.HFiles))
			if err != nil {
				return nil, err
			}
			api.key(hashFiles(headers))
		}
	}
	for _, imported := range n.imports {
		api.key(imported.api)
	}
	n.api = api.sum()
	return files, nil
}

// obstacle returns the reason, if one is known by now, why n cannot be analysed.
func (r *run) obstacle(n *node) error {
	if n.err != nil {
		return n.err
	}
	for _, imported := range n.imports {
		if imported.err != nil {
			return blame(imported, imported.err)
		}
	}
	return r.ctx.Err()
}

// cut reduces n to the declarations that the packages to be analysed can reach. It runs after n's
// importers, so their demands are all in. Most dependencies are out of reach, and are never parsed.
// So an analyzer sees only the imported names that its package mentions, and what those lead to.
func (r *run) cut(n *node) {
	if n.err != nil || n.ImportPath == "unsafe" || r.ctx.Err() != nil {
		return
	}
	if n.detail == facts.Bodies {
		r.requireMentioned(n)
	}
	if !n.demand.Exported && len(n.demand.Names) == 0 {
		return
	}
	files := n.files
	if files == nil {
		in := newReader(r.cfg.Overlay)
		defer in.release()
		if files, n.cutErr = r.reread(n, in); n.cutErr != nil {
			return
		}
	}
	var demands map[string]*skeleton.Demand
	if n.cutFiles, demands = r.skeleton(n, files, n.demand); demands["C"] != nil {
		if files, n.cutErr = r.cgoSources(n); n.cutErr != nil {
			return
		}
		n.cutFiles, demands = r.skeleton(n, files, n.demand)
	}
	for _, path := range slices.Sorted(maps.Keys(demands)) {
		if imported := r.imported(n, path); imported != nil {
			imported.require(demands[path])
			n.cutUses = append(n.cutUses, imported)
		}
	}
	n.demand = skeleton.Demand{}
}

func (r *run) requireMentioned(n *node) {
	if len(n.CgoFiles) > 0 { // cgo adds mentions of its own
		for _, imported := range n.imports {
			imported.require(&skeleton.Demand{Exported: true})
		}
		return
	}
	for path, demand := range skeleton.Mentions(texts(n.files), r.packageNames(n)) {
		if imported := r.imported(n, path); imported != nil {
			imported.require(demand)
		}
	}
}

func (n *node) require(demand *skeleton.Demand) {
	n.demandMu.Lock()
	defer n.demandMu.Unlock()
	n.demand.Exported = n.demand.Exported || demand.Exported
	for name := range demand.Names {
		n.demand.Add(name)
	}
}

// isReleased reports whether n's module has a version: it is no main module, and no directory replaces it.
func (n *node) isReleased() bool {
	if n.Module == nil || n.Module.Version == "" {
		return false
	}
	return n.Module.Replace == nil || n.Module.Replace.Version != ""
}
