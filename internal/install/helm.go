package install

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/semver"

	"github.com/kubevet/kubevet/internal/manifest"
)

// chartFiles mark a chart. A release process fills in the second.
var chartFiles = []string{"Chart.yaml", "Chart.template.yaml"}

// kubeVersion is what charts are told that the cluster runs.
const kubeVersion = "1.34.0"

func (in *Install) renderChart(ctx context.Context, within boundary) error {
	if err := within.checkLinks(in.Path); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "kubevet-helm")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	chart, name, err := standAlone(in.Path, filepath.Join(scratch, "chart"))
	if err != nil {
		return err
	}
	// A schema may refer to others by URL.
	args := []string{"template", "--skip-schema-validation", "--skip-tests", "--kube-version=" + kubeVersion, "--namespace=" + cmp.Or(in.Namespace, defaultNamespace)}
	for i, file := range in.Values {
		// helm would split the name at commas.
		data, err := readFile(file)
		plain := filepath.Join(scratch, fmt.Sprintf("values-%d.yaml", i+1))
		if err = cmp.Or(err, os.WriteFile(plain, data, 0o600)); err != nil {
			return err
		}
		args = append(args, "--values="+filepath.Base(plain))
	}
	for _, key := range slices.Sorted(maps.Keys(in.Set)) {
		value, err := json.Marshal(in.Set[key])
		if err != nil {
			return fmt.Errorf("the value of %s: %w", key, err)
		}
		args = append(args, "--set-json="+key+"="+string(value))
	}
	env := []string{"HELM_NO_PLUGINS=1", "KUBECONFIG=" + filepath.Join(scratch, "none")}
	for _, variable := range []string{"HELM_PLUGINS", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME"} {
		env = append(env, variable+"="+filepath.Join(scratch, "home"))
	}
	output, err := runRenderer(ctx, scratch, env, "helm", append(args, "--", name, chart)...)
	if err != nil {
		return err
	}
	if in.objects, err = manifest.Decode(output); err != nil {
		return fmt.Errorf("in the output of helm: %w", err)
	}
	in.placeInTemplates(output)
	return nil
}

// placeInTemplates reads the comment that helm puts before each object.
func (in *Install) placeInTemplates(output []byte) {
	line, file, waiting := 0, in.Path, in.objects
	for text := range bytes.Lines(output) {
		line++
		if source, ok := bytes.CutPrefix(text, []byte("# Source: ")); ok {
			if _, name, _ := strings.Cut(strings.TrimSpace(string(source)), "/"); filepath.IsLocal(name) {
				file = filepath.Join(in.Path, name)
			}
		}
		for ; len(waiting) > 0 && waiting[0].Line <= line; waiting = waiting[1:] {
			waiting[0].File, waiting[0].Line = file, 0
		}
	}
}

var releaseName = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,40}[a-z0-9])?$`)

// standAlone returns a chart that helm renders with no download, and a name for its release. If it
// must differ from the user's, it is made at spare, from links.
func standAlone(dir, spare string) (chart, release string, err error) {
	file := firstIn(dir, chartFiles)
	data, err := readFile(file)
	var description map[string]any
	if err = cmp.Or(err, yaml.Unmarshal(data, &description)); err != nil {
		return "", "", fmt.Errorf("%s: %w", filepath.Base(file), err)
	}
	if release, _ = description["name"].(string); !releaseName.MatchString(release) {
		release = "release"
	}
	entries, err := os.ReadDir(dir)
	vendored, _ := os.ReadDir(filepath.Join(dir, "charts"))
	wanted, _ := description["dependencies"].([]any)
	present := slices.DeleteFunc(slices.Clone(wanted), func(dependency any) bool {
		fields, _ := dependency.(map[string]any)
		name := fmt.Sprint(fields["name"])
		return !slices.ContainsFunc(vendored, func(e fs.DirEntry) bool { return e.Name() == name || strings.HasPrefix(e.Name(), name+"-") })
	})
	// A release process may fill in the version.
	hasVersion := semver.IsValid("v" + strings.TrimPrefix(fmt.Sprint(description["version"]), "v"))
	if err != nil || description == nil || hasVersion && len(present) == len(wanted) && filepath.Base(file) == chartFiles[0] {
		return dir, release, err
	}
	if description["dependencies"] = present; !hasVersion {
		description["version"] = "0.0.0"
	}
	data, err = yaml.Marshal(description)
	err = cmp.Or(err, os.Mkdir(spare, 0o700), os.WriteFile(filepath.Join(spare, chartFiles[0]), data, 0o600))
	for _, entry := range entries {
		if !slices.Contains(chartFiles, entry.Name()) {
			err = cmp.Or(err, os.Symlink(filepath.Join(dir, entry.Name()), filepath.Join(spare, entry.Name())))
		}
	}
	return spare, release, err
}
