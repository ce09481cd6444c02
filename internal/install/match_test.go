package install

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	const other = "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: b}, spec: {template: {spec: {containers: [{name: b, image: r.example/shop}]}}}}\n"
	two := []string{"cmd/east", "cmd/west"}
	for name, test := range map[string]struct {
		binaries  []string
		container string
		// at is the install's file, workload the name of the workload, and list the key of the container in its pod.
		at, workload, list string
		beside             string
		files
		settings map[string]string
		// want is a binary's directory, or an outcome.
		want string
	}{
		"project's image":        {binaries: []string{"cmd"}, container: "image: r.example/shop", want: "cmd"},
		"scaffold's image":       {binaries: []string{"cmd"}, container: "image: 'controller:latest', command: [/manager]", want: "cmd"},
		"owner's image":          {binaries: []string{"cmd"}, container: "image: r.example/acme/till", want: "cmd"},
		"by command":             {binaries: two, container: "image: r.example/shop, command: [/bin/west]", want: "cmd/west"},
		"by command with dashes": {binaries: []string{"cmd/east", "cmd/farwest"}, container: "image: r.example/shop, command: [/far-west]", want: "cmd/farwest"},
		"by no known command":    {binaries: []string{"cmd", "cmd/loop"}, container: "image: r.example/shop, command: [/ip-sweeper]", want: "unchecked"},
		"by a script":            {binaries: two, container: "image: r.example/shop, command: [sh, -c, exec /west]", want: "cmd/west"},
		"by image":               {binaries: two, container: "image: r.example/shop-east", want: "cmd/east"},
		"by ko":                  {binaries: two, container: "image: 'ko://" + module + "/cmd/west'", want: "cmd/west"},
		"another part's image":   {binaries: []string{"cmd/east"}, container: "image: r.example/shop-west, args: [--level=1]", beside: strings.Replace(other, "/shop", "/shop-east", 1), want: "unchecked"},
		"either":                 {binaries: two, container: "image: r.example/shop", want: "unchecked"},
		"by settings":            {binaries: two, container: "image: r.example/shop-east", settings: files{"a": "cmd/west"}, want: "cmd/west"},
		"settings by workload":   {binaries: two, container: "image: x", settings: files{"a": "cmd/west", "w/a": "cmd/east"}, want: "cmd/east"},
		"settings say none":      {binaries: two, container: "image: r.example/shop-east", settings: files{"a": NoBinary}, want: "foreign"},
		"sidecar":                {binaries: []string{"cmd"}, container: "image: r.example/shop/kube-rbac-proxy", want: "foreign"},
		"tool in our image":      {binaries: []string{"cmd"}, container: "image: r.example/shop, command: [sh, -c, cp a b]", want: "foreign"},
		"foreign beside ours":    {binaries: []string{"cmd"}, container: "image: r.example/db/store", beside: other, want: "foreign"},
		"foreign and alone":      {binaries: []string{"cmd/manager"}, container: "image: r.example/db/store, command: [/manager]", want: "unchecked"},
		"foreign under our name": {binaries: []string{"cmd"}, container: "image: r.example/db/echo", workload: "shop", want: "unchecked"},
		"tool's namesake":        {binaries: []string{"cmd", "hack/store"}, container: "image: r.example/db/store", beside: other, want: "foreign"},
		"plugin's suffix":        {binaries: []string{"cmd/manager", "cmd/kubectl-shop"}, container: "image: r.example/shop", want: "cmd/manager"},
		"init container":         {binaries: two, container: "image: r.example/shop, command: [/east]", list: "initContainers", want: "cmd/east"},
		"init with another file": {binaries: two, container: "image: r.example/east, command: [/copier]", list: "initContainers", want: "unchecked"},
		"by Dockerfile": {
			binaries: two, container: "image: r.example/shop", want: "cmd/west",
			files: files{"Dockerfile": "RUN go build -o /out/w ./cmd/west\nCOPY --from=build /out/w /serve\nENTRYPOINT [\"/serve\"]\n"},
		},
		"by an entry point in several lines": {
			binaries: two, container: "image: r.example/shop", want: "cmd/west",
			files: files{"Dockerfile": "RUN go build -o /serve ./cmd/west\nENTRYPOINT [ \\\n\n  \"/serve\" ]\n"},
		},
		"by a build in capitals": {
			binaries: two, container: "image: r.example/shop, command: [till]", want: "cmd/west",
			files: files{"Makefile": "all:\n\t$(GO) BUILD -o bin/till ./cmd/west\n"},
		},
		"by an image in the next line": {
			binaries: []string{"cmd"}, container: "image: r.example/db/till", want: "cmd",
			files: files{"Makefile": "IMG ?= \\\n  r.example/db/till\n"},
		},
		"by no image of an empty variable": {
			binaries: []string{"cmd"}, container: "image: r.example/db/till", want: "unchecked",
			files: files{"Makefile": "IMG ?=\ntill:\n"},
		},
		"stand-in with another file": {
			binaries: []string{"cmd"}, container: "image: TILL_IMAGE, command: [till, serve]", want: "unchecked",
			files: files{"Dockerfile": "RUN go build -o /manager ./cmd\nENTRYPOINT [\"/manager\"]\n"},
		},
		"another project's controller": {
			binaries: []string{"cmd"}, container: "image: r.example/gate/controller", beside: other, want: "foreign",
			files: files{"Makefile": "IMG ?= controller:latest\n"},
		},
		"by goreleaser": {
			binaries: two, container: "image: r.example/shop, command: [till]", want: "cmd/east",
			files: files{".goreleaser.yaml": "builds: [{main: ./cmd/east, binary: 'till-{{ .Os }}'}]"},
		},
		"by Makefile": {
			binaries: two, container: "image: r.example/shop, command: [till]", want: "cmd/west",
			files: files{"Makefile": "all:\n\t$(GO) build -o bin/till-linux-$(ARCH) cmd/west/main.go\n"},
		},
		"by place": {
			binaries: []string{"core", "addon"}, container: "image: r.example/shop/x-controller, command: [/manager]", at: "addon/config/all.yaml", want: "addon",
			files: files{"Makefile": "all:\n\tgo build -o manager ./core\n"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			pod := "{" + cmp.Or(test.list, "containers") + ": [{name: a, " + test.container + "}]}"
			text := "{apiVersion: apps/v1, kind: Deployment, metadata: {name: " + cmp.Or(test.workload, "w") + "}, spec: {template: {spec: " + pod + "}}}\n"
			at, contents := cmp.Or(test.at, "all.yaml"), files{}
			for name, text := range test.files {
				contents[name] = text
			}
			contents[at] = text + test.beside
			dir := tempTree(t, contents)
			in := rendered(t, dir, Install{Path: at, Containers: map[string]string{}})
			for container, binary := range test.settings {
				if in.Containers[container] = binary; binary != NoBinary {
					in.Containers[container] = filepath.Join(dir, binary)
				}
			}
			statuses, err := Check(codeOf(dir, test.binaries...), []*Install{in})
			if err != nil || statuses[0].Mistakes != nil {
				t.Fatal(err, statuses)
			}
			s := statuses[0].Containers[0]
			if got := cmp.Or(strings.TrimPrefix(s.Binary, module+"/"), string(s.Outcome)); got != test.want {
				t.Errorf("got %+v, want %s", s, test.want)
			}
		})
	}
}

func TestACommandThatUsesNoLibraryOfKubernetes(t *testing.T) {
	dir := tempTree(t, files{"all.yaml": strings.Replace(whole, "image: a", "image: shop, command: [/web]", 1)})
	code := codeOf(dir, "cmd/manager", "cmd/web")
	code.Binaries = code.Binaries[:1]
	if statuses, err := Check(code, foundAndRendered(t, dir)); err != nil || statuses[0].Count(Foreign) != 1 {
		t.Errorf("got %+v, %v", statuses, err)
	}
}
