package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/manifest"
)

// kubeMinor is the version of Kubernetes 1 that a chart is told the cluster runs, unless it asks for another.
const kubeMinor = 34

// maxCharts bounds the charts of one release, with each alias of a subchart counted.
const maxCharts = 1000

// A release is a chart with the values of one install.
type release struct {
	renderer *Renderer
	chart    *chart
	job      job
	// values are all that its templates see, and secrets the strings among those that the user gave.
	values  map[string]any
	secrets []string
	// missing names the dependencies that are turned on and were left out.
	missing []string
	// schemas have been taken out of the chart's files.
	schemas shelf
}

func (r *Renderer) renderChart(in *Install, within boundary.Dir) (err error) {
	if in.release, err = r.newRelease(in, within); err != nil {
		return err
	}
	if in.objects, err = in.release.render(nil, &in.crds); err != nil {
		return in.release.explain(err)
	}
	if in.crds.shipped == nil {
		in.crds.optional = in.release.optionalCRDs()
	}
	r.readCRDFolders(&in.crds, in.release.chart, in.release.values)
	in.release.schemas.restore(in.crds.all())
	return nil
}

var releaseName = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,40}[a-z0-9])?$`)

func (r *Renderer) newRelease(in *Install, within boundary.Dir) (*release, error) {
	c, err := (&chartReader{within: within}).readChart(in.Path, 0)
	if err != nil {
		return nil, err
	}
	if c.count(maxCharts) > maxCharts {
		return nil, fmt.Errorf("it has more than %d subcharts", maxCharts)
	}
	in.edited.applyToChart(c)
	name := c.name
	if !releaseName.MatchString(name) {
		name = "release"
	}
	rel := &release{renderer: r, chart: c, job: job{program: "helm", files: map[string][]byte{}, args: []string{
		"template", name, "./chart", "--skip-tests", "--kube-version=" + kubeVersionFor(c.kubeVersions), "--namespace=" + cmp.Or(in.Namespace, defaultNamespace),
	}}}
	rel.values, err = c.defaults()
	rel.schemas = r.shelveChart(c)
	if err = cmp.Or(err, c.write("chart", rel.job.files)); err != nil {
		return nil, err
	}
	if err := rel.addValues(in, within); err != nil {
		return nil, err
	}
	c.each("", func(prefix string, c *chart) {
		for _, d := range c.missing {
			if first, _, _ := strings.Cut(d.condition, ","); lookUp(rel.values, prefix+first) != false {
				rel.missing = append(rel.missing, prefix+d.key)
			}
		}
	})
	return rel, nil
}

func (rel *release) addValues(in *Install, within boundary.Dir) error {
	for i, path := range in.Values {
		data, err := readText(within, path)
		if err != nil {
			return err
		}
		values, err := chartFile{data, path}.mapping()
		if err != nil {
			return err
		}
		merge(rel.values, values)
		name := fmt.Sprintf("values-%d.yaml", i+1) // helm would split the user's name at commas
		rel.job.files[name], rel.job.args = data, append(rel.job.args, "--values="+name)
		rel.secrets = append(rel.secrets, stringsIn(values)...)
	}
	for _, key := range slices.Sorted(maps.Keys(in.Set)) {
		if err := rel.chart.checkKey(key, rel.values); err != nil {
			return err
		}
		merge(rel.values, nested(key, in.Set[key]))
		rel.secrets = append(rel.secrets, stringsIn(in.Set[key])...)
	}
	return rel.job.set(in.Set)
}

// plainKey matches a dotted key with no index and no escape.
var plainKey = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`)

// set adds values, by their dotted keys, that win over those before them. They go in a file where that means the same,
// since helm's option for them came in 3.10, and any user of the machine can read a command line.
func (j *job) set(values map[string]any) error {
	const option = "--set-json="
	j.args, j.files = slices.Clone(j.args), maps.Clone(j.files)
	needsOption := slices.ContainsFunc(j.args, func(arg string) bool { return strings.HasPrefix(arg, option) }) // it wins over any file
	for _, key := range slices.Sorted(maps.Keys(values)) {
		_, isMapping := values[key].(map[string]any)
		value := values[key]
		if needsOption = needsOption || isMapping || !plainKey.MatchString(key); !needsOption {
			value = nested(key, value)
		}
		text, err := json.Marshal(value)
		if err != nil {
			return fmt.Errorf("the value of %s: %w", key, err)
		}
		if name := fmt.Sprintf("set-%d.json", len(j.args)); needsOption {
			j.args = append(j.args, option+key+"="+string(text))
		} else {
			j.files[name], j.args = text, append(j.args, "--values="+name)
		}
	}
	return nil
}

var versionBound = regexp.MustCompile(`(<=?|>=?|[~^]|!=)?\s*v?1\.(\d{1,3})`)

// kubeVersionFor returns the version nearest to kubeMinor that a chart's constraint allows. The copy has no
// constraint, so this decides only what the templates are told.
func kubeVersionFor(constraint string) string {
	minor := kubeMinor
	for _, bound := range versionBound.FindAllStringSubmatch(constraint, -1) {
		switch limit, _ := strconv.Atoi(bound[2]); bound[1] {
		case "<":
			minor = min(minor, limit-1)
		case "<=":
			minor = min(minor, limit)
		case ">":
			minor = max(minor, limit+1)
		case ">=", "^":
			minor = max(minor, limit)
		case "", "~":
			minor = limit
		}
	}
	return fmt.Sprintf("1.%d.0", minor)
}

// render returns the release's objects, with further values by their dotted keys. It adds the CRDs to crds, unless that is nil.
func (rel *release) render(set map[string]any, crds *definitions) ([]*manifest.Object, error) {
	j := rel.job
	j.keepsCRDs = crds != nil
	if err := j.set(set); err != nil {
		return nil, err
	}
	output, err := rel.renderer.run(j)
	if err != nil {
		return nil, err
	}
	if crds != nil {
		output = rel.takeCRDs(crds, output)
	}
	objects, err := manifest.Decode(output)
	if err != nil {
		return nil, undecodable("the output of helm", nil, errors.New(err.Error()))
	}
	rel.placeInTemplates(objects, output)
	return objects, nil
}

// placeInTemplates reads the comment that helm puts before each object.
func (rel *release) placeInTemplates(waiting []*manifest.Object, output []byte) {
	line, file := 0, ""
	for text := range bytes.Lines(output) {
		line++
		if source, ok := bytes.CutPrefix(text, []byte("# Source: ")); ok {
			file = cmp.Or(rel.chart.origin(strings.TrimSpace(string(source))), file)
		}
		for ; len(waiting) > 0 && waiting[0].Line <= line; waiting = waiting[1:] {
			waiting[0].File, waiting[0].Line = file, 0
		}
	}
}

var (
	templatePlace = regexp.MustCompile(`([^\s("]+/templates/[^\s:)"]+)(?::(\d+))?`)
	// needsNewerHelm matches an option, a function or a kind of chart that came after the first releases of helm 3.
	needsNewerHelm = regexp.MustCompile(`^unknown flag|function "(toYamlPretty|fromToml|mustTo\w+|sha512sum|(must)?[dD]uration\w+)" not defined`)
	// ownFault matches bad syntax, a bad Chart.yaml, a named template that is not there, and a value that the chart reads and does not have.
	ownFault = regexp.MustCompile(`(?s)^(YAML )?parse error|^validation: |no template "|<\$?\.Values\.[^>]*>:\s+nil pointer`)
	// askedFor matches "required" and "fail", and the values that an umbrella chart hands down.
	askedFor = regexp.MustCompile(`^execution error|<\$?\.Values\.global\b`)
)

// explain tells a chart that is broken from one that needs values, a download or a newer helm.
func (rel *release) explain(err error) *Failure {
	rejected, ok := errors.AsType[*rejection](err)
	if !ok {
		return asFailure(err)
	}
	message, _, _ := strings.Cut(rejected.message, "\n\nUse --debug")
	failure := unrendered("helm: "+redact(message, rel.secrets), cureByValues)
	if place := templatePlace.FindStringSubmatch(message); place != nil {
		failure.File = rel.chart.origin(place[1])
		failure.Line, _ = strconv.Atoi(place[2]) // 0 stands for a line that is not known
	}
	switch {
	case needsNewerHelm.MatchString(message):
		failure.Cure = "this helm is too old, so install a newer one"
	case askedFor.MatchString(message):
	case rel.missing != nil && !strings.HasPrefix(message, "parse error"):
		failure.Cure = fmt.Sprintf("it lacks the dependency %s, so %s", strings.Join(rel.missing, ", "), cureByDownload)
	case ownFault.MatchString(message) && !rel.chart.isUnfinished && !rel.rendersWithBlanksFilled():
		failure.Broken, failure.Cure = true, cureByRepair
	}
	return failure
}

const cureByDownload = `run "helm dependency build" first`

// rendersWithBlanksFilled reports whether all that the chart lacks is strings that it leaves to its user, such as an image's tag.
func (rel *release) rendersWithBlanksFilled() bool {
	filled := map[string]any{}
	eachLeaf(rel.values, "", func(key string, value any) {
		if value == "" {
			filled[key] = "x"
		}
	})
	if len(filled) == 0 {
		return false
	}
	_, err := rel.render(filled, nil)
	return err == nil
}
