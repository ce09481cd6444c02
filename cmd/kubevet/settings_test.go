package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSettingsFile(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "a/a.go": warned, "b/old/b.go": warned})
	p.write(".kubevet.yaml", "\ufeff# ours\r\nexclude: [b/old]\r\nfail-on: never\r\nenable: [sharedowner]\r\n")
	p.kubevet("-format=json").exits(0).findsIn("a/a.go")
	p.in("b").kubevet().exits(0).says("1 excluded")
	p.kubevet("-format=json", "-fail-on=warning", "-exclude=a").exits(1).findsIn("b/old/b.go")
	p.kubevet("-format=sarif").prints(`"id": "sharedowner"`)
	p.kubevet("-format=sarif", "-disable=sharedowner").omits(`"id": "sharedowner"`)

	p.write(".kubevet.yaml", "disable: [directive]\nbaseline: accepted.json\n")
	p.kubevet("-enable=directive", "-write-baseline=accepted.json").says("recorded 2 findings")
	p.in("a").kubevet("-enable=directive").exits(0).says("1 in the baseline")
}

func TestSettingsFileSetsOptions(t *testing.T) {
	p := operator(t)
	p.write(".kubevet.yaml", "options:\n  leasenamespace: {defaults: false}\ninstalls: []\n")
	p.kubevet().omits("(leasenamespace)").omits("install")
	p.kubevet("-leasenamespace.defaults=true").prints("(leasenamespace)")
}

func TestWrongSettings(t *testing.T) {
	for text, cause := range map[string]string{
		"enable: []\nexlude: [a]\n":                    `line 2: unknown key "exlude"`,
		"installs:\n  - path: a\n    value: [b]\n":     `line 3: unknown key "value"`,
		"enable: all\n":                                "line 1: this must be a list",
		"enable: [a\n":                                 "line 1",
		"enable: [nosuchrule]\n":                       `unknown rule "nosuchrule"`,
		"options: {leasenamespace: {default: true}}\n": "leasenamespace.default",
		"installs: [{namespace: a}]\n":                 "install 1 has no path",
		"installs: [{path: a, namespace: --debug}]\n":  "no name of a namespace",
		"installs: [{path: a, values: [../b.yaml]}]\n": "outside the repository",
		"baseline: ../accepted.json\n":                 "outside the repository",
		"tags: [a]\n---\ntags: [b]\n":                  "more than one document",
		"#" + strings.Repeat("x", 300_000) + "\n":      "at most 256 KiB",
	} {
		newProject(t, files{"go.mod": goMod, "p.go": clean, ".kubevet.yaml": text}).kubevet().exits(2).says(".kubevet.yaml: ").says(cause)
	}
}

func TestSettingsThatWouldBeMissedOrLieOutside(t *testing.T) {
	p := newProject(t, files{"other.yaml": "fail-on: hunter2\n", "m/go.mod": goMod, "m/p.go": clean, "m/.kubevet.yml": ""}).in("m")
	p.kubevet().exits(2).says(".kubevet.yml would not be read; rename it to .kubevet.yaml")
	p.check(os.Symlink("../other.yaml", filepath.Join(p.dir, ".kubevet.yaml")))
	p.kubevet().exits(2).says("leads out of the repository").omits("hunter2")
}
