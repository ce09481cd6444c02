// Package sariftest holds kubevet's SARIF to the OASIS schema. It is a module of its own, so that
// the validator is no requirement of kubevet. The schema is not copied here: it is read from the
// go-sarif module, which embeds it.
package sariftest

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// schema reads go-sarif's unexported copy. Its own Validate would check its structs, not our bytes.
func schema() *gojsonschema.Schema {
	dir := must(exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output())
	fset := token.NewFileSet()
	file := must(parser.ParseFile(fset, filepath.Join(strings.TrimSpace(string(dir)), "schema.go"), nil, 0))
	value := file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0]
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if err := types.CheckExpr(fset, nil, token.NoPos, value, info); err != nil {
		panic(err)
	}
	return must(gojsonschema.NewSchema(gojsonschema.NewStringLoader(constant.StringVal(info.Types[value].Value))))
}

func sample(t *testing.T) *output.Report {
	const source = "package a\r\n\r\nvar s, x = \"😀\", old\r\n"
	dir := t.TempDir()
	file := filepath.Join(dir, "a b#.go")
	if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	at := report.Position{File: file, Line: 3, Column: 20}
	start := strings.Index(source, "old")
	edit := driver.Edit{File: file, Start: start, End: start + 3, NewText: "fresh", FileHash: fmt.Sprintf("%x", sha256.Sum256([]byte(source)))}
	rules := analyzers.All()
	return &output.Report{
		Dir: dir, Version: "v1.2.3", Rules: rules,
		Errors: []driver.PackageError{{Package: "m/b", Message: "broken"}},
		Unchecked: []output.Unchecked{
			{Install: "chart", File: filepath.Join(dir, "chart", "Chart.yaml"), Line: 1, Cause: "helm is not on the PATH", Cure: "install it"},
			{Install: "the standard input", Workload: "Job j", Container: "c", Cause: "why", Cure: "how"},
		},
		Doubts: []output.Doubt{{Install: "chart", File: file, Line: 3, Message: "denied"}},
		Findings: output.Identify([]driver.Finding{
			{
				Rule: "directive", Severity: "error", Position: at, End: report.Position{File: file, Line: 3, Column: 23},
				Message: "T{0} and f[T](x) (directive)",
				Trace: []driver.Hop{
					{Position: report.Position{File: "/elsewhere/v1@v1.0.0/b.go", Line: 7}, Message: "made"},
					{Message: "nowhere"},
					{Position: at, Message: "used"},
				},
				Fixes: []driver.Fix{{Message: "Rename", Edits: []driver.Edit{edit}}},
			},
			{Rule: "directive", Severity: "warning", Position: at, Message: "bare"},
		}),
	}
}

func log(t *testing.T, r *output.Report) []byte {
	var b bytes.Buffer
	if err := output.SARIF(&b, r); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestSchema(t *testing.T) {
	s := schema()
	full := log(t, sample(t))
	for name, data := range map[string][]byte{"full": full, "empty": log(t, &output.Report{Dir: "/"})} {
		for _, problem := range must(s.Validate(gojsonschema.NewBytesLoader(data))).Errors() {
			t.Errorf("%s: %s", name, problem)
		}
	}
	misspelt := bytes.ReplaceAll(full, []byte("startColumn"), []byte("column"))
	if must(s.Validate(gojsonschema.NewBytesLoader(misspelt))).Valid() {
		t.Error("the schema accepts a misspelt key, so it shows nothing")
	}
}

func TestAReaderFindsEverything(t *testing.T) {
	r := sample(t)
	run := must(sarif.FromBytes(log(t, r))).Runs[0]
	result := run.Results[0]
	place := result.Locations[0].PhysicalLocation
	rule := run.Tool.Driver.Rules[result.RuleIndex]
	replacement := result.Fixes[0].ArtifactChanges[0].Replacements[0]
	steps := result.CodeFlows[0].ThreadFlows[0].Locations
	for name, pair := range map[string][2]any{
		"rule":        {*rule.ID, "directive"},
		"help":        {strings.HasPrefix(*rule.Help.Markdown, "# directive\n"), true},
		"message":     {*result.Message.Text, `T{{0}} and f\[T\](x)`},
		"uri":         {*place.ArtifactLocation.URI, "a%20b%23.go"},
		"columns":     {[2]int{*place.Region.StartColumn, *place.Region.EndColumn}, [2]int{18, 21}},
		"fingerprint": {result.PartialFingerprints["kubevet/v1"], r.Findings[0].Fingerprint},
		"steps":       {len(steps), 2}, // one hop has no file
		"outside":     {*steps[0].Location.PhysicalLocation.ArtifactLocation.URI, "file:///elsewhere/v1@v1.0.0/b.go"},
		"deleted":     {[3]int{*replacement.DeletedRegion.StartLine, *replacement.DeletedRegion.StartColumn, *replacement.DeletedRegion.EndColumn}, [3]int{3, 18, 21}},
		"inserted":    {*replacement.InsertedContent.Text, "fresh"},
		"successful":  {*run.Invocations[0].ExecutionSuccessful, false},
		"error":       {*run.Invocations[0].ToolExecutionNotifications[0].Message.Text, "m/b: broken"},
		"doubt":       {*run.Invocations[0].ToolExecutionNotifications[3].Message.Text, "in doubt: in chart, denied"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}
