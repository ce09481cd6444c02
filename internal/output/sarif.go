package output

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/kubevet/kubevet/analyzers"
	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/ruledoc"
)

const (
	sarifSchema    = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sourceRoot     = "%SRCROOT%"
	fingerprintKey = "kubevet/v1"
)

// An object is a JSON object. SARIF nests deeply and most of its types would appear here once, so
// literals show the document's shape better than structs; a test holds them to the schema.
type object = map[string]any

// SARIF writes the report as a SARIF 2.1.0 log with one run.
func SARIF(w io.Writer, r *Report) error {
	s := sarifWriter{dir: r.Dir, files: sources{}}
	rules, results, notifications := []object{}, []object{}, []object{}
	index := map[string]int{}
	for i, rule := range r.Rules {
		index[rule.Analyzer.Name] = i
		rules = append(rules, sarifRule(rule))
	}
	for _, f := range r.Findings {
		result := s.result(f)
		if i, ok := index[f.Rule]; ok {
			result["ruleIndex"] = i
		}
		results = append(results, result)
	}
	for _, e := range r.Errors {
		notifications = append(notifications, object{"level": "error", "message": sarifMessage(NotAnalysed(e))})
	}
	for _, u := range r.Unchecked {
		notification := object{"level": "note", "message": sarifMessage(u.Remark(u.Subject()))}
		if u.File != "" {
			notification["locations"] = []object{s.location(report.Position{File: u.File, Line: u.Line}, report.Position{})}
		}
		notifications = append(notifications, notification)
	}
	for _, d := range r.Doubts {
		at := s.location(report.Position{File: d.File, Line: d.Line}, report.Position{})
		notifications = append(notifications, object{"level": "note", "message": sarifMessage(d.Remark()), "locations": []object{at}})
	}
	return encode(w, object{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{
				"name":           "kubevet",
				"version":        r.Version,
				"informationUri": "https://github.com/kubevet/kubevet",
				"rules":          rules,
			}},
			"invocations": []object{{
				"executionSuccessful":        len(r.Errors) == 0,
				"toolExecutionNotifications": notifications,
			}},
			"originalUriBaseIds": object{sourceRoot: object{"uri": strings.TrimSuffix(fileURI(r.Dir), "/") + "/"}},
			"columnKind":         "utf16CodeUnits",
			"results":            results,
		}},
	})
}

func sarifRule(rule analyzers.Rule) object {
	a := rule.Analyzer
	described := object{
		"id":                   a.Name,
		"name":                 a.Name,
		"properties":           object{"tags": []string{"correctness", "kubernetes"}, "precision": map[bool]string{true: "high", false: "medium"}[rule.Default]},
		"shortDescription":     object{"text": ruledoc.Synopsis(rule)},
		"fullDescription":      object{"text": ruledoc.Synopsis(rule)},
		"help":                 object{"text": ruledoc.Text(rule), "markdown": ruledoc.Markdown(rule)},
		"defaultConfiguration": object{"enabled": rule.Default, "level": rule.Severity},
	}
	if a.URL != "" {
		described["helpUri"] = a.URL
	}
	return described
}

type sarifWriter struct {
	dir   string
	files sources
}

func (s sarifWriter) result(f Finding) object {
	end := f.End
	if code := strings.TrimRight(f.Source, " \t"); end.Line == 0 && 0 < f.Column && f.Column <= len(code) {
		end = report.Position{File: f.File, Line: f.Line, Column: len(code) + 1} // GitHub wants a whole region
	}
	result := object{
		"ruleId":              f.Rule,
		"level":               f.Severity,
		"message":             sarifMessage(f.Statement()),
		"locations":           []object{s.location(f.Position, end)},
		"partialFingerprints": object{fingerprintKey: f.Fingerprint},
	}
	var steps []object
	for _, hop := range f.Trace {
		if hop.File == "" {
			continue // GitHub refuses a step with no file
		}
		location := s.location(hop.Position, report.Position{})
		location["message"] = sarifMessage(hop.Message)
		steps = append(steps, object{"location": location})
	}
	if len(steps) > 0 {
		result["codeFlows"] = []object{{"threadFlows": []object{{"locations": steps}}}}
	}
	var fixes []object
	for _, fix := range f.Fixes {
		if changes := s.changes(fix); len(changes) > 0 {
			fixes = append(fixes, object{"description": sarifMessage(fix.Message), "artifactChanges": changes})
		}
	}
	if len(fixes) > 0 {
		result["fixes"] = fixes
	}
	return result
}

func (s sarifWriter) location(start, end report.Position) object {
	if start.File == "" {
		return object{}
	}
	physical := object{"artifactLocation": s.artifact(start.File)}
	if start.Line > 0 {
		region := object{"startLine": start.Line}
		if start.Column > 0 {
			region["startColumn"] = s.files.column(start)
		}
		if end.Line > 0 && end.Column > 0 {
			region["endLine"], region["endColumn"] = end.Line, s.files.column(end)
		}
		physical["region"] = region
	}
	return object{"physicalLocation": physical}
}

// changes returns a fix's edits by file, or nothing if a file is no longer the one that was analysed.
func (s sarifWriter) changes(fix driver.Fix) []object {
	var files []string
	replacements := map[string][]object{}
	for _, edit := range fix.Edits {
		text := s.files.text(edit.File)
		if fmt.Sprintf("%x", sha256.Sum256([]byte(text))) != edit.FileHash {
			return nil
		}
		region := object{}
		region["startLine"], region["startColumn"] = position(text, edit.Start)
		region["endLine"], region["endColumn"] = position(text, edit.End)
		if replacements[edit.File] == nil {
			files = append(files, edit.File)
		}
		replacements[edit.File] = append(replacements[edit.File], object{
			"deletedRegion":   region,
			"insertedContent": object{"text": edit.NewText},
		})
	}
	var changes []object
	for _, file := range files {
		changes = append(changes, object{"artifactLocation": s.artifact(file), "replacements": replacements[file]})
	}
	return changes
}

func (s sarifWriter) artifact(file string) object {
	rel := Relative(s.dir, file)
	if filepath.IsAbs(rel) {
		return object{"uri": fileURI(rel)}
	}
	return object{"uri": (&url.URL{Path: filepath.ToSlash(rel)}).String(), "uriBaseId": sourceRoot}
}

func fileURI(path string) string {
	// A Windows path starts with its drive, and needs the slash added.
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

var (
	escapeBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	escapeBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// sarifMessage keeps Go code in a message from being read as a placeholder, {0}, or a link, [a](b).
func sarifMessage(text string) object {
	if strings.Contains(text, "](") {
		text = escapeBrackets.Replace(text)
	}
	return object{"text": escapeBraces.Replace(text)}
}
