package output

import (
	"encoding/json"
	"io"
	"path/filepath"

	"github.com/kubevet/kubevet/internal/driver"
)

type jsonReport struct {
	Findings  []jsonFinding `json:"findings"`
	Errors    []jsonError   `json:"errors"`
	Unchecked []Unchecked   `json:"unchecked"`
}

type jsonFinding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	jsonRemark
	Fingerprint string       `json:"fingerprint"`
	Trace       []jsonRemark `json:"trace"`
}

type jsonRemark struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

type jsonError struct {
	Package string `json:"package"`
	Message string `json:"message"`
}

// JSON writes the report as one object. Its lists are never null.
func JSON(w io.Writer, r *Report) error {
	remark := func(p driver.Position, message string) jsonRemark {
		return jsonRemark{filepath.ToSlash(Relative(r.Dir, p.File)), p.Line, p.Column, message}
	}
	out := jsonReport{Findings: []jsonFinding{}, Errors: []jsonError{}, Unchecked: []Unchecked{}}
	for _, f := range r.Findings {
		trace := []jsonRemark{}
		for _, hop := range f.Trace {
			trace = append(trace, remark(hop.Position, hop.Message))
		}
		out.Findings = append(out.Findings, jsonFinding{f.Rule, f.Severity, remark(f.Position, f.Message), f.Fingerprint, trace})
	}
	for _, e := range r.Errors {
		out.Errors = append(out.Errors, jsonError{e.Package, e.Message})
	}
	for _, u := range r.Unchecked {
		u.File = filepath.ToSlash(Relative(r.Dir, u.File))
		out.Unchecked = append(out.Unchecked, u)
	}
	return encode(w, out)
}

func encode(w io.Writer, v any) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}
