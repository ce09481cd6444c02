package install

import (
	"cmp"
	"errors"
	"os/exec"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/crd"
	"github.com/kubevet/kubevet/internal/manifest"
)

func (r *Renderer) renderKustomization(in *Install, within boundary.Dir) error {
	t := readTree(in.Path, within)
	if t.failure != nil {
		return t.failure
	}
	in.edited.applyToTree(t)
	var schemas shelf
	if t.patchesSchemas() {
		in.crds.unpatched = r.writtenIn(t)
	} else {
		schemas = r.shelveTree(t)
	}
	// A kustomization of our own takes in the user's, to have each object's file told.
	t.files["top/"+kustomizationFiles[0]] = []byte("resources: [../" + t.top + "]\nbuildMetadata: [originAnnotations]\n")
	j := job{program: "kustomize", args: []string{"build", "./top"}, files: t.files, keepsCRDs: true}
	if !isInstalled(j.program) && isInstalled("kubectl") {
		j.program, j.args[0] = "kubectl", "kustomize"
	}
	output, err := r.run(j)
	if err != nil {
		return t.explain(err)
	}
	fileOf := func(annotations map[string]string) string {
		var origin struct{ Path string }
		_ = yaml.Unmarshal([]byte(annotations[crd.OriginAnnotation]), &origin) // without one, the kustomization stands in
		return cmp.Or(t.origins[path.Base(origin.Path)], firstIn(in.Path, kustomizationFiles))
	}
	in.crds.listedIn = t.listedIn
	output = r.takeCRDs(&in.crds, output, func(_ []byte, d *crd.Definition) string {
		return fileOf(cmp.Or(d, new(crd.Definition)).Annotations)
	})
	schemas.restore(in.crds.shipped)
	if in.objects, err = manifest.Decode(output); err != nil {
		return undecodable("the output of kustomize", nil, errors.New(err.Error()))
	}
	for _, o := range in.objects {
		o.File, o.Line = fileOf(o.Metadata.Annotations), 0
	}
	return nil
}

func isInstalled(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

var (
	// pathInCopy matches a path that ends in a given name, and gives that.
	pathInCopy = regexp.MustCompile(`(?:[^\s'"\[(]*[/\\])?(` + givenName.String() + `)`)
	// patchText matches a patch, or a plugin's settings, that a message quotes whole.
	patchText = regexp.MustCompile(`\[patch: "(?:[^"\\]|\\.)*"\]|` + "(?s)`.*`")
	// brokenBuild matches the faults that no version of kustomize lets pass.
	brokenBuild = regexp.MustCompile(`MalformedYAMLError|yaml: line \d+|may not add resource with an already registered id|cycle detected|` +
		`no matches for Id|no resource matches strategic merge patch|missing metadata\.name`)
)

// explain puts kustomize's message in terms of the checkout.
func (t *tree) explain(err error) *Failure {
	rejected, ok := errors.AsType[*rejection](err)
	if !ok {
		return asFailure(err)
	}
	message := rejected.message
	// It starts with the chain of bases that leads to the fault.
	const link = "recursed accumulation of path "
	if i := strings.LastIndex(message, link); i >= 0 {
		message = "in " + message[i+len(link):]
	}
	secrets, hasPlaceholders := t.generated, false
	for _, data := range t.files {
		secrets = append(secrets, secretsIn(data)...)
	}
	file := ""
	message = pathInCopy.ReplaceAllStringFunc(redact(patchText.ReplaceAllString(message, hidden), secrets), func(match string) string {
		origin := t.origins[pathInCopy.FindStringSubmatch(match)[1]]
		if isRegular(origin) {
			data, _ := readFile(t.within, origin) // it has just been read
			file, hasPlaceholders = origin, hasPlaceholders || placeholder.Match(data)
		}
		return cmp.Or(origin, match)
	})
	if brokenBuild.MatchString(rejected.message) && !hasPlaceholders {
		return broken(file, "kustomize: "+message)
	}
	return unrendered("kustomize: "+message, "correct that, or "+cureByPipe)
}
