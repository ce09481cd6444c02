package overview_test

import (
	"io"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/overview"
	"github.com/kubevet/kubevet/internal/overview/role"
	"github.com/kubevet/kubevet/internal/overview/wiringmap"
	"github.com/kubevet/kubevet/internal/report"
)

func TestNamesStayText(t *testing.T) {
	const name = "x\"]\nkind: <b>Secret</b>\u2028\x1b[2J"
	place := report.Position{File: name, Line: 1}
	project := &overview.Project{Binaries: []*inventory.Binary{{
		Package:     "example.com/" + name,
		Controllers: []inventory.Controller{{Name: name, Place: place, Uses: []inventory.Use{{Kind: name, Access: inventory.Writes}, {Kind: name, Access: inventory.Watches}}, Senders: []string{name}}},
		Requests:    []inventory.Request{{Resource: inventory.Resource{Group: name, Name: "things"}, Verbs: []string{"get"}, Namespace: cond.Text(name), Call: name, Place: place}},
		Unresolved:  []inventory.Unresolved{{Call: name, Place: place}},
	}}}
	for format, test := range map[string]struct {
		write  func(*overview.Project, io.Writer) error
		markup []string
	}{
		"yaml":    {func(p *overview.Project, w io.Writer) error { return role.Of(p, role.Form{}).YAML(w) }, []string{`["x"]`}},
		"markers": {func(p *overview.Project, w io.Writer) error { return role.Of(p, role.Form{}).Markers(w) }, nil},
		"text":    {wiringmap.Text, nil},
		"mermaid": {wiringmap.Mermaid, []string{"<b>", `x"]`}},
		"dot":     {wiringmap.DOT, []string{"<b>", `x"]`}},
	} {
		var out strings.Builder
		if err := test.write(project, &out); err != nil || !strings.Contains(out.String(), "Secret") {
			t.Errorf("%s lacks the name (%v):\n%s", format, err, &out)
		}
		for _, markup := range append(test.markup, "\nkind: <", "\u2028", "\x1b") {
			if strings.Contains(out.String(), markup) {
				t.Errorf("%s has %q:\n%s", format, markup, &out)
			}
		}
	}
}
