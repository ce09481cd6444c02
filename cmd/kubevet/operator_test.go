package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// operator returns a copy of the example operator, which has one bug each of three rules.
func operator(t *testing.T) project {
	p := newProject(t, nil)
	p.check(os.CopyFS(p.dir, os.DirFS("../../examples/operator")))
	return p
}

// reports checks the rules of the findings, in alphabetical order. The format must be JSON.
func (r result) reports(want ...string) result {
	r.t.Helper()
	var got []string
	for _, f := range r.json().Findings {
		got = append(got, f.Rule)
	}
	slices.Sort(got)
	return r.expect(slices.Equal(got, want), "findings of %v", want)
}

func TestOperator(t *testing.T) {
	p := operator(t)
	all := p.kubevet("-format=json").exits(1).reports("clientmismatch", "leasenamespace", "triggerchan")
	for _, f := range all.json().Findings {
		all.expect(len(f.Trace) > 0 && f.Fingerprint != "", "a trace and a fingerprint for %s", f.Rule)
	}
	p.kubevet().exits(1).prints(" 1. ").prints("fix: ").says("2 errors and 1 warning in 3 packages; 1 with a fix")
	p.kubevet("-format=sarif").exits(1).prints(`"codeFlows"`).prints(`"fixes"`)
	p.kubevet("-fail-on=error").exits(1)
	p.kubevet("-format=json", "-only=leasenamespace", "-fail-on=error").exits(0).reports("leasenamespace")
	p.kubevet("-format=json", "-disable=triggerchan", "-leasenamespace.defaults=false").reports("clientmismatch")
	p.kubevet("-leasenamespace.defaults=perhaps").exits(2).says("-leasenamespace.defaults")
}

func TestFixAndDiff(t *testing.T) {
	const (
		file  = "controller/setup.go"
		entry = "\t\t\tconfigMaps.trigger,\r\n"
		added = "\t\t\tsecrets.trigger,\r\n"
	)
	p := operator(t)
	before := strings.ReplaceAll(p.read(file), "\n", "\r\n")
	p.write(file, before)
	unchanged := func(r result) {
		t.Helper()
		r.expect(p.read(file) == before, "the file as it was")
	}

	unchanged(p.kubevet("-diff").exits(1).prints("--- a/" + file + "\n").prints(" " + entry + "+" + added).omits("(triggerchan)"))
	unchanged(p.kubevet("-fix", "-exclude", "controller").exits(1))

	p.check(os.Chmod(filepath.Join(p.dir, file), 0o444))
	unchanged(p.kubevet("-fix").exits(2).says("read-only").prints("(triggerchan)"))
	p.check(os.Chmod(filepath.Join(p.dir, file), 0o644))

	r := p.kubevet("-fix", "-format=json").exits(1).says("fixed "+file).reports("clientmismatch", "leasenamespace")
	r.expect(p.read(file) == strings.Replace(before, entry, entry+added, 1), "one line added, not\n%s", p.read(file))
	p.kubevet("-diff", "-only", "triggerchan").exits(0).printsNothing()
}
