package install

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/manifest"
)

// chartFiles mark a chart. A release process fills in the second.
var chartFiles = []string{"Chart.yaml", "Chart.template.yaml"}

// maxNesting bounds subcharts within subcharts.
const maxNesting = 10

// A chart is a Helm chart in memory, with no links, no archives and nothing left to download.
type chart struct {
	name        string
	description map[string]any
	// files are its own, by their paths with slashes. Chart.yaml and the subcharts are not among them.
	files map[string]chartFile
	// dependencies has one entry for each time that a subchart is rendered.
	dependencies []dependency
	subcharts    []*chart
	// missing are the dependencies that are not in the checkout.
	missing []dependency
	// kubeVersions is the constraint that it puts on the cluster's version.
	kubeVersions string
	// isUnfinished says that a release process makes its Chart.yaml or its values.yaml.
	isUnfinished bool
}

type chartFile struct {
	data []byte
	// origin is the file of the checkout that holds it.
	origin string
}

type dependency struct {
	// key is its alias or else its name, under which its values lie.
	key, condition string
	chart          *chart // nil if it is missing
}

type chartReader struct {
	within boundary.Dir
	budget
}

func (r *chartReader) readChart(dir string, depth int) (*chart, error) {
	files := map[string]chartFile{}
	if err := r.readDir(dir, "", files, nil); err != nil {
		return nil, err
	}
	return r.assemble(files, depth)
}

// readDir follows links, as helm does. above has the real paths of the directories that lead to this one.
func (r *chartReader) readDir(dir, prefix string, files map[string]chartFile, above []string) error {
	real, err := r.within.Resolve(dir)
	if err = cmp.Or(err, r.spend(0)); err != nil {
		return err
	}
	if slices.Contains(above, real) {
		return fmt.Errorf("the link %s leads to a directory that holds it", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		file, name := filepath.Join(dir, entry.Name()), path.Join(prefix, entry.Name())
		switch {
		case boundary.IsGit(entry.Name()):
		case isDir(file):
			err = r.readDir(file, name, files, append(above, real))
		case isRegular(file):
			var data []byte
			data, err = readFile(r.within, file)
			files[name], err = chartFile{data, file}, cmp.Or(err, r.spend(len(data)))
		default:
			err = fmt.Errorf("%s is neither a file nor a link to one", file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unpack reads a packaged subchart, so that helm meets nothing in it that was not checked.
func (r *chartReader) unpack(archive chartFile) (map[string]chartFile, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive.data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", archive.origin, err)
	}
	files := map[string]chartFile{}
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", archive.origin, err)
		}
		data, err := manifest.Read(entries)
		if err = cmp.Or(err, r.spend(len(data))); err != nil {
			return nil, fmt.Errorf("%s: %w", archive.origin, err)
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		_, name, hasFolder := strings.Cut(strings.ReplaceAll(header.Name, `\`, "/"), "/")
		if !hasFolder || !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%s holds a file outside its chart", archive.origin)
		}
		files[path.Clean(name)] = chartFile{data, archive.origin}
	}
}

// assemble makes a chart of a directory's or an archive's files.
func (r *chartReader) assemble(files map[string]chartFile, depth int) (*chart, error) {
	if depth > maxNesting {
		return nil, fmt.Errorf("its dependencies form a circle, or are nested more than %d deep", maxNesting)
	}
	c := &chart{files: map[string]chartFile{}}
	nested := map[string]map[string]chartFile{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		inner, isNested := strings.CutPrefix(name, "charts/")
		folder, rest, hasFolder := strings.Cut(inner, "/")
		var err error
		switch {
		case !isNested:
			c.files[name] = files[name]
		case folder[0] == '.' || folder[0] == '_': // helm passes over these
		case hasFolder && nested[folder] == nil:
			nested[folder] = map[string]chartFile{rest: files[name]}
		case hasFolder:
			nested[folder][rest] = files[name]
		case path.Ext(folder) == ".tgz":
			nested[folder], err = r.unpack(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	home, err := c.describe()
	if err != nil {
		return nil, err
	}
	for _, folder := range slices.Sorted(maps.Keys(nested)) {
		subchart, err := r.assemble(nested[folder], depth+1)
		if err != nil {
			return nil, err
		}
		c.subcharts = append(c.subcharts, subchart)
	}
	return c, r.resolveDependencies(c, home, depth)
}

// describe takes the chart's description out of its files, and returns the file that had it.
func (c *chart) describe() (string, error) {
	i := slices.IndexFunc(chartFiles, func(name string) bool { return c.files[name].origin != "" })
	if i < 0 {
		return "", errors.New("a folder of charts/ has no Chart.yaml")
	}
	home := c.files[chartFiles[i]].origin
	var err error
	if c.description, err = c.files[chartFiles[i]].mapping(); err != nil {
		return "", err
	}
	requirements, err := c.files["requirements.yaml"].mapping()
	if list := requirements["dependencies"]; list != nil {
		c.description["dependencies"] = list
	}
	c.name, _ = c.description["name"].(string)
	c.kubeVersions, _ = c.description["kubeVersion"].(string)
	delete(c.description, "kubeVersion")
	if !semver.IsValid("v" + strings.TrimPrefix(fmt.Sprint(c.description["version"]), "v")) {
		c.description["version"] = "0.0.0" // a release process fills it in
	}
	// A schema may refer to others by URL, and only helm 3.16 and later can be told to leave it alone.
	unwanted := append([]string{"values.schema.json", "requirements.yaml", "requirements.lock", "Chart.lock"}, chartFiles...)
	maps.DeleteFunc(c.files, func(name string, _ chartFile) bool {
		inSubcharts := strings.HasPrefix(strings.ToLower(name), "charts/") // by another case, which some file systems ignore
		return inSubcharts || slices.ContainsFunc(unwanted, func(other string) bool { return strings.EqualFold(name, other) })
	})
	c.isUnfinished = i > 0
	for name := range c.files {
		c.isUnfinished = c.isUnfinished || strings.HasPrefix(name, "values") && c.files["values.yaml"].origin == ""
	}
	return home, err
}

// mapping decodes a file of settings. One that is absent or empty has none.
func (f chartFile) mapping() (map[string]any, error) {
	documents, err := manifest.Values(f.data)
	if err != nil {
		return map[string]any{}, undecodable(f.origin, f.data, err)
	}
	merged := map[string]any{}
	for _, document := range documents {
		fields, isMapping := document.(map[string]any)
		if !isMapping {
			return merged, broken(f.origin, filepath.Base(f.origin)+" is no mapping")
		}
		merge(merged, fields)
	}
	return merged, nil
}

// resolveDependencies does what "helm dependency build" would for those that need no download, and leaves out the others.
func (r *chartReader) resolveDependencies(c *chart, home string, depth int) error {
	listed, _ := c.description["dependencies"].([]any)
	present := []any{}
	for _, entry := range listed {
		fields, _ := entry.(map[string]any)
		text := func(key string) string { value, _ := fields[key].(string); return value }
		d := dependency{key: cmp.Or(text("alias"), text("name")), condition: text("condition")}
		local, isLocal := strings.CutPrefix(text("repository"), "file://")
		if isLocal && slices.Contains(chartFiles, filepath.Base(home)) && c.subchart(text("name"), nil) == nil {
			if err := r.addLocal(c, home, local, depth); err != nil {
				return err
			}
		}
		if d.chart = c.subchart(text("name"), fields["version"]); d.chart == nil || fields == nil {
			c.missing = append(c.missing, d)
			continue
		}
		fields["version"] = d.chart.description["version"]
		delete(fields, "repository")
		present, c.dependencies = append(present, fields), append(c.dependencies, d)
	}
	c.description["dependencies"] = present
	for _, subchart := range c.subcharts {
		if !slices.ContainsFunc(c.dependencies, func(d dependency) bool { return d.chart.name == subchart.name }) {
			c.dependencies = append(c.dependencies, dependency{key: subchart.name, chart: subchart})
		}
	}
	return nil
}

func (r *chartReader) addLocal(c *chart, home, local string, depth int) error {
	dir, err := r.within.Resolve(filepath.Dir(home))
	if err != nil {
		return err
	}
	if !filepath.IsAbs(local) {
		local = filepath.Join(dir, local)
	}
	if _, err := r.within.Resolve(local); errors.Is(err, fs.ErrNotExist) {
		return nil // it will be named as missing
	}
	subchart, err := r.readChart(local, depth+1)
	if err == nil {
		c.subcharts = append(c.subcharts, subchart)
	}
	return err
}

// subchart returns one of that name, and of that very version if there are several.
func (c *chart) subchart(name string, version any) (found *chart) {
	for _, subchart := range c.subcharts {
		if subchart.name == name && (found == nil || fmt.Sprint(subchart.description["version"]) == fmt.Sprint(version)) {
			found = subchart
		}
	}
	return found
}

// write adds the chart to a scratch copy.
func (c *chart) write(dir string, files map[string][]byte) (err error) {
	for name, file := range c.files {
		files[path.Join(dir, name)] = file.data
	}
	files[path.Join(dir, chartFiles[0])], err = json.Marshal(c.description)
	for i, subchart := range c.subcharts {
		err = cmp.Or(err, subchart.write(path.Join(dir, "charts", fmt.Sprint("subchart", i)), files))
	}
	return err
}

// origin returns the file of the checkout for helm's name of a template, such as "app/charts/db/templates/role.yaml".
func (c *chart) origin(source string) string {
	_, name, _ := strings.Cut(source, "/")
	for _, d := range c.dependencies {
		if inner, isNested := strings.CutPrefix(name, "charts/"); isNested && strings.HasPrefix(inner, d.key+"/") {
			return d.chart.origin(inner)
		}
	}
	return c.files[name].origin
}

// each visits the chart and all below it, with the start of the dotted keys of their values.
func (c *chart) each(prefix string, visit func(prefix string, c *chart)) {
	visit(prefix, c)
	for _, d := range c.dependencies {
		d.chart.each(prefix+d.key+".", visit)
	}
}

// count returns how many charts helm would render, and stops counting past a limit. Aliases multiply them at each level.
func (c *chart) count(limit int) int {
	n := 1
	for _, d := range c.dependencies {
		if n <= limit {
			n += d.chart.count(limit - n)
		}
	}
	return n
}
