package install

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
)

// listen starts a server on loopback, and counts the connections to it in any protocol.
func listen(t *testing.T) (address string, connections *atomic.Int32) {
	connections = new(atomic.Int32)
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	t.Cleanup(server.Close)
	return server.Listener.Addr().String(), connections
}

func builtin(kind, fields string) string {
	return "{apiVersion: builtin, kind: " + kind + ", metadata: {name: a}, " + fields + "}"
}

// ways has each place where a kustomization names a file or a base. ENTRY stands for that, and <key> for a key.
var ways = []files{
	{"kustomization.yaml": `<resources>: ["ENTRY"]`},
	{"kustomization.yaml": `<bases>: ["ENTRY"]`},
	{"kustomization.yaml": `<components>: ["ENTRY"]`},
	{"kustomization.yaml": `<crds>: ["ENTRY"]`},
	{"kustomization.yaml": `<configurations>: ["ENTRY"]`},
	{"kustomization.yaml": `<openapi>: {<path>: "ENTRY"}`},
	{"kustomization.yaml": `<patches>: [{<path>: "ENTRY"}]`},
	{"kustomization.yaml": `<patchesJson6902>: [{<path>: "ENTRY", target: {name: a}}]`},
	{"kustomization.yaml": `<patchesStrategicMerge>: ["ENTRY"]`},
	{"kustomization.yaml": `<replacements>: [{<path>: "ENTRY"}]`},
	{"kustomization.yaml": `<configMapGenerator>: [{name: a, <files>: ["a=ENTRY"]}]`},
	{"kustomization.yaml": `<secretGenerator>: [{name: a, <envs>: ["ENTRY"]}]`},
	{"kustomization.yaml": `<secretGenerator>: [{name: a, <env>: "ENTRY"}]`},
	{"kustomization.yaml": `<generators>: ["ENTRY"]`},
	{"kustomization.yaml": `<transformers>: ["ENTRY"]`},
	{"kustomization.yaml": `<validators>: ["ENTRY"]`},
	{"kustomization.yaml": `<helmCharts>: [{name: a, repo: "ENTRY", valuesFile: "ENTRY"}]`},
	{"kustomization.yaml": "commonAnnotations: {a: &a \"ENTRY\"}\n<resources>: [*a]"},
	{"kustomization.yaml": "resources: []\n<<: {<bases>: [\"ENTRY\"]}"},
	{"kustomization.yaml": "resources: []\n<resources>: [\"ENTRY\"]"},
	{"kustomization.yaml": "resources: [b]", "b/Kustomization": `<resources>: ["ENTRY"]`},
	{"kustomization.yaml": "transformers: [b]", "b/kustomization.yaml": `<resources>: ["ENTRY"]`},
	{"kustomization.yaml": "transformers: ['kind: b']", "kind: b/kustomization.yaml": `<resources>: ["ENTRY"]`},
	{"kustomization.yaml": "transformers:\n- |\n  " + builtin("PatchTransformer", `<path>: "ENTRY"`)},
	{"kustomization.yaml": "transformers: [p]", "p": builtin("PatchTransformer", `<path>: "ENTRY"`)},
	{"kustomization.yaml": "transformers: [p]", "p": builtin("PatchStrategicMergeTransformer", `<paths>: ["ENTRY"]`)},
	{"kustomization.yaml": "transformers: [p]", "p": builtin("ReplacementTransformer", `<replacements>: [{<path>: "ENTRY"}]`)},
	{"kustomization.yaml": "transformers: [p]", "p": builtin("ValueAddTransformer", `<targetFilePath>: "ENTRY"`)},
	{"kustomization.yaml": "transformers: [p]", "p": "{apiVersion: v1, kind: List, items: [" + builtin("PatchTransformer", `<path>: "ENTRY"`) + "]}"},
	{"kustomization.yaml": "generators: [p]", "p": builtin("ConfigMapGenerator", `<files>: ["a=ENTRY"]`)},
	{"kustomization.yaml": "generators: [p]", "p": builtin("HelmChartInflationGenerator", `name: a, repo: "ENTRY"`)},
}

// spelt fills in a way. With a source of chance, it writes each key in a form that kustomize may take for it.
func spelt(way files, entry string, chance *rand.Rand) files {
	quoted, _ := json.Marshal(entry)
	filled := files{}
	for name, text := range way {
		var out strings.Builder
		for rest := strings.ReplaceAll(text, "<<", "\x00"); rest != ""; {
			before, after, _ := strings.Cut(rest, "<")
			key, after, _ := strings.Cut(after, ">")
			out.WriteString(before + oddKey(key, chance))
			rest = after
		}
		filled[name] = strings.NewReplacer("\x00", "<<", "ENTRY", strings.Trim(string(quoted), `"`)).Replace(out.String())
	}
	return filled
}

func oddKey(key string, chance *rand.Rand) string {
	if chance == nil || key == "" {
		return key
	}
	i := chance.IntN(len(key))
	return pick(chance, key, strings.ToUpper(key), key[:i]+strings.ToUpper(key[i:i+1])+key[i+1:], strings.ReplaceAll(key, "s", "\u017f"),
		fmt.Sprintf(`"%s\x%02x%s"`, key[:i], key[i], key[i+1:]), "!!str "+key, "&k "+key)
}

func pick(chance *rand.Rand, choices ...string) string { return choices[chance.IntN(len(choices))] }

// The test below would pass for ever if kustomize did not download, or the listener did not count.
func TestKustomizeItselfDownloads(t *testing.T) {
	address, connections := listen(t)
	output, _ := exec.CommandContext(t.Context(), "kustomize", "build", tempTree(t, spelt(ways[6], "http://"+address+"/a.yaml", nil))).CombinedOutput()
	if connections.Load() == 0 {
		t.Errorf("no connection: %s", output)
	}
}

func TestKustomizationsDownloadNothing(t *testing.T) {
	address, connections := listen(t)
	try := func(contents files) (cause string) {
		t.Helper()
		err := rendered(t, tempTree(t, contents), Install{Named: true, Trusted: true}).Err
		if connections.Swap(0) > 0 || err == nil || strings.Contains(err.Cause, "PATH") {
			t.Fatalf("%q: got a connection, or no refusal: %v", contents, err)
		}
		return err.Cause
	}
	for _, way := range ways {
		for _, entry := range []string{"http://user:hunter2@" + address + "/a.yaml", "http://" + address + "/a.git//b?token=hunter2", "http://" + address + "/a#\nb"} {
			if cause := try(spelt(way, entry, nil)); strings.Contains(cause, "hunter2") {
				t.Errorf("%q: %s", way, cause)
			}
		}
	}
	for seed := range uint64(300) {
		chance := rand.New(rand.NewPCG(seed, 0))
		entry := pick(chance, "", "", " ", "git::", "./") + pick(chance, "http://", "HTTP://", "https://", "hTTp://a@", "http:/", "//") + address +
			pick(chance, "/a.yaml", "/a/b.git//c?ref=d", "/a#\nkind: b", "/a#b: c", "/%61", "/a/../b")
		contents := spelt(ways[chance.IntN(len(ways))], entry, chance)
		if chance.IntN(8) == 0 { // it is also a path, so kustomize does run
			contents[entry] = binding
		}
		try(contents)
	}
}

func TestNoFunctionRuns(t *testing.T) {
	const function = "annotations: {config.kubernetes.io/function: 'exec: {path: ./run}'}"
	dir := tempTree(t, kustomizationWith("{resources: [a.yaml], generators: [p]}", files{"it/p": "{apiVersion: a/v1, kind: A, metadata: {name: a, " + function + "}}"}))
	if err := rendered(t, dir, Install{Path: "it"}).Err; err == nil || !strings.Contains(err.Cause, "does not run") {
		t.Errorf("got %v", err)
	}
}

func TestChartsDownloadNothing(t *testing.T) {
	address, connections := listen(t)
	schema := `{"$ref": "http://` + address + `/a.json"}`
	subchart := strings.Replace(chartYAML, "name: a", "name: b", 1)
	dependency := func(scheme string) string {
		return "dependencies: [{name: b, version: 1.0.0, repository: '" + scheme + address + "'}]"
	}
	t.Setenv("KUBECONFIG", tempTree(t, files{"config": "{current-context: a, contexts: [{name: a, context: {cluster: a}}], " +
		"clusters: [{name: a, cluster: {server: 'http://" + address + "'}}]}"})+"/config")
	for name, more := range map[string]files{
		"schema":            {"it/values.schema.json": schema},
		"subchart's schema": {"it/charts/b/Chart.yaml": subchart, "it/charts/b/values.schema.json": schema},
		"archive's schema":  {"it/charts/b.tgz": archive(t, files{"b/Chart.yaml": subchart, "b/./values.schema.json": schema})},
		"repository":        {"it/Chart.yaml": chartYAML + dependency("http://")},
		"registry":          {"it/Chart.yaml": chartYAML + dependency("oci://")},
		"requirements":      {"it/requirements.yaml": dependency("http://")},
		"lookup":            {"it/templates/b.yaml": `# {{ lookup "v1" "Secret" "" "" }}`},
	} {
		if err := rendered(t, tempTree(t, chartWith("", more)), Install{Path: "it"}).Err; err != nil || connections.Swap(0) > 0 {
			t.Errorf("%s: got a connection, or %v", name, err)
		}
	}
}
