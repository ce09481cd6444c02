package output

import (
	"encoding/json"
	"io"
	"path/filepath"

	"github.com/kubevet/kubevet/internal/report"
)

type jsonReport struct {
	Findings  []jsonFinding `json:"findings"`
	Errors    []jsonError   `json:"errors"`
	Unchecked []Unchecked   `json:"unchecked"`
	Doubts    []Doubt       `json:"doubts"`
}

type jsonFinding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	jsonRemark
	Fingerprint string         `json:"fingerprint"`
	Trace       []jsonRemark   `json:"trace"`
	Claims      []report.Claim `json:"claims"`
	Binaries    []jsonEntrance `json:"binaries"`
}

type jsonEntrance struct {
	Package string `json:"package"`
	report.Position
}

type jsonRemark struct {
	report.Position
	Message string `json:"message"`
}

type jsonError struct {
	Package string `json:"package"`
	Message string `json:"message"`
}

// JSON writes the report as one object. Its lists are never null.
func JSON(w io.Writer, r *Report) error {
	relative := func(p report.Position) report.Position {
		p.File = filepath.ToSlash(Relative(r.Dir, p.File))
		return p
	}
	out := jsonReport{Findings: []jsonFinding{}, Errors: []jsonError{}, Unchecked: []Unchecked{}, Doubts: []Doubt{}}
	for _, f := range r.Findings {
		one := jsonFinding{
			Rule: f.Rule, Severity: f.Severity, jsonRemark: jsonRemark{relative(f.Position), f.Message}, Fingerprint: f.Fingerprint,
			Trace: []jsonRemark{}, Claims: append([]report.Claim{}, f.Claims...), Binaries: []jsonEntrance{},
		}
		for _, hop := range f.Trace {
			one.Trace = append(one.Trace, jsonRemark{relative(hop.Position), hop.Message})
		}
		for _, binary := range f.Binaries {
			one.Binaries = append(one.Binaries, jsonEntrance{binary.Package, relative(binary.Position)})
		}
		out.Findings = append(out.Findings, one)
	}
	for _, e := range r.Errors {
		out.Errors = append(out.Errors, jsonError{e.Package, e.Message})
	}
	for _, u := range r.Unchecked {
		u.File = filepath.ToSlash(Relative(r.Dir, u.File))
		out.Unchecked = append(out.Unchecked, u)
	}
	for _, d := range r.Doubts {
		d.File = filepath.ToSlash(Relative(r.Dir, d.File))
		out.Doubts = append(out.Doubts, d)
	}
	return encode(w, out)
}

func encode(w io.Writer, v any) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}
