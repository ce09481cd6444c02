package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/manifest"
)

var kustomizationFiles = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// A tree is a copy of all that a kustomization takes in. kustomize has no switch against downloads, and takes many
// spellings for a URL. So each kustomization is written again with known keys alone, and each file and directory gets a name of
// kubevet's own: no path that a user wrote reaches kustomize.
type tree struct {
	within boundary.Dir
	budget
	// files are the copy's, and origins has the real path for each name that was given.
	files   map[string][]byte
	origins map[string]string
	// names has the name in the copy of each real directory.
	names map[string]string
	// parts are the real files and directories of its resources and components, and patches the other files.
	parts, patches map[string]bool
	// listedIn has the kustomization that names each of the parts.
	listedIn map[string]string
	// generated has the values that generators are given, which may be secrets.
	generated []string

	top         string
	isComponent bool
	// failure is the first reason why it must not be built. Reading goes on, so that the parts are known.
	failure *Failure
}

func readTree(dir string, within boundary.Dir) *tree {
	t := &tree{
		within: within, files: map[string][]byte{}, origins: map[string]string{}, names: map[string]string{},
		parts: map[string]bool{}, patches: map[string]bool{}, listedIn: map[string]string{},
	}
	real, err := within.Resolve(dir)
	if err != nil {
		t.refuse(asFailure(err))
		return t
	}
	t.top = t.addKustomization(real)
	return t
}

func (t *tree) refuse(failure *Failure) { t.failure = cmp.Or(t.failure, failure) }

// givenName matches what nameFor returns.
var givenName = regexp.MustCompile(`kubevet-\d+`)

func (t *tree) nameFor(origin string) string {
	name := fmt.Sprint("kubevet-", len(t.origins))
	t.origins[name] = origin
	return name
}

// A layer is one kustomization of a tree. Its methods return what takes an entry's place in the copy.
type layer struct {
	*tree
	// file is the real kustomization, and folder its directory in the copy.
	file, folder string
}

func (t *tree) addKustomization(dir string) (folder string) {
	if folder, isKnown := t.names[dir]; isKnown {
		return folder // kustomize refuses a circle itself
	}
	l := layer{t, firstIn(dir, kustomizationFiles), t.nameFor(dir)}
	t.names[dir] = l.folder
	documents := l.decode(l.file, l.read(l.file))
	if len(documents) == 0 {
		documents = []any{map[string]any{}}
		l.refuse(broken(l.file, l.file+" is empty"))
	}
	patch := l.mapping(keys{"path": l.plainFile}, "patch target options")
	generator := l.mapping(l.generatorKeys(), "name namespace behavior options type")
	fields, _ := l.mapping(keys{
		"resources": l.list(l.part), "bases": l.list(l.part), "components": l.list(l.part),
		"crds": l.list(l.plainFile), "configurations": l.list(l.plainFile), "openapi": l.mapping(keys{"path": l.plainFile}, "version"),
		"patches": l.list(patch), "patchesJson6902": l.list(patch), "patchesStrategicMerge": l.list(l.fileOrText),
		"replacements": l.list(l.replacement), "configMapGenerator": l.list(generator), "secretGenerator": l.list(generator),
		"generators": l.list(l.plugins), "transformers": l.list(l.plugins), "validators": l.list(l.plugins),
		"helmCharts": l.chart, "helmGlobals": l.chart, "helmChartInflationGenerator": l.chart,
	}, "apiVersion kind metadata namePrefix nameSuffix namespace commonLabels labels commonAnnotations images imageTags replicas vars "+
		"sortOptions generatorOptions buildMetadata")(documents[0]).(map[string]any)
	t.isComponent = fields["kind"] == "Component" // the top is the last to get here
	t.files[path.Join(l.folder, kustomizationFiles[0])] = l.encode(fields)
	return l.folder
}

// A rewrite checks a value of a kustomization, and returns the one for the copy.
type rewrite = func(value any) any

type keys = map[string]rewrite

// mapping allows the keys that name files, and those that are copied. Like kustomize, it ignores a key's case.
func (l layer) mapping(rewritten keys, copied string) rewrite {
	known := append(slices.Sorted(maps.Keys(rewritten)), strings.Fields(copied)...)
	return func(value any) any {
		fields, isMapping := value.(map[string]any)
		if !isMapping {
			return l.misshapen("a mapping")
		}
		checked := map[string]any{}
		for _, written := range slices.Sorted(maps.Keys(fields)) {
			i := slices.IndexFunc(known, func(key string) bool { return strings.EqualFold(key, written) })
			switch {
			case i < 0 && slices.ContainsFunc(known, func(key string) bool { return isMisspelling(written, key) }):
				l.refuse(broken(l.file, fmt.Sprintf("%s has the misspelt key %q", l.file, written)))
			case i < 0:
				l.refuse(unrendered(fmt.Sprintf("%s has the key %q, which kubevet does not know", l.file, written), cureByPipe))
			case fields[written] == nil:
			case rewritten[known[i]] != nil:
				checked[known[i]] = rewritten[known[i]](fields[written])
			default:
				checked[known[i]] = fields[written]
			}
		}
		return checked
	}
}

func (l layer) list(item rewrite) rewrite {
	return func(value any) any {
		items, isList := value.([]any)
		if !isList {
			return l.misshapen("a list")
		}
		checked := []any{}
		for _, written := range items {
			if written != nil {
				checked = append(checked, item(written))
			}
		}
		return checked
	}
}

func (l layer) misshapen(wanted string) any {
	l.refuse(unrendered(fmt.Sprintf("%s has an entry that must be %s", l.file, wanted), "correct it, or "+cureByPipe))
	return nil
}

func (l layer) chart(any) any {
	l.refuse(unrendered(l.file+" takes in a Helm chart", cureByPipe))
	return nil
}

// remote only chooses the words for an entry that is not in the checkout. Nothing's safety rests on it.
var remote = regexp.MustCompile(`(?i)://|^git::|^[^/]*[@:]|^[\w-]+(\.[\w-]+)+/.*/|\?`)

// locate returns the real path that an entry names, or "" if it has been refused.
func (l layer) locate(entry any) string {
	name, isText := entry.(string)
	if !isText {
		l.misshapen("a path")
		return ""
	}
	real, err := l.within.Resolve(l.pathOf(name))
	switch {
	case err == nil:
		return real
	case remote.MatchString(name):
		address, _, _ := strings.Cut(strings.TrimSpace(name), "?")
		address = address[strings.LastIndex(address, "@")+1:]
		l.refuse(unrendered(fmt.Sprintf("%s takes in %s, and nothing is downloaded", l.file, address), cureByPipe))
	case placeholder.MatchString(name):
		l.refuse(unrendered(l.file+" has a placeholder in a path", cureByPipe))
	default:
		l.refuse(unreadable(l.within, l.file, l.pathOf(name), err))
	}
	return ""
}

func (l layer) pathOf(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(filepath.Dir(l.file), name)
}

// read returns nothing for a file that has been refused.
func (l layer) read(real string) []byte {
	if real == "" || l.spend(0) != nil {
		l.refuse(asFailure(cmp.Or(l.spend(0), fs.ErrNotExist)))
		return nil
	}
	data, err := readFile(l.within, real)
	if l.bytes += len(data); err == nil {
		err = manifest.CheckSize(data)
	}
	if err != nil {
		l.refuse(asFailure(err))
		return nil
	}
	return data
}

func (l layer) decode(file string, data []byte) []any {
	documents, err := manifest.Values(data)
	if err != nil {
		l.refuse(undecodable(file, data, err))
	}
	return documents
}

// encode writes JSON, which has no aliases, tags or repeated keys for two parsers to differ on.
func (l layer) encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		l.refuse(asFailure(fmt.Errorf("%s: %w", l.file, err)))
	}
	return data
}

// put adds a file beside the layer's kustomization, and returns its name.
func (l layer) put(origin string, data []byte) string {
	name := l.nameFor(origin)
	l.files[path.Join(l.folder, name)] = data
	return name
}

func (l layer) part(entry any) any {
	real := l.locate(entry)
	if real == "" {
		return nil
	}
	l.parts[real], l.listedIn[real] = true, l.file
	switch {
	case !isDir(real):
		return l.put(real, l.read(real))
	case firstIn(real, kustomizationFiles) == "":
		l.refuse(unreadable(l.within, l.file, filepath.Join(real, kustomizationFiles[0]), fs.ErrNotExist))
		return nil
	}
	return "../" + l.addKustomization(real)
}

func (l layer) plainFile(entry any) any {
	if entry == "" {
		return entry
	}
	real := l.locate(entry)
	l.patches[real] = true
	return l.put(real, l.read(real))
}

// inline returns an entry that is YAML and no path. It goes into a file, so that kustomize need not tell the two apart.
func (l layer) inline(entry any) ([]byte, bool) {
	text, _ := entry.(string)
	isYAML := strings.Contains(text, ": ") || strings.HasPrefix(text, "{")
	return []byte(text), isYAML && !exists(l.pathOf(text))
}

func (l layer) fileOrText(entry any) any {
	if text, isInline := l.inline(entry); isInline {
		return l.put(l.file, text)
	}
	return l.plainFile(entry)
}

func (l layer) replacement(entry any) any {
	return l.mapping(keys{"path": l.plainFile}, "source sourceValue targets")(entry)
}

func (l layer) generatorKeys() keys {
	return keys{"files": l.list(l.keyedFile), "envs": l.list(l.envFile), "env": l.envFile, "literals": l.list(l.literal)}
}

func (l layer) literal(entry any) any {
	text, _ := entry.(string)
	_, value, _ := strings.Cut(text, "=")
	l.generated = append(l.generated, text, value)
	return entry
}

// generatorInput reads a file of settings or secrets. A project may well leave that to its user.
func (l layer) generatorInput(entry any) (real string, data []byte) {
	if name, isText := entry.(string); isText && !remote.MatchString(name) {
		if _, err := l.within.Resolve(l.pathOf(name)); errors.Is(err, fs.ErrNotExist) {
			l.refuse(unrendered(fmt.Sprintf("a generator of %s needs %s, which is not in the checkout", l.file, name), "create it before kubevet runs"))
		}
	}
	real = l.locate(entry)
	data = l.read(real)
	l.generated = append(l.generated, string(data))
	return real, data
}

// keyedFile takes "path" or "key=path".
func (l layer) keyedFile(entry any) any {
	text, _ := entry.(string)
	key, name, hasKey := strings.Cut(text, "=")
	if !hasKey {
		key, name = path.Base(text), text
	}
	return key + "=" + l.put(l.generatorInput(name))
}

func (l layer) envFile(entry any) any {
	real, data := l.generatorInput(entry)
	for i, line := range bytes.Split(data, []byte("\n")) {
		if l.literal(string(line)); !utf8.Valid(line) { // kustomize would print the line's bytes
			failure := broken(real, fmt.Sprintf("line %d of %s is not UTF-8", i+1, real))
			failure.Line = i + 1
			l.refuse(failure)
		}
	}
	return l.put(real, data)
}
