package install

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kubevet/kubevet/internal/crd"
	"github.com/kubevet/kubevet/internal/kube/kinds"
	"github.com/kubevet/kubevet/internal/kube/shape"
)

// crdOf has a property for each of so many fields, which are described at the usual length.
func crdOf(kind string, fields int) string {
	var text strings.Builder
	fmt.Fprintf(&text, `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: %[2]ss.shop.example
spec:
  group: shop.example
  scope: Namespaced
  names:
    kind: %[1]s
    plural: %[2]ss
  versions:
  - name: v1
    served: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
`, kind, strings.ToLower(kind))
	for i := range fields {
		fmt.Fprintf(&text, "          f%d:\n            type: object\n            additionalProperties: true\n", i)
		fmt.Fprintf(&text, "            description: Field %d of a %s says how the shop is to be run.\n", i, kind)
	}
	return text.String()
}

const operatorYAML = `apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: shop.v1.0.0}
spec: {install: {spec: {deployments: [{name: a, spec: {template: {spec: {containers: [{name: a, image: shop}]}}}}]}}}
`

func TestDiscoverBundles(t *testing.T) {
	const name = "shop.clusterserviceversion.yaml"
	for want, contents := range map[string]files{
		"bundle/manifests/" + name: {"bundle/manifests/" + name: operatorYAML, "bundle/0.9.0/manifests/" + name: operatorYAML},
		"olm/0.10.0/" + name:       {"olm/0.9.0/" + name: operatorYAML, "olm/0.10.0/" + name: operatorYAML, "olm/0.10.0-rc.1/" + name: operatorYAML},
		"olm/a.v1.1.0.csv.yaml":    {"olm/a.v1.0.0.csv.yaml": operatorYAML, "olm/a.v1.1.0.csv.yaml": operatorYAML},
		".down/manifests/a.yaml":   {".down/manifests/a.yaml": operatorYAML, ".down/metadata/annotations.yaml": ""},
		"deploy/" + name:           {"deploy/" + name: operatorYAML, "deploy/crd.yaml": crdOf("Shop", 0)},
		"": {
			"config/manifests/bases/" + name: operatorYAML, "test/bundle/" + name: operatorYAML, "releases/" + name: operatorYAML,
			"bundle/" + name: strings.Replace(operatorYAML, ", image: shop", "", 1), "olm/" + name: operatorYAML + "{{ if }}",
		},
	} {
		if got := strings.Join(discovered(tempTree(t, contents)), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhereCRDsAreRead(t *testing.T) {
	shop, till := crdOf("Shop", 1), crdOf("Till", 1)
	for name, test := range map[string]struct {
		files
		want string // each install, with its shipped and its optional CRDs
	}{
		"folder":   {files{"c/Chart.yaml": chartYAML, "c/crds/a.yaml": asUTF16(shop), "c/crds/a.md": till}, "c [Shop c/crds/a.yaml] []"},
		"template": {files{"c/Chart.yaml": chartYAML, "c/templates/a.yaml": whole + "\n" + shop}, "c [Shop c/templates/a.yaml] []"},
		"printed": {
			files{"c/Chart.yaml": chartYAML, "c/files/a.yaml": shop, "c/templates/a.yaml": `{{ .Files.Get "files/a.yaml" }}`},
			"c [Shop c/files/a.yaml] []",
		},
		"off by default": {
			files{"c/Chart.yaml": chartYAML, "c/values.yaml": "crds: false", "c/templates/a.yaml": "{{ if .Values.crds }}\n" + shop + "{{ end }}"},
			"c [] [Shop c/templates/a.yaml]",
		},
		"taken in by the default": {
			files{
				"config/default/kustomization.yaml": "resources: [../crd, a.yaml]", "config/default/a.yaml": whole,
				"config/crd/kustomization.yaml": "resources: [bases/a.yaml]", "config/crd/bases/a.yaml": shop, "config/crd/bases/b.yaml": till,
			},
			"config/default [Shop config/crd/bases/a.yaml] []; config/crd/bases [Till config/crd/bases/b.yaml] []",
		},
		"taken in by the SDK alone": {
			files{"config/manifests/kustomization.yaml": "resources: [../crd]", "config/crd/kustomization.yaml": "resources: [a.yaml]", "config/crd/a.yaml": shop},
			"config/crd [Shop config/crd/a.yaml] []",
		},
		"bundle": {files{"bundle/a.csv.yaml": operatorYAML, "bundle/b.yaml": shop}, "bundle/a.csv.yaml [Shop bundle/b.yaml] []"},
		"plain":  {files{"all.yaml": shop + "---\n" + whole, "hack/crds/a.yaml": till, "test/a.yaml": till}, "all.yaml [Shop all.yaml] []"},
	} {
		dir := tempTree(t, test.files)
		var got []string
		for _, in := range foundAndRendered(t, dir) {
			var lists [2][]string
			for i, d := range in.crds.all() {
				at := map[bool]int{true: 1}[i >= len(in.crds.shipped)]
				lists[at] = append(lists[at], d.Kind, d.File)
			}
			got = append(got, strings.ReplaceAll(fmt.Sprintf("%s %v %v", in.Path, lists[0], lists[1]), dir+"/", ""))
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestObjectsKeepTheirLinesAfterACRD(t *testing.T) {
	before := crdOf("Shop", 3) + "---\n"
	dir := tempTree(t, files{"a.yaml": before + whole, "b.yaml": whole})
	got, alone := rendered(t, dir, Install{Path: "a.yaml"}), rendered(t, dir, Install{Path: "b.yaml"})
	if want := alone.objects[0].Line + strings.Count(before, "\n"); got.objects[0].Line != want {
		t.Errorf("got line %d, want %d", got.objects[0].Line, want)
	}
}

func TestShelvedSchemasComeBack(t *testing.T) {
	const end = "            description: Field 1 of a Shop says how the shop is to be run.\n"
	plain := crdOf("Shop", 2)
	for name, test := range map[string]struct {
		text      string
		isShelved bool
	}{
		"plain":          {plain, true},
		"CRLF":           {strings.ReplaceAll(plain, "\n", "\r\n"), true},
		"comment":        {strings.Replace(plain, "          f1:", "# the second\n\n          f1:", 1) + "    storage: true\n", true},
		"in a condition": {"{{- if true }}\n" + plain + "{{- end }}\n", true},
		"action":         {strings.Replace(plain, "f1:", `{{ "f1" }}:`, 1), false},
		"added to":       {crdOf("Shop", 1) + `{{ "f1: {type: object, additionalProperties: true}" | indent 10 }}`, false},
		"goes on":        {"{{- if true }}\n" + strings.Replace(plain, "          f1:", "{{- end }}\n          f1:", 1), false},
		"anchor":         {strings.Replace(plain, end, "            description: &text a\n", 1) + "    deprecationWarning: *text\n", false},
	} {
		in := rendered(t, tempTree(t, files{"Chart.yaml": chartYAML, "templates/a.yaml": test.text}), Install{})
		if in.Err != nil || len(in.crds.shipped) != 1 {
			t.Fatalf("%s: got %d CRDs, and %v", name, len(in.crds.shipped), in.Err)
		}
		want, err := crd.Decode([]byte(plain))
		if got := in.crds.shipped[0].Versions; err != nil || !reflect.DeepEqual(got, want[0].Versions) {
			t.Errorf("%s: got %+v, and %v", name, got, err)
		}
		if isShelved := len(in.release.schemas) > 0; isShelved != test.isShelved {
			t.Errorf("%s: it is shelved: %t", name, isShelved)
		}
	}
}

func TestCachedCRDsAreTheSame(t *testing.T) {
	r, text := NewRenderer(t.Context(), t.TempDir(), t.TempDir()), []byte(crdOf("Shop", 200))
	parsed, err := r.decodeCRDs(text)
	if err != nil || len(text) < minCached {
		t.Fatal(err, len(text))
	}
	if cached, err := r.decodeCRDs(text); err != nil || !reflect.DeepEqual(cached[0].Versions, parsed[0].Versions) {
		t.Errorf("the cache gives another schema, and %v", err)
	}
}

// BenchmarkCRDs reads and compares 5 and 50 MB of CRDs. Ten times the schemas must cost at most twelve times the time.
// The memory is the peak of this process so far.
func BenchmarkCRDs(b *testing.B) {
	b.Run("files", func(b *testing.B) { benchmarkCRDs(b, func(files) {}) })
	b.Run("kustomization", func(b *testing.B) {
		benchmarkCRDs(b, func(contents files) {
			contents["kustomization.yaml"] = "resources: [" + strings.Join(slices.Sorted(maps.Keys(contents)), ", ") + "]"
		})
	})
	b.Run("chart", func(b *testing.B) { benchmarkCRDs(b, func(contents files) { contents["Chart.yaml"] = chartYAML }) })
}

func benchmarkCRDs(b *testing.B, pack func(files)) {
	const fields, kindsPerStep = 900, 36
	run := func(count int) (took time.Duration, megabytes int) {
		contents, size := files{}, 0
		api := &shape.Package{Path: module, Types: map[string]shape.Type{}}
		for i := range count {
			kind, record := fmt.Sprint("Kind", i), shape.Type{Form: shape.Struct}
			contents["templates/"+kind+".yaml"] = crdOf(kind, fields)
			for f := range fields + 1 { // each CRD lacks the last
				record.Fields = append(record.Fields, shape.Field{Key: fmt.Sprint("f", f)})
			}
			api.Types[kind], size = record, size+len(contents["templates/"+kind+".yaml"])
			api.Objects = append(api.Objects, shape.Object{GoType: kind, Kind: kinds.Kind{Group: "shop.example", Version: "v1", Name: kind}})
		}
		pack(contents)
		api.Dir = tempTree(b, contents)
		code := codeOf(api.Dir)
		code.Shapes, code.Rules = []*shape.Package{api}, []string{CRDStale, CRDMissing}
		start, installs := time.Now(), Discover(api.Dir)
		NewRenderer(b.Context(), api.Dir, "").Render(installs)
		c := newChecker(code, installs)
		if c.checkCRDs(); len(c.made) != count {
			b.Fatalf("got %d findings, want %d", len(c.made), count)
		}
		return time.Since(start), size / 1e6
	}
	var ratios []float64
	for b.Loop() {
		small, _ := run(kindsPerStep)
		large, megabytes := run(10 * kindsPerStep)
		ratios = append(ratios, float64(large)/float64(small))
		b.ReportMetric(float64(megabytes), "MB-of-CRDs")
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
	b.ReportMetric(slices.Sorted(slices.Values(ratios))[len(ratios)/2], "times-for-10x")
}
