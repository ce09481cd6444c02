//go:build e2e

package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEditor(t *testing.T) {
	dir := copyExample(t)
	e := startEditor(t, dir, object{"pullDiagnostics": true})
	file := filepath.Join(dir, fixable)
	original := readFile(t, file)

	e.open(file)
	found := e.await(file, 1, "triggerchan")
	if len(found.Related) == 0 {
		t.Error("the finding has no related locations")
	}

	buffer := applyEdits(original, e.quickFix(file, found))
	if buffer != fixed(original) {
		t.Fatalf("the quick fix gives:\n%s", buffer)
	}
	e.change(file, 2, buffer)
	e.awaitNothing(file, 2)
	if readFile(t, file) != original {
		t.Error("the file on disk changed")
	}

	// The finding comes back as the user types, and a directive in the buffer silences it.
	e.change(file, 3, original)
	e.await(file, 3, "triggerchan")
	e.change(file, 4, strings.Replace(original, "\tsecrets := ", "\t//kubevet:ignore triggerchan not yet\n\tsecrets := ", 1))
	e.awaitNothing(file, 4)

	// A trace leads into a package that is not open.
	main, config := filepath.Join(dir, "main.go"), filepath.Join(dir, "config", "config.go")
	e.open(main)
	trace := e.await(main, 1, "leasenamespace").Related
	if len(trace) == 0 || trace[0].Location.URI != uri(config) {
		t.Fatalf("the trace does not begin in %s: %+v", config, trace)
	}
	if line := strings.Split(readFile(t, config), "\n")[trace[0].Location.Range.Start.Line]; !strings.Contains(line, `"kube-system"`) {
		t.Errorf("the trace begins at %q", line)
	}
}

func (e *editor) open(file string) {
	e.notify("textDocument/didOpen", object{
		"textDocument": object{"uri": uri(file), "languageId": "go", "version": 1, "text": readFile(e.t, file)},
	})
}

func (e *editor) change(file string, version int, text string) {
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": uri(file), "version": version},
		"contentChanges": []object{{"text": text}},
	})
}

// pull asks for a file's diagnostics. gopls publishes those of the compiler before those of the
// analyzers, so only this answer shows that a finding is absent.
func (e *editor) pull(file string) []diagnostic {
	e.t.Helper()
	var result struct{ Items []diagnostic }
	e.call("textDocument/diagnostic", object{"textDocument": object{"uri": uri(file)}}, &result)
	return result.Items
}

// await returns the rule's finding once gopls has published it for that version of the file.
func (e *editor) await(file string, version int, rule string) diagnostic {
	e.t.Helper()
	fromRule := func(d diagnostic) bool { return d.Source == rule }
	if all := e.pull(file); !slices.ContainsFunc(all, fromRule) {
		e.t.Fatalf("no finding of %s among %+v", rule, all)
	}
	for {
		p := e.published[uri(file)]
		if i := slices.IndexFunc(p.Diagnostics, fromRule); i >= 0 && p.Version == version {
			return p.Diagnostics[i]
		}
		e.receive()
	}
}

func (e *editor) awaitNothing(file string, version int) {
	e.t.Helper()
	if all := e.pull(file); len(all) > 0 {
		e.t.Fatalf("version %d still has %+v", version, all)
	}
	for p := e.published[uri(file)]; p.Version != version || len(p.Diagnostics) > 0; p = e.published[uri(file)] {
		e.receive()
	}
}

type textEdit struct {
	Range   span
	NewText string
}

func (e *editor) quickFix(file string, d diagnostic) []textEdit {
	e.t.Helper()
	var actions []struct {
		Edit struct{ DocumentChanges []struct{ Edits []textEdit } }
	}
	e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": uri(file)},
		"range":        d.Range,
		"context":      object{"diagnostics": []diagnostic{d}, "only": []string{"quickfix"}},
	}, &actions)
	if len(actions) != 1 || len(actions[0].Edit.DocumentChanges) == 0 {
		e.t.Fatalf("want one quick fix, got %+v", actions)
	}
	var edits []textEdit
	for _, change := range actions[0].Edit.DocumentChanges {
		edits = append(edits, change.Edits...)
	}
	return edits
}

// applyEdits takes a character for a byte, which holds for the example.
func applyEdits(text string, edits []textEdit) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(p position) int { return len(strings.Join(lines[:p.Line], "")) + p.Character }
	slices.SortStableFunc(edits, func(a, b textEdit) int { return offset(a.Range.Start) - offset(b.Range.Start) })
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	return text
}
