package install

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kubevet/kubevet/internal/manifest"
)

var kustomizationFiles = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

func (in *Install) renderKustomization(ctx context.Context, within boundary) error {
	if err := readTree(in.Path, within).refusal; err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "kubevet-kustomize")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	// A kustomization of our own takes in the user's, to have each object's file told.
	if scratch, err = filepath.EvalSymlinks(scratch); err != nil {
		return err
	}
	base, err := filepath.Rel(scratch, in.Path)
	if err != nil {
		return err
	}
	wrapper, err := yaml.Marshal(map[string][]string{"resources": {filepath.ToSlash(base)}, "buildMetadata": {"originAnnotations"}})
	if err = cmp.Or(err, os.WriteFile(filepath.Join(scratch, kustomizationFiles[0]), wrapper, 0o600)); err != nil {
		return err
	}
	env := []string{"GIT_ALLOW_PROTOCOL=", "KUBECONFIG=" + filepath.Join(scratch, "none")} // no clone, whatever a name is taken for
	output, err := runRenderer(ctx, scratch, env, "kustomize", "build", ".")
	if errors.As(err, new(MissingError)) {
		if output, err = runRenderer(ctx, scratch, env, "kubectl", "kustomize", "."); errors.As(err, new(MissingError)) {
			err = MissingError{"kustomize"}
		}
	}
	if err != nil {
		return innermost(err)
	}
	if in.objects, err = manifest.Decode(output); err != nil {
		return fmt.Errorf("in the output of kustomize: %w", err)
	}
	for _, o := range in.objects {
		var origin struct{ Path string }
		o.File, o.Line = firstIn(in.Path, kustomizationFiles), 0
		if yaml.Unmarshal([]byte(o.Metadata.Annotations["config.kubernetes.io/origin"]), &origin) == nil && origin.Path != "" {
			o.File = filepath.Join(scratch, origin.Path)
		}
	}
	return nil
}

// innermost drops the chain of bases with which kustomize starts a message.
func innermost(err error) error {
	const link = "recursed accumulation of path "
	if i := strings.LastIndex(err.Error(), link); i >= 0 {
		return errors.New("kustomize: in " + err.Error()[i+len(link):])
	}
	return err
}

// A tree is all that a kustomization takes in.
type tree struct {
	within boundary
	// parts are the files and directories of its resources and components.
	parts       map[string]bool
	isComponent bool
	// refusal says why it must not be built: kustomize has no switch against downloads.
	refusal error
}

func readTree(dir string, within boundary) *tree {
	t := &tree{within: within, parts: map[string]bool{}}
	t.isComponent = t.addKustomization(dir) == "Component"
	return t
}

func (t *tree) refuse(err error) { t.refusal = cmp.Or(t.refusal, err) }

func (t *tree) addKustomization(dir string) (kind any) {
	file := firstIn(dir, kustomizationFiles)
	if file == "" {
		return nil // kustomize says so itself
	}
	dir, err := filepath.EvalSymlinks(dir)
	data, readErr := t.within.read(file)
	t.refuse(cmp.Or(err, readErr))
	for _, fields := range t.settingsIn(data, file) {
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			entries, _ := fields[key].([]any)
			for _, entry := range entries {
				switch name, _ := entry.(string); strings.ToLower(key) { // kustomize ignores a key's case
				case "resources", "bases", "components":
					t.addPart(dir, name)
				case "generators", "transformers", "validators":
					t.addPlugins(dir, name)
				}
			}
		}
		kind = fields["kind"]
	}
	return kind
}

func (t *tree) addPart(dir, name string) {
	path := filepath.Join(dir, name)
	if filepath.IsAbs(name) {
		path = name
	}
	if real, err := filepath.EvalSymlinks(path); err != nil {
		t.refuse(fmt.Errorf("it takes in %s, which is not in the checkout", name))
	} else if err := t.within.check(path); err != nil {
		t.refuse(err)
	} else if !t.parts[real] {
		t.parts[real] = true
		t.addKustomization(real)
	}
}

// addPlugins reads the settings of built-in plugins, which name files too.
func (t *tree) addPlugins(dir, entry string) {
	data, err := t.within.read(filepath.Join(dir, entry))
	switch {
	case err == nil && !filepath.IsAbs(entry):
		t.settingsIn(data, entry)
	case strings.Contains(entry, "kind"):
		t.settingsIn([]byte(entry), "an inline plugin")
	default:
		t.refuse(fmt.Errorf("the settings of the plugin %s are no file in the checkout", entry))
	}
}

// settingsIn decodes documents of settings, and refuses any URL in them.
func (t *tree) settingsIn(data []byte, name string) (documents []map[string]any) {
	for stream := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var fields map[string]any
		if err := stream.Decode(&fields); err != nil {
			if !errors.Is(err, io.EOF) {
				t.refuse(fmt.Errorf("%s: %w", filepath.Base(name), err))
			}
			return documents
		}
		t.refuseURLs(fields)
		documents = append(documents, fields)
	}
}

var (
	// dataKeys hold text that kustomize copies, and never opens.
	dataKeys = []string{"literals", "patch", "commonAnnotations", "annotations", "metadata", "helmCharts"}
	url      = regexp.MustCompile(`(?i)^([^=\n]*=)?(https?|ssh|git|file):[^\n]*$`)
)

func (t *tree) refuseURLs(value any) {
	switch value := value.(type) {
	case string:
		if url.MatchString(value) {
			t.refuse(fmt.Errorf("it takes in %s, and nothing is downloaded", value))
		}
	case []any:
		for _, item := range value {
			t.refuseURLs(item)
		}
	case map[any]any:
		t.refuseURLs(slices.Collect(maps.Values(value)))
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if !slices.Contains(dataKeys, key) {
				t.refuseURLs(value[key])
			}
		}
	}
}
